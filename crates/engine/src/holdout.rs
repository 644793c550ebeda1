//! The check of a result's model on the last third of its recording.

use causeway_analysis::response::{Check, Rows, Verdict, validate};
use causeway_cadyt::Dynamics;
use causeway_core::{Finding, Series};
use causeway_law::{Law, Model, System, Table};

/// The most rows that a check runs over, and the most that a model is fitted to.
const CHECKED: usize = 3000;
const FITTED: usize = 50_000;

/// A recording, cut for a check.
pub struct Holdout {
    pub whole: Series,
    /// The number of rows before the cut.
    pub early: usize,
    late: Series,
}

impl Holdout {
    pub fn new(series: &Series) -> Option<Self> {
        let whole = series.select(|row| row < FITTED)?;
        let early = whole.rows() - (whole.rows() / 3).min(CHECKED);
        Some(Self { late: whole.select(|row| row >= early)?, whole, early })
    }

    /// The model of `laws`, and its check.
    pub fn fitted(&self, laws: Vec<Law>) -> (Model, Option<Check>) {
        let table = Table::plain(&self.whole);
        let [mut model, early] = [self.whole.rows(), self.early]
            .map(|rows| Model::fitted(&self.whole, &table, laws.clone(), rows));
        let early = Some(early).filter(|it| it.laws().len() == model.laws().len());
        let check = self.laws(&mut model, early.as_ref(), &[]);
        (model, check)
    }

    /// Checks `model` by its like of the `early` rows, if they gave one. A variable that firmly drives
    /// another, and is not firmly driven, is an input. Where a band proves too narrow, it is widened.
    pub fn laws(
        &self,
        model: &mut Model,
        early: Option<&Model>,
        findings: &[Finding],
    ) -> Option<Check> {
        let firm = || findings.iter().filter(|it| it.firm);
        let sources = firm().filter(|it| firm().all(|other| other.effect != it.cause));
        let given = Vec::from_iter(sources.map(|it| it.cause.clone()));
        let (system, on) = early.map_or((&*model, Rows::Fitted), |it| (it, Rows::HeldOut));
        let check = validate(system, &self.late, &given, on).ok()?;
        for trace in check.traces.iter().filter(|it| it.verdict == Verdict::Narrow) {
            model.widen(model.frame().place(&trace.name).ok()?, trace.shortfall());
        }
        Some(check)
    }

    /// Measures the noise of `dynamics`, and checks it.
    pub fn rates(&self, dynamics: &mut Dynamics) -> Option<Check> {
        dynamics.measure_noise(&self.whole);
        let early = dynamics.refitted(&self.whole.select(|row| row < self.early)?);
        let (system, on) =
            early.as_ref().map_or((&*dynamics, Rows::Fitted), |it| (it, Rows::HeldOut));
        validate(&system.flow().ok()?, &self.late, &[], on).ok()
    }
}
