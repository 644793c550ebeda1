//! What is known of one variable's parents.

use causeway_core::{Knowledge, Pair};

use crate::samples::Samples;

/// What is known of one possible parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    Open,
    Required,
    Forbidden,
}

/// The stance on each channel as a parent of `target`, and last on time, which is always open.
pub fn stances(samples: &Samples, knowledge: &Knowledge, target: usize) -> Vec<Stance> {
    let edges =
        samples.channels.iter().map(|cause| Pair::new(&cause.name, &samples.channels[target].name));
    let stance = |edge| match (knowledge.required.contains(&edge), knowledge.allows(&edge)) {
        (true, _) => Stance::Required,
        (false, true) => Stance::Open,
        (false, false) => Stance::Forbidden,
    };
    edges.map(stance).chain([Stance::Open]).collect()
}
