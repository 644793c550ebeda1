//! A variable's law as it stands, while the laws are revised together.

use causeway_law::term::Term;
use causeway_law::{Design, Fit};

use crate::contest::{Contest, Entry};
use crate::recording::Recording;
use crate::search::{Brief, Found, search};

/// A revised law may have this many more delays than it had.
const SPARE_DELAYS: usize = 5;

pub struct Standing<'a> {
    pub recording: &'a Recording,
    pub contest: &'a Contest,
    pub design: Design<'a>,
    /// What the user lets it read, and the unrecorded driver that it follows.
    pub brief: Brief,
    pub entry: Entry,
    /// The entries that lost, the best first.
    pub losers: Vec<&'a Entry>,
    /// The fit of `entry`, unless that is a differential equation which is taken as it is.
    pub fit: Option<Fit>,
}

impl<'a> Standing<'a> {
    /// `None` if the contest had no entry.
    pub fn new(
        recording: &'a Recording,
        contest: &'a Contest,
        ranked: &[&'a Entry],
        brief: Brief,
    ) -> Option<Self> {
        let (&entry, losers) = ranked.split_first()?;
        let design = recording.design(contest.target, contest.lead);
        let fit = entry.rate.is_none().then(|| design.fit(entry.law.clone(), &[]));
        let brief = brief.under(entry.form);
        Some(Self {
            recording,
            contest,
            design,
            brief,
            entry: entry.clone(),
            losers: losers.to_vec(),
            fit,
        })
    }

    pub fn target(&self) -> usize {
        self.contest.target
    }

    /// Whether its errors are shocks of its own, which another variable might share.
    pub fn is_open(&self) -> bool {
        self.fit.is_some()
            && !self.entry.is_exact
            && !self.recording.columns[self.target()].is_derived()
    }

    /// The best law under `brief`, from the present one less the causes that are not allowed.
    pub fn revised(&self, brief: &Brief) -> Found {
        let (mut start, recording) = (self.entry.law.clone(), self.recording);
        let straight =
            start.terms().filter_map(Term::as_straight).filter(|it| it.variable != self.target());
        let reach = straight.map(|it| it.lags.last).max().unwrap_or(0);
        let delays = recording.delays.partition_point(|it| it.last <= reach) + SPARE_DELAYS;
        let is_allowed = |j: usize| j == self.target() || brief.allowed.contains(&j);
        start.retain(|term| !term.is_instant() && term.variables().all(is_allowed));
        search(
            recording,
            &self.design,
            &Brief { delays: brief.delays.min(delays), ..brief.clone() },
            start,
        )
    }

    pub fn adopt(&mut self, found: Found) {
        let entry =
            Entry { is_exact: false, ..Entry::new(self.recording, self.entry.form, &found) };
        for (cause, bits) in std::mem::replace(&mut self.entry, entry).support.evidence {
            self.entry.support.evidence.entry(cause).or_insert(bits.min(0.0));
        }
        self.fit = Some(found.fit);
    }

    /// What its law could not predict in each row.
    pub fn shocks(&self) -> Vec<f64> {
        self.design.by_row(&self.fit.as_ref().map(Fit::shocks).unwrap_or_default())
    }
}
