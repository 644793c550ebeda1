//! The work as a whole: opened from and saved to files, links and the shelf.

use causeway_page::workers::{Binary, Failure, Question, Reply, Request, Work};
use causeway_schema::Job;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;
use web_sys::Blob;

use super::{App, Origin, Stage, Tab};
use crate::browser;

/// How much of the work a link carries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sharing {
    /// A simulation's settings, from which it is run again.
    Settings,
    Result,
    ResultAndData,
}

impl App {
    /// Opens the link in the address bar, if there is one.
    pub fn follow_link(self) {
        let Some(fragment) = browser::fragment() else { return };
        if let Some(followed) = self.follow_benchmarks(&fragment) {
            return followed.unwrap_or_else(|failure| self.complain(failure));
        }
        if let Ok(question) =
            Job::from_fragment(&fragment).map_err(Failure::refused).and_then(Question::new)
        {
            self.import.cancel();
            self.origin.set(Origin { name: "Linked recording".to_owned(), ..Origin::default() });
            return self.ask(question);
        }
        self.import.task.replace(async move {
            match self.pool.get_value().ask(Binary::Files, Request::OpenLink(fragment)).await {
                Ok(Reply::Work(work)) => self.show(*work, "Linked result", None),
                other => self.complain(other.err().unwrap_or(Failure::Mismatch)),
            }
        });
    }

    /// Shows `work` as it was left, and fits it only if it has no result.
    pub(super) fn show(self, work: Work, default_name: &str, key: Option<String>) {
        let Work { name, question, warnings, outcome, layout } = work;
        let name = if name.is_empty() { default_name.to_owned() } else { name };
        self.origin.set(Origin { name, warnings, key });
        match (question, outcome) {
            (Some(question), None) => self.ask(question),
            (question, Some(outcome)) => {
                self.notice.set(None);
                self.stage.set(Stage::Result);
                self.tab.set(Tab::Graph);
                self.opinions.clear();
                self.drawing.pin(layout);
                self.question.set(question.clone());
                self.fit.restore(self.pool.get_value(), question, outcome);
            }
            (None, None) => unreachable!("a project has a job or a result"),
        }
    }

    fn work(self) -> Work {
        untrack(|| Work {
            name: self.title(),
            question: self.question.get(),
            warnings: if self.is_recording() { self.origin.get().warnings } else { vec![] },
            outcome: self.fit.outcome.get().filter(|_| self.fit.is_done()),
            layout: self.drawing.places(),
        })
    }

    /// The sample's title, or the recording's name.
    pub fn title(self) -> String {
        let entry = self.asked(|question| crate::catalogue::entry(&question.source));
        entry.map_or_else(|| self.origin.get().name, |entry| entry.title.to_owned())
    }

    /// The project file, which a worker writes as it may hold a large recording.
    pub(super) async fn project(self) -> Result<Blob, Failure> {
        match self
            .pool
            .get_value()
            .ask(Binary::Files, Request::Store(Box::new(self.work())))
            .await?
        {
            Reply::Blob(blob) => Ok(blob.0.unchecked_into()),
            _ => Err(Failure::Mismatch),
        }
    }

    pub fn save_project(self) {
        spawn_local(async move {
            match self.project().await {
                Ok(blob) => browser::download("causeway-project.json", &blob),
                Err(failure) => self.complain(failure),
            }
        });
    }

    /// Puts a link on the clipboard, and says whether that worked.
    pub async fn share(self, sharing: Sharing) -> bool {
        let mut work = self.work();
        work.question.take_if(|_| sharing == Sharing::Result);
        let fragment = match sharing {
            Sharing::Settings => work
                .question
                .and_then(|question| question.into_job().ok()?.to_fragment())
                .ok_or(Failure::Mismatch),
            _ => {
                match self.pool.get_value().ask(Binary::Files, Request::Link(Box::new(work))).await
                {
                    Ok(Reply::Fragment(fragment)) => Ok(fragment),
                    other => Err(other.err().unwrap_or(Failure::Mismatch)),
                }
            }
        };
        let Ok(fragment) = fragment.map_err(|failure| self.complain(failure)) else { return false };
        let copied = browser::copy_link(&fragment).await;
        if !copied {
            browser::set_fragment(Some(&fragment));
            self.notice.set(Some(
                "The browser did not allow copying. Copy the address bar: it is the link."
                    .to_owned(),
            ));
        }
        copied
    }
}
