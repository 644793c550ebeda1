//! A forecast's JSON, in which the winner and its outlooks lie in a `contest`.

use causeway_core::{Clock, SortFew};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::bounds::Bounds;
use crate::forecast::measure::Measure;
use crate::forecast::report::{Course, Forecast, Forecaster, Outlook, Score, WindowCounts};

#[derive(Serialize, Deserialize)]
struct Stored {
    inputs: Vec<String>,
    targets: Vec<String>,
    measure: Measure,
    clock: Clock,
    step: f64,
    windows: WindowCounts,
    scores: Vec<Score>,
    truth: Course,
    /// The head's, which is read only where there is no contest.
    #[serde(default, skip_serializing)]
    outlook: Option<Course>,
    fingerprint: String,
    contest: Option<Ranking>,
}

#[derive(Serialize, Deserialize)]
struct Ranking {
    winner: Forecaster,
    standings: Vec<Rank>,
    /// The winner's, which is read only where the scores lack it.
    #[serde(default, skip_serializing)]
    excerpt: Vec<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unit: Option<String>,
    outlooks: Vec<Outlook>,
    margins: Vec<Vec<f64>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    bounds: Vec<Bounds>,
    coverage: Option<f64>,
}

#[derive(Serialize, Deserialize)]
struct Rank {
    contender: Forecaster,
    validation: Option<f64>,
    errors: Vec<f64>,
}

impl Serialize for Forecast {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self {
            inputs,
            targets,
            mut scores,
            truth,
            fingerprint,
            unit,
            outlooks,
            margins,
            bounds,
            ..
        } = self.clone();
        let Self { measure, clock, step, windows, winner, coverage, .. } = *self;
        let rank = |it: &Score| Rank {
            contender: it.forecaster,
            validation: it.validation,
            errors: it.errors.clone(),
        };
        let (standings, excerpt, outlook) = (scores.iter().map(rank).collect(), vec![], None);
        let contest =
            Some(Ranking { winner, standings, excerpt, unit, outlooks, margins, bounds, coverage });
        scores.sort_few_by_key(|it| it.forecaster as u8);
        Stored {
            inputs,
            targets,
            measure,
            clock,
            step,
            windows,
            scores,
            truth,
            outlook,
            fingerprint,
            contest,
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Forecast {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let it = Stored::deserialize(deserializer)?;
        let outlooks = it.outlook.map(|course| Outlook { run: "1".to_owned(), course });
        let of_head = Self {
            inputs: it.inputs,
            targets: it.targets,
            measure: it.measure,
            clock: it.clock,
            step: it.step,
            windows: it.windows,
            scores: it.scores,
            truth: it.truth,
            fingerprint: it.fingerprint,
            winner: Forecaster::Factors,
            unit: None,
            outlooks: Vec::from_iter(outlooks),
            margins: vec![],
            bounds: vec![],
            coverage: None,
        };
        let Some(Ranking { winner, standings, excerpt, unit, outlooks, margins, bounds, coverage }) =
            it.contest
        else {
            return Ok(of_head);
        };
        let score = |Rank { contender: forecaster, validation, errors }| {
            let own = of_head.score(forecaster).map(|it| &it.excerpt);
            let excerpt = own.or((forecaster == winner).then_some(&excerpt));
            Score { forecaster, validation, errors, excerpt: excerpt.cloned().unwrap_or_default() }
        };
        let scores = standings.into_iter().map(score).collect();
        Ok(Self { scores, winner, unit, outlooks, margins, bounds, coverage, ..of_head })
    }
}
