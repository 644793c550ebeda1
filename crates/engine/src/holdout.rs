//! The model that a result runs, and its check on the last third of the recording.

use causeway_analysis::response::{Check, Rows, System, Transfer, validate};
use causeway_cadyt::Dynamics;
use causeway_core::{Finding, Series};
use causeway_law::transfer::{Fitted, Outline};

/// The most rows that a check runs over, and the most that a model is fitted to.
const CHECKED: usize = 3000;
const FITTED: usize = 50_000;

/// A recording, cut for a check.
pub struct Holdout {
    whole: Series,
    early: Series,
    late: Series,
    /// The variables that follow their measurements though they have a cause.
    given: Vec<String>,
}

impl Holdout {
    /// A variable that firmly drives another, and is not firmly driven, is an input of the check.
    pub fn new(series: &Series, findings: &[Finding]) -> Option<Self> {
        let whole = series.select(|row| row < FITTED)?;
        let split = whole.rows() - (whole.rows() / 3).min(CHECKED);
        let firm = || findings.iter().filter(|it| it.firm);
        let sources = firm().filter(|it| firm().all(|other| other.effect != it.cause));
        Some(Self {
            early: whole.select(|row| row < split)?,
            late: whole.select(|row| row >= split)?,
            given: sources.map(|it| it.cause.clone()).collect(),
            whole,
        })
    }

    /// Difference equations for `outlines`, and their check. `turns` has a whole turn for each
    /// variable that wraps around.
    pub fn transfer(
        &self,
        outlines: Vec<Outline>,
        turns: Vec<Option<f64>>,
    ) -> (Transfer, Option<Check>) {
        let fitted = Fitted::new(&self.whole, outlines, turns);
        let check = match fitted.refitted(&self.early) {
            Some(early) => self.check(&early, Rows::HeldOut, &self.given),
            None => self.check(&fitted.transfer, Rows::Fitted, &self.given),
        };
        (fitted.transfer, check)
    }

    /// Measures the noise of `dynamics`, and checks it.
    pub fn rates(&self, dynamics: &mut Dynamics) -> Option<Check> {
        dynamics.measure_noise(&self.whole);
        match dynamics.refitted(&self.early) {
            Some(early) => self.check(&early.flow().ok()?, Rows::HeldOut, &[]),
            None => self.check(&dynamics.flow().ok()?, Rows::Fitted, &[]),
        }
    }

    fn check(&self, system: &dyn System, on: Rows, given: &[String]) -> Option<Check> {
        validate(system, &self.late, given, on).ok()
    }
}
