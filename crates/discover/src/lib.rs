//! One causal graph for any recording: for each variable, several kinds of law compete in bits.
//!
//! [`recording`] frees the data of their units and their sensors' habits. For each variable,
//! independently, [`contest`] finds the shortest law of each kind, by a [`search`] and by CaDyT's
//! [`rates`]. [`joint`] picks the winners and accounts for what they leave in common, the
//! [`judge`] gives each arrow a probability and draws the graph, [`model`] takes its laws to their last digits, and [`verdict`] tells of the result.
//! [`relearning`] seeks single laws for the questions that follow a graph.
//! A cause's bits are always those that it saves beyond the variable's own past and the clock.

mod contest;
mod derived_columns;
mod description;
mod error;
mod joint;
mod judge;
mod law;
mod model;
mod polish;
mod rates;
mod recording;
mod relearning;
mod search;
mod verdict;

use std::sync::OnceLock;

use causeway_core::{Knowledge, Pair, Series, SortFew};

pub use contest::Contest;
pub use derived_columns::derived_columns;
pub use description::{DESCRIPTION, Settings};
pub use error::{Error, check_series};
pub use law::{Kind, Law, Laws};
pub use recording::Quirk;
pub use relearning::{Conditional, Parents, relearned};
pub use verdict::Verdict;

use joint::{Joint, Standing};
use judge::Judgement;
use rates::Rates;
use recording::Recording;
use search::{Brief, Screen};

/// A recording that is ready for the search. Threads may share it.
pub struct Discovery {
    recording: Recording,
    rates: Option<Rates>,
    screen: OnceLock<Screen>,
    knowledge: Knowledge,
}

impl Discovery {
    /// Checks `series` against the method's limits, and prepares it.
    pub fn new(series: &Series, settings: Settings, knowledge: &Knowledge) -> Result<Self, Error> {
        error::check(series, settings, knowledge)?;
        let recording = Recording::new(series, settings.lags);
        if (0..recording.columns.len())
            .all(|target| recording.steps(target, 1).scored().count() < description::LEAST_STEPS)
        {
            return Err(Error::TooFewSteps);
        }
        let rates = Rates::new(&recording, knowledge);
        Ok(Self { recording, rates, screen: OnceLock::new(), knowledge: knowledge.clone() })
    }

    /// Holds the contest for the series' variable number `column`, and tells `progress` the share done.
    pub fn contest(&self, column: usize, progress: &dyn Fn(f64)) -> Contest {
        let target = self.recording.channel_of(column);
        let (channel, brief) = (&self.recording.columns[target], self.brief(target));
        let mut contest = Contest::new(&self.recording, &self.screen, target, &brief);
        progress(0.3);
        let is_free = !self.knowledge.inputs.contains(&channel.name)
            && !channel.is_derived()
            && self.recording.controller(target).is_none();
        if !is_free || !contest.suits_a_rate(&self.recording) {
            return contest;
        }
        // Where there are more channels than CaDyT takes, it is given the shortlist.
        let is_listed = |j: usize| !contest.screened.contains_key(&j);
        let is_narrowed = self.rates.is_none() && !contest.screened.is_empty();
        let narrow = is_narrowed
            .then(|| Rates::among(&self.recording, &self.knowledge, is_listed))
            .flatten();
        let has_required = |rates: &&Rates| {
            brief.required.iter().all(|&j| rates.has(&self.recording.columns[j].name))
        };
        if let Some(rates) = self.rates.as_ref().or(narrow.as_ref()).filter(has_required) {
            contest.found = rates.search(&channel.name, &|share| progress(0.3 + 0.7 * share));
            let entry = contest
                .found
                .as_ref()
                .and_then(|it| rates.entry(&self.recording, &contest, it.law()));
            contest.entries.extend(entry);
        }
        contest
    }

