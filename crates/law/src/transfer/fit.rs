//! The weights of one law, by least squares on its errors of predicting one row ahead.
//!
//! An autoregression is linear in its weights. With a disturbance, the w are still linear once the a
//! and the c are given, and Levenberg and Marquardt's steps then move all three together.

use std::cell::RefCell;
use std::rc::Rc;

use nalgebra::{DMatrix, DVector};

use super::doubts;
use super::feature::{Feature, Row};
use super::grid::Grid;
use super::law::{Dynamics, Law, Scale, recall};
use super::least_squares::{finite, least_squares};
use super::outline::Outline;
use crate::Frame;

const ITERATIONS: usize = 30;
/// The gain in log-likelihood below which the steps stop.
const CONVERGED: f64 = 0.02;
/// The time constants, in rows, from which a fit with a disturbance may start.
const STARTS: [f64; 6] = [0.7, 2.5, 8.0, 25.0, 80.0, 250.0];
/// The share of its rows that a variable must be measured in, for one to predict the next.
const DENSE: f64 = 0.6;

/// One variable's rows, on which all its possible laws are judged.
pub struct Problem<'a> {
    frame: Frame<'a>,
    grid: &'a Grid,
    effect: usize,
    scale: Scale,
    z: Vec<f64>,
    scored: Vec<usize>,
    /// The rows that each scored one has before it in its stretch.
    pub lead: usize,
    /// Whether the variable is measured in too few rows for one to predict the next.
    pub is_sparse: bool,
    columns: RefCell<Vec<(Feature, Rc<[f64]>)>>,
}

/// A law's weights, and how well they do.
pub struct Fit {
    pub outline: Outline,
    pub dynamics: Dynamics,
    /// The w.
    weights: Vec<f64>,
    errors: DVector<f64>,
    /// How each prediction moves with each of the a, the w and the c.
    jacobian: DMatrix<f64>,
}

impl<'a> Problem<'a> {
    /// For `outline`, and for any other that reads the same variables.
    pub fn new(frame: Frame<'a>, grid: &'a Grid, outline: &Outline) -> Self {
        let (effect, raw) = (outline.effect, Scale { floor: outline.floor, centre: 0.0 });
        let known = grid.columns[effect].values.iter().filter(|value| !value.is_nan());
        let centre =
            known.clone().map(|&it| raw.z(frame, effect, it)).sum::<f64>() / known.count() as f64;
        let usual = grid.time.len() / grid.stretches.len().max(1);
        let lead = outline.order.max(if outline.is_open { (usual / 12).min(8) } else { 0 });
        Self::on(frame, grid, effect, Scale { centre, ..raw }, &outline.causal(), lead.max(1))
    }

    fn on(
        frame: Frame<'a>,
        grid: &'a Grid,
        effect: usize,
        scale: Scale,
        features: &[Feature],
        lead: usize,
    ) -> Self {
        let column = &grid.columns[effect];
        let count = |flags: &[bool]| flags.iter().filter(|&&it| it).count() as f64;
        let is_sparse = count(&column.is_measured) < DENSE * count(&column.is_known);
        let causes: Vec<usize> = features.iter().flat_map(Feature::variables).collect();
        let is_scored = |&(row, rows, _): &(usize, &std::ops::Range<usize>, usize)| {
            row >= rows.start + lead
                && column.is_measured[row]
                && (is_sparse || column.is_measured[row - 1])
                && causes.iter().all(|&j| grid.columns[j].is_known[row - 1])
        };
        Self {
            frame,
            grid,
            effect,
            scale,
            z: column.values.iter().map(|&value| finite(scale.z(frame, effect, value))).collect(),
            scored: grid.rows().filter(is_scored).map(|it| it.0).collect(),
            lead,
            is_sparse,
            columns: RefCell::default(),
        }
    }

    /// The best weights for `outline`, from those of a like one if there is a `start`. There are
    /// none unless it has two rows for each.
    pub fn fit(&self, outline: &Outline, start: Option<Dynamics>) -> Option<Fit> {
        let columns = self.columns_of(outline);
        let width = outline.order + columns.len() + outline.disturbance.unwrap_or(0);
        (self.scored.len() > 2 * width).then_some(())?;
        let Some(noise_order) = outline.disturbance else {
            let jacobian = self.regressors(outline.order, &columns);
            let target = DVector::from_vec(self.picked(&self.z));
            let mut memory: Vec<f64> = least_squares(&jacobian, &target, 0.0)?.data.into();
            let errors = target - &jacobian * DVector::from_column_slice(&memory);
            let weights = memory.split_off(outline.order);
            let dynamics = Dynamics { memory, disturbance: vec![] };
            return Some(Fit { outline: outline.clone(), dynamics, weights, errors, jacobian });
        };

        let guess =
            |rows: f64| Dynamics { memory: vec![(-1.0 / rows).exp()], disturbance: vec![0.8] };
        let projected = |mut dynamics: Dynamics| {
            dynamics.memory.resize(outline.order, 0.0);
            dynamics.disturbance.resize(noise_order, 0.0);
            let mut fit = self.disturbed(outline, &columns, dynamics, vec![0.0; columns.len()]);
            let linear = fit.jacobian.columns(outline.order, columns.len()).into_owned();
            fit.weights = least_squares(&linear, &fit.errors, 0.0)?.data.into();
            Some(self.disturbed(outline, &columns, fit.dynamics, fit.weights))
        };
        let starts = start.map_or_else(|| STARTS.map(guess).to_vec(), |start| vec![start]);
        let best = starts.into_iter().filter_map(projected).filter(|fit| fit.length().is_finite());
        Some(self.descended(best.min_by(|a, b| a.length().total_cmp(&b.length()))?, &columns))
    }

