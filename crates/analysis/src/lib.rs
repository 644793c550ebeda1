//! What a fitted model answers. [`response`] runs it: through a scenario, a step of each cause, or
//! a recording. [`studies`] ask whether it holds in every group of rows and at every time, and in a
//! [`forecast`] it competes with other forecasters.

pub mod forecast;
pub mod response;
pub mod studies;