    /// What `contests` come to, which may be only some and in any order. The first so many of
    /// the rows that are read count as `early`.
    pub fn verdict(&self, mut contests: Vec<&Contest>, early: usize) -> Verdict {
        let refitted = self.refitted(&mut contests);
        let contests = refitted.as_ref().map_or(contests, |it| it.iter().collect());
        let mut joint = Joint::new(&self.recording, &contests, |target| self.brief(target));
        let Recording { columns, table, .. } = &self.recording;
        let is_whole = contests.len() == columns.len();
        let judgement = is_whole.then(|| Judgement::new(&joint));
        if let Some(Judgement { arrows, probabilities, .. }) = &judgement {
            joint.redraw(arrows, probabilities);
        }
        let is_input = |it: &&Standing| {
            let is_given = self.knowledge.inputs.contains(&columns[it.target()].name);
            it.entry.causes.is_empty()
                && !columns[it.target()].is_derived()
                && (is_given || table.channels[it.target()].is_stepped)
        };
        let inputs =
            Vec::from_iter(joint.standings.values().filter(is_input).map(Standing::target));
        let worded =
            |model| Verdict::new(&joint, judgement.as_ref(), &self.knowledge, &inputs, model);
        let mut verdict = worded(None);
        let mut notes = vec![];
        let dynamics = self.rates.as_ref().and_then(|rates| {
            let won = rates.dynamics(&joint);
            let is_settled = won.is_some() && refitted.is_some() && columns.len() > rates::FEW;
            let equations = (is_whole && !is_settled)
                .then(|| rates.equations(&contests, &verdict.graph))
                .flatten();
            let dynamics = equations.or(won)?;
            notes.extend(rates::differences(&dynamics, &verdict.graph));
            Some(dynamics)
        });
        if is_whole && (dynamics.is_none() || joint.standings.len() - inputs.len() < columns.len())
        {
            verdict = worded(Some(model::whole(&joint, &inputs)));
            verdict.early = model::early(&joint, &inputs, early);
        }
        verdict.notes.extend(notes);
        verdict.laws.dynamics = dynamics;
        verdict
    }

    /// What is known of each pair that may have an arrow, from all the `contests`: the names of
    /// the judge's inputs, and their values. Its weights are fitted to these.
    pub fn clues(&self, mut contests: Vec<&Contest>) -> (Vec<String>, Vec<(Pair, Vec<f64>)>) {
        let refitted = self.refitted(&mut contests);
        let contests = refitted.as_ref().map_or(contests, |it| it.iter().collect());
        let joint = Joint::new(&self.recording, &contests, |target| self.brief(target));
        let (clues, columns) = (judge::Clues::new(&joint), &self.recording.columns);
        let row = |(cause, effect): (usize, usize)| {
            let pair = Pair::new(&columns[cause].name, &columns[effect].name);
            (pair, clues.inputs(cause, effect).collect())
        };
        (clues.names().map(|it| it.0).collect(), joint.open_pairs().map(row).collect())
    }

    /// Puts `contests` in the order of their channels, and gives others if the laws of the rate are refitted.
    fn refitted(&self, contests: &mut [&Contest]) -> Option<Vec<Contest>> {
        contests.sort_few_by_key(|contest| contest.target);
        self.rates.as_ref()?.refit(&self.recording, contests)
    }

    /// The rows that are read, which in a long recording are not all.
    pub fn series(&self) -> &Series {
        &self.recording.series
    }

    /// `law` against the recording, if it is one of the rate.
    pub fn replay(&self, law: &causeway_cadyt::Law) -> Option<causeway_cadyt::Replay> {
        self.rates.as_ref()?.replay(law)
    }

    /// A column that is worked out from others neither drives nor is driven, unless the user says so.
    fn brief(&self, target: usize) -> Brief {
        let channels = &self.recording.columns;
        let edge = |j: usize| Pair::new(&channels[j].name, &channels[target].name);
        let others = || (0..channels.len()).filter(move |&j| j != target);
        let required: Vec<usize> =
            others().filter(|&j| self.knowledge.required.contains(&edge(j))).collect();
        let is_open = |j: usize| {
            self.knowledge.allows(&edge(j))
                && !channels[j].is_derived()
                && !channels[target].is_derived()
                && !channels[target].quirks.contains(&Quirk::Timed)
        };
        let allowed = others().filter(|&j| is_open(j) || required.contains(&j)).collect();
        Brief { allowed, required, ..Brief::default() }.among(&self.recording.controllers, target)
    }
}
