//! The one message that floats over the page.

use std::cell::Cell;
use std::rc::Rc;

use causeway_bridge::Failure;
use leptos::prelude::*;

use crate::browser;

const NOT_COPIED: &str = "The browser did not allow copying. Copy the address bar: it is the link.";

/// Why the last thing that the user tried did not work.
#[derive(Clone, Copy, Default)]
pub struct Notice(RwSignal<Option<String>>);

impl Notice {
    pub fn message(self) -> Signal<Option<String>> {
        self.0.into()
    }

    pub(super) fn show(self, message: impl ToString) {
        self.0.set(Some(message.to_string()));
    }

    /// Puts a link on the clipboard and says whether that worked. If the browser refuses, it is in
    /// the address bar.
    pub(super) async fn copy_link(
        self,
        fragment: impl Future<Output = Result<String, Failure>> + 'static,
    ) -> bool {
        let made = Rc::new(Cell::new(None));
        let noted = Rc::clone(&made);
        let is_copied = browser::copy_link(async move {
            let fragment = fragment.await.map_err(|failure| self.show(failure)).ok();
            noted.set(fragment.clone());
            fragment
        })
        .await;
        if let Some(fragment) = made.take().filter(|_| !is_copied) {
            browser::write_history(&fragment, false, true);
            self.show(NOT_COPIED);
        }
        is_copied
    }

    pub fn dismiss(self) {
        self.0.set(None);
    }
}
