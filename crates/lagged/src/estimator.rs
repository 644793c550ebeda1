//! What a lagged method must supply. Windows, lags, knowledge, units and names are shared.

use causeway_core::description::{Setting, Settings};

use crate::link::Estimates;
use crate::prior::Prior;
use crate::table::{MAX_LAGS, Table};

/// The setting `lags`, which every lagged method has.
pub const LAGS: Setting = Setting::count("Lags", 1, MAX_LAGS as u32).or("chosen from the data");
/// The setting `alpha` of a method that tests.
pub const ALPHA: Setting = Setting::real("Level α", 1e-9, 0.5);
/// The setting `threshold` of a method that judges by coefficients.
pub const THRESHOLD: Setting = Setting::real("Least coefficient", 0.0, 1.0);

/// An assumption of every lagged method.
pub const NO_HIDDEN_CAUSE: (&str, &str) =
    ("Every common cause is recorded.", "A hidden one shows up as an edge between its effects.");
/// An assumption of every lagged method.
pub const STATIONARY: (&str, &str) = (
    "The rows are evenly spaced, and the same laws hold throughout.",
    "A trend or a season that two columns share can pass for an edge.",
);

/// A lagged method, which is implemented on its settings.
pub trait Estimator: Settings + Send + Sync {
    /// How many rows back a cause may lie, unless that is to be chosen from the data.
    fn lags(&self) -> Option<usize>;

    /// The false discovery rate that its links are held to.
    fn fdr(&self) -> f64;

    /// How many rows back its windows reach in `table` for so many `lags`.
    fn reach(&self, table: &Table, lags: usize) -> usize;

    /// What it does about empty cells.
    fn missing(&self) -> Missing;

    /// What the strength of its estimates measures.
    fn strength(&self) -> Strength;

    /// An estimate for each link that it weighs. It obeys `prior`, and tells `progress` the share done.
    fn estimate(
        &self,
        table: &Table,
        lags: usize,
        prior: &Prior,
        progress: &dyn Fn(f64),
    ) -> Estimates;
}

/// What a method does about empty cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Missing {
    /// Each test leaves out the windows that lack one of its own cells.
    DroppedByTest,
    /// It leaves out every window that lacks a cell.
    Dropped,
    /// It estimates them from the rest of their window.
    Estimated,
}

/// What the strength of an estimate measures.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strength {
    /// A standardised coefficient.
    Coefficient,
    /// A partial correlation.
    Correlation,
    /// A measure of dependence whose sign means nothing.
    Dependence,
}
