//! The result: the kept restart's factors and graph, and the rulings on them.

use causeway_core::{Graph, SortFew, Variable, Warning, WarningKind};
use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};

use crate::agreement::most_typical;
use crate::graph::{Scores, networks};
use crate::inspect::{Inspector, at_most, rows_of};
use crate::matching::{correlations, to_rows};
use crate::model::Shape;
use crate::verdict::{Evidence, probability};
use crate::{Agreement, Device, Epoch, Problem, Regimes, Restart, Rulings, Scale, Verdict};

/// The held-out windows on which edges are scored and restarts compared.
const WINDOWS: usize = 4096;

/// What iCReN concluded. Factors are identified only up to order and a monotone change of each.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Solution {
    /// The graph of `z1`, `z2`, …, numbered so that same-time edges run upwards. A score is how
    /// many standard deviations the effect moves per standard deviation of the cause. No edge is
    /// chosen if the verdict is that there is nothing to identify.
    pub graph: Graph,
    /// Each factor, standardised, in each row of the recording; NaN where a cell is missing.
    pub factors: Vec<Variable>,
    /// The network, and what stands behind the graph.
    pub model: Factors,
    /// The problem's warnings, then those of training and of the result.
    pub warnings: Vec<Warning>,
}

/// What stands behind a graph of hidden factors.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Factors {
    /// The columns that were used, in the recording's order.
    pub columns: Vec<String>,
    /// For each factor, how many standard deviations each column moves with it while the other
    /// factors stay, by a linear fit.
    pub loadings: Vec<Vec<f64>>,
    /// For each factor, its correlation with each column. A stored result may have none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub correlations: Vec<Vec<f64>>,
    /// Whether to believe the result, each factor and each edge. The same holds for these.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rulings: Option<Rulings>,
    /// The regimes, if they were inferred.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub regimes: Option<Regimes>,
    /// Whether the labels tell more about the present than the history does.
    pub verdict: Verdict,
    /// How far the other restarts agree, if there were any.
    pub agreement: Option<Agreement>,
    /// The losses of each epoch.
    pub curve: Vec<Epoch>,
    /// What trained it, and why.
    pub device: Device,
    /// The weights and scales.
    pub network: Fitted,
}

impl Factors {
    /// The `name` of this `factor`, with the one or two columns that it moves most: `z1 of temp & dew`.
    pub fn title(&self, factor: usize, name: &str) -> String {
        let mut moved =
            Vec::from_iter(self.loadings[factor].iter().map(|it| it.abs()).zip(&self.columns));
        moved.sort_few_by(|a, b| b.0.total_cmp(&a.0));
        let most = moved.iter().take(2).filter(|(size, _)| 2.0 * size >= moved[0].0);
        // A factor has none of their units.
        let names = most.map(|(_, column)| column.split(" (").next().unwrap_or(column));
        format!("{name} of {}", Vec::from_iter(names).join(" & "))
    }

    /// Whether its lists have an entry for each of the factors and edges of `graph`.
    pub fn describes(&self, Graph { variables, edges, .. }: &Graph) -> bool {
        let is_whole = |table: &[Vec<f64>]| {
            table.len() == variables.len()
                && table.iter().all(|row| row.len() == self.columns.len())
        };
        let sizes = |it: &Rulings| (it.factors.len(), it.edges.len());
        is_whole(&self.loadings)
            && (self.correlations.is_empty() || is_whole(&self.correlations))
            && self.rulings.iter().all(|it| sizes(it) == (variables.len(), edges.len()))
    }
}

/// All that turns new rows into factors.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fitted {
    /// The model's sizes.
    pub shape: Shape,
    /// The weights, laid out as [`crate::model::Model`] says.
    pub weights: Vec<f32>,
    /// The encoder's inputs, in its order.
    pub inputs: Vec<Scale>,
    /// For each factor, the encoder's output and its scale. A negative deviation flips it, so that
    /// it rises with the column that it is most like.
    pub outputs: Vec<(usize, Scale)>,
}

/// One restart's graph, and its factors on held-out rows in the graph's order.
pub(crate) struct Readout {
    order: Vec<usize>,
    pub graph: Graph,
    pub held_out: DMatrix<f64>,
    /// Their noise in the same rows.
    pub noise: DMatrix<f64>,
    /// For each factor, the share of its noise that the labels explain.
    changes: Vec<f64>,
}

