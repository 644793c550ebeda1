//! What is done to a recording before a method sees it. A job stores its [`Step`]s beside the rows
//! as they were read, so that they are rerun and reported.
//!
//! ```
//! use causeway_core::Series;
//! use causeway_core::prepare::{Period, Step, apply};
//!
//! let series = Series::from_rows([0.0, 1.0, 2.0, 3.0], ["x"], [[1.0], [3.0], [5.0], [9.0]])?;
//! let means = apply(&[Step::average(Period::Length(2.0))], series)?;
//! assert_eq!(means.variables[0].values, [2.0, 7.0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod angle;
mod anomalies;
mod average;
mod columns;
mod error;
mod offers;
mod period;
mod rows;
mod step;

use crate::Series;
pub use error::Error;
pub use offers::offers;
pub use period::Period;
pub use step::Step;

/// `series` after each of the `steps` in turn.
pub fn apply(steps: &[Step], series: Series) -> Result<Series, Error> {
    steps.iter().try_fold(series, |series, step| {
        let parts = match step {
            Step::Components { angle, speed } => {
                columns::components(series, angle, speed.as_deref())
            }
            Step::Sum { columns } => columns::sum(series, columns),
            Step::Ratio { numerator, denominator } => {
                columns::ratio(series, numerator, denominator)
            }
            Step::Labels { keep } => rows::labels(series, keep),
            Step::Average { per } => average::average(&series, *per),
            Step::Anomalies { cycle, columns } => anomalies::anomalies(series, *cycle, columns),
            Step::Differences { columns } => rows::differences(series, columns),
            Step::Months { keep } => rows::months(series, keep),
        };
        Ok(Series::new(parts?)?)
    })
}
