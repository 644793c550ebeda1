//! A variable's law as it stands, while the laws are revised together.

use causeway_law::term::Term;
use causeway_law::{Design, Fit};

use crate::contest::{Contest, Entry};
use crate::recording::Recording;
use crate::search::{Brief, Found, search, within_row};

/// A revised law may have this many more delays than it had.
const SPARE_DELAYS: usize = 5;
/// The bits by which a law may be longer than an equation with no cause, and take its place.
const AS_SHORT: f64 = 12.0;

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
        let (&entry, losers) = match ranked {
            // Such an equation tells no more than the other law, which can take a cause within a row.
            [rate, other, ..]
                if rate.rate.is_some()
                    && rate.causes.is_empty()
                    && other.causes.is_empty()
                    && other.bits < rate.bits + AS_SHORT =>
            {
                ranked[1..].split_first()?
            }
            _ => ranked.split_first()?,
        };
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
            && self.recording.controller(self.target()).is_none()
    }

    /// Its brief, with no cause but those that it has.
    pub fn narrowed(&self) -> Brief {
        Brief { allowed: self.entry.causes.clone(), ..self.brief.clone() }
    }

    /// The best law under `brief`, from the present one less the causes that are not allowed.
    pub fn revised(&self, brief: &Brief) -> Found {
        let straight = self
            .entry
            .law
            .terms()
            .filter_map(Term::as_straight)
            .filter(|it| it.variable != self.target());
        let reach = straight.map(|it| it.lags.last).max().unwrap_or(0);
        let delays = self.recording.delays.partition_point(|it| it.last <= reach) + SPARE_DELAYS;
        self.searched(&Brief { delays: brief.delays.min(delays), ..brief.clone() })
    }

    /// Takes the best law with just these `causes`, of which the `instant` ones act within a row.
    /// The evidence for each stays that which was judged.
    pub fn confine(&mut self, causes: Vec<usize>, instant: Vec<usize>) {
        let (support, is_fewer) =
            (self.entry.support.clone(), causes.iter().all(|j| self.entry.causes.contains(j)));
        if self.entry.rate.is_some() {
            // A law of the rate can lose a cause, but only another search of CaDyT's could add one.
            let Some(&other) = self.losers.iter().find(|it| it.rate.is_none() && !is_fewer) else {
                self.entry.causes = causes;
                return;
            };
            (self.entry, self.brief) = (other.clone(), self.brief.clone().under(other.form));
        }
        let (allowed, required) = (causes.clone(), causes);
        let brief = Brief { allowed, required, instant, is_hasty: true, ..self.brief.clone() };
        let found = if is_fewer { self.revised(&brief) } else { self.searched(&brief) };
        self.entry = Entry { support, ..Entry::new(self.recording, self.entry.form, &found) };
        self.fit = Some(found.fit);
    }

    fn searched(&self, brief: &Brief) -> Found {
        let mut start = self.entry.law.clone();
        let is_allowed = |j: usize| j == self.target() || brief.allowed.contains(&j);
        start.retain(|term| !term.is_instant() && term.variables().all(is_allowed));
        search(self.recording, &self.design, brief, start)
    }

    /// Its law of events as it is, and with these `causes` in its own row.
    pub fn joined(&self, causes: &[usize]) -> Found {
        let (mut law, recording) = (self.entry.law.clone(), self.recording);
        let instant = |&cause: &usize| within_row(&recording.table, &self.entry.law, cause);
        law.parts.extend(causes.iter().map(instant));
        law.weights.resize(1 + law.terms().count(), 0.0);
        Found::new(self.design.fit(law, &[]), self.brief.prices(recording, &self.design))
    }

    pub fn adopt(&mut self, found: Found) {
        let entry =
            Entry { is_exact: false, ..Entry::new(self.recording, self.entry.form, &found) };
        for (cause, bits) in std::mem::replace(&mut self.entry, entry).support.evidence {
            self.entry.support.evidence.entry(cause).or_insert(bits.min(0.0));
        }
        self.fit = Some(found.fit);
    }

    /// The first delay at which `cause` has a fair part of its greatest weight.
    pub fn delay(&self, cause: usize) -> Option<usize> {
        let terms = self.fit.as_ref()?.law.weighted();
        let delayed = terms.flat_map(|(term, weight)| {
            let readings =
                term.readings.iter().filter(|it| it.variable == cause && it.lags.first > 0);
            readings.map(move |it| (it.lags.first, weight.abs()))
        });
        let greatest = delayed.clone().fold(0.0, |most, it| it.1.max(most));
        delayed.filter(|it| it.1 >= greatest / 3.0).map(|it| it.0).min()
    }

    /// What its law could not predict in each row.
    pub fn shocks(&self) -> Vec<f64> {
        self.design.by_row(&self.fit.as_ref().map(Fit::shocks).unwrap_or_default())
    }
}
