//! A variable's law as it stands, while the laws are revised together.

use crate::contest::{Contest, Entry};
use crate::fit::{Brief, Design, Form, Found, Model, Shape, Sketch, Source, Steps, search};
use crate::recording::Recording;

/// A revised law may have this many more delays than it had.
const SPARE_DELAYS: usize = 5;

pub struct Standing<'a> {
    pub recording: &'a Recording,
    pub contest: &'a Contest,
    pub steps: Steps,
    /// What the user lets it read.
    pub brief: Brief,
    pub entry: Entry,
    /// The entries that lost, the best first.
    pub losers: Vec<&'a Entry>,
    /// The signals that stand for its unrecorded driver.
    pub shared: Vec<Vec<f64>>,
    /// The fit of `entry`, unless that is a differential equation which is taken as it is.
    pub model: Option<Model>,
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
        let steps = Steps::new(
            &recording.channels[contest.target],
            &recording.timeline,
            contest.lead,
            |_| true,
        );
        let mut standing = Self {
            recording,
            contest,
            steps,
            brief,
            entry: entry.clone(),
            losers: losers.to_vec(),
            shared: vec![],
            model: None,
        };
        if entry.rate.is_none() {
            standing.model = Some(standing.design().fit(entry.sketch.clone(), None));
        }
        Some(standing)
    }

    pub fn target(&self) -> usize {
        self.contest.target
    }

    /// Whether its errors are shocks of its own, which another variable might share.
    pub fn is_open(&self) -> bool {
        self.model.is_some()
            && !self.entry.is_exact
            && !self.recording.channels[self.target()].is_derived()
    }

    pub fn design(&self) -> Design<'_> {
        let (target, sketch) = (self.target(), &self.entry.sketch);
        let mut design = Design::new(
            self.recording,
            target,
            &self.steps,
            sketch.form,
            &self.recording.channels[target].values,
        );
        let reach = |term: &crate::fit::Term| match term.source {
            Source::Cause(_, Shape::Linear | Shape::Logarithmic | Shape::Switches) => {
                term.columns.end
            }
            _ => 0,
        };
        design.delays =
            design.delays.min(sketch.terms.iter().map(reach).max().unwrap_or(0) + SPARE_DELAYS);
        design.shared = &self.shared;
        design
    }

    /// The best law under `brief`, from the present one less the causes that are not allowed.
    pub fn revised(&self, brief: &Brief) -> Found {
        let mut start: Sketch = self.entry.sketch.clone();
        start.terms.retain(|term| match term.source {
            Source::Shared | Source::Cause(_, Shape::SameTime) => false,
            Source::Cause(j, _) => brief.allowed.contains(&j),
            _ => true,
        });
        let design = self.design();
        let mut brief = brief.clone();
        brief.given.extend((!self.shared.is_empty()).then_some(Source::Shared));
        search(&design, &brief, start)
    }

    pub fn adopt(&mut self, found: Found) {
        let earlier = std::mem::replace(&mut self.entry, Entry::new(&found)).evidence;
        for (cause, bits) in earlier {
            self.entry.evidence.entry(cause).or_insert(bits.min(0.0));
        }
        self.entry.is_exact = false;
        self.model = Some(found.model);
    }

    /// `values`, which has one for each scored step, in the row where that step ends. The rest are NaN.
    pub fn by_row(&self, values: &[f64]) -> Vec<f64> {
        let mut rows = vec![f64::NAN; self.recording.timeline.rows()];
        self.steps.scored().zip(values).for_each(|(step, &value)| rows[step.to] = value);
        rows
    }

    /// What its law could not predict in each row.
    pub fn shocks(&self) -> Vec<f64> {
        self.by_row(&self.model.as_ref().map(Model::shocks).unwrap_or_default())
    }

    pub fn is_logarithmic(&self) -> bool {
        matches!(self.entry.sketch.form, Form::Logarithm(_))
    }
}