    fn descended(&self, mut fit: Fit, columns: &[Rc<[f64]>]) -> Fit {
        let mut damping = 1e-7;
        for _ in 0..ITERATIONS {
            let Some(step) = least_squares(&fit.jacobian, &fit.errors, damping) else { break };
            let mut step = step.iter();
            let mut moved =
                |old: &[f64]| Vec::from_iter(old.iter().zip(&mut step).map(|(a, b)| a + b));
            let (memory, weights) = (moved(&fit.dynamics.memory), moved(&fit.weights));
            let dynamics = Dynamics { memory, disturbance: moved(&fit.dynamics.disturbance) };
            let next = self.disturbed(&fit.outline, columns, dynamics, weights);
            let gain = fit.length() - next.length();
            if gain > 0.0 {
                (fit, damping) = (next, damping / 10.0);
            } else {
                damping *= 30.0;
            }
            if gain.abs() < CONVERGED || damping > 1e3 {
                break;
            }
        }
        fit
    }

    /// A law with a disturbance, at these weights.
    fn disturbed(
        &self,
        outline: &Outline,
        columns: &[Rc<[f64]>],
        dynamics: Dynamics,
        weights: Vec<f64>,
    ) -> Fit {
        let Dynamics { memory, disturbance } = &dynamics;
        let (x, v) = self.split(columns, memory, &weights);
        let through =
            |drive: &[f64]| self.whitened(&self.filtered(memory, drive, None), disturbance);
        let cells: Vec<f64> = (1..=memory.len())
            .flat_map(|lag| through(&self.lagged(&x, lag)))
            .chain(columns.iter().flat_map(|column| through(column)))
            .chain((1..=disturbance.len()).flat_map(|lag| self.picked(&self.lagged(&v, lag))))
            .collect();
        let rows = self.scored.len();
        Fit {
            outline: outline.clone(),
            errors: self.whitened(&v, disturbance).into(),
            jacobian: DMatrix::from_vec(rows, cells.len() / rows, cells),
            dynamics,
            weights,
        }
    }

    /// x and v in every row. x starts each stretch where z does.
    fn split(
        &self,
        columns: &[Rc<[f64]>],
        memory: &[f64],
        weights: &[f64],
    ) -> (Vec<f64>, Vec<f64>) {
        let drive = |row: usize| columns.iter().zip(weights).map(|(it, w)| w * it[row]).sum();
        let x = self.filtered(memory, &Vec::from_iter((0..self.z.len()).map(drive)), Some(&self.z));
        let v = self.z.iter().zip(&x).map(|(z, x)| z - x).collect();
        (x, v)
    }

    /// `x = Σ aᵢ·x₋ᵢ + drive`, from the first rows of `start` in each stretch, or else from 0.
    fn filtered(&self, memory: &[f64], drive: &[f64], start: Option<&[f64]>) -> Vec<f64> {
        let mut x = Vec::with_capacity(drive.len());
        for (row, rows, _) in self.grid.rows() {
            x.push(match row < rows.start + memory.len() {
                true => start.map_or(0.0, |start| start[row]),
                false => recall(memory, &x) + drive[row],
            });
        }
        x
    }

    /// `v − Σ cᵢ·v₋ᵢ`, in the scored rows.
    fn whitened(&self, v: &[f64], disturbance: &[f64]) -> Vec<f64> {
        self.scored.iter().map(|&row| v[row] - recall(disturbance, &v[..row])).collect()
    }

    fn regressors(&self, order: usize, columns: &[Rc<[f64]>]) -> DMatrix<f64> {
        let own = (1..=order).flat_map(|lag| self.picked(&self.lagged(&self.z, lag)));
        let cells = own.chain(columns.iter().flat_map(|column| self.picked(column)));
        DMatrix::from_iterator(self.scored.len(), order + columns.len(), cells)
    }

    fn lagged(&self, values: &[f64], lag: usize) -> Vec<f64> {
        self.grid
            .rows()
            .map(|(row, rows, _)| values[row.saturating_sub(lag).max(rows.start)])
            .collect()
    }

    fn picked(&self, values: &[f64]) -> Vec<f64> {
        self.scored.iter().map(|&row| values[row]).collect()
    }

