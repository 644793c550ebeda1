//! A law as a linear regression, so that its weights can be compared between parts of a recording.
//!
//! It is linear in the weights of its terms, and is expanded to first order in the rest.

use causeway_law::stats::mean;
use causeway_law::term::Term;
use causeway_law::{Design, Lags, Law, Linearised, Table};
use nalgebra::{DMatrix, DVector};

/// `target ≈ columns · weights`, in the rows in which a law can be judged.
#[derive(Clone)]
pub struct Regression {
    /// The recording's row for each of its own, rising.
    pub rows: Vec<usize>,
    pub target: DVector<f64>,
    pub columns: DMatrix<f64>,
    /// What each column stands for, or `None` where its weight is of the law's own memory.
    pub terms: Vec<Option<Term>>,
    /// The standard deviation of the variable, on the law's scale.
    pub spread: f64,
}

impl Regression {
    /// That of the terms of `law`, unless `table` has too few rows for it.
    pub fn new(table: &Table, law: &Law) -> Option<Self> {
        Self::before(table, law, table.timeline.rows())
    }

    /// The same in the first so many `rows`.
    pub fn before(table: &Table, law: &Law, rows: usize) -> Option<Self> {
        let design = Design::plain(table, law, rows);
        let mut fit = design.can_fit(law).then(|| design.refined(law.clone(), &[]))?;
        fit.trust.clear();
        let Linearised { target, columns, leading } = design.tangent(&fit, law.terms());
        target.iter().chain(&columns).all(|it| it.is_finite()).then_some(())?;
        let is_memory = |term: &Term| {
            term.as_straight().is_some_and(|it| it.variable == law.effect && it.lags.count() == 1)
        };
        let terms = law.terms().map(|term| (!is_memory(term)).then(|| term.clone()));
        let ends = design.ends(law);
        let centre = mean(ends.iter().copied());
        Some(Self {
            rows: design.steps.scored().map(|step| step.to).collect(),
            target,
            columns,
            terms: std::iter::repeat_n(None, leading).chain(terms).collect(),
            spread: mean(ends.iter().map(|it| (it - centre).powi(2))).sqrt(),
        })
    }

    /// The `variable` of `table`, so many steps before each of its rows.
    pub fn lagged(&self, table: &Table, variable: usize, lag: usize) -> DVector<f64> {
        let values = table.timeline.delayed(&table.channels[variable].signal, Lags::at(lag));
        DVector::from_vec(self.rows.iter().map(|row| values[row - 1]).collect())
    }

    /// The columns that read `variable`.
    pub fn reading(&self, variable: usize) -> Vec<usize> {
        self.those(|term| term.is_some_and(|it| it.reads(variable)))
    }

    /// The columns whose terms `is_wanted` accepts.
    pub fn those(&self, is_wanted: impl Fn(Option<&Term>) -> bool) -> Vec<usize> {
        (0..self.terms.len()).filter(|&k| is_wanted(self.terms[k].as_ref())).collect()
    }

    /// Only these of its rows.
    pub fn select(&self, rows: &[usize]) -> Self {
        Self {
            rows: rows.iter().map(|&row| self.rows[row]).collect(),
            target: self.target.select_rows(rows),
            columns: self.columns.select_rows(rows),
            terms: self.terms.clone(),
            spread: self.spread,
        }
    }

    /// Adds a `column` that stands for `term`.
    pub fn push(&mut self, term: Term, column: &DVector<f64>) {
        self.columns.extend([column.clone()]);
        self.terms.push(Some(term));
    }
}

#[test]
fn the_regression_of_a_known_law_has_its_weights_in_the_rows_that_follow_no_pause() {
    let mut noise = super::fixtures::noise(1);
    let next = |&[cause, effect]: &[f64; 2]| Some([noise(), 0.5 * effect + 2.0 * cause]);
    let rows = std::iter::successors(Some([0.0; 2]), next).take(200);
    let time = (0..200).map(|row| f64::from(row + 50 * (row / 100)));
    let table =
        Table::plain(&causeway_core::Series::from_rows(time, ["cause", "effect"], rows).unwrap());

    let law = Law::of_terms(1, [Term::straight(causeway_law::term::Reading::plain(0, 1))]);
    let regression = Regression::new(&table, &law).unwrap();
    let weights = causeway_law::LeastSquares::new(&regression.columns).weights(&regression.target);
    assert_eq!(regression.rows, Vec::from_iter((1..100).chain(101..200)));
    assert_eq!(regression.reading(0), [2]);
    let gain = weights[2] * table.channels[1].unit.scale / table.channels[0].unit.scale;
    assert!(weights[0].abs() < 1e-6 && (gain - 2.0).abs() < 1e-6, "{weights:?}");
}
