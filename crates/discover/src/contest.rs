//! The contest of the kinds of law for one variable.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use causeway_cadyt::FoundLaw;
use serde::{Deserialize, Serialize};

use crate::fit::{
    Brief, Design, Form, Found, Model, Order, Screen, Shape, Sketch, Source, Steps, Term, causes,
    search,
};
use crate::rates::RateLaw;
use crate::recording::Recording;
use crate::shortlist::{self, Screened};
use crate::stats::tempered;

/// The fewest steps from which a law is sought.
pub const LEAST_STEPS: usize = 10;
/// The most steps at the start of a stretch that only serve as the past of later ones.
pub const LEAD: usize = 30;
/// The most causes that an acceleration starts with.
const FORCES: usize = 12;
/// The correlations with the next measurement from which a sensor's noise, and a rate or a speed, are sought.
const SENSED: f64 = 0.3;
const FOLLOWED: f64 = 0.6;
/// A variable with less than this memory, and this correlation of one change with the next, is moved
/// by chance. No law of its rate can win, so none is sought.
const JOSTLED: (f64, f64) = (0.9, 0.15);
/// The surprise up to which a variable may have a speed.
const GLIDING: f64 = 0.25;
/// The evidence beside a long own past that one smooth curve needs to be tried as another's cause beside a short one.
const HELPS: f64 = -4.0;
/// The shares of process noise below which a law of the rate, and one of the acceleration, are exact.
const EXACT: (f64, f64) = (0.5, 0.01);
/// The bits a step that more of its own past may save of an exact law's errors.
const WHITE: f64 = 0.03;
/// The share of the changes that a law of the rate must explain, unless it is exact.
const EXPLAINED: f64 = 0.5;

/// The best law of one kind.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    /// For a law of the rate, that of what it leaves.
    pub sketch: Sketch,
    pub rate: Option<causeway_cadyt::Law>,
    /// Its whole code.
    pub bits: f64,
    pub causes: Vec<usize>,
    pub evidence: BTreeMap<usize, f64>,
    pub rivals: BTreeMap<usize, Vec<usize>>,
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
    pub(crate) screened: Screened,
    /// CaDyT's law, whether or not it was fit to enter.
    pub(crate) found: Option<FoundLaw>,
}

impl Entry {
    pub fn new(found: &Found) -> Self {
        let sketch = found.model.sketch.clone();
        Self {
            rate: None,
            bits: found.bits(),
            causes: causes(&sketch.terms),
            evidence: found.evidence.clone(),
            rivals: found.rivals.clone(),
            is_exact: sketch.form == Form::Acceleration && sketch.noise.process < EXACT.1,
            sketch,
        }
    }

    /// Whether it is a law of the rate that reads the time.
    pub fn has_time(&self) -> bool {
        self.rate
            .iter()
            .flat_map(|law| &law.influences)
            .any(|it| it.cause.is_none() && it.is_chosen())
    }
}

impl Contest {
    /// With every kind of law but CaDyT's.
    pub(crate) fn new(
        recording: &Recording,
        screen: &OnceLock<Screen>,
        target: usize,
        brief: &Brief,
    ) -> Self {
        let channel = &recording.channels[target];
        let lead = lead(recording, target);
        let steps = Steps::new(channel, &recording.timeline, lead, |_| true);
        let mut contest = Self {
            target,
            lead,
            steps: steps.scored().count(),
            entries: vec![],
            screened: Screened::new(),
            found: None,
        };
        if contest.steps < LEAST_STEPS {
            return contest;
        }
        if shortlist::is_needed(brief, &steps) {
            let screen = screen.get_or_init(|| Screen::new(recording));
            contest.screened = shortlist::screened(recording, screen, target, &steps, brief);
        }
        let mut found: Vec<Found> = vec![];
        for form in forms(recording, target, &steps) {
            let design = Design::new(recording, target, &steps, form, &channel.values);
            let mut brief = contest.shortlisted(brief);
            if let Form::Sensed(_) = form {
                // With so little of its own past to beat, any smooth curve could pass for a cause.
                // And a shortlist's spare causes have had their chance.
                let is_smooth = |j: usize| recording.channels[j].is_smooth();
                let helps = |j: &usize| {
                    found.iter().any(|it| {
                        it.model.sketch.form.sensed().is_none()
                            && it.evidence.get(j).is_some_and(|&bits| bits > HELPS)
                    })
                };
                let must_help =
                    |j: usize| is_smooth(target) && is_smooth(j) || !contest.screened.is_empty();
                brief.allowed.retain(|j| brief.required.contains(j) || !must_help(*j) || helps(j));
            }
            found.push(search(&design, &brief, start(&design, &brief)));
        }
        contest.entries = found.iter().map(Entry::new).collect();
        contest
    }

    /// `brief`, less the causes that were screened out.
    pub(crate) fn shortlisted(&self, brief: &Brief) -> Brief {
        let mut brief = brief.clone();
        brief.allowed.retain(|j| !self.screened.contains_key(j));
        brief
    }

    /// Whether the sampling follows the variable's motion, and that is not plainly chance.
    pub(crate) fn suits_a_rate(&self, recording: &Recording) -> bool {
        let (channel, timeline) = (&recording.channels[self.target], &recording.timeline);
        let memory = channel.memory(timeline).powf(channel.interval(timeline));
        let is_jostled = memory < JOSTLED.0 && channel.momentum() < JOSTLED.1;
        !self.entries.is_empty() && !channel.is_stepped() && memory > FOLLOWED && !is_jostled
    }

