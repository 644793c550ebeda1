//! The methods that a [`Teacher`] trains, each a plan of one task.

mod autoencoder;
mod forecast;

use causeway_learning::Teacher;
use causeway_schema::{Job, Method};

use crate::Error;
use crate::dataset::Dataset;
use crate::plan::Solver;

pub fn plan(job: Job, teacher: Teacher) -> Result<(Dataset, Box<dyn Solver>), Error> {
    match job.method {
        Method::Forecast(settings) => {
            // A recipe reads columns that never change, such as the rain of a dry place.
            let mut data = Dataset::unscreened(job.data)?;
            let solver = forecast::Forecasting::new(&mut data, &settings, teacher)?;
            Ok((data, Box::new(solver)))
        }
        method => {
            let data = Dataset::load(job.data)?;
            let solver = autoencoder::Baseline::new(&data, method, teacher)?;
            Ok((data, Box::new(solver)))
        }
    }
}
