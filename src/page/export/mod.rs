//! A result as files that stand on their own. Every text of the user's goes through `markup`.

mod figure;
mod report;

pub use figure::figure;
pub use report::report;
