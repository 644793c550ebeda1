//! β-VAE and iVAE, the baselines for how well hidden factors are recovered.

use causeway_core::{Graph, Series, Truth, Variable};
use causeway_icren::Recovery;
use causeway_icren::step::BATCH;
use causeway_learning::{Examples, Lesson, Network, Rows, Teacher};
use causeway_schema::{Fitted, Method, Outcome};

use crate::Error;
use crate::dataset::{Dataset, Known};
use crate::plan::Solver;
use crate::task::{Part, Single, Starting};

/// The bins of time that iVAE takes for labels, where there are none.
const BINS: usize = 256;
const MOST_EPOCHS: usize = 10_000;

pub struct Baseline {
    method: Method,
    lesson: Lesson,
    teacher: Teacher,
    /// What the learned factors are judged by.
    truth: (Vec<Variable>, Truth),
}

impl Baseline {
    pub fn new(data: &Dataset, method: Method, teacher: Teacher) -> Result<Self, Error> {
        let (Method::BetaVae(settings) | Method::Ivae(settings)) = method else {
            return Err(Error::Unsupported);
        };
        let Known::Factors(true_factors, graph) = &data.known else {
            return Err(Error::OnlyBaseline(method.name()));
        };
        if !(1..=MOST_EPOCHS).contains(&settings.epochs) {
            let (what, value) = ("epochs", settings.epochs);
            return Err(
                causeway_icren::Error::Count { what, value, least: 1, most: MOST_EPOCHS }.into()
            );
        }
        // Every tenth row validates.
        let (validation, training): (Vec<_>, Vec<_>) =
            (0..data.series.rows()).partition(|row| row % 10 == 0);
        let (cells, _) = Rows::standardised(&data.series.variables, &training);
        let factors = true_factors.len();
        let (network, inputs) = if let Method::Ivae(_) = method {
            let (labels, of_row) = labels(&data.series);
            let rows = cells.cells().chunks(cells.width()).zip(of_row);
            let labelled = rows.flat_map(|(row, label)| row.iter().copied().chain([label as f32]));
            (Network::Ivae { factors, labels }, Rows::new(cells.width() + 1, labelled.collect()))
        } else {
            (Network::BetaVae { factors }, cells.clone())
        };
        let examples =
            |rows: &[usize]| Examples { inputs: inputs.select(rows), aims: cells.select(rows) };
        let lesson = Lesson {
            network,
            training: examples(&training),
            validation: examples(&validation),
            questions: inputs,
            steps: settings.epochs * training.len().div_ceil(BATCH),
            rate: 1e-2,
            seed: settings.seed,
            backend: settings.backend,
        };
        Ok(Self { method, lesson, teacher, truth: (true_factors.clone(), graph.clone()) })
    }
}

/// How many labels there are, and each row's.
fn labels(series: &Series) -> (usize, Vec<u32>) {
    match &series.labels {
        Some(labels) => (labels.names.len(), labels.of_row.clone()),
        None => (BINS, (0..series.rows()).map(|row| (row * BINS / series.rows()) as u32).collect()),
    }
}

impl Solver for Baseline {
    fn start(&self, _: usize) -> Starting<'_> {
        self.started()
    }
}

impl Single for &Baseline {
    async fn run(&self, progress: &dyn Fn(f64)) -> Result<Part, Error> {
        let learned = (self.teacher)(&self.lesson, progress).await?;
        let factors = learned.answers.factors();
        let variables = factors.iter().map(|factor| factor.name.clone()).collect();
        let graph = Graph { variables, ..Graph::default() };
        let recovery = Recovery::new(&factors, &graph, &self.truth.0, &self.truth.1);
        let mut outcome =
            Outcome::new(self.method.clone(), graph, Fitted::Autoencoder(learned.loss));
        outcome.recovery = Some(recovery);
        Ok(Part::Whole(Box::new(outcome)))
    }
}
