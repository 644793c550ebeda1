//! What a law may read, and what it must.

use causeway_law::noise::{Events, Noise};
use causeway_law::term::{
    self, Level, Menu, Offer, Part, Reading, Shape, State, Straight, Term, Trend,
};
use causeway_law::{Channel, Design, Fit, Law, Order, Table, Transform};
use serde::{Deserialize, Serialize};

use super::naming::Prices;
use crate::recording::{Controller, Recording};

/// What a law says of the variable itself, and of its noise.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Form {
    /// On this scale, its next value follows from any number of earlier ones.
    Lags(Transform),
    /// It obeys an equation of this order, and is seen through a noisy sensor.
    Sensed(Order),
    /// The same of the second order, with no delay and no clock: a mass under forces.
    Acceleration,
    /// It has these events, whose past is read on this scale.
    Events(Events, Transform),
}

#[derive(Clone)]
pub struct Brief {
    pub allowed: Vec<usize>,
    /// The causes that it has whether they pay or not.
    pub required: Vec<usize>,
    /// The causes that act within a row whether they pay or not.
    pub instant: Vec<usize>,
    /// The unrecorded driver that it follows, as a variable.
    pub driver: Option<usize>,
    /// The bits that come off the name of each cause.
    pub discount: f64,
    /// How many of the recording's delays a cause may have.
    pub delays: usize,
    pub has_clock: bool,
    /// Whether it may take up cycles that it does not have.
    pub has_cycles: bool,
    /// The same of a trend.
    pub has_trend: bool,
    /// Whether it has a level for each run, whether that pays or not.
    pub has_levels: bool,
    /// The time in steps up to which it is to be run on. Its trend is then a straight line up to there.
    pub onward: Option<f64>,
    /// Whether only the law and its bits are wanted, and no evidence.
    pub is_hasty: bool,
}

impl Form {
    pub const PLAIN: Self = Self::Lags(Transform::Plain);

    /// The simplest that suits `channel`.
    pub fn first(channel: &Channel) -> Self {
        let scale = channel.logarithms.first().copied().unwrap_or_default();
        channel.events.map_or(Self::PLAIN, |events| Self::Events(events, scale))
    }

    /// The law of `effect` with no term but the constant.
    pub fn bare(self, effect: usize) -> Law {
        let sensed = |order| Law::bare(effect, order, Transform::Plain, Noise::Sensor(0.1));
        match self {
            Self::Lags(transform) => Law::bare(effect, Order::First, transform, Noise::Process),
            Self::Events(events, scale) => {
                Law { events: Some(events), ..Self::Lags(scale).bare(effect) }
            }
            Self::Sensed(order) => sensed(order),
            Self::Acceleration => sensed(Order::Second),
        }
    }
}

impl Default for Brief {
    fn default() -> Self {
        Self {
            allowed: vec![],
            required: vec![],
            instant: vec![],
            driver: None,
            discount: 0.0,
            delays: usize::MAX,
            has_clock: true,
            has_cycles: true,
            has_trend: true,
            has_levels: false,
            onward: None,
            is_hasty: false,
        }
    }
}

impl Brief {
    /// The same for the channel `target`, where there are these `controllers`. An output reads its
    /// inputs and acts on its reading, and a set point acts only through the output.
    pub fn among(mut self, controllers: &[Controller], target: usize) -> Self {
        for controller in controllers {
            let &Controller { output, reading, set_point, lag, .. } = controller;
            let (mut barred, mut needed) = (vec![], vec![]);
            if target == output {
                needed.extend(controller.inputs());
            } else if target == reading {
                barred.extend(set_point);
                // In a cascade the outer loop acts through the inner.
                needed.extend(
                    controllers.iter().all(|it| it.set_point != Some(output)).then_some(output),
                );
            } else if Some(target) == set_point {
                barred = vec![output, reading];
            }
            self.allowed.retain(|j| !barred.contains(j) || self.required.contains(j));
            needed.retain(|j| self.allowed.contains(j));
            self.instant.extend(needed.iter().filter(|_| target == output && lag == 0));
            self.required.extend(needed);
        }
        self
    }

    /// The same, as far as `form` allows.
    pub fn under(self, form: Form) -> Self {
        if form == Form::Acceleration { Self { delays: 1, has_clock: false, ..self } } else { self }
    }

    /// What each choice costs a law on `design`.
    pub fn prices<'a>(&self, recording: &'a Recording, design: &Design) -> Prices<'a> {
        Prices { discount: self.discount, ..Prices::new(recording, design) }
    }

    /// The menus that are on offer to `fit`, and how many of them, at the start, it must take.
    pub fn menus(&self, recording: &Recording, design: &Design, fit: &Fit) -> (Vec<Menu>, usize) {
        let offer = Offer {
            table: &recording.table,
            effect: design.effect,
            steps: &design.steps,
            transform: fit.law.transform,
            causes: &self.allowed,
            delays: &recording.delays[..self.delays.min(recording.delays.len())],
            periods: self.has_clock.then_some(if self.has_cycles {
                &recording.periods
            } else {
                &[]
            }),
            has_past: fit.law.noise == Noise::Process,
            shocks: &fit.shocks(),
        };
        let instant = |&cause: &usize| within_row(&recording.table, &fit.law, cause);
        let driven = |driver: usize| {
            Part::given([1, 2].map(|lag| Term::straight(Reading::plain(driver, lag))))
        };
        let levels = Some(Level::of_runs(recording.table.timeline.runs.len()));
        let levels = levels.filter(|it| self.has_levels && !it.terms.is_empty());
        let given = self.instant.iter().map(instant).chain(self.driver.map(driven)).chain(levels);
        let mut menus = Vec::from_iter(given.map(Menu::whole));
        let count = menus.len();
        menus.extend(term::menus(&offer).into_iter().filter_map(|menu| {
            match (menu.terms[0].shape, self.onward) {
                (Shape::Trend(_), _) if !self.has_trend => None,
                (Shape::Trend(_), Some(span)) => {
                    Some(Menu::nested([Term::new(Trend { degree: 1, span }, [])], &[1]))
                }
                _ => Some(menu),
            }
        }));
        (menus, count)
    }
}

/// The part by which `cause` acts on the effect of `law` within a row.
pub fn within_row(table: &Table, law: &Law, cause: usize) -> Part {
    let transform = Straight::logarithm(table, law.transform, cause).unwrap_or_default();
    let straight = Term::straight(Reading { transform, ..Reading::plain(cause, 0) });
    let states = State::terms(table, cause, 0);
    Part::given(if states.is_empty() { vec![straight] } else { states })
}
