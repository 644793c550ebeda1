//! What the fronts show and what their controls mean, as plain functions of plain data. Nothing here
//! knows of a browser or of signals, so all of it is tested natively.

pub mod address;
pub mod answers;
pub mod asking;
pub mod baseline;
pub mod benchmark;
pub mod changes;
pub mod charts;
pub mod check;
pub mod comparison;
pub mod drawing;
pub mod edits;
mod ending;
pub mod factors;
pub mod forecast;
pub mod form;
pub mod gallery;
pub mod graph;
pub mod groups;
pub mod kept;
pub mod knowledge;
pub mod laws;
pub mod marks;
pub mod preparation;
pub mod profile;
pub mod publication;
pub mod reading;
pub mod remedy;
pub mod request;
pub mod responses;
pub mod scenario;
pub mod sketch;
pub mod stopwatch;
pub mod table;
pub mod threshold;
pub mod time;
pub mod tracks;
pub mod view;
pub mod wording;

#[cfg(test)]
mod fixtures;
