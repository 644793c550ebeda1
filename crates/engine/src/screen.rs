//! What every method needs of a recording.

use causeway_core::{Series, Warning};

use crate::Error;

/// Leaves out the variables that say nothing, with a warning for each.
pub fn screen(series: &mut Series) -> Result<Vec<Warning>, Error> {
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
