//! The strength of each edge in a window that slides along the recording.

use crate::response::Band;
use causeway_core::digits::rounded;
use causeway_core::finding::Estimate;
use causeway_core::{Clock, Series};
use causeway_law::Law;

use serde::{Deserialize, Serialize};

use crate::studies::Equations;
use crate::studies::part::{Part, Slopes};

/// A window is this share of the recording, if that leaves it so many rows for each weight.
const SHARE: usize = 8;
const ROWS_PER_WEIGHT: usize = 10;
/// The places at which it stops.
const STOPS: usize = 29;
/// A window whose interval is so many times the usual one has seen too little of the cause.
const BLIND: f64 = 4.0;

/// One edge's strength through the recording.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Track {
    /// The variable that drives.
    pub cause: String,
    /// The variable that is driven.
    pub effect: String,
    /// The rows in a window.
    pub width: usize,
    /// What `middles` count. Where each run has a time of its own, that is the rows of all runs.
    pub clock: Clock,
    /// The middle of each window, rising.
    pub middles: Vec<f64>,
    /// The standardised strength in each, with its 90% interval.
    pub strength: Band,
}

impl Track {
    /// That of each cause of each law that has the rows for three windows side by side.
    pub fn all(equations: &Equations) -> Vec<Self> {
        let driven = equations.laws.iter().filter(|it| !it.causes().is_empty());
        driven.filter_map(|law| of_law(equations, law)).flatten().collect()
    }

    /// Whether its lists are of one length, as those of a stored one may not be.
    pub fn is_whole(&self) -> bool {
        let Band { values, low, high, .. } = &self.strength;
        [values, low, high].iter().all(|it| it.len() == self.middles.len())
    }
}

fn of_law(equations: &Equations, law: &Law) -> Option<Vec<Track>> {
    let (series, regression) = (equations.series, equations.regression(law)?);
    let rows = regression.rows.len();
    let width = (rows / SHARE).max(ROWS_PER_WEIGHT * regression.columns.ncols());
    (3 * width <= rows).then_some(())?;
    let starts = (0..STOPS).map(|stop| stop * (rows - width) / (STOPS - 1));
    let part = |start| Part::new(&regression, &Vec::from_iter(start..start + width), &series.runs);
    let parts: Vec<_> = starts.clone().map(part).collect();
    let (clock, middle) = axis(series);

    let track = |cause: usize| {
        let strengths = Slopes::new(&regression, &parts, cause).strengths();
        let known = starts.clone().zip(strengths).filter_map(|(start, it)| Some((start, it?)));
        let mut widths = Vec::from_iter(known.clone().map(|(_, it)| it.high - it.low));
        widths.sort_by(f64::total_cmp);
        let widest = BLIND * widths.get(widths.len() / 3)?;
        let (mut middles, mut strength) = (vec![], Band::default());
        for (start, Estimate { value, low, high, .. }) in known {
            if high - low <= widest {
                middles.push(middle(regression.rows[start + width / 2]));
                strength.values.push(rounded(value, 3));
                strength.low.push(rounded(low, 3));
                strength.high.push(rounded(high, 3));
            }
        }
        let [cause, effect] = [cause, law.effect].map(|j| equations.name(j).to_owned());
        Some(Track { cause, effect, width, clock, middles, strength })
    };
    Some(law.causes().into_iter().filter_map(track).collect())
}

/// A clock that rises through all runs, and its reading in a row.
fn axis(series: &Series) -> (Clock, impl Fn(usize) -> f64) {
    let is_timed = series.time.is_sorted();
    let reading = move |row: usize| if is_timed { series.time[row] } else { row as f64 };
    (if is_timed { series.clock } else { Clock::Rows }, reading)
}

#[test]
fn a_track_follows_a_weight_that_grows_and_its_band_holds_it() {
    use crate::studies::fixtures::{chain, equations};
    let series = chain(3, 4000, |row| crate::studies::fixtures::Law {
        weight: row as f64 / 4000.0,
        ..Default::default()
    });
    let tracks = Track::all(&equations(&series));
    let Track { middles, strength, .. } = tracks.iter().find(|it| it.effect == "b").unwrap();
    let [cause, effect] = [0, 1].map(|j| series.variables[j].moments().1);
    let is_held = |&k: &usize| {
        (strength.low[k]..strength.high[k]).contains(&(middles[k] / 4000.0 * cause / effect))
    };
    assert!(middles.len() == STOPS && (0..STOPS).filter(is_held).count() >= 22);
    assert!(strength.high[0] < strength.low[STOPS / 2]);
}
