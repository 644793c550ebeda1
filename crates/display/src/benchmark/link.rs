//! A choice of benchmark, and its link.

use super::{FIRST_SEED, MOST_SEEDS, Sweep, Table};

const PREFIX: &str = "benchmarks=";
const SEEDS: &str = "&seeds=";

/// A table of the papers, and how many seeds it is measured on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Benchmark {
    /// The table.
    pub table: Table,
    seeds: u32,
}

/// A link to a benchmark. `benchmarks=TABLE` shows the table, and with `&seeds=N` it also runs it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    /// What it shows.
    pub benchmark: Benchmark,
    /// Whether it runs.
    pub runs: bool,
}

/// A link to the benchmarks that cannot be followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("This link names no table of the benchmarks. Choose one on their page.")]
pub struct UnknownTable;

impl Benchmark {
    /// `table`, on its usual number of seeds.
    pub fn new(table: Table) -> Self {
        Self { table, seeds: table.seeds() }
    }

    /// The same table, on as near to `seeds` as is allowed.
    pub fn with_seeds(self, seeds: u32) -> Self {
        Self { seeds: seeds.clamp(1, MOST_SEEDS), ..self }
    }

    /// The number of seeds.
    pub fn seeds(self) -> u32 {
        self.seeds
    }

    /// Its rows, not yet measured.
    pub fn sweep(self) -> Sweep {
        Sweep::new(self.table, FIRST_SEED..FIRST_SEED + self.seeds, |_| true)
    }

    /// The command that prints the same figures.
    pub fn command(self) -> String {
        format!("causeway bench {} --seeds {}", self.table, self.seeds)
    }
}

impl Link {
    /// The fragment, without its `#`.
    pub fn to_fragment(self) -> String {
        let Benchmark { table, seeds } = self.benchmark;
        if self.runs {
            format!("{PREFIX}{table}{SEEDS}{seeds}")
        } else {
            format!("{PREFIX}{table}")
        }
    }

    /// Reads a fragment, with or without its `#`. `None` if it is another kind of link.
    pub fn from_fragment(fragment: &str) -> Option<Result<Self, UnknownTable>> {
        let fields = fragment.trim_start_matches('#').strip_prefix(PREFIX)?;
        let benchmark = |table: &str| table.parse().ok().map(Benchmark::new);
        let link = || match fields.split_once(SEEDS) {
            Some((table, seeds)) => Some(Self {
                benchmark: benchmark(table)?.with_seeds(seeds.parse().ok()?),
                runs: true,
            }),
            None => Some(Self { benchmark: benchmark(fields)?, runs: false }),
        };
        Some(link().ok_or(UnknownTable))
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn a_link_comes_back_as_it_was() {
        for benchmark in Table::VARIANTS.iter().copied().map(Benchmark::new) {
            let running = Link { benchmark: benchmark.with_seeds(7), runs: true };
            for link in [Link { benchmark, runs: false }, running] {
                assert_eq!(Link::from_fragment(&link.to_fragment()), Some(Ok(link)));
            }
        }
    }

    #[test]
    fn a_damaged_link_is_told_from_one_of_another_kind() {
        for fragment in ["#benchmarks=", "#benchmarks=sistems", "#benchmarks=systems&seeds=-1"] {
            assert_eq!(Link::from_fragment(fragment), Some(Err(UnknownTable)));
        }
        assert_eq!(Link::from_fragment("#version=1"), None);
    }

    #[test]
    fn a_link_cannot_ask_for_endless_seeds() {
        let link = Link::from_fragment("#benchmarks=systems&seeds=4294967295").unwrap().unwrap();
        assert_eq!(link.benchmark.seeds(), MOST_SEEDS);
    }
}
