//! An analysis as a link.

use causeway_bridge::Failure;
use causeway_display::address::{Address, Subject};
use leptos::prelude::untrack;

use super::{Analysis, pool};

/// The most characters of a project's fragment, and as many again for the view.
const LONGEST: usize = 200_000;
const TOO_LONG: &str =
    "The scenario's profiles are too long for a link. Reset it, or save its run as CSV.";

/// How much of the work a link carries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sharing {
    /// A simulation's settings, from which it is run again.
    Settings,
    Result,
    ResultAndData,
}

impl Analysis {
    /// The kinds of link that it can have.
    pub fn links(self) -> Vec<Sharing> {
        match self.simulated() {
            Some(_) => vec![Sharing::Settings, Sharing::Result],
            None if self.has_job() => vec![Sharing::Result, Sharing::ResultAndData],
            None => vec![Sharing::Result],
        }
    }

    /// Puts a link to what is on the screen on the clipboard, and says whether that worked.
    pub async fn copy_link(self, sharing: Sharing) -> bool {
        let view = untrack(|| self.view.get());
        let link = async move {
            let subject = Subject::Link(self.fragment(sharing).await?);
            let text = Address { subject, view }.to_text();
            Some(text).filter(|it| it.len() <= LONGEST).ok_or_else(|| Failure::refused(TOO_LONG))
        };
        self.notice.copy_link(link).await
    }

    async fn fragment(self, sharing: Sharing) -> Result<String, Failure> {
        let mut project = self.to_work().project;
        match sharing {
            Sharing::Settings => {
                return project.job.and_then(|job| job.fragment()).ok_or(Failure::Mismatch);
            }
            Sharing::Result => project.job = None,
            Sharing::ResultAndData => {}
        }
        pool().write_link(project).await
    }
}
