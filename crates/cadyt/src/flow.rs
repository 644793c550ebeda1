//! The learned equations as a system that can be run.

use causeway_core::Series;
use causeway_law::{Chance, Doubted, Draw, Effect, Frame, ScenarioError, Setup, States, System};

use crate::rate::Rate;
use crate::{Dynamics, Extent, Noise};

/// The steps over which the errors are summed, to tell process noise from a sensor's.
const SUMMED: usize = 8;
/// The share of a variable's range by which its rate may bend over a step, and how often a step is
/// halved to keep to that.
const BEND: f64 = 1e-3;
const HALVINGS: usize = 4;

/// A [`Dynamics`] whose equations are ready to be evaluated.
pub struct Flow<'a> {
    dynamics: &'a Dynamics,
    /// For each variable, unless it is an input.
    rates: Vec<Option<Rate<'a>>>,
}

impl Dynamics {
    /// Its equations, if it has them and they are sound.
    pub fn flow(&self) -> Result<Flow<'_>, ScenarioError> {
        let names: Vec<&str> = self.variables.iter().map(|(name, _)| name.as_str()).collect();
        let rate = |name: &&str| {
            let Some(law) = self.law(name) else { return Ok(None) };
            let rate = Rate::new(law.equation().ok_or(ScenarioError::NoEquations)?, &names);
            let rate = rate.filter(|_| self.step > 0.0);
            rate.map(Some).ok_or_else(|| ScenarioError::Damaged(law.effect.clone()))
        };
        Ok(Flow { dynamics: self, rates: names.iter().map(rate).collect::<Result<_, _>>()? })
    }

    /// Measures each variable's noise on `series`. Over m steps the errors of a law sum to a
    /// variance of `m·process² + 2·sensor²`.
    pub fn measure_noise(&mut self, series: &Series) {
        let Ok(flow) = self.flow() else { return };
        let noise = |errors: &Vec<f64>| {
            let variance = |m: usize| {
                let sums = errors.windows(m).map(|errors| errors.iter().sum::<f64>());
                sums.map(|sum| sum * sum).sum::<f64>() / errors.windows(m).len().max(1) as f64
            };
            let process = ((variance(SUMMED) - variance(1)) / (SUMMED - 1) as f64).max(0.0);
            Noise {
                process: process.sqrt(),
                sensor: ((variance(1) - process).max(0.0) / 2.0).sqrt(),
            }
        };
        self.noise = flow.residuals(series).iter().map(noise).collect();
    }
}

impl Flow<'_> {
    fn noise(&self, variable: usize) -> Noise {
        self.dynamics.noise.get(variable).copied().unwrap_or_default()
    }

    fn integrated(&self, setup: &Setup, draw: Draw) -> States {
        let (frame, mut chance) = (self.frame(), Chance::new(draw));
        let free = self.rates.iter().enumerate().filter(|&(j, _)| setup.free[j]);
        let free = free.filter_map(|(j, rate)| Some((j, rate.as_ref()?)));
        let laws = free.map(|(j, rate)| (j, rate, chance.weights(&rate.mean, rate.doubts)));
        let field = Field {
            laws: laws.collect(),
            variables: frame.variables,
            setup,
            at: setup.at.unwrap_or(frame.time.first),
        };
        let sensed = |state: &[f64], chance: &mut Chance| {
            let mut state = state.to_vec();
            for &(j, ..) in field.laws.iter().filter(|_| setup.is_measured) {
                state[j] += chance.noise(self.noise(j).sensor);
            }
            state
        };

        let start =
            setup.courses.iter().zip(&setup.nudges).map(|(course, nudge)| course.at(0.0) + nudge);
        let mut state = sensed(&Vec::from_iter(start), &mut chance);
        let mut states = vec![state.clone()];
        for times in setup.times.windows(2) {
            let steps = ((times[1] - times[0]) / frame.step - 1e-6).ceil().max(1.0);
            let h = (times[1] - times[0]) / steps;
            for step in 0..steps as usize {
                state = field.runge_kutta(&state, times[0] + step as f64 * h, h, HALVINGS);
                for &(j, ..) in &field.laws {
                    state[j] += chance.noise(self.noise(j).process * (h / frame.step).sqrt());
                }
            }
            if !frame.holds(&state) {
                break;
            }
            states.push(sensed(&state, &mut chance));
        }
        states
    }

    /// The slope of the rate of `effect` in `cause`, about the means.
    fn slope(&self, cause: usize, effect: usize) -> Option<Doubted> {
        let (rate, Dynamics { variables, time, .. }) =
            (self.rates[effect].as_ref()?, self.dynamics);
        let probe = variables[cause].1.probe();
        let [above, below] = [probe, -probe].map(|by| {
            let mut state = Vec::from_iter(variables.iter().map(|it| it.1.mean).chain([time.mean]));
            state[cause] += by;
            state
        });
        let slope =
            |weights: &[f64]| (rate.at(&above, weights) - rate.at(&below, weights)) / (2.0 * probe);
        Some(Doubted::of(&rate.mean, rate.doubts, slope))
    }
}

