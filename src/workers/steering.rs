//! Pausing and stopping a training that is under way.

use std::cell::{Cell, RefCell};

use futures::channel::oneshot;

use super::Request;

/// What the user wants of a training.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// Go on.
    #[default]
    Run,
    /// Wait for another order.
    Pause,
    /// End, and keep the best model so far.
    Stop,
}

/// The last order, which each worker reads between its turns.
#[derive(Default)]
pub struct Steering {
    order: Cell<Order>,
    waiting: RefCell<Vec<oneshot::Sender<()>>>,
}

impl Steering {
    /// Replaces the order.
    pub fn give(&self, order: Order) {
        self.order.set(order);
        // Dropping a sender wakes its receiver.
        self.waiting.take();
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.order.get() == Order::Stop
    }

    /// What a worker is to do next, once any pause is over.
    pub(super) async fn next(&self) -> Request {
        while self.order.get() == Order::Pause {
            let (sender, changed) = oneshot::channel();
            self.waiting.borrow_mut().push(sender);
            _ = changed.await;
        }
        if self.is_stopped() { Request::Stop } else { Request::Continue }
    }
}
