//! What the user has chosen, and what the workers have made of it.

mod fit;
mod import;
mod latest;

use std::rc::Rc;

use causeway_core::Warning;
use causeway_page::workers::{Failure, Family, Pool, Question, Reply, Request, Source};
use causeway_schema::{Data, Job, Method};
use causeway_simulate::Simulation;
use leptos::prelude::*;
use leptos::task::spawn_local;

pub use self::fit::{Fit, Status};
pub use self::import::Import;
use crate::browser;

/// The whole page's state. Every view gets it from the context.
#[derive(Clone, Copy)]
pub struct App {
    /// What is being asked. Any change starts a new fit.
    pub question: RwSignal<Question, LocalStorage>,
    /// Where the question's recording came from, when it has one.
    pub origin: RwSignal<Origin>,
    pub stage: RwSignal<Stage>,
    /// Why the last file or link could not be used.
    pub notice: RwSignal<Option<String>>,
    pub fit: Fit,
    pub import: Import,
    pool: StoredValue<Rc<Pool>, LocalStorage>,
}

#[derive(Clone, Default)]
pub struct Origin {
    pub name: String,
    /// What was guessed in reading it.
    pub warnings: Vec<Warning>,
}

/// What fills the page.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Columns,
    Result,
}

impl App {
    /// Starts on the link in the address bar, or else on the first sample.
    pub fn start() -> Self {
        let source = Source::Simulation(Simulation::default());
        let app = Self {
            question: RwSignal::new_local(Question { source, method: Method::default() }),
            origin: RwSignal::default(),
            stage: RwSignal::new(Stage::Result),
            notice: RwSignal::new(None),
            fit: Fit::new(),
            import: Import::new(),
            pool: StoredValue::new_local(Rc::new(Pool::new(browser::cores()))),
        };
        app.follow_link();
        Effect::new(move || {
            let Question { method, .. } = app.question.get();
            let job = app.simulation().map(|it| Job::new(Data::Simulation(it), method));
            browser::set_fragment(job.and_then(|job| job.to_fragment()).as_deref());
            app.run();
        });
        app
    }

    pub fn get() -> Self {
        expect_context()
    }

    pub fn simulation(self) -> Option<Simulation> {
        self.question.with(|question| match question.source {
            Source::Simulation(simulation) => Some(simulation),
            Source::Recording(_) => None,
        })
    }

    /// Fits the current question, in place of any fit that is under way.
    pub fn run(self) {
        self.fit.start(self.pool.get_value(), self.question.get_untracked());
    }

    /// Puts the current method to other data.
    pub fn study(self, source: Source) {
        let method = self.question.with_untracked(|question| question.method.clone());
        self.ask(Question { source, method });
    }

    fn ask(self, question: Question) {
        // Another draw of the same system replaces the plots without a flicker.
        let system = self.simulation().map(|simulation| simulation.system);
        if !matches!(question.source, Source::Simulation(next) if Some(next.system) == system) {
            self.fit.overview.set(None);
        }
        self.notice.set(None);
        self.stage.set(Stage::Result);
        self.question.set(question);
    }

    /// Asks the question in the address bar, if there is one.
    pub fn follow_link(self) {
        let Some(fragment) = browser::fragment() else { return };
        match Job::from_fragment(&fragment).map_err(Failure::refused).and_then(Question::new) {
            Ok(question) => {
                self.origin.set(Origin { name: "Linked recording".to_owned(), warnings: vec![] });
                self.ask(question);
            }
            Err(failure) => self.notice.set(Some(format!("This link cannot be opened: {failure}"))),
        }
    }

    /// Saves the question as a job file, which a worker writes as it may hold a large recording.
    pub fn save_job(self) {
        let (pool, question) = (self.pool.get_value(), self.question.get_untracked());
        spawn_local(async move {
            let write =
                async { pool.take(Family::Dynamics).await?.ask(Request::Store(question)).await };
            match write.await {
                Ok(Reply::Text(json)) => browser::download("causeway-job.json", &json),
                other => self.complain(other.err().unwrap_or(Failure::Mismatch)),
            }
        });
    }

    fn complain(self, failure: Failure) {
        self.notice.set(Some(failure.to_string()));
    }
}
