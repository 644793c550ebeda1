//! A job's data, loaded and fit for any method.

use crate::schema::Data;
use causeway_core::prepare::Step;
use causeway_core::screening::{self, Faulty};
use causeway_core::{Answer, Series, Truth, Variable, Warning, WarningKind};
use causeway_simulate::LatentRecording;

use crate::error::Error;

pub struct Dataset {
    pub series: Series,
    pub known: Known,
    /// What is amiss before the fit.
    pub warnings: Vec<Warning>,
    /// What was dealt with.
    pub notes: Vec<String>,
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
    /// The data after their `preparation`, and what a simulation knows of this kind of `answer`. All but a forecast's are
    /// screened: its recipes read columns that never change, such as the rain of a dry place.
    pub fn load(data: Data, preparation: &[Step], answer: Answer) -> Result<Self, Error> {
        let (series, known) = match data {
            Data::Recording(series) => (series, Known::Nothing),
            Data::Simulation(simulation) => {
                simulation.run().map(|(series, truth)| (series, Known::Graph(truth)))?
            }
            Data::ProcessSimulation(simulation) => {
                simulation.run().map(|(series, truth)| (series, Known::Graph(truth)))?
            }
            Data::LatentSimulation(simulation) => {
                let LatentRecording { series, factors, truth } = simulation.run()?;
                (series, Known::Factors(factors, truth))
            }
        };
        let (mut series, mut warnings) = (series, vec![]);
        if answer != Answer::Laws || !preparation.is_empty() {
            let words = series.words.clone();
            let worded = series.names().into_iter().filter(|name| words.contains_key(name));
            warnings.extend(worded.map(|name| {
                let message = format!("“{name}” holds words, which only auto reads, and unprepared, so it is left out.");
                WarningKind::IgnoredColumn.saying(message)
            }));
            series.retain(|variable| !words.contains_key(&variable.name));
        }
        let series = causeway_core::prepare::apply(preparation, series)?;
        let known = match known {
            _ if !preparation.is_empty() => Known::Nothing,
            Known::Graph(_) if answer.is_of_columns() => known,
            Known::Factors(..) if answer.has_factors() => known,
            _ => Known::Nothing,
        };
        let (series, outliers) = match answer.has_factors() {
            true => Faulty::if_rare(&series).clean(series, &[]),
            false => (series, None),
        };
        let mut data = Self { series, known, warnings, notes: Vec::from_iter(outliers) };
        if answer != Answer::Forecast {
            data.screen();
            if let count @ ..2 = data.series.variables.len() {
                return Err(Error::TooFewVariables(count));
            }
        }
        Ok(data)
    }

    /// The series without its copies, of which notes then tell. The series itself keeps them, as a stored
    /// encoder may read them.
    pub fn without_copies(&mut self) -> Series {
        let (copies, notes): (Vec<_>, Vec<_>) = screening::copies(&self.series).into_iter().unzip();
        self.notes.extend(notes);
        let mut series = self.series.clone();
        series.retain(|column| !copies.contains(&column.name));
        series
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
        None => Some(
            WarningKind::EmptyColumn.saying(format!("“{name}” has no values, so it is left out.")),
        ),
        Some((low, high)) if low == high && variable.values.len() > 1 => {
            Some(WarningKind::ConstantColumn.saying(format!(
                "“{name}” is constant at {}, so it is left out.",
                causeway_core::digits::rounded(low, 12)
            )))
        }
        Some(_) => None,
    }
}
