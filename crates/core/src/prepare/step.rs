//! One step of preparation, and how it is told.

use crate::digits::list;
use chrono::Month;
use serde::{Deserialize, Serialize};

use crate::prepare::Period;

/// One thing that is done to a recording. A list of `columns` that is empty means every variable.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "step", rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant tells of its fields")]
pub enum Step {
    /// Replaces an `angle` θ, clockwise from north, and its `speed` s by s sin θ and s cos θ. The
    /// angle is in degrees, unless all its values are within ±2π.
    #[non_exhaustive]
    Components {
        angle: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        speed: Option<String>,
    },
    /// Replaces two or more variables by their sum.
    #[non_exhaustive]
    Sum { columns: Vec<String> },
    /// Replaces two variables by their ratio, which is missing where the `denominator` is 0.
    #[non_exhaustive]
    Ratio { numerator: String, denominator: String },
    /// Keeps the rows with one of these labels.
    #[non_exhaustive]
    Labels { keep: Vec<String> },
    /// Replaces the rows of each period by their means.
    #[non_exhaustive]
    Average { per: Period },
    /// Takes away the mean course of a `cycle`.
    #[non_exhaustive]
    Anomalies {
        cycle: Period,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        columns: Vec<String>,
    },
    /// Replaces variables by their change since the row before.
    #[non_exhaustive]
    Differences {
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        columns: Vec<String>,
    },
    /// Keeps the rows of these months, which count from 1.
    #[non_exhaustive]
    Months { keep: Vec<u32> },
}

fn strings(names: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    names.into_iter().map(Into::into).collect()
}

#[expect(missing_docs, reason = "each makes the variant of its name")]
impl Step {
    pub fn components(angle: impl Into<String>, speed: Option<&str>) -> Self {
        Self::Components { angle: angle.into(), speed: speed.map(str::to_owned) }
    }

    pub fn sum(columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::Sum { columns: strings(columns) }
    }

    pub fn ratio(numerator: impl Into<String>, denominator: impl Into<String>) -> Self {
        Self::Ratio { numerator: numerator.into(), denominator: denominator.into() }
    }

    pub fn labels(keep: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::Labels { keep: strings(keep) }
    }

    pub fn average(per: Period) -> Self {
        Self::Average { per }
    }

    pub fn anomalies(cycle: Period, columns: &[String]) -> Self {
        Self::Anomalies { cycle, columns: columns.to_vec() }
    }

    pub fn differences(columns: &[String]) -> Self {
        Self::Differences { columns: columns.to_vec() }
    }

    pub fn months(keep: impl IntoIterator<Item = u32>) -> Self {
        Self::Months { keep: keep.into_iter().collect() }
    }
}

impl Step {
    /// Adds it to `steps` where it belongs, which is in the order of the variants: an angle cannot
    /// be averaged, and a year's cycle needs all its months. One average displaces another.
    pub fn add_to(self, steps: &mut Vec<Self>) {
        let is_single =
            matches!(self, Self::Average { .. } | Self::Labels { .. } | Self::Months { .. });
        steps.retain(|other| *other != self && !(is_single && other.rank() == self.rank()));
        let place = steps.iter().position(|other| other.rank() > self.rank());
        steps.insert(place.unwrap_or(steps.len()), self);
    }

    /// Its place in that order.
    pub fn rank(&self) -> u8 {
        match self {
            Self::Components { .. } => 0,
            Self::Sum { .. } => 1,
            Self::Ratio { .. } => 2,
            Self::Labels { .. } => 3,
            Self::Average { .. } => 4,
            Self::Anomalies { .. } => 5,
            Self::Differences { .. } => 6,
            Self::Months { .. } => 7,
        }
    }

    /// The variables that it uses up to make others.
    pub fn inputs(&self) -> Vec<&str> {
        match self {
            Self::Components { angle, speed } => {
                [angle].into_iter().chain(speed).map(String::as_str).collect()
            }
            Self::Sum { columns } => columns.iter().map(String::as_str).collect(),
            Self::Ratio { numerator, denominator } => vec![numerator, denominator],
            _ => vec![],
        }
    }

    /// Has it read the variable that was called `old` by its `new` name.
    pub fn rename(&mut self, old: &str, new: &str) {
        let names = match self {
            Self::Components { angle, speed } => [angle].into_iter().chain(speed).collect(),
            Self::Ratio { numerator, denominator } => vec![numerator, denominator],
            Self::Sum { columns }
            | Self::Anomalies { columns, .. }
            | Self::Differences { columns } => columns.iter_mut().collect(),
            _ => vec![],
        };
        names.into_iter().filter(|name| *name == old).for_each(|name| new.clone_into(name));
    }

    /// What to call it on a button.
    pub fn title(&self) -> String {
        match self {
            Self::Components { .. } => format!("Components of {}", list(self.inputs())),
            Self::Sum { columns } => format!("Sum of {}", list(columns)),
            Self::Ratio { numerator, denominator } => {
                format!("Ratio of {numerator} to {denominator}")
            }
            Self::Labels { keep } => format!("Only {}", list(keep)),
            Self::Average { per } => match per.adjective() {
                Some(word) => format!("{}{} means", word[..1].to_uppercase(), &word[1..]),
                None => format!("Means over {per}"),
            },
            Self::Anomalies { cycle, .. } => format!("Anomalies from {}", cycle_name(*cycle)),
            Self::Differences { .. } => "Differences".to_owned(),
            Self::Months { keep } => format!("Only {}", month_names(keep)),
        }
    }

    /// What it did, for a report.
    pub fn sentence(&self) -> String {
        let of = |columns: &[String]| {
            if columns.is_empty() { "each variable".to_owned() } else { list(columns) }
        };
        match self {
            Self::Components { angle, speed: Some(speed) } => format!(
                "The direction {angle} and the speed {speed} were replaced by their east and north components."
            ),
            Self::Components { angle, .. } => {
                format!("The angle {angle} was replaced by its sine and cosine.")
            }
            Self::Sum { columns } => format!("{} were replaced by their sum.", list(columns)),
            Self::Ratio { numerator, denominator } => {
                format!("{numerator} and {denominator} were replaced by their ratio.")
            }
            Self::Labels { keep } => format!("Only the rows labelled {} were kept.", list(keep)),
            Self::Average { per } => format!("The rows were averaged over each {}.", per.noun()),
            Self::Anomalies { cycle, columns } => {
                format!("Anomalies were taken of {}, from {}.", of(columns), cycle_name(*cycle))
            }
            Self::Differences { columns } => {
                format!("Differences from row to row were taken of {}.", of(columns))
            }
            Self::Months { keep } => format!("Only the rows of {} were kept.", month_names(keep)),
        }
    }
}

fn cycle_name(cycle: Period) -> String {
    cycle
        .adjective()
        .map_or_else(|| format!("a cycle of {cycle}"), |word| format!("the {word} cycle"))
}

fn month_names(months: &[u32]) -> String {
    let month = |&number: &u32| Month::try_from(u8::try_from(number).ok()?).ok();
    list(months.iter().filter_map(month).map(|month| month.name()))
}
