//! What a user reads of one ordered pair. Every table, drawing, report and export only shows these.

mod estimate;
mod figure;

use std::collections::HashMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::SortFew;
use crate::digits::count;
use crate::{Clock, Edge, Tick, Timing};

pub use estimate::Estimate;
pub use figure::{Figure, Remark};

/// What a method found of one variable's influence on another, or on itself, over all lags.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Finding {
    /// The variable that drives.
    pub cause: String,
    /// The variable that is driven.
    pub effect: String,
    /// That the cause drives the effect, if the method measures it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probability: Option<f64>,
    /// Whether a user may build on it. With a probability, whether that is at least [`Self::FIRM`].
    pub firm: bool,
    /// Why not, in a phrase, if the method tells firm arrows from others.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doubt: Option<String>,
    /// What it says, in the variables' own names.
    pub sentence: String,
    /// What stands behind it, in a sentence or two. It may be empty.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub support: String,
    /// If not, the two are only linked at the same time, and either may be the cause.
    pub oriented: bool,
    /// Whether the user required it.
    pub required: bool,
    /// Whether it is only a candidate that the method did not choose. No result holds such a one.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub rejected: bool,
    /// The score of its leading edge, in the method's [`Unit`](crate::description::Unit).
    pub score: f64,
    /// How good that score is, where the unit has a scale.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grade: Option<Grade>,
    /// The sign and strength of its leading edge.
    #[serde(flatten)]
    pub size: Size,
    /// Each lag at which it acts, the shortest first. There is none in continuous time.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lags: Vec<Lag>,
    /// When it acts, in the recording's own time: "20 minutes later".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: Option<String>,
    /// The settled change of the effect when the cause is held one unit higher, the other causes fixed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gain: Option<Estimate>,
    /// The same of the effect's natural logarithm, where its law is of that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub relative_gain: Option<Estimate>,
    /// What that unit adds to the effect's rate of change, in a differential equation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rate: Option<Estimate>,
    /// How many times as likely it makes the effect's events, where the law is of those.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ratio: Option<Estimate>,
    /// Its part in a control loop.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub control: Option<Control>,
    /// The time until the effect starts to move, in the time column's unit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delay: Option<Estimate>,
    /// The time that it then takes to go 63% of the way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_constant: Option<Estimate>,
    /// What those times count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<Clock>,
    /// The unit of those times, where they are numbers whose heading names one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_unit: Option<Tick>,
    /// The share of resampled recordings, or of other restarts, that choose it too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stability: Option<f64>,
    /// The variables that explain the data about as well in the cause's place.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rivals: Vec<String>,
}

/// Something unrecorded that drives several variables. It is drawn as a node, and is no edge.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Driver {
    /// The variables that follow it.
    pub variables: Vec<String>,
    /// The support for it over links between them, on the scale of the edges' scores.
    pub score: f64,
}

impl Driver {
    /// One that `variables` follow.
    pub fn new(variables: Vec<String>, score: f64) -> Self {
        Self { variables, score }
    }
}

/// Which way a cause moves its effect and how much, as far as the method tells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Size {
    /// Which way a higher cause moves the effect.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sign: Option<Sign>,
    /// With no sign and no unit. At a lag it is a standardised coefficient or a partial
    /// correlation, and in continuous time the cause's share of the effect's rate of change.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strength: Option<f64>,
    /// The effect's units for each unit of the cause.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coefficient: Option<f64>,
}

/// One edge of a [`Finding`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lag {
    /// The delay in rows.
    pub lag: usize,
    /// Whether the data tell its direction.
    pub oriented: bool,
    /// Its own score.
    pub score: f64,
    /// Its own sign and strength.
    #[serde(flatten)]
    pub size: Size,
}

/// Which way a higher cause moves its effect. It displays as `+`, `−` or `±`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Sign {
    /// Up.
    Positive,
    /// Down.
    Negative,
    /// It depends on the state of the system.
    Mixed,
}

/// The part of an arrow in a control loop. It displays as a tag's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Control {
    /// From the reading, or the set point, to the controller's output.
    Controller,
    /// From the output to the reading. Its numbers are the plant's, and not the loop's.
    Plant,
    /// The same, where the data cannot tell the plant's numbers.
    #[strum(to_string = "plant, unidentified")]
    Unidentified,
}

/// How good some evidence is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Grade {
    /// Under 10 bits.
    Weak,
    /// Under 30 bits.
    Moderate,
    /// More.
    Strong,
}

impl Finding {
    /// The probability from which an arrow is firm.
    pub const FIRM: f64 = 0.9;

