//! What a question comes to.

use causeway_core::{Clock, Warning};
use causeway_core::{Tick, Timing};
use serde::{Deserialize, Serialize};

use super::{Explanation, Impact, Planned, Question, Target};

/// A question, and its answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Answered {
    /// What was asked.
    pub question: Question,
    /// What it rests on that is in doubt. It is to be said first.
    pub warnings: Vec<Warning>,
    /// The answer in a few sentences.
    pub summary: Vec<String>,
    /// What its times count.
    pub clock: Clock,
    /// The unit of those times, where they are numbers whose heading names one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_unit: Option<Tick>,
    /// Its numbers.
    #[serde(flatten)]
    pub details: Details,
}

/// The numbers of an answer. Intervals and bands are of 90%.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "answer", rename_all = "kebab-case")]
#[expect(missing_docs, reason = "each has its own")]
pub enum Details {
    Explain(Explanation),
    Impact(Impact),
    Target(Target),
    Plan(Planned),
}

impl Answered {
    /// What its times count.
    pub fn timing(&self) -> Timing {
        Timing { clock: self.clock, unit: self.time_unit }
    }

    /// The warnings, and then the summary.
    pub fn sentences(&self) -> impl Iterator<Item = String> {
        self.warnings.iter().map(|it| it.message.clone()).chain(self.summary.clone())
    }

    /// Whether its numbers are of its question and each course has a value at each time, as a
    /// stored one may not.
    pub fn is_whole(&self) -> bool {
        match (&self.question, &self.details) {
            (Question::Explain(_), Details::Explain(_)) => true,
            (Question::Impact(_), Details::Impact(Impact { course, .. })) => {
                course.measured.len() == course.time.len() && course.without.has(course.time.len())
            }
            (Question::Target(_), Details::Target(it)) => it.course.has(it.time.len()),
            (Question::Plan(_), Details::Plan(it)) => it.courses.iter().all(|course| {
                course.outlook.has(it.time.len()) && course.measured.len() == it.past.len()
            }),
            _ => false,
        }
    }
}
