//! Forecasts by persistence, a ridge regression, analogues and `auto`'s laws, of which whichever errs least on
//! validation gives the outlook. On request one more is made as the iCReN paper does: an encoder is trained
//! with reconstruction and frozen, and a small head learns the future from its factors.
//!
//! All are judged on a later period or on held-out runs. No scale, weight or choice depends on that
//! test part.
//!
//! Where this departs from the paper: training is shorter than its 10,000 steps, so that it ends
//! within a minute in a browser, and the full length does no better; the head predicts the change
//! from the last row, and not the value; and sparsity weighs less than its 5e-5.

mod choices;
mod description;
mod encoder;
mod ending;
mod error;
mod experiment;
mod forecasters;
mod judge;
mod measure;
mod outlook;
mod reach;
mod recipe;
mod report;
mod settings;
mod stored;
mod tables;
mod windows;

pub use choices::{Encoder, Holdout, Recipe};
pub use description::DESCRIPTION;
pub use encoder::Pretraining;
pub use error::Error;
pub use experiment::{Experiment, Learned};
pub use measure::Measure;
pub use report::{Course, Forecast, Forecaster, Outlook, Score, WindowCounts};
pub use settings::Settings;
