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
    pub fn load(data: Data) -> Result<Self, Error> {
        let (mut series, known) = match data {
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
        Ok(Self { warnings: screen(&mut series)?, series, known })
    }
}

/// Leaves out the variables that say nothing, with a warning for each.
fn screen(series: &mut Series) -> Result<Vec<Warning>, Error> {
    let mut warnings = vec![];
    // In a single row every column is constant, and the method names the real fault.
    let has_steps = series.rows() > 1;
    series.retain(|variable| {
        let name = &variable.name;
        let warning = match variable.range() {
            None => {
                Warning::new("empty-column", format!("“{name}” has no values, so it is left out."))
            }
            Some((low, high)) if low == high && has_steps => Warning::new(
                "constant-column",
                format!("“{name}” is constant at {low}, so it is left out."),
            ),
            Some(_) => return true,
        };
        warnings.push(warning);
        false
    });
    match series.variables.len() {
        count @ ..2 => Err(Error::TooFewVariables(count)),
        _ => Ok(warnings),
    }
}
