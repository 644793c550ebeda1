//! The numbers by which a pair is judged. Each is free of units, and of about the size of 1.

use nalgebra::{DMatrix, DVector};

use super::doubt::Doubt;
use super::{evidence, neighbours, signals, traits};
use crate::joint::Joint;

/// Every clue of one recording.
pub struct Clues {
    all: Vec<Clue>,
    /// The bits for each arrow in its effect's law.
    pub bits: DMatrix<f64>,
}

pub struct Clue {
    name: String,
    values: Values,
    /// What is said of an arrow that this clue speaks against.
    doubt: Option<Doubt>,
}

/// In a matrix the cause is the row, and the effect the column.
pub enum Values {
    /// The judge also reads that of the reverse arrow.
    Directed(DMatrix<f64>),
    /// That of the reverse arrow is not read.
    Pair(DMatrix<f64>),
    /// It reads the cause's, and the effect's.
    Variable(DVector<f64>),
    Recording(f64),
}

impl Values {
    pub fn named(self, name: impl Into<String>, doubt: impl Into<Option<Doubt>>) -> Clue {
        Clue { name: name.into(), values: self, doubt: doubt.into() }
    }
}

impl Clues {
    pub fn new(joint: &Joint) -> Self {
        let (mut clues, bits) = evidence::clues(joint);
        clues.extend(neighbours::clues(&bits));
        clues.extend(signals::clues(joint));
        clues.extend(traits::clues(joint));
        Self { all: clues, bits }
    }

    /// The name of each of the judge's inputs, and the doubt that it may raise.
    pub fn names(&self) -> impl Iterator<Item = (String, Option<Doubt>)> {
        self.all.iter().flat_map(|Clue { name, values, doubt }| match values {
            Values::Directed(_) => {
                vec![(name.clone(), *doubt), (format!("reverse {name}"), Some(Doubt::Echo))]
            }
            Values::Variable(_) => {
                ["cause", "effect"].map(|end| (format!("{end}'s {name}"), *doubt)).into()
            }
            Values::Pair(_) | Values::Recording(_) => vec![(name.clone(), *doubt)],
        })
    }

    /// Their values, for one pair.
    pub fn inputs(&self, cause: usize, effect: usize) -> impl Iterator<Item = f64> {
        let values = self.all.iter().flat_map(move |clue| match &clue.values {
            Values::Directed(it) => [Some(it[(cause, effect)]), Some(it[(effect, cause)])],
            Values::Pair(it) => [Some(it[(cause, effect)]), None],
            Values::Variable(it) => [Some(it[cause]), Some(it[effect])],
            Values::Recording(it) => [Some(*it), None],
        });
        values.flatten().map(|it| if it.is_finite() { it } else { 0.0 })
    }
}

/// The mean of a square `matrix`, off its diagonal.
pub fn over_pairs(matrix: &DMatrix<f64>) -> f64 {
    (matrix.sum() - matrix.trace()) / (matrix.len() - matrix.nrows()) as f64
}
