//! What the judge learned from the corpus. `scripts/calibrate` writes the files.

use std::sync::LazyLock;

use super::forest::{Forest, Line};

/// Each input's name, range and usual level; the lines of the two forests; and their odds of some probes.
type Record = (&'static [(&'static str, f64, f64, u8)], Line, Line, [f64; 4]);

#[allow(clippy::approx_constant, reason = "the numbers are fitted")]
const RECORD: Record = include!("weights/record.rs");

pub static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
    let (inputs, pairs, recordings, _) = RECORD;
    Weights {
        inputs: inputs.iter().map(|&(_, low, high, usual)| Input { low, high, usual }).collect(),
        pairs: Forest::new(include_bytes!("weights/pairs.bin"), pairs),
        recordings: Forest::new(include_bytes!("weights/recordings.bin"), recordings),
    }
});

pub struct Weights {
    pub inputs: Vec<Input>,
    /// Whether a pair has an arrow.
    pub pairs: Forest,
    /// Whether a recording has any, from its [`pooled`] inputs.
    pub recordings: Forest,
}

pub struct Input {
    /// Its range in the corpus, which the values of a byte span.
    low: f64,
    high: f64,
    /// Its median there, over the arrows that are true and firm.
    pub usual: u8,
}

impl Weights {
    /// A pair's `inputs`, as the forests read them.
    pub fn levels(&self, inputs: impl Iterator<Item = f64>) -> Vec<u8> {
        let share = |(value, it): (f64, &Input)| (value - it.low) / (it.high - it.low);
        inputs.zip(&self.inputs).map(|it| (255.0 * share(it)).round() as u8).collect()
    }
}

/// The mean of each level over some `pairs`, and then the greatest.
pub fn pooled(pairs: &[Vec<u8>]) -> Vec<u8> {
    let (count, of) = (WEIGHTS.inputs.len(), |k: usize| pairs.iter().map(move |it| it[k]));
    let mean = |k| (of(k).map(usize::from).sum::<usize>() / pairs.len().max(1)) as u8;
    (0..count).map(mean).chain((0..count).map(|k| of(k).max().unwrap_or(0))).collect()
}

#[cfg(test)]
mod tests {
    use causeway_core::{Knowledge, Series};

    use super::*;
    use crate::{Discovery, Settings};

    #[test]
    fn the_forests_give_the_odds_that_the_fit_gave() {
        let usual = Vec::from_iter(WEIGHTS.inputs.iter().map(|it| it.usual));
        let mixed = Vec::from_iter((0..usual.len()).map(|k| (k * 37) as u8));
        let probes = [usual, vec![0; mixed.len()], mixed];
        let ours = probes.iter().map(|it| WEIGHTS.pairs.odds(it));
        let ours = Vec::from_iter(ours.chain([WEIGHTS.recordings.odds(&pooled(&probes))]));
        assert_eq!(ours, RECORD.3);
    }

    #[test]
    fn the_weights_are_of_todays_clues() {
        let rows = (0..40).map(|i| [f64::from(i * i).sin(), f64::from(i * i * i).sin()]);
        let series = Series::from_rows((0..40).map(f64::from), ["a", "b"], rows).unwrap();
        let discovery =
            Discovery::new(&series, Settings::default(), &Knowledge::default()).unwrap();
        let contests = [0, 1].map(|column| discovery.contest(column, &|_| ()));
        let (names, _) = discovery.clues(contests.iter().collect());
        let fitted = Vec::from_iter(RECORD.0.iter().map(|it| it.0));
        assert_eq!(fitted, names, "run scripts/calibrate");
    }
}
