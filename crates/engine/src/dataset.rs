//! A job's data, loaded and fit for any method.

use causeway_core::{Series, Truth, Variable, Warning};
use causeway_schema::Data;
use causeway_simulate::LatentRecording;

use crate::Error;

pub struct Dataset {
    pub series: Series,
    pub known: Known,
    /// What is amiss before the fit.
    pub warnings: Vec<Warning>,
}

/// What a simulation tells beside its recording. It judges results, and no method reads it.
pub enum Known {
    Nothing,
    /// The graph of the measured variables.
    Graph(Truth),
    /// The hidden factors, and their graph.
    Factors(Vec<Variable>, Truth),
}

impl Dataset {
    /// The data, screened, with variables enough for a graph.
    pub fn load(data: Data) -> Result<Self, Error> {
        let mut data = Self::unscreened(data)?;
        data.screen();
        match data.series.variables.len() {
            count @ ..2 => Err(Error::TooFewVariables(count)),
            _ => Ok(data),
        }
    }

    pub fn unscreened(data: Data) -> Result<Self, Error> {
        let (series, known) = match data {
            Data::Recording(series) => (series, Known::Nothing),
            Data::Simulation(simulation) => {
                simulation.run().map(|(series, truth)| (series, Known::Graph(truth)))?
            }
            Data::LatentSimulation(simulation) => {
                let LatentRecording { series, factors, truth } = simulation.run()?;
                (series, Known::Factors(factors, truth))
            }
            _ => return Err(Error::Unsupported),
        };
        Ok(Self { series, known, warnings: vec![] })
    }

    /// Leaves out the variables that say nothing, with a warning for each.
    pub fn screen(&mut self) {
        self.warnings.extend(self.series.variables.iter().filter_map(silence));
        self.series.retain(|variable| silence(variable).is_none());
    }
}

/// Why `variable` says nothing, if that is so. In a single row every column is constant, and the
/// method names the real fault.
pub fn silence(variable: &Variable) -> Option<Warning> {
    let name = &variable.name;
    match variable.range() {
        None => Some(Warning::new(
            "empty-column",
            format!("“{name}” has no values, so it is left out."),
        )),
        Some((low, high)) if low == high && variable.values.len() > 1 => Some(Warning::new(
            "constant-column",
            format!("“{name}” is constant at {low}, so it is left out."),
        )),
        Some(_) => None,
    }
}
