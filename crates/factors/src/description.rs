//! The variants of iCReN, as they describe themselves.

use causeway_core::description::{Declaration, Unit};
use causeway_core::{Answer, Description, Family};

use crate::RegimeSettings;
use crate::settings::{MAX_COLUMNS, Settings};

/// The paper.
pub const CITATION: &str = "T. Yamada, H. Morioka and Y. Kawahara. Causal Representation Learning with \
    Instantaneous and Lagged Relations via Nonstationarity. arXiv:2610.03452.";

/// iCReN-T.
pub const T: Description = DECLARATION.into_description();

/// iCReN-G.
pub const G: Description = Declaration {
    title: "Hidden factors: iCReN-G",
    summary: "Hidden factors, by telling each window's label or time from another's",
    ..DECLARATION
}
.into_description();

/// iCReN-T on inferred regimes.
pub const REGIMES: Description = Declaration {
    title: "Hidden factors: with no labels",
    summary: "Hidden factors, by telling apart the regimes that a hidden Markov model finds in their noise",
    assumptions: &[
        (
            "The system passes through regimes that change the factors’ noise, and nothing else.",
            "A regime should last some tens of rows or more. The theory asks for twice as many as \
             there are factors, and one more.",
        ),
        MIXTURE,
        NONLINEAR,
    ],
    settings: RegimeSettings::SETTINGS,
    ..DECLARATION
}
.into_description();

const DECLARATION: Declaration = Declaration {
    title: "Hidden factors: iCReN-T",
    summary: "Hidden factors, by telling each window's label",
    worker: Family::Factors,
    answer: Answer::Factors,
    has_equations: false,
    unit: Unit::Coefficient,
    assumptions: &[
        (
            "The labels change the factors’ noise, and nothing else.",
            "The theory asks for twice as many differing labels as factors, and one more.",
        ),
        MIXTURE,
        NONLINEAR,
    ],
    citation: Some(CITATION),
    max_variables: Some(MAX_COLUMNS),
    max_rows: None,
    settings: Settings::SETTINGS,
};

const MIXTURE: (&str, &str) = (
    "The columns are a one-to-one mixture of the factors.",
    "With more columns than factors nothing is proven, and a factor is only ever known up to \
             its order and a monotone change.",
);
const NONLINEAR: (&str, &str) = (
    "The factors act on each other nonlinearly.",
    "If they act linearly, same-time edges are unreliable. Agreement between restarts is the \
             best check.",
);
