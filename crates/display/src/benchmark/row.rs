use causeway_core::description::Value;
use causeway_engine::{Data, Job, Method};

/// One method on one kind of simulated data.
#[derive(Clone, Debug)]
pub struct Row {
    /// The data, in a word or two.
    pub setting: String,
    /// The method, likewise.
    pub method: String,
    /// What the paper prints for it, in the order of its table's columns.
    pub printed: [Option<f64>; 3],
    job: Job,
}

impl Row {
    pub(super) fn new(setting: impl ToString, data: Data, method: Method) -> Self {
        Self {
            setting: setting.to_string(),
            method: method.name().to_owned(),
            printed: [None; 3],
            job: Job::new(data, method),
        }
    }

    /// Adds what sets its method apart from the others of that name.
    pub(super) fn with(self, detail: impl std::fmt::Display) -> Self {
        Self { method: format!("{}, {detail}", self.method), ..self }
    }

    /// NaN stands where the paper prints nothing.
    pub(super) fn printing(self, figures: &[f64]) -> Self {
        let printed = std::array::from_fn(|i| figures.get(i).copied().filter(|it| !it.is_nan()));
        Self { printed, ..self }
    }

    /// Its job, with `seed` for both the data and the method.
    pub fn job(&self, seed: u32) -> Job {
        let mut job = self.job.clone();
        match &mut job.data {
            Data::Simulation(simulation) => simulation.seed = seed,
            Data::LatentSimulation(simulation) => simulation.seed = seed,
            _ => {}
        }
        // A method that draws nothing at random has no seed.
        job.method.set("seed", Value::Number(seed.into())).ok();
        job
    }
}
