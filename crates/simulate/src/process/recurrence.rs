//! Linear recurrences as data, so that a process's true graph is read off its coefficients.

use std::collections::BTreeSet;

use causeway_core::{Edge, Truth};

/// One summand `weight·x_cause[t − lag]` of `x_effect[t]`. Indices name columns.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Coefficient {
    /// The column that drives.
    pub cause: usize,
    /// The column that is driven.
    pub effect: usize,
    /// How many rows earlier the cause is read: at least 1.
    pub lag: usize,
    /// In the effect's unit for each of the cause's.
    pub weight: f64,
}

/// One column of a [`Recurrence`].
pub struct Channel {
    pub name: String,
    /// Its value at rest. The recurrence is of the departures from that.
    pub level: f64,
    /// What pushes it from outside in each row.
    pub drive: Vec<f64>,
}

/// `x_i[t] = drive_i[t] + Σ weight·x_cause[t − lag]`, from rest.
#[derive(Default)]
pub struct Recurrence {
    pub channels: Vec<Channel>,
    pub coefficients: Vec<Coefficient>,
    /// The columns that are set and not measured, and so have no noise.
    pub inputs: Vec<usize>,
    /// Whether each column is 1 where that sum is above 0, and otherwise 0. Those have no noise either.
    pub is_of_alarms: bool,
}

impl Recurrence {
    /// Adds a column, and gives its index.
    pub fn channel(&mut self, name: impl Into<String>, level: f64, drive: Vec<f64>) -> usize {
        self.channels.push(Channel { name: name.into(), level, drive });
        self.channels.len() - 1
    }

    pub fn couple(&mut self, cause: usize, effect: usize, lag: usize, weight: f64) {
        self.coefficients.push(Coefficient { cause, effect, lag, weight });
    }

    /// Each column's values, in as many rows as the drives have.
    pub fn run(&self) -> Vec<Vec<f64>> {
        let mut x: Vec<Vec<f64>> = self.channels.iter().map(|it| it.drive.clone()).collect();
        for t in 0..x[0].len() {
            for it in self.coefficients.iter().filter(|it| it.lag <= t) {
                x[it.effect][t] += it.weight * x[it.cause][t - it.lag];
            }
            if self.is_of_alarms {
                x.iter_mut().for_each(|column| column[t] = f64::from(column[t] > 0.0));
            }
        }
        for (column, channel) in x.iter_mut().zip(&self.channels) {
            column.iter_mut().for_each(|value| *value += channel.level);
        }
        x
    }

    /// An edge with no lag for each pair that has a coefficient, so that it judges any method.
    pub fn truth(&self) -> Truth {
        let variables: Vec<String> = self.channels.iter().map(|it| it.name.clone()).collect();
        let pairs: BTreeSet<_> = self.coefficients.iter().map(|it| (it.effect, it.cause)).collect();
        let edge =
            |(effect, cause): (usize, usize)| Edge::new(&variables[cause], &variables[effect], 1.0);
        Truth { edges: pairs.into_iter().map(edge).collect(), variables }
    }
}
