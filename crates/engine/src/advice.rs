//! Which method suits a recording, judged before any fit.

use std::fmt;

use crate::schema::Method;
use causeway_core::Series;
use serde::{Deserialize, Serialize};

/// A method to begin with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Advice {
    /// The method, with its default settings.
    pub method: Method,
    /// Why, in a sentence.
    pub reason: String,
    /// What must change first, if no method can take the series as it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub obstacle: Option<String>,
}

/// The method that is likeliest to find the graph of the variables of a series. It is `auto` for any,
/// as no method of graphs takes more variables or fewer rows.
pub fn recommend(series: &Series) -> Advice {
    let reason = "It tries several kinds of law on each variable, so there is no method to choose.";
    let obstacle = causeway_discover::check_series(series).err().map(|error| error.to_string());
    Advice { method: Method::auto(), reason: reason.to_owned(), obstacle }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.obstacle {
            Some(obstacle) => write!(f, "Nothing can be recommended yet: {obstacle}."),
            None => write!(f, "Recommended: {}. {}", self.method.name(), self.reason),
        }
    }
}
