//! The group of each row.

use causeway_core::{Clock, Series};
use chrono::{DateTime, Datelike};

use super::MAX_GROUPS;
use crate::studies::{Error, Split};

/// By their months, which are the same in both hemispheres.
const SEASONS: [&str; 4] = ["Dec–Feb", "Mar–May", "Jun–Aug", "Sep–Nov"];

/// A recording's rows, in at least two groups.
pub struct Partition {
    names: Vec<String>,
    /// A row with an empty label is in none.
    of_row: Vec<Option<usize>>,
}

impl Split {
    /// Those that make several groups of `series`.
    pub fn suiting(series: &Series) -> Vec<Self> {
        let all = <Self as strum::VariantArray>::VARIANTS.iter().copied();
        all.filter(|&split| Partition::new(series, split).is_ok()).collect()
    }
}

impl Partition {
    /// The groups of `series` that have any row.
    pub fn new(series: &Series, split: Split) -> Result<Self, Error> {
        let (names, of_row): (Vec<&str>, Vec<usize>) = match split {
            Split::Run => {
                let runs = series.runs.iter();
                let of_row =
                    runs.clone().enumerate().flat_map(|(k, run)| run.rows.clone().map(move |_| k));
                (runs.map(|run| &*run.name).collect(), of_row.collect())
            }
            Split::Label => {
                let labels = series.labels.as_ref().ok_or(Error::NoLabels)?;
                let of_row = labels.of_row.iter().map(|&k| k as usize);
                (labels.names.iter().map(String::as_str).collect(), of_row.collect())
            }
            Split::Season => {
                let of_row = (0..series.rows())
                    .map(|row| season(series.local_time(row)))
                    .collect::<Option<_>>();
                let of_row = of_row.filter(|_| series.clock == Clock::Calendar);
                (SEASONS.into(), of_row.ok_or(Error::NoDates)?)
            }
        };
        let mut is_used = vec![false; names.len()];
        of_row.iter().for_each(|&k| is_used[k] = split == Split::Run || !names[k].is_empty());
        let used = Vec::from_iter((0..names.len()).filter(|&k| is_used[k]));
        match used.len() {
            ..2 => Err(Error::OneGroup(split)),
            count if count > MAX_GROUPS => Err(Error::TooManyGroups(count)),
            _ => Ok(Self {
                names: used.iter().map(|&k| names[k].to_owned()).collect(),
                of_row: of_row.iter().map(|k| used.binary_search(k).ok()).collect(),
            }),
        }
    }

    /// The groups' names.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Whether `row` is in `group`.
    pub fn holds(&self, group: usize, row: usize) -> bool {
        self.of_row[row] == Some(group)
    }

    /// The number of rows in `group`.
    pub fn rows(&self, group: usize) -> usize {
        self.of_row.iter().filter(|&&it| it == Some(group)).count()
    }
}

fn season(time: f64) -> Option<usize> {
    Some(DateTime::from_timestamp(time.floor() as i64, 0)?.month() as usize % 12 / 3)
}

#[cfg(test)]
mod tests {
    use causeway_core::{Labels, SeriesParts};

    use super::*;

    fn days(count: u32, clock: Clock, labels: Option<Labels>) -> Series {
        let time = (0..count).map(|day| f64::from(day) * 86_400.0).collect();
        Series::new(SeriesParts { clock, labels, ..SeriesParts::single_run(time, vec![]) }).unwrap()
    }

    #[test]
    fn december_joins_the_next_winter_and_a_season_with_no_rows_is_no_group() {
        let year = Partition::new(&days(365, Clock::Calendar, None), Split::Season).unwrap();
        assert_eq!([0, 1, 2, 3].map(|group| year.rows(group)), [90, 92, 92, 91]);
        let spring = Partition::new(&days(100, Clock::Calendar, None), Split::Season).unwrap();
        assert_eq!(spring.names(), ["Dec–Feb", "Mar–May"]);
    }

    #[test]
    fn a_row_with_no_label_is_in_no_group() {
        let labels =
            Labels { names: ["", "a", "b"].map(String::from).into(), of_row: vec![1, 0, 2] };
        let partition = Partition::new(&days(3, Clock::Rows, Some(labels)), Split::Label).unwrap();
        assert_eq!(partition.of_row, [Some(0), None, Some(1)]);
    }

    #[test]
    fn each_split_says_what_the_recording_lacks() {
        let series = days(400, Clock::Number, None);
        let errors =
            [Split::Run, Split::Label, Split::Season].map(|it| Partition::new(&series, it).err());
        assert_eq!(
            errors,
            [Error::OneGroup(Split::Run), Error::NoLabels, Error::NoDates].map(Some)
        );
    }
}
