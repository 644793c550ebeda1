use std::fmt;

use serde::{Deserialize, Serialize};

/// Something that a user should know about a result, though it did not stop the work.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Warning {
    /// A stable name for programs to match on, such as `constant-column`.
    pub code: String,
    /// What was seen and what to do about it, in plain words.
    pub message: String,
}

impl Warning {
    /// A warning of the kind `code`.
    pub fn new(code: &str, message: impl Into<String>) -> Self {
        Self { code: code.to_owned(), message: message.into() }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
