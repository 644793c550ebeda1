//! The vocabulary that every part of Causeway shares: recordings, graphs, and how a graph is
//! judged against a known one. Nothing here reads a file or knows of a browser.

mod choice;
mod consensus;
pub mod digits;
mod graph;
mod knowledge;
mod metrics;
mod series;
mod warning;

pub use consensus::{Ballot, Vote};
pub use graph::{Edge, Graph, Truth};
pub use knowledge::{Knowledge, KnowledgeError, Pair};
pub use metrics::Metrics;
pub use series::{Clock, Labels, Run, Series, SeriesError, SeriesParts, Variable};
pub use warning::Warning;