    /// A finding for each ordered pair of `edges`, in the order of their first edges. It is not
    /// firm, and its sentence says only what drives what, and when.
    pub fn of_edges<'a>(edges: impl IntoIterator<Item = &'a Edge>) -> Vec<Self> {
        let (mut findings, mut places) = (Vec::<Self>::new(), HashMap::new());
        for &Edge { ref cause, ref effect, lag, score, oriented, probability } in edges {
            let place = *places.entry((cause, effect)).or_insert_with(|| {
                let (cause, effect) = (cause.clone(), effect.clone());
                let bare = Self { cause, effect, score, oriented, ..Self::default() };
                findings.push(Self { probability, ..bare });
                findings.len() - 1
            });
            let size = Size::default();
            findings[place].lags.extend(lag.map(|lag| Lag { lag, oriented, score, size }));
        }
        for finding in &mut findings {
            finding.lags.sort_few_by_key(|it| it.lag);
            if let Some(&Lag { oriented, score, .. }) = finding.leading() {
                (finding.oriented, finding.score) = (oriented, score);
            }
            finding.sentence = finding.plain_sentence();
        }
        findings
    }

    /// What its delay and its time constant count.
    pub fn timing(&self) -> Option<Timing> {
        Some(Timing { clock: self.clock?, unit: self.time_unit })
    }

    /// Whether a variable drives itself.
    pub fn is_loop(&self) -> bool {
        self.cause == self.effect
    }

    /// Whether `edge` is of the same ordered pair.
    pub fn covers(&self, edge: &Edge) -> bool {
        (&self.cause, &self.effect) == (&edge.cause, &edge.effect)
    }

    /// An edge for each of its lags, or its one edge in continuous time.
    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        let edge = |lag, oriented, score| Edge {
            lag,
            oriented,
            probability: self.probability,
            ..Edge::new(&self.cause, &self.effect, score)
        };
        let continuous = self.lags.is_empty().then(|| edge(None, self.oriented, self.score));
        self.lags.iter().map(move |it| edge(Some(it.lag), it.oriented, it.score)).chain(continuous)
    }

    /// The lag that speaks for the rest: the best supported, of those with a direction if any has one.
    pub fn leading(&self) -> Option<&Lag> {
        let rank =
            |a: &&Lag, b: &&Lag| a.oriented.cmp(&b.oriented).then(a.score.total_cmp(&b.score));
        self.lags.iter().rev().max_by(rank)
    }

    /// The sign and strength of its edge at `lag`.
    pub fn size_at(&self, lag: Option<usize>) -> Size {
        self.lags.iter().find(|it| Some(it.lag) == lag).map_or(self.size, |it| it.size)
    }

    /// Its lags that share its orientation. A link with no direction says nothing of an arrow.
    pub fn telling_lags(&self) -> impl Iterator<Item = &Lag> {
        self.lags.iter().filter(|it| it.oriented == self.oriented)
    }

    fn plain_sentence(&self) -> String {
        let Self { cause, effect, .. } = self;
        match when(self.telling_lags().map(|it| it.lag)) {
            _ if !self.oriented => {
                format!("{cause} and {effect} are linked. The data do not tell which is the cause.")
            }
            Some(when) => format!("{}, {when}.", self.claim()),
            None => format!("{}.", self.claim()),
        }
    }

    /// Its sentence, and why it is not firm unless that says so already.
    pub fn statement(&self) -> String {
        match self.doubt.as_ref().filter(|_| self.oriented) {
            Some(doubt) => format!("{} Not firm: {doubt}.", self.sentence),
            None => self.sentence.clone(),
        }
    }

    /// "a drives b", or "a acts on itself".
    pub fn claim(&self) -> String {
        let Self { cause, effect, .. } = self;
        if self.is_loop() {
            format!("{cause} acts on itself")
        } else {
            format!("{cause} drives {effect}")
        }
    }
}

/// Some rising `lags` in words, if there are any: "at the same time, and 1 and 3 rows later".
pub fn when(lags: impl IntoIterator<Item = usize>) -> Option<String> {
    let (now, later): (Vec<usize>, Vec<usize>) = lags.into_iter().partition(|&lag| lag == 0);
    let later = later.split_last().map(|(&last, earlier)| match earlier {
        [] => format!("{} later", count(last, "row")),
        _ => {
            let earlier: Vec<String> = earlier.iter().map(usize::to_string).collect();
            format!("{} and {last} rows later", earlier.join(", "))
        }
    });
    match later {
        _ if now.is_empty() => later,
        Some(later) => Some(format!("at the same time, and {later}")),
        None => Some("at the same time".to_owned()),
    }
}

impl Sign {
    /// That of `value`, where zero counts as positive.
    pub fn of(value: f64) -> Self {
        if value < 0.0 { Self::Negative } else { Self::Positive }
    }
}

impl fmt::Display for Sign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Positive => "+",
            Self::Negative => "−",
            Self::Mixed => "±",
        })
    }
}

impl Grade {
    /// That of so many bits of evidence.
    pub fn of_bits(bits: f64) -> Self {
        match bits {
            ..10.0 => Self::Weak,
            30.0.. => Self::Strong,
            _ => Self::Moderate,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_has_one_finding_and_an_arrow_outranks_a_stronger_link_with_no_direction() {
        let edge = |cause, effect, lag, score| Edge {
            lag: Some(lag),
            oriented: lag > 0,
            ..Edge::new(cause, effect, score)
        };
        let edges = [
            edge("a", "b", 3, 2.0),
            edge("a", "c", 0, 5.0),
            edge("a", "b", 0, 9.0),
            edge("a", "b", 1, 4.0),
        ];
        let findings = Finding::of_edges(&edges);
        let told: Vec<_> =
            findings.iter().map(|it| (&*it.sentence, it.score, it.oriented)).collect();
        assert_eq!(
            told,
            [
                ("a drives b, 1 and 3 rows later.", 4.0, true),
                ("a and c are linked. The data do not tell which is the cause.", 5.0, false),
            ]
        );
    }
}
