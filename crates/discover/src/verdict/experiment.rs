//! The experiment that would settle an arrow.
//!
//! A cause that is moved at random has no cause of its own, so whatever follows it is its effect.
//! With a partial correlation ρ, n rows show that by `ρ√n` standard errors, and by twice as many if
//! the cause is held two standard deviations from its mean.

use causeway_core::digits::{chance, number, rounded, within};
use causeway_law::stats::{quantile, sorted};

use crate::joint::Arrow;
use crate::recording::Recording;

/// The standard errors to plan for. An arrow in doubt was drawn partly by luck, and so is weaker than it seems.
const CLEAR: f64 = 8.0;
/// The share of the recorded values beyond each of the two levels.
const BEYOND: f64 = 0.025;
/// The time constants for which each level is held, and the fewest times that it changes.
const SETTLING: f64 = 2.0;
const STEPS: f64 = 12.0;

/// What to step, and for how long, for `arrow` with this `probability`.
pub fn sentence(arrow: &Arrow, probability: f64, recording: &Recording) -> String {
    let [cause, effect] = [arrow.cause, arrow.effect].map(|j| &recording.columns[j]);
    let (channels, timeline) = (&recording.table.channels, &recording.table.timeline);
    // A variable that wanders has no time constant within the recording.
    let lasting = -channels[arrow.effect].memory(timeline).ln().recip();
    let lasting = lasting.min(timeline.usual_stretch() as f64 / 40.0);
    let hold = (arrow.delay.unwrap_or(0) as f64 + SETTLING * lasting).ceil().max(2.0);
    let whole = (CLEAR / (2.0 * arrow.correlation)).powi(2).max(STEPS * hold);

    let values = sorted(recording.series.variables[cause.place].values.iter().copied());
    let [low, high] = [BEYOND, 1.0 - BEYOND].map(|share| quantile(&values, share));
    let (name, channel) = (&cause.name, &channels[arrow.cause]);
    let action = if channel.unit.pulse.is_some() || low == high {
        format!("set off {name}")
    } else if channel.is_discrete() && low.fract() == 0.0 && high.fract() == 0.0 {
        format!("switch {name}")
    } else {
        let [low, high] = [low, high].map(|it| shown(it, high - low));
        format!("step {name} between {low} and {high}")
    };
    format!(
        "{name} → {} is in most doubt, at {}. To settle it, {action} at random times about {} apart, for {}.",
        effect.name,
        chance(probability),
        recording.span(rounded(hold, 2)),
        recording.span(rounded(whole, 2)),
    )
}

/// `value`, to the digits that matter in a range of this `width`.
fn shown(value: f64, width: f64) -> String {
    match value.abs() < 10.0 * width {
        true => number(value),
        false => within(value, 10.0 * width).to_string(),
    }
}
