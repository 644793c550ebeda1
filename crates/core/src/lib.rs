//! The vocabulary that every part of Causeway shares: recordings, graphs and findings, how a method
//! describes itself, and how a graph is judged against a known one. Nothing here reads a file or
//! knows of a browser.

mod consensus;
pub mod description;
pub mod digits;
mod few;
pub mod finding;
mod graph;
mod knowledge;
mod local_time;
mod metrics;
mod names;
pub mod prepare;
pub mod screening;
mod series;
mod spacing;
pub mod statistics;
mod timing;
mod warning;

pub use consensus::{Ballot, Vote};
pub use description::{Answer, Description, Family};
pub use few::SortFew;
pub use finding::Finding;
pub use graph::{Edge, Graph, Truth};
pub use knowledge::{Knowledge, KnowledgeError, Pair};
pub use local_time::Offset;
pub use metrics::Metrics;
pub use names::rejoined;
pub use series::{Labels, MatrixError, Run, Series, SeriesError, SeriesParts, Variable};
pub use timing::{Clock, Tick, Timing};
pub use warning::{Warning, WarningKind};
