//! One causal graph for any recording: for each variable, several kinds of law compete in bits.
//!
//! [`recording`] frees the data of their units and their sensors' habits. For each variable,
//! independently, [`contest`] finds the shortest law of each kind, by [`fit`] and by CaDyT's
//! [`rates`]. [`joint`] picks the winners and accounts for what they leave in common, and
//! [`verdict`] tells of the result. A cause must always beat the variable's own past and the clock.

mod contest;
mod derived_columns;
mod description;
mod error;
mod fit;
mod joint;
mod law;
mod rates;
mod recording;
mod shortlist;
mod stats;
mod verdict;

use std::sync::OnceLock;

use causeway_core::{Knowledge, Pair, Series};

pub use contest::Contest;
pub use derived_columns::derived_columns;
pub use description::{DESCRIPTION, Settings};
pub use error::{Error, check_series};
pub use law::{Kind, Law, Laws};
pub use recording::Quirk;
pub use verdict::Verdict;

use fit::{Brief, Screen};
use joint::Joint;
use rates::Rates;
use recording::Recording;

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
        if (0..recording.channels.len()).all(|target| !contest::can_hold(&recording, target)) {
            return Err(Error::TooFewSteps);
        }
        let rates = Rates::new(&recording, knowledge);
        Ok(Self { recording, rates, screen: OnceLock::new(), knowledge: knowledge.clone() })
    }

    /// Holds the contest for the series' variable number `column`, and tells `progress` the share done.
    pub fn contest(&self, column: usize, progress: &dyn Fn(f64)) -> Contest {
        let target = self.recording.channel_of(column);
        let (channel, brief) = (&self.recording.channels[target], self.brief(target));
        let mut contest = Contest::new(&self.recording, &self.screen, target, &brief);
        progress(0.3);
        let is_free = !self.knowledge.inputs.contains(&channel.name) && !channel.is_derived();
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
            brief.required.iter().all(|&j| rates.has(&self.recording.channels[j].name))
        };
        if let Some(rates) = self.rates.as_ref().or(narrow.as_ref()).filter(has_required) {
            contest.found = rates.search(&channel.name, &|share| progress(0.3 + 0.7 * share));
            let law = contest.found.as_ref().and_then(|found| rates.entry(found.law(), channel));
            law.into_iter().for_each(|law| contest.enter_rate(&self.recording, law));
        }
        contest
    }

    /// What `contests` come to, which may be only some and in any order.
    pub fn verdict(&self, mut contests: Vec<&Contest>) -> Verdict {
        contests.sort_by_key(|contest| contest.target);
        let refitted =
            self.rates.as_ref().and_then(|rates| rates.refit(&self.recording, &contests));
        let contests = refitted.as_ref().map_or(contests, |it| it.iter().collect());
        let joint = Joint::new(&self.recording, &contests, |target| self.brief(target));
        let mut verdict = Verdict::new(&self.recording, &joint, &self.knowledge);
        if let Some(rates) = self.rates.as_ref() {
            let (won, count) = (rates.dynamics(&joint), self.recording.channels.len());
            let is_settled = won.is_some() && refitted.is_some() && count > rates::FEW;
            let is_sought = contests.len() == count && !is_settled;
            let equations = is_sought.then(|| rates.equations(&contests, &verdict.graph)).flatten();
            verdict
                .notes
                .extend(equations.as_ref().and_then(|it| rates::differences(it, &verdict.graph)));
            verdict.laws.dynamics = equations.or(won);
        }
        verdict
    }

    /// The rows that are read, which in a long recording are not all.
    pub fn series(&self) -> &Series {
        &self.recording.series
    }

    /// A whole turn, for each of its variables that is an angle which wraps around.
    pub fn turns(&self) -> Vec<Option<f64>> {
        let channels = &self.recording.channels;
        (0..channels.len())
            .map(|column| channels[self.recording.channel_of(column)].wrap())
            .collect()
    }

    /// `law` against the recording, if it is one of the rate.
    pub fn replay(&self, law: &causeway_cadyt::Law) -> Option<causeway_cadyt::Replay> {
        self.rates.as_ref()?.replay(law)
    }

    /// A column that is worked out from others neither drives nor is driven, unless the user says so.
    fn brief(&self, target: usize) -> Brief {
        let channels = &self.recording.channels;
        let edge = |j: usize| Pair::new(&channels[j].name, &channels[target].name);
        let others = || (0..channels.len()).filter(move |&j| j != target);
        let required: Vec<usize> =
            others().filter(|&j| self.knowledge.required.contains(&edge(j))).collect();
        let is_open = |j: usize| {
            self.knowledge.allows(&edge(j))
                && !channels[j].is_derived()
                && !channels[target].is_derived()
        };
        let allowed = others().filter(|&j| is_open(j) || required.contains(&j)).collect();
        Brief { allowed, required, ..Brief::default() }
    }
}
