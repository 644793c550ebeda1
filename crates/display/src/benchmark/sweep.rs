use std::ops::Range;

use causeway_engine::Job;

use super::{Figures, Row, Table};

/// The defaults were tuned on seeds below this one.
pub const FIRST_SEED: u32 = 3000;

/// The most seeds that a table is run on.
pub const MOST_SEEDS: u32 = 1000;

/// A table being measured, with the scores that have come in so far.
#[derive(Clone, Debug)]
pub struct Sweep {
    /// The table.
    pub table: Table,
    /// Its rows, or some of them.
    pub rows: Vec<Row>,
    seeds: Range<u32>,
    scores: Vec<Vec<Figures>>,
}

/// One row with one seed.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The row's place in its sweep.
    pub row: usize,
    /// Unique within the table, and fit to name a file.
    pub name: String,
    /// What to run.
    pub job: Job,
}

impl Sweep {
    /// The rows of `table` that `keep` accepts, on `seeds`.
    pub fn new(table: Table, seeds: Range<u32>, keep: impl FnMut(&Row) -> bool) -> Self {
        let rows: Vec<Row> = table.rows().into_iter().filter(keep).collect();
        Self { table, scores: vec![vec![]; rows.len()], rows, seeds }
    }

    /// Everything to run, a seed after a seed, so that every row soon has a figure.
    pub fn trials(&self) -> Vec<Trial> {
        let trial = |seed: u32, (place, row): (usize, &Row)| {
            let words = format!("{} {} {seed}", row.setting, row.method);
            let words = words.split([' ', ',', '\'']).filter(|word| !word.is_empty());
            Trial { row: place, name: Vec::from_iter(words).join("-"), job: row.job(seed) }
        };
        let of_seed = |seed| self.rows.iter().enumerate().map(move |row| trial(seed, row));
        self.seeds.clone().flat_map(of_seed).collect()
    }

    /// Takes in a trial's score.
    pub fn record(&mut self, row: usize, figures: Figures) {
        self.scores[row].push(figures);
    }

    /// Whether any score has come in.
    pub fn has_figures(&self) -> bool {
        self.scores.iter().any(|it| !it.is_empty())
    }

    /// The names of the columns.
    pub fn header(&self) -> Vec<String> {
        let printed = format!("paper's {}", self.table.printed_columns().join(" / "));
        let measured = self.table.columns().iter().map(|&name| name.to_owned());
        self.line(["data", "method", "seeds"].map(str::to_owned), measured.collect(), printed)
    }

    /// A row as it stands: each figure's mean and deviation, and the paper's figures.
    pub fn cells(&self, row: usize) -> Vec<String> {
        let (Row { setting, method, printed, .. }, scores) = (&self.rows[row], &self.scores[row]);
        let spread = |i: usize| {
            spread(&Vec::from_iter(scores.iter().filter_map(|figures| *figures.get(i)?)))
        };
        let printed = printed[..self.table.printed_columns().len()]
            .iter()
            .map(|it| self::spread(it.as_slice()));
        let names = [setting.clone(), method.clone(), scores.len().to_string()];
        self.line(
            names,
            (0..self.table.columns().len()).map(spread).collect(),
            Vec::from_iter(printed).join(" / "),
        )
    }

    /// What is `printed` follows the figures that it compares with, if any row has some.
    fn line(&self, names: [String; 3], mut measured: Vec<String>, printed: String) -> Vec<String> {
        if self.rows.iter().any(|row| row.printed[0].is_some()) {
            measured.insert(self.table.printed_columns().len(), printed);
        }
        names.into_iter().chain(measured).collect()
    }
}

/// The mean and the sample standard deviation, as far as there are values for them.
fn spread(values: &[f64]) -> String {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / (count - 1.0);
    match values.len() {
        0 => "–".to_owned(),
        1 => format!("{mean:.3}"),
        _ => format!("{mean:.3} ± {:.3}", variance.sqrt()),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use strum::VariantArray;

    use super::*;

    #[test]
    fn every_trial_has_its_own_name_and_job() {
        for &table in Table::VARIANTS {
            let trials = Sweep::new(table, 1..3, |_| true).trials();
            let names: HashSet<_> = trials.iter().map(|trial| &trial.name).collect();
            let jobs: HashSet<_> = trials.iter().map(|trial| trial.job.to_json()).collect();
            assert_eq!((names.len(), jobs.len()), (trials.len(), trials.len()), "{table}");
            assert!(!table.about().is_empty() && !trials.is_empty());
        }
    }

    #[test]
    fn a_spread_leaves_out_the_runs_that_lack_its_figure() {
        let mut sweep = Sweep::new(Table::Systems, 0..3, |_| true);
        [Some(1.0), None, Some(3.0)].into_iter().for_each(|it| sweep.record(0, vec![it]));
        assert_eq!(sweep.cells(0)[2..5], ["3", "2.000 ± 1.414", "–"]);
        assert_eq!(sweep.cells(1).len(), sweep.header().len());
    }
}
