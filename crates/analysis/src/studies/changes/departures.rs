//! The variables that have no law to test, such as a switch that never moved in the normal period.

use causeway_core::Variable;

use super::breaks::{Break, Target};

/// The evidence of a variable that was constant.
const MOST: f64 = 40.0;

/// Where `variable` first lies beyond the range of its `normal` rows by more than that is wide. Its
/// evidence is by Chebyshev's bound, which holds for any distribution.
pub fn departure(
    variable: usize,
    Variable { name, values }: &Variable,
    normal: usize,
) -> Option<Break> {
    let before = Variable { name: name.clone(), values: values[..normal].to_vec() };
    let ((low, high), (mean, deviation)) = (before.range()?, before.moments());
    let is_far = |value: f64| (value - high).max(low - value) > high - low;
    let row = (normal..values.len()).find(|&row| is_far(values[row]))?;
    let bits = (2.0 * ((values[row] - mean).abs() / deviation).log2()).min(MOST);
    Some(Break { variable, target: Target::Range, row, rows: [row; 2], bits, size: values[row] })
}