    pub(crate) fn enter_rate(&mut self, recording: &Recording, law: RateLaw) {
        let channel = &recording.channels[self.target];
        let Some(best) = self.entries.iter().min_by(|a, b| a.bits.total_cmp(&b.bits)) else {
            return;
        };
        let steps = Steps::new(channel, &recording.timeline, self.lead, |_| true);
        let design = Design::new(recording, self.target, &steps, best.sketch.form, &channel.values);
        let rival = design.fit(best.sketch.clone(), None);
        self.entries.extend(rate_entry(recording, self.target, law, (&steps, &rival)));
    }
}

/// Whether the channel has steps enough for a contest.
pub fn can_hold(recording: &Recording, target: usize) -> bool {
    Steps::new(&recording.channels[target], &recording.timeline, 1, |_| true).scored().count()
        >= LEAST_STEPS
}

/// As many steps as the channel's own past is worth reading. The start of a run often tells the most.
fn lead(recording: &Recording, target: usize) -> usize {
    let channel = &recording.channels[target];
    let steps = Steps::new(channel, &recording.timeline, LEAD, |_| true);
    if steps.scored().count() < 2 * LEAST_STEPS {
        return 1;
    }
    let mut design = Design::new(recording, target, &steps, Form::Lags, &channel.values);
    design.has_clock = false;
    let own = search(&design, &Brief { is_hasty: true, ..Brief::default() }, design.bare());
    let past = own.model.sketch.terms.iter().find(|term| term.source == Source::Past);
    past.map_or(0, |term| term.columns.len() + 2)
        .max(if channel.is_smooth() { 9 } else { 4 })
        .min(LEAD)
}

/// The forms of law that could suit the channel.
fn forms(recording: &Recording, target: usize, steps: &Steps) -> impl Iterator<Item = Form> {
    let channel = &recording.channels[target];
    let memory = channel.memory(&recording.timeline).powf(steps.interval);
    let has_speed = memory > FOLLOWED && steps.lead > 1 && channel.surprise < GLIDING;
    let sensed = [
        (Form::Sensed(Order::First), memory > SENSED),
        (Form::Sensed(Order::Second), has_speed),
        (Form::Acceleration, has_speed),
    ];
    let sensed = sensed.into_iter().filter(|it| it.1).map(|it| it.0);
    let others = channel.floors.iter().copied().map(Form::Logarithm).chain(sensed);
    [Form::Lags].into_iter().chain(others.filter(|_| !channel.is_stepped()))
}

/// Where a search begins. Forces only explain a motion together, so an acceleration starts with all.
fn start(design: &Design, brief: &Brief) -> Sketch {
    let mut sketch = design.bare();
    if design.form == Form::Acceleration
        && brief.allowed.len() <= FORCES.min(design.steps.scored().count() / 5)
    {
        let force = |&j: &usize| Term {
            source: Source::Cause(j, Shape::Linear),
            columns: 0..1,
            naming: 0.0,
        };
        sketch.terms.extend(brief.allowed.iter().map(force));
    }
    sketch
}

/// `law` as an entry. Where it cannot tell the change, it is charged the bits of its `rival`.
fn rate_entry(
    recording: &Recording,
    target: usize,
    law: RateLaw,
    rival: (&Steps, &Model),
) -> Option<Entry> {
    let channel = &recording.channels[target];
    let steps =
        Steps::new(channel, &recording.timeline, rival.0.lead, |row| !law.changes[row].is_nan());
    let count = steps.scored().count();
    if count < LEAST_STEPS.max(rival.0.scored().count() / 3) {
        return None;
    }
    let remainder = law.remainder(&channel.values);
    let code = |form: Form| {
        let mut design = Design::new(recording, target, &steps, form, &remainder);
        design.has_clock = false;
        search(&design, &Brief::default(), design.bare())
    };
    let plain = code(Form::Sensed(Order::First));
    let others =
        [Form::Lags, Form::Sensed(Order::Second)].into_iter().filter(|_| steps.lead > 1).map(code);
    let found = others.chain([plain.clone()]).min_by(|a, b| a.bits().total_cmp(&b.bits()))?;
    let is_exact = plain.model.sketch.noise.process < EXACT.0
        && plain.bits() < found.bits() + 3.0 + WHITE * tempered(count);

    // Its rule reads the causes at the end of a step, and so gains from any shock that they share.
    if !is_exact && law.law.explained < EXPLAINED {
        return None;
    }

    let rows = |steps: &Steps, model: &Model| {
        steps.scored().map(|step| step.to).zip(model.lengths.clone()).collect::<Vec<_>>()
    };
    let mut lengths: BTreeMap<usize, f64> = rows(rival.0, rival.1).into_iter().collect();
    lengths.extend(rows(&steps, &found.model));
    let data = lengths.values().sum::<f64>() * tempered(lengths.len()) / lengths.len() as f64;

    let place = |name: &String| {
        recording.channels.iter().position(|it| it.name == *name).filter(|&j| j != target)
    };
    let influences =
        || law.law.influences.iter().filter_map(|it| Some((place(it.cause.as_ref()?)?, it)));
    let mut causes: Vec<usize> =
        influences().filter(|it| it.1.is_chosen()).map(|it| it.0).collect();
    causes.sort_unstable();
    Some(Entry {
        bits: data + found.naming + law.naming(recording.channels.len(), count),
        causes,
        evidence: influences().map(|(j, it)| (j, it.bits)).collect(),
        rivals: influences()
            .map(|(j, it)| (j, it.rivals.iter().filter_map(place).collect()))
            .collect(),
        rate: Some(law.law.clone()),
        is_exact,
        ..Entry::new(&found)
    })
}
