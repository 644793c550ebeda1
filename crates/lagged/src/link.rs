//! An edge inside a method, by the variables' positions.

use causeway_core::Warning;

/// A variable, some rows before the present.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Node {
    pub lag: usize,
    pub variable: usize,
}

/// A possible influence on a variable in the present row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link {
    pub cause: Node,
    pub effect: usize,
}

/// What a method makes of a link.
pub struct Estimate {
    pub link: Link,
    /// Higher is more support.
    pub score: f64,
    /// The chance of so much support for a link that is not there.
    pub p: f64,
    /// A standardised coefficient, or a partial correlation.
    pub strength: f64,
    pub chosen: bool,
    pub oriented: bool,
}

/// What a method makes of a recording.
pub struct Estimates {
    /// One for each link that it weighs.
    pub links: Vec<Estimate>,
    /// Where it fell short of its own definition.
    pub warnings: Vec<Warning>,
}

impl FromIterator<Estimate> for Estimates {
    fn from_iter<Links: IntoIterator<Item = Estimate>>(links: Links) -> Self {
        Self { links: links.into_iter().collect(), warnings: vec![] }
    }
}

impl Node {
    pub fn now(variable: usize) -> Self {
        Self { lag: 0, variable }
    }

    /// Every node of `d` variables at `lags`, in the order of a window's columns.
    pub fn all(
        d: usize,
        lags: std::ops::RangeInclusive<usize>,
    ) -> impl Iterator<Item = Self> + Clone {
        lags.flat_map(move |lag| (0..d).map(move |variable| Self { lag, variable }))
    }

    /// Its column in a window of `d` variables.
    pub fn column(self, d: usize) -> usize {
        self.lag * d + self.variable
    }
}

impl Link {
    /// Every link among `d` variables up to `lags`.
    pub fn all(d: usize, lags: usize) -> impl Iterator<Item = Self> {
        let into = move |effect| Node::all(d, 0..=lags).map(move |cause| Self { cause, effect });
        (0..d).flat_map(into).filter(|link| link.cause != Node::now(link.effect))
    }

    /// The other way round, for a same-time link.
    pub fn reversed(self) -> Option<Self> {
        (self.cause.lag == 0)
            .then(|| Self { cause: Node::now(self.effect), effect: self.cause.variable })
    }
}

impl Estimate {
    /// A link that is judged by the size of its `coefficient`, and is not tested yet.
    pub fn of_coefficient(link: Link, coefficient: f64, threshold: f64, forced: bool) -> Self {
        let score = coefficient.abs();
        Self {
            link,
            score,
            p: 1.0,
            strength: coefficient,
            chosen: forced || (score > 0.0 && score >= threshold),
            oriented: true,
        }
    }
}
