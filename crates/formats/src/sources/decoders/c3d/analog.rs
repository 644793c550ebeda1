//! The analog channels of a C3D file, such as forces and EMG.

use super::trial::Trial;
use crate::Column;

/// A physical value is the stored one, less the offset, times the scale.
pub(super) struct Channel {
    /// Its place among the channels, and their number.
    place: usize,
    of: usize,
    label: String,
    unit: String,
    offset: f64,
    scale: f64,
    is_signed: bool,
}

pub(super) fn channels(trial: &Trial) -> Vec<Channel> {
    let parameters = &trial.parameters;
    let [labels, units] = ["LABELS", "UNITS"].map(|name| parameters.all_texts("ANALOG", name));
    let [scales, offsets] = ["SCALE", "OFFSET"].map(|name| parameters.all_numbers("ANALOG", name));
    let general = parameters.number("ANALOG", "GEN_SCALE").unwrap_or(1.0);
    let is_signed = !parameters
        .all_texts("ANALOG", "FORMAT")
        .iter()
        .any(|it| it.eq_ignore_ascii_case("UNSIGNED"));
    let of = trial.analog_values.checked_div(trial.samples).unwrap_or(0);
    let channel = |place: usize| {
        let label = labels.get(place).filter(|label| !label.is_empty()).cloned();
        let offset = offsets.get(place).copied().unwrap_or(0.0);
        Channel {
            place,
            of,
            label: label.unwrap_or_else(|| format!("analog {}", place + 1)),
            unit: units.get(place).cloned().unwrap_or_default(),
            offset: if is_signed && offset >= 32_768.0 { offset - 65_536.0 } else { offset },
            scale: general * scales.get(place).copied().unwrap_or(1.0),
            is_signed,
        }
    };
    (0..of).map(channel).collect()
}

impl Channel {
    /// Its values in so many rows a frame: all its samples, or their mean.
    pub fn column(&self, trial: &Trial, per_frame: usize) -> Column {
        let per_row = trial.samples / per_frame;
        let stored = |sample: usize| {
            let place = 4 * trial.markers + sample % trial.samples * self.of + self.place;
            f64::from(trial.value(sample / trial.samples, place, self.is_signed))
        };
        let mean = |row: usize| {
            (row * per_row..(row + 1) * per_row).map(stored).sum::<f64>() / per_row as f64
        };
        let cells = (0..trial.frames * per_frame).map(|row| (mean(row) - self.offset) * self.scale);
        let mut column = Column::new(&self.label, cells.collect());
        column.add_unit(&self.unit);
        column
    }
}
