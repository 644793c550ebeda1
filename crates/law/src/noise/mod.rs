//! What a law leaves to chance.
//!
//! The error of a step is `w + v − a₁·v₋ − a₂·v₋₋`. Process noise w moves the variable itself. A
//! disturbance v only lies on its measurements, so the law's own weights a on the last two values
//! take it back. The whitener turns those errors into independent shocks, and [`Tails`] code them.
//! A variable that is on or off, or that counts, has [`Events`] instead.

mod events;
mod form;
mod tails;
mod whitener;

pub use events::Events;
pub use form::Noise;
pub(crate) use tails::Code;
pub use tails::Tails;
pub(crate) use whitener::Whitener;