    /// `feature` in every row. Before a stretch, each variable is taken to have been at rest.
    fn column(&self, feature: &Feature) -> Rc<[f64]> {
        if let Some((_, column)) = self.columns.borrow().iter().find(|it| it.0 == *feature) {
            return column.clone();
        }
        let Grid { columns, time, .. } = self.grid;
        let cells = self.grid.rows().map(|(row, rows, run)| {
            let value =
                |j: usize, lag: usize| columns[j].values[row.saturating_sub(lag).max(rows.start)];
            finite(feature.at(self.frame, &Row { value, time: Some(time[row]), run: Some(run) }))
        });
        let column: Rc<[f64]> = cells.collect();
        self.columns.borrow_mut().push((feature.clone(), column.clone()));
        column
    }

    /// The rows of the grid in which its laws are judged.
    pub fn scored(&self) -> &[usize] {
        &self.scored
    }

    /// The root mean square of z in those.
    pub fn spread(&self) -> f64 {
        DVector::from_vec(self.picked(&self.z)).norm() / (self.scored.len() as f64).sqrt()
    }

    /// The share of the variable's variance that a free run of `fit` misses.
    pub fn missed(&self, fit: &Fit) -> f64 {
        let (_, v) = self.split(&self.columns_of(&fit.outline), &fit.dynamics.memory, &fit.weights);
        let square = |values: &[f64]| self.picked(values).iter().map(|it| it * it).sum::<f64>();
        (square(&v) / square(&self.z)).min(f64::MAX)
    }

    fn columns_of(&self, outline: &Outline) -> Vec<Rc<[f64]>> {
        outline.causal().into_iter().chain(outline.clock()).map(|it| self.column(&it)).collect()
    }

    /// `fit` as it is stored and run. One of a free run gets the disturbance that its errors show.
    pub fn law(&self, fit: &Fit) -> Law {
        let Fit { outline, dynamics, errors, jacobian, .. } = fit;
        let mut features = outline.causal();
        let doubted = outline.order + features.len();
        features.extend(outline.clock().filter(|it| !matches!(it, Feature::Level { .. })));
        let spread = errors.norm() / ((errors.len() - jacobian.ncols()) as f64).sqrt();
        let (disturbance, noise, doubts) = if outline.disturbance == Some(0) && !self.is_sparse {
            let (memory, share) = doubts::autoregression(errors, self.lead.min(4));
            let doubts = doubts::under(&memory, share * spread, jacobian, doubted);
            (Some(memory), share * spread, doubts)
        } else {
            let disturbance = outline.disturbance.map(|_| dynamics.disturbance.clone());
            (disturbance, spread, doubts::robust(errors, jacobian, doubted))
        };
        let weights = [&dynamics.memory[..], &fit.weights[..features.len()]].concat();
        let (effect, scale, order) = (self.effect, self.scale, outline.order);
        Law { effect, scale, order, features, weights, doubts, disturbance, noise }
    }
}

impl Fit {
    /// A target and columns, whose least squares give the w, and corrections to the a and the c.
    pub fn linearised(self) -> (DVector<f64>, DMatrix<f64>) {
        let features = self.jacobian.columns(self.outline.order, self.weights.len());
        (self.errors + features * DVector::from_vec(self.weights), self.jacobian)
    }

    /// Schwarz's criterion, in nats.
    pub fn length(&self) -> f64 {
        self.length_in(self.errors.len() as f64)
    }

    /// The same, where the errors count as so many `rows`.
    pub fn length_in(&self, rows: f64) -> f64 {
        let variance = self.errors.norm_squared() / self.errors.len() as f64 + f64::MIN_POSITIVE;
        (rows * variance.ln() + self.jacobian.ncols() as f64 * rows.ln()) / 2.0
    }

    /// The number of independent errors that tell as much as its own: `n·(1 − ρ)/(1 + ρ)`.
    pub fn independent_rows(&self) -> f64 {
        let memory = doubts::autoregression(&self.errors, 1).0[0].max(0.0);
        self.errors.len() as f64 * (1.0 - memory) / (1.0 + memory)
    }
}

/// The errors of `law` on any `grid`.
pub fn errors(frame: Frame, grid: &Grid, law: &Law) -> Vec<f64> {
    let Dynamics { memory, disturbance } = law.dynamics();
    let lead = law.order.max(disturbance.len()).max(1);
    let problem = Problem::on(frame, grid, law.effect, law.scale, &law.features, lead);
    let columns: Vec<Rc<[f64]>> = law.features.iter().map(|it| problem.column(it)).collect();
    if law.disturbance.is_some() {
        let (_, v) = problem.split(&columns, &memory, &law.weights[law.order..]);
        return problem.whitened(&v, &disturbance);
    }
    let predicted =
        problem.regressors(law.order, &columns) * DVector::from_column_slice(&law.weights);
    (DVector::from_vec(problem.picked(&problem.z)) - predicted).data.into()
}
