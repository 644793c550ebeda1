//! What a fitted model answers. [`response`] runs it: through a scenario, a step of each cause, or
//! a recording. [`studies`] ask whether it holds in every group of rows and at every time, and in a
//! [`forecast`] it competes with other forecasters. [`questions`] are those that follow a graph: why,
//! what an action did, what to set, and what a plan will bring.

mod bounds;
mod calendar;
pub mod forecast;
pub mod questions;
pub mod response;
pub mod studies;
