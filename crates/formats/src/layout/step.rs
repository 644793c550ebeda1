//! The time from row to row, where the lines above a table state it.

use crate::cell::{self, Cell};
use crate::grid::Record;
use crate::words;

const STEPS: &[&str] = &[
    "dt",
    "deltat",
    "deltax",
    "increment",
    "xincrement",
    "tinc",
    "interval",
    "sampleinterval",
    "samplinginterval",
    "sampleperiod",
    "samplingperiod",
    "timestep",
];
const RATES: &[&str] = &[
    "fs",
    "sr",
    "srate",
    "sfreq",
    "rate",
    "samplerate",
    "samplingrate",
    "samplefrequency",
    "samplingfrequency",
    "samplingfreq",
    "datarate",
    "framerate",
    "scanrate",
];

/// The seconds that a setting gives as a step, if its `name` is that of a step or a rate. Its unit is
/// in its name or follows its `value`.
pub(crate) fn stated(name: &str, value: &str) -> Option<f64> {
    let (name, bracketed) = name.split_once(['(', '[']).unwrap_or((name, ""));
    let key = words::of(name).concat();
    let unit = value.trim().trim_start_matches(|c: char| cell::is_numeral(c) || "eE+-".contains(c));
    let number = cell::number(&value.trim().strip_suffix(unit)?.trim().replace(',', "."))?;
    let unit = if unit.is_empty() { bracketed.trim_end_matches([')', ']']) } else { unit };
    let (is_step, is_rate) = (STEPS.contains(&key.as_str()), RATES.contains(&key.as_str()));
    let step = match unit.to_lowercase().as_str() {
        _ if !is_step && !is_rate => return None,
        "" if is_step => number,
        "" | "hz" | "sps" | "s/s" | "sa/s" | "fps" => 1.0 / number,
        "khz" => 1e-3 / number,
        unit => number * words::seconds_in(unit)?,
    };
    (step.is_normal() && step > 0.0).then_some(step)
}

/// A setting's value stands after its name in the same cell or the next, or else below it.
pub(super) fn find(preamble: &[Record]) -> Option<f64> {
    let in_line = |(i, record): (usize, &Record)| {
        let in_cell = |(column, name): (usize, &Cell)| {
            let name = name.text()?;
            let below = preamble.get(i + 1).and_then(|next| next.cells.get(column));
            let mut values = [record.cells.get(column + 1), below].into_iter().flatten();
            let within = name.split_once([':', '=']).and_then(|(name, value)| stated(name, value));
            within.or_else(|| values.find_map(|value| stated(name, &value.to_string())))
        };
        let whole =
            record.source.split_once([':', '=']).and_then(|(name, value)| stated(name, value));
        whole.or_else(|| record.cells.iter().enumerate().find_map(in_cell))
    };
    preamble.iter().enumerate().find_map(in_line)
}
