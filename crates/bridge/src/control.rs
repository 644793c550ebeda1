//! Pausing and stopping a training that is under way.

use std::cell::{Cell, RefCell};

use futures::channel::oneshot;

use crate::calls::Continue;
use crate::now;

/// What the user wants of a training.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Command {
    /// Go on.
    #[default]
    Run,
    /// Wait for another command.
    Pause,
    /// End, and keep the best model so far.
    Stop,
}

/// The last command, which each worker reads between its turns.
#[derive(Default)]
pub struct Control {
    command: Cell<Command>,
    /// When the last command was given, and how long the pauses before it took.
    given: Cell<f64>,
    paused: Cell<f64>,
    waiting: RefCell<Vec<oneshot::Sender<()>>>,
}

impl Control {
    /// Replaces the command.
    pub fn give(&self, command: Command) {
        self.paused.set(self.paused_seconds());
        self.given.set(now());
        self.command.set(command);
        // Dropping a sender wakes its receiver.
        self.waiting.take();
    }

    /// How long all its pauses have taken.
    pub(crate) fn paused_seconds(&self) -> f64 {
        let is_paused = self.command.get() == Command::Pause;
        self.paused.get() + if is_paused { now() - self.given.get() } else { 0.0 }
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.command.get() == Command::Stop
    }

    /// What a worker is to do next, once any pause is over.
    pub(crate) async fn next(&self) -> Continue {
        while self.command.get() == Command::Pause {
            let (sender, changed) = oneshot::channel();
            self.waiting.borrow_mut().push(sender);
            _ = changed.await;
        }
        Continue(self.is_stopped())
    }
}
