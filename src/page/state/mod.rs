//! What the user has chosen, and what the workers have made of it.
//!
//! Each store keeps its signals to itself. It hands out read-only ones, and changes only through
//! its own methods, so this folder holds every write that there is.

mod analysis;
mod app;
mod benchmarks;
mod download;
mod drawing;
mod fit;
mod history;
mod import;
mod kept;
mod latest;
mod navigation;
mod notice;
mod offline;
mod questions;
mod records;
mod responses;
mod second_recording;
mod sharing;
mod view;
mod what_if;

use std::rc::Rc;

use causeway_bridge::Pool;

pub use self::analysis::Analysis;
pub use self::app::{App, Screen};
pub use self::benchmarks::Benchmarks;
pub use self::download::Download;
pub use self::fit::{Fit, Progress, Status};
pub use self::offline::{Offline, keep_views};
pub use self::sharing::Sharing;
use crate::browser;

/// The page's one pool of workers.
fn pool() -> Rc<Pool> {
    thread_local!(static POOL: Rc<Pool> = Rc::new(Pool::new(browser::cores())));
    POOL.with(Rc::clone)
}