impl System for Flow<'_> {
    fn frame(&self) -> Frame<'_> {
        let Dynamics { variables, time, step, .. } = self.dynamics;
        Frame { variables, time: *time, step: *step, reach: 0 }
    }

    fn causes(&self, variable: usize) -> Option<Vec<usize>> {
        let rate = self.rates[variable].as_ref()?;
        Some((0..self.rates.len()).filter(|&j| j != variable && rate.reads(j)).collect())
    }

    fn reads_time(&self, variable: usize) -> bool {
        self.rates[variable].as_ref().is_some_and(|rate| rate.reads(self.rates.len()))
    }

    fn runs(&self, setup: &Setup, draws: &[Draw]) -> Vec<States> {
        draws.iter().map(|&draw| self.integrated(setup, draw)).collect()
    }

    /// By the trapezoidal rule, between successive rows that have every variable.
    fn residuals(&self, series: &Series) -> Vec<Vec<f64>> {
        let column = |name: &String| series.variables.iter().find(|it| it.name == *name);
        let columns: Vec<_> =
            self.dynamics.variables.iter().map(|(name, _)| column(name)).collect();
        let state = |row: usize| {
            let values = columns.iter().map(|it| it.map_or(f64::NAN, |it| it.values[row]));
            Vec::from_iter(values.chain([series.time[row]]))
        };
        let mut residuals = vec![vec![]; columns.len()];
        for row in series.runs.iter().flat_map(|run| run.rows.clone().skip(1)) {
            let (from, to, h) =
                (state(row - 1), state(row), series.time[row] - series.time[row - 1]);
            for (j, rate) in self.rates.iter().enumerate().filter(|_| h < 3.0 * self.dynamics.step)
            {
                let change =
                    |rate: &Rate| h * (rate.at(&from, &rate.mean) + rate.at(&to, &rate.mean)) / 2.0;
                let error = rate.as_ref().map(|rate| to[j] - from[j] - change(rate));
                residuals[j].extend(error.filter(|it| it.is_finite()));
            }
        }
        residuals
    }

    /// About the means the law is `dx/dt = push·cause − leak·x`.
    fn effect(&self, cause: usize, effect: usize) -> Effect {
        let (Some(push), Some(mut leak)) = (self.slope(cause, effect), self.slope(effect, effect))
        else {
            return Effect::default();
        };
        leak.errors.iter_mut().chain([&mut leak.value]).for_each(|it| *it = -*it);
        Effect {
            gain: push.over(&leak),
            rate: push.estimate(),
            time_constant: Doubted { value: 1.0, errors: vec![] }.over(&leak),
            ..Effect::default()
        }
    }
}

/// The rates of one run.
struct Field<'a> {
    /// Each free variable, with its rate and the coefficients to use.
    laws: Vec<(usize, &'a Rate<'a>, Vec<f64>)>,
    variables: &'a [(String, Extent)],
    setup: &'a Setup,
    /// The clock at the start.
    at: f64,
}

impl Field<'_> {
    /// `x + h·(k1 + 2·k2 + 2·k3 + k4)/6`, from the time `t` since the start. Where the rates bend
    /// sharply it takes two half steps instead, as long as some `halvings` are left.
    fn runge_kutta(&self, x: &[f64], t: f64, h: f64, halvings: usize) -> Vec<f64> {
        let slopes = |dt: f64, k: &[f64]| -> Vec<f64> {
            let mut state = self.moved(x, t, dt, k);
            state.push(self.at + t + dt);
            self.laws.iter().map(|(_, rate, weights)| rate.at(&state, weights)).collect()
        };
        let k1 = slopes(0.0, &[]);
        let k2 = slopes(h / 2.0, &k1);
        let k3 = slopes(h / 2.0, &k2);
        let k4 = slopes(h, &k3);
        let is_sharp = |(i, &(j, ..)): (usize, &(usize, _, _))| {
            (h * (k1[i] - k2[i] - k3[i] + k4[i])).abs() > BEND * self.variables[j].1.width()
        };
        if halvings > 0 && self.laws.iter().enumerate().any(is_sharp) {
            let middle = self.runge_kutta(x, t, h / 2.0, halvings - 1);
            return self.runge_kutta(&middle, t + h / 2.0, h / 2.0, halvings - 1);
        }
        let mean = (0..k1.len()).map(|i| (k1[i] + 2.0 * (k2[i] + k3[i]) + k4[i]) / 6.0);
        self.moved(x, t, h, &Vec::from_iter(mean))
    }

    /// The state `dt` after `t`: the free variables at the rates `k`, and the others on their courses.
    fn moved(&self, x: &[f64], t: f64, dt: f64, k: &[f64]) -> Vec<f64> {
        let Setup { free, courses, .. } = self.setup;
        let mut state = Vec::with_capacity(x.len() + 1);
        state.extend((0..x.len()).map(|j| if free[j] { x[j] } else { courses[j].at(t + dt) }));
        self.laws.iter().zip(k).for_each(|(&(j, ..), k)| state[j] += dt * k);
        state
    }
}
