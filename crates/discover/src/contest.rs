//! The contest of the forms of law for one variable.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use causeway_cadyt::FoundLaw;
use causeway_law::stats::mean;
use causeway_law::term::{Part, Reading, Term};
use causeway_law::{Design, Law, Order};
use serde::{Deserialize, Serialize};

use crate::description::LEAST_STEPS;
use crate::recording::Recording;
use crate::search::{Brief, Form, Found, Screen, Support, search, shortlist};

/// The most steps at the start of a stretch that only serve as the past of later ones.
const LEAD: usize = 30;
/// The most causes that an acceleration starts with.
const FORCES: usize = 12;
/// The correlations with the next measurement from which a sensor's noise, and a rate or a speed, are sought.
const SENSED: f64 = 0.3;
const FOLLOWED: f64 = 0.6;
/// The share of a variable's changes that chance may make, for a law of its rate to be sought. In a
/// short recording that share is less sure, and may be greater by the second number over the steps.
const CHANCE: (f64, f64) = (0.06, 110.0);
/// The surprise up to which a variable may have a speed.
const GLIDING: f64 = 0.25;
/// The share of process noise below which a law of the acceleration is exact.
const EXACT: f64 = 0.01;

/// The best law of one form.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub form: Form,
    /// For a law of the rate, that of what it leaves.
    pub law: Law,
    pub rate: Option<causeway_cadyt::Law>,
    /// Its whole code.
    pub bits: f64,
    /// The recorded ones.
    pub causes: Vec<usize>,
    pub support: Support,
    /// Whether it is a differential equation that leaves little but the sensor's noise.
    pub is_exact: bool,
}

/// All the entries for one variable. There is none if it has too few steps.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Contest {
    pub(crate) target: usize,
    pub(crate) lead: usize,
    /// The number of steps that the entries are judged on.
    pub(crate) steps: usize,
    pub(crate) entries: Vec<Entry>,
    /// The causes that are left out, each with an estimate of its evidence.
    pub(crate) screened: BTreeMap<usize, f64>,
    /// CaDyT's law, whether or not it was fit to enter.
    pub(crate) found: Option<FoundLaw>,
}

impl Entry {
    pub fn new(recording: &Recording, form: Form, found: &Found) -> Self {
        let law = found.fit.law.clone();
        Self {
            form,
            rate: None,
            bits: found.bits(),
            causes: recording.causes(&law),
            support: found.support.clone(),
            is_exact: form == Form::Acceleration && law.noise.process() < EXACT,
            law,
        }
    }

    /// Whether it is a law of the rate that reads the time.
    pub fn has_time(&self) -> bool {
        let mut influences = self.rate.iter().flat_map(|law| &law.influences);
        influences.any(|it| it.cause.is_none() && it.is_chosen())
    }
}

impl Contest {
    /// With every form of law but CaDyT's.
    pub(crate) fn new(
        recording: &Recording,
        screen: &OnceLock<Screen>,
        target: usize,
        brief: &Brief,
    ) -> Self {
        let lead = lead(recording, target);
        let design = recording.design(target, lead);
        let (steps, screened) = (design.rows(), BTreeMap::new());
        let mut contest = Self { target, lead, steps, entries: vec![], screened, found: None };
        if steps < LEAST_STEPS {
            return contest;
        }
        if shortlist::is_needed(brief, &design) {
            let screen = screen.get_or_init(|| Screen::new(recording));
            contest.screened = shortlist::screened(recording, screen, &design, brief);
        }
        for form in forms(recording, &design) {
            let mut brief = contest.shortlisted(brief).under(form);
            if matches!(form, Form::Sensed(_)) && !contest.screened.is_empty() {
                // A shortlist's spare causes have had their chance.
                let helps = |j: &usize| {
                    let mut evidence =
                        contest.entries.iter().filter_map(|it| it.support.evidence.get(j));
                    evidence.any(|&bits| bits > shortlist::WORTH)
                };
                brief.allowed.retain(|j| brief.required.contains(j) || helps(j));
            }
            let found = search(recording, &design, &brief, start(form, &design, &brief));
            contest.entries.push(Entry::new(recording, form, &found));
        }
        contest
    }