impl Solution {
    /// Keeps the restart that is most like the others, whatever order they come in: losses hardly
    /// tell a good one from a bad one. Of two it keeps the one with the lower validation loss, or
    /// the greater gain if each found its own regimes.
    ///
    /// # Panics
    /// If there is no restart, or one is of another problem.
    pub fn new(problem: &Problem, mut restarts: Vec<Restart>) -> Self {
        let loss =
            |it: &Restart| if it.regimes.is_some() { -it.verdict.gain } else { it.loss.into() };
        restarts.sort_few_by(|a, b| loss(a).total_cmp(&loss(b)).then(a.number.cmp(&b.number)));
        let mut readouts: Vec<_> =
            restarts.iter().map(|restart| Readout::new(problem, restart)).collect();
        let place = most_typical(&readouts);
        restarts[..=place].rotate_right(1);
        readouts[..=place].rotate_right(1);
        let identified = restarts[0].verdict.identifiable;
        let (mut agreement, others) =
            (restarts.len() > 1).then(|| Agreement::new(&restarts, &readouts)).unzip();
        let Readout { order, mut graph, held_out, changes, .. } =
            readouts.into_iter().next().expect("a restart");
        let kept = restarts.swap_remove(0);
        if !identified {
            graph.edges.clear();
            agreement.iter_mut().for_each(|agreement| agreement.edges.clear());
        } else if let Some((agreement, others)) = agreement.as_ref().zip(others) {
            probability::give(&mut graph, &others, &agreement.factors, order.len() < problem.shown);
        }

        let stopped = kept.warnings.iter().any(|it| it.kind() == Some(WarningKind::Stopped));
        let conditions =
            problem.conditions(kept.regimes.as_ref().map_or(problem.labels, |it| it.count));

        let (verdict, changes) = (&kept.verdict, &changes);
        let rulings = Evidence {
            verdict,
            graph: &graph,
            agreement: agreement.as_ref(),
            changes,
            stopped,
            conditions: &conditions,
            shown: problem.shown,
            is_dense: kept.is_dense,
            brief: problem.recipe.is_brief,
        }
        .rulings();
        probability::restrain(&mut graph, &rulings.edges);

        let mut likeness = correlations(&held_out, &held_out_columns(problem, held_out.nrows()));
        let mut loadings = loadings(&held_out, &likeness);
        let all_rows: Vec<usize> = (0..problem.label_of_row.len()).collect();
        let encoded = problem.inspect(&kept.weights).factors(&all_rows);
        let training = rows_of(&problem.training);
        let (mut factors, mut outputs) = (Vec::new(), Vec::new());
        for (i, (&output, name)) in order.iter().zip(&graph.variables).enumerate() {
            let sign = likeness[(i, likeness.row(i).transpose().iamax())].signum();
            likeness.row_mut(i).scale_mut(sign);
            loadings.row_mut(i).scale_mut(sign);
            let mut factor =
                Variable { name: name.clone(), values: encoded.column(output).as_slice().to_vec() };
            let mut scale = Scale::of(&factor, &training);
            scale.deviation *= sign;
            factor.values.iter_mut().for_each(|z| *z = scale.apply(*z));
            factors.push(factor);
            outputs.push((output, scale));
        }

        let doubts = kept.verdict.warning().or_else(|| agreement.as_ref()?.warning());
        let model = Factors {
            columns: problem.names.clone(),
            loadings: to_rows(&loadings),
            correlations: to_rows(&likeness),
            rulings: Some(rulings),
            regimes: kept.regimes,
            verdict: kept.verdict,
            agreement,
            curve: kept.curve,
            device: kept.device,
            network: Fitted {
                shape: Shape { head: kept.head, ..problem.model().shape },
                weights: kept.weights,
                inputs: problem.scales.clone(),
                outputs,
            },
        };
        let warnings = problem.warnings().iter().cloned().chain(kept.warnings).chain(doubts);
        Self { graph, factors, model, warnings: warnings.collect() }
    }
}

impl Problem {
    pub(crate) fn inspect<'a>(&'a self, weights: &'a [f32]) -> Inspector<'a> {
        Inspector { model: self.model(), cells: self.cells(), weights }
    }
}

impl Readout {
    fn new(problem: &Problem, restart: &Restart) -> Self {
        // A restart with a head of its own has the problem's encoder and noise networks all the same.
        let (inspector, samples) =
            (problem.inspect(&restart.weights), at_most(WINDOWS, &problem.test));
        let sensitivities = inspector.sensitivities(samples);
        let (scores, networks) = (Scores::new(&sensitivities), networks(&sensitivities));
        let order = scores.causal_order();
        let held_out = inspector.factors(&rows_of(samples)).select_columns(&order);
        let networks = Vec::from_iter(order.iter().map(|&factor| networks[factor]));
        let noise = inspector.noise(samples).select_columns(&networks);
        let changes = networks.iter().map(|&network| restart.changes[network]).collect();
        Self { graph: scores.graph(&order), held_out, noise, order, changes }
    }
}

/// The first `count` test windows' cells, with the columns in the recording's order.
fn held_out_columns(problem: &Problem, count: usize) -> DMatrix<f64> {
    let width = problem.names.len();
    let sorted = |name| problem.scales.partition_point(|scale| &scale.name < name);
    let positions: Vec<usize> = problem.names.iter().map(sorted).collect();
    let cell =
        |r: usize, c: usize| problem.cells()[problem.test[r].row(0) * width + positions[c]].into();
    DMatrix::from_fn(count, width, cell)
}

/// The standardised least-squares coefficients of each column on the `factors`, from their `likeness`.
fn loadings(factors: &DMatrix<f64>, likeness: &DMatrix<f64>) -> DMatrix<f64> {
    let d = factors.ncols();
    // A slight ridge keeps two factors that collapsed into one from taking huge opposite loadings.
    let gram = correlations(factors, factors) + DMatrix::identity(d, d) * 1e-3;
    gram.lu().solve(likeness).unwrap_or_else(|| DMatrix::zeros(d, likeness.ncols()))
}
