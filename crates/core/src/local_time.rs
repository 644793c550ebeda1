//! The clock on the wall where a recording was made, which decides its days and months.

use serde::{Deserialize, Serialize};

use crate::SeriesParts;

/// How far local time is ahead of a recording's `time`, from one row until the next offset's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Offset {
    /// The first row for which it holds.
    pub row: usize,
    /// 32,400 for `+09:00`.
    pub seconds: i32,
}

impl Offset {
    /// One wherever the `seconds` of a row differ from those before it, which at the start are 0.
    pub fn changes(seconds: impl IntoIterator<Item = i32>) -> Vec<Self> {
        let mut last = 0;
        let all = seconds.into_iter().enumerate().map(|(row, seconds)| Self { row, seconds });
        all.filter(|it| std::mem::replace(&mut last, it.seconds) != it.seconds).collect()
    }
}

impl SeriesParts {
    /// The seconds by which local time is ahead in `row`.
    pub fn offset(&self, row: usize) -> i32 {
        let begun = self.offsets.partition_point(|it| it.row <= row);
        self.offsets[..begun].last().map_or(0, |it| it.seconds)
    }

    /// The time of `row` by the clock on the wall. It turns back where summer time ends.
    pub fn local_time(&self, row: usize) -> f64 {
        self.time[row] + f64::from(self.offset(row))
    }
}