    /// `brief`, less the causes that were screened out.
    pub(crate) fn shortlisted(&self, brief: &Brief) -> Brief {
        let mut brief = brief.clone();
        brief.allowed.retain(|j| !self.screened.contains_key(j));
        brief
    }

    /// Whether the sampling follows the variable's motion, and chance hardly moves it. No law of the
    /// rate wins otherwise, and its search takes longer than all the others.
    pub(crate) fn suits_a_rate(&self, recording: &Recording) -> bool {
        let (design, channel) =
            (recording.design(self.target, self.lead), &recording.table.channels[self.target]);
        // A sensor so coarse that its rows had to be thinned shows no rate.
        if recording.stride > 1 && recording.columns[self.target].resolution().is_some() {
            return false;
        }
        let best = self.entries.iter().min_by(|a, b| a.bits.total_cmp(&b.bits));
        let Some(Entry { law, .. }) =
            best.filter(|_| !channel.is_discrete() && design.steps.memory > FOLLOWED)
        else {
            return false;
        };
        let errors =
            mean(design.errors(law).into_iter().map(|it| (it * law.transform.size()).powi(2)));
        let changes = mean(
            design
                .steps
                .scored()
                .map(|it| (channel.values[it.to] - channel.values[it.from]).powi(2)),
        );
        // A push to the speed goes on moving the variable for many steps.
        let process = |it: &Entry| {
            it.law.noise.process() * if it.law.order == Order::Second { 20.0 } else { 1.0 }
        };
        let process = self.entries.iter().map(process).fold(1.0, f64::min);
        process * errors / changes < CHANCE.0 + CHANCE.1 / self.steps as f64
    }
}

/// As many steps as the channel's own past is worth reading. The start of a run often tells the most.
pub fn lead(recording: &Recording, target: usize) -> usize {
    let design = recording.design(target, LEAD);
    if design.rows() < 2 * LEAST_STEPS {
        return 1;
    }
    let brief = Brief { is_hasty: true, has_clock: false, ..Brief::default() };
    let start = Form::first(&recording.table.channels[target]).bare(target);
    let law = search(recording, &design, &brief, start).fit.law;
    let past = law.terms().filter_map(Term::as_straight).filter(|it| it.lags.count() == 1).count();
    (past + 2).clamp(4, LEAD)
}

/// The forms of law that could suit the channel.
pub fn forms(recording: &Recording, design: &Design) -> impl Iterator<Item = Form> {
    let (channel, steps) = (&recording.table.channels[design.effect], &design.steps);
    let is_gliding = recording.columns[design.effect].surprise < GLIDING;
    let has_speed = steps.memory > FOLLOWED && steps.lead > 1 && is_gliding;
    let sensed = [
        (Form::Sensed(Order::First), steps.memory > SENSED),
        (Form::Sensed(Order::Second), has_speed),
        (Form::Acceleration, has_speed),
    ];
    let sensed = sensed.into_iter().filter(|it| it.1).map(|it| it.0);
    let others = channel.logarithms.iter().copied().map(Form::Lags).chain(sensed);
    [Form::first(channel)].into_iter().chain(others.filter(|_| !channel.is_discrete()))
}

/// Where a search begins. Forces only explain a motion together, so an acceleration starts with all.
fn start(form: Form, design: &Design, brief: &Brief) -> Law {
    let mut law = form.bare(design.effect);
    if form == Form::Acceleration && brief.allowed.len() <= FORCES.min(design.rows() / 5) {
        let force = |&j: &usize| Part::given([Term::straight(Reading::plain(j, 1))]);
        law.parts.extend(brief.allowed.iter().map(force));
    }
    law
}
