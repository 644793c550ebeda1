//! A rival that cannot be badly trained: logistic regression of the label on the previous row.

use nalgebra::DMatrix;

use crate::Problem;
use crate::cpu::{Adam, Marks, Net, Row, TILE, gather, softmax_marks};
use crate::inspect::Mark;
use crate::model::{Dense, Head, Sample};

const STEPS: usize = 600;
const RATE: f32 = 0.3;
/// The most principal components that it reads.
const COMPONENTS: usize = 64;

struct Classifier<'a> {
    problem: &'a Problem,
    whitening: (Net, DMatrix<f32>),
    net: Net,
    weights: Vec<f32>,
}

/// Trains it, and marks it on `samples` by the contrastive loss of the problem's head. For iCReN-G,
/// each sample's foil must be the next one's label.
pub fn marks(problem: &Problem, samples: &[Sample]) -> Vec<Mark> {
    let mut classifier = Classifier::trained(problem);
    let labels = Vec::from_iter(samples.iter().map(|sample| problem.label(sample)));
    let own = classifier.marks(samples, &labels);
    if let Head::Softmax(_) = problem.model().shape.head {
        return own;
    }
    let mut foils = labels.clone();
    foils.rotate_left(1);
    let foil = classifier.marks(samples, &foils);
    // The best score of a label is `log p(label | past) − log p(label)`.
    let shares = problem.label_shares();
    let score = |mark: Mark, label: usize| -mark.contrastive - libm::logf(shares[label].max(1e-6));
    let softplus = |x: f32| x.max(0.0) + libm::log1pf(libm::expf(-x.abs()));
    let mark = |s: usize| {
        let (own, foil) = (score(own[s], labels[s]), score(foil[s], foils[s]));
        let hit = if own == foil { 0.5 } else { f32::from(own > foil) };
        Mark { contrastive: 0.5 * (softplus(-own) + softplus(foil)), reconstruction: 0.0, hit }
    };
    (0..samples.len()).map(mark).collect()
}

impl<'a> Classifier<'a> {
    fn trained(problem: &'a Problem) -> Self {
        let columns = problem.model().shape.columns;
        let components = columns.min(COMPONENTS);
        let layer = |inputs, outputs| Net::new(&[Dense { inputs, outputs, start: 0 }]);
        let mut this = Self {
            problem,
            whitening: (layer(columns, components), problem.whitening(components)),
            net: layer(components, problem.labels),
            weights: vec![0.0; (components + 1) * problem.labels],
        };
        let (mut adam, mut gradient) =
            (Adam::new(this.weights.len(), (0, 1.0)), this.weights.clone());
        for (step, tile) in (0..STEPS).zip(problem.training.chunks(TILE).cycle()) {
            let labels = Vec::from_iter(tile.iter().map(|sample| problem.label(sample)));
            this.forward(tile, &labels);
            gradient.fill(0.0);
            this.net.learn(&this.weights, &mut gradient);
            adam.step(
                &mut this.weights,
                &gradient,
                RATE * (1.0 - step as f32 / STEPS as f32).powi(2),
            );
        }
        this
    }

    fn marks(&mut self, samples: &[Sample], labels: &[usize]) -> Vec<Mark> {
        let of_tile = |(tile, labels): (&[Sample], _)| {
            let Marks { loss, hit } = self.forward(tile, labels);
            (0..tile.len()).map(move |s| Mark {
                contrastive: loss[s],
                reconstruction: 0.0,
                hit: hit[s],
            })
        };
        samples.chunks(TILE).zip(labels.chunks(TILE)).flat_map(of_tile).collect()
    }

    /// Leaves the gradient of the tile's mean loss in the net's output.
    fn forward(&mut self, tile: &[Sample], labels: &[usize]) -> Marks {
        let (net, weights) = &mut self.whitening;
        gather(self.problem.cells(), tile.iter().map(|sample| sample.row(1)), net.input());
        self.net.input().copy_from_slice(net.forward(weights.as_slice()));
        let labelled = std::array::from_fn(|s| Sample {
            auxiliary: labels.get(s).map_or(0.0, |&label| label as f32),
            ..Sample::default()
        });
        let share = Row::from_fn(|s| f32::from(s < tile.len()) / TILE as f32);
        softmax_marks(self.net.forward(&self.weights), &labelled, &share)
    }
}
