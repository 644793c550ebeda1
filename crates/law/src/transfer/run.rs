//! The laws, stepped forward together.

use super::feature::Row;
use super::law::{Law, recall};
use crate::{Chance, Draw, Frame, Setup};

/// Rounding may put a row this share of a step before the jump of a profile that it is meant to see.
const SLACK: f64 = 1e-9;

/// A law under way.
struct Runner<'a> {
    law: &'a Law,
    weights: Vec<f64>,
    x: Vec<f64>,
    v: Vec<f64>,
}

/// The state at each of the setup's times, on straight lines between the rows.
pub fn run(frame: Frame, laws: &[Law], setup: &Setup, draw: Draw) -> Vec<Vec<f64>> {
    let mut chance = Chance::new(draw);
    let given = |j: usize, row: isize| setup.courses[j].at((row as f64 + SLACK) * frame.step);
    let features = laws.iter().flat_map(|law| &law.features);
    let reach = features.map(|it| it.lags().end() + 1).max().unwrap_or(0);
    // Each variable's values, from `reach` rows before the start.
    let mut values: Vec<Vec<f64>> = (0..setup.courses.len())
        .map(|j| (-(reach as isize)..=0).map(|row| given(j, row)).collect())
        .collect();

    let start = |law| Runner::new(frame, law, &mut chance, |row| given(law.effect, row));
    let mut runners: Vec<Runner> = laws.iter().map(start).collect();
    runners.retain(|runner| setup.free[runner.law.effect]);
    let calm: Vec<f64> = setup.courses.iter().map(|it| it.at(-SLACK * frame.step)).collect();
    for runner in &mut runners {
        let j = runner.law.effect;
        values[j][reach] = runner.jolted(frame, &values, &calm, setup.nudges[j]);
    }

    let mut states: Vec<Vec<f64>> = Vec::with_capacity(setup.times.len());
    let mut row = 0;
    for &time in &setup.times {
        let place = time / frame.step;
        while (row as f64) < place - 1e-6 {
            row += 1;
            let last = reach + row;
            for (j, values) in values.iter_mut().enumerate() {
                values.push(if setup.free[j] { values[last - 1] } else { given(j, row as isize) });
            }
            let time = setup.at.map(|at| at + row as f64 * frame.step);
            for runner in &mut runners {
                let here =
                    Row { value: |j: usize, lag: usize| values[j][last - lag], time, run: None };
                values[runner.law.effect][last] =
                    runner.next(runner.drive(frame, &here), &mut chance);
            }
        }
        let (last, short) = (reach + row, row as f64 - place);
        let at = |values: &Vec<f64>| match short > 1e-6 {
            true => values[last] + short * (values[last - 1] - values[last]),
            false => values[last],
        };
        let state: Vec<f64> = values.iter().map(at).collect();
        if !states.is_empty() && !frame.holds(&state) {
            break;
        }
        states.push(state);
    }
    states
}

impl<'a> Runner<'a> {
    /// With its variable's `past` in each row up to 0.
    fn new(frame: Frame, law: &'a Law, chance: &mut Chance, past: impl Fn(isize) -> f64) -> Self {
        let rows = 1 - law.order.max(1) as isize..=0;
        let x = rows.map(|row| law.scale.z(frame, law.effect, past(row))).collect();
        Self { law, weights: chance.weights(&law.weights, &law.doubts), x, v: vec![0.0] }
    }

    /// Its variable at the start, moved by a `nudge` and by the causes that act within a row and
    /// have just left their `calm` values.
    fn jolted(&mut self, frame: Frame, values: &[Vec<f64>], calm: &[f64], nudge: f64) -> f64 {
        let (Law { effect, scale, .. }, last) = (self.law, values[0].len() - 1);
        let drive = |now: &dyn Fn(usize) -> f64| {
            let value =
                |j: usize, lag: usize| if lag == 0 { now(j) } else { values[j][last - lag] };
            self.drive(frame, &Row { value, time: None, run: None })
        };
        let jolt = drive(&|j| values[j][last]) - drive(&|j| calm[j]);
        let z = scale.z(frame, *effect, values[*effect][last] + nudge) + jolt;
        self.x.pop();
        self.x.push(z);
        if jolt == 0.0 { values[*effect][last] + nudge } else { scale.value(z) }
    }

    fn drive(&self, frame: Frame, row: &Row<impl Fn(usize, usize) -> f64>) -> f64 {
        let weighted = self.law.features.iter().zip(&self.weights[self.law.order..]);
        weighted.map(|(feature, weight)| weight * feature.at(frame, row)).sum()
    }

    fn next(&mut self, drive: f64, chance: &mut Chance) -> f64 {
        let x = recall(&self.weights[..self.law.order], &self.x) + drive;
        let noise = chance.noise(self.law.noise);
        let (x, v) = match &self.law.disturbance {
            Some(memory) => (x, recall(memory, &self.v) + noise),
            None => (x + noise, 0.0),
        };
        self.x.push(x);
        self.v.push(v);
        self.law.scale.value(x + v)
    }
}
