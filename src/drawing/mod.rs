//! Where the nodes of a graph go, and how its arrows run. Lengths are SVG user units.

mod layout;
mod point;
mod route;

pub use layout::Layout;
pub use point::Point;
pub use route::{Capsule, Route};
