//! The numbers that a law weighs.
//!
//! A [`Term`] is a function of some [`Reading`]s and of the clock. Each [`Kind`] of function has
//! one file here, which gives its value, its words, and the terms that it offers a search. The fit,
//! the forward run and all that follows from them know no kind.
//!
//! To add one, write a file like `product.rs`, and name its type in the list `kinds!` below. Its
//! fields are stored with the model, and an arrow is drawn from each variable that it reads.

mod menu;
mod reading;

pub use menu::{Choice, Menu, Offer, Part};
pub use reading::Reading;
use serde::{Deserialize, Serialize};

/// What a kind of term supplies.
pub trait Kind {
    /// Its value, given that of each reading.
    fn at(&self, read: &[f64], moment: Moment) -> f64;

    /// The fewest readings that it needs.
    fn arity(&self) -> usize;

    /// What a variable follows through it, given the name of each variable that it reads, and a way
    /// to word a number of steps.
    fn words(&self, read: &[&str], span: &dyn Fn(f64) -> String) -> String;

    /// The terms that a search may choose from, with the bits that name each choice.
    fn menus(offer: &Offer) -> Vec<Menu>
    where
        Self: Sized;
}

macro_rules! kinds {
    ($($file:ident::$kind:ident,)*) => {
        $(mod $file; pub use $file::$kind;)*

        /// One of the kinds of term.
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(tag = "kind", rename_all = "kebab-case")]
        #[expect(missing_docs, reason = "each kind has its own")]
        pub enum Shape {
            $($kind($kind),)*
        }

        $(impl From<$kind> for Shape {
            fn from(kind: $kind) -> Self {
                Self::$kind(kind)
            }
        })*

        impl Shape {
            /// What it supplies.
            pub fn kind(&self) -> &dyn Kind {
                match self {
                    $(Self::$kind(it) => it,)*
                }
            }
        }

        /// All that the kinds offer.
        pub fn menus(offer: &Offer) -> Vec<Menu> {
            let all = [$($kind::menus(offer),)*].into_iter().flatten();
            all.filter(|menu| !menu.terms.is_empty()).collect()
        }
    };
}

kinds! {
    level::Level,
    trend::Trend,
    cycle::Cycle,
    straight::Straight,
    bend::Bend,
    angle::Angle,
    product::Product,
    state::State,
    turning::Turning,
}

/// One column of a law.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Term {
    /// Its function.
    #[serde(flatten)]
    pub shape: Shape,
    /// What that is given.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub readings: Vec<Reading>,
}

/// When a term is worked out.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    /// The time in steps, unless the clock is left out.
    pub time: Option<f64>,
    /// Which run of the fitted recording it is in, if any.
    pub run: Option<usize>,
}

impl Term {
    /// The function `shape` of these `readings`.
    pub fn new(shape: impl Into<Shape>, readings: impl Into<Vec<Reading>>) -> Self {
        Self { shape: shape.into(), readings: readings.into() }
    }

    /// 1
    pub fn constant() -> Self {
        Self::new(Level { run: None }, [])
    }

    /// `reading` as it is.
    pub fn straight(reading: Reading) -> Self {
        Self::new(Straight {}, [reading])
    }

    /// Its reading, if it is that as it is.
    pub fn as_straight(&self) -> Option<Reading> {
        self.readings.first().copied().filter(|_| matches!(self.shape, Shape::Straight(_)))
    }

    /// The variables that it reads.
    pub fn variables(&self) -> impl Iterator<Item = usize> {
        self.readings.iter().map(|it| it.variable)
    }

    /// Whether it reads `variable`.
    pub fn reads(&self, variable: usize) -> bool {
        self.variables().any(|it| it == variable)
    }

    /// Whether it changes with nothing but the time or the run.
    pub fn is_clock(&self) -> bool {
        self.readings.is_empty() && *self != Self::constant()
    }

    /// Whether it reads anything in its effect's own row.
    pub fn is_instant(&self) -> bool {
        self.readings.iter().any(|it| it.lags.first == 0)
    }
}
