//! Right-hand sides as data, so that a system's true graph is read off its equations.

use std::collections::BTreeSet;

use causeway_core::{Edge, Truth};

/// One summand of a rate of change. Indices name variables.
#[derive(Clone, Copy, Debug)]
pub enum Term {
    /// `c`
    Constant(f64),
    /// `w·x_j`
    Linear(f64, usize),
    /// `w·x_j·x_k`
    Product(f64, usize, usize),
    /// `w·sin(x_j + φ)`
    Sine(f64, usize, f64),
    /// `w·tanh(x_j + b)`
    Tanh(f64, usize, f64),
    /// `w·sin(ω·t + φ)`
    Forcing(f64, f64, f64),
}

impl Term {
    fn value(self, t: f64, x: &[f64]) -> f64 {
        match self {
            Self::Constant(c) => c,
            Self::Linear(w, j) => w * x[j],
            Self::Product(w, j, k) => w * x[j] * x[k],
            Self::Sine(w, j, phase) => w * libm::sin(x[j] + phase),
            Self::Tanh(w, j, shift) => w * libm::tanh(x[j] + shift),
            Self::Forcing(w, frequency, phase) => w * libm::sin(frequency * t + phase),
        }
    }

    pub fn monomial(self) -> Option<(Vec<usize>, f64)> {
        match self {
            Self::Constant(c) => Some((vec![], c)),
            Self::Linear(w, j) => Some((vec![j], w)),
            Self::Product(w, j, k) => Some((vec![j.min(k), j.max(k)], w)),
            _ => None,
        }
    }

    fn parents(self) -> Vec<usize> {
        match self {
            Self::Constant(_) | Self::Forcing(..) => vec![],
            Self::Linear(_, j) | Self::Sine(_, j, _) | Self::Tanh(_, j, _) => vec![j],
            Self::Product(_, j, k) => vec![j, k],
        }
    }
}

/// An initial value problem: `dx_i/dt` is the sum of `rates[i]`.
pub struct Equations {
    pub names: Vec<String>,
    pub rates: Vec<Vec<Term>>,
    /// The state at time `−warm_up`.
    pub start: Vec<f64>,
    /// How long the system runs before it is recorded.
    pub warm_up: f64,
}

impl Equations {
    /// Variables `x1`, `x2`, … that are recorded from the start.
    pub fn new(rates: Vec<Vec<Term>>, start: Vec<f64>) -> Self {
        let names = (1..=rates.len()).map(|i| format!("x{i}")).collect();
        Self { names, rates, start, warm_up: 0.0 }
    }

    pub fn named(self, names: &[&str]) -> Self {
        Self { names: names.iter().map(|&name| name.to_owned()).collect(), ..self }
    }

    /// Lets the system reach its attractor before it is recorded.
    pub fn settled(self) -> Self {
        Self { warm_up: 100.0, ..self }
    }

    pub fn rate(&self, t: f64, x: &[f64]) -> Vec<f64> {
        self.rates.iter().map(|terms| terms.iter().map(|term| term.value(t, x)).sum()).collect()
    }

    pub fn truth(&self) -> Truth {
        let edges_into = |(effect, terms): (&String, &Vec<Term>)| {
            let parents: BTreeSet<usize> = terms.iter().flat_map(|term| term.parents()).collect();
            parents.into_iter().map(|j| Edge::new(&self.names[j], effect, 1.0)).collect::<Vec<_>>()
        };
        let edges = self.names.iter().zip(&self.rates).flat_map(edges_into).collect();
        Truth { variables: self.names.clone(), edges }
    }
}
