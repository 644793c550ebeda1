//! What the user has chosen, and what the workers have made of it.

mod benchmarks;
mod drawing;
mod fit;
mod found;
mod import;
mod latest;
mod opinions;
mod shelf;
mod what_if;
mod work;

use std::rc::Rc;

use causeway_core::{Knowledge, Warning};
use causeway_page::workers::{Failure, Pool, Question, Source};
use causeway_schema::{Family, Method};
use causeway_simulate::Simulation;
use leptos::prelude::*;

pub use self::benchmarks::Benchmarks;
pub use self::drawing::{Drawing, plain_picture};
pub use self::fit::{Fit, Status};
pub use self::import::Import;
pub use self::opinions::{Opinion, Opinions};
pub use self::shelf::{Kept, Shelf};
pub use self::what_if::{Treatment, WhatIf};
pub use self::work::Sharing;
use crate::browser;

/// The whole page's state. Every view gets it from the context.
#[derive(Clone, Copy)]
pub struct App {
    /// What is being asked. There is none for a result that came without its data.
    pub question: RwSignal<Option<Question>, LocalStorage>,
    /// Where the question's recording came from, when it has one.
    pub origin: RwSignal<Origin>,
    pub stage: RwSignal<Stage>,
    pub tab: RwSignal<Tab>,
    /// Why the last file or link could not be used.
    pub notice: RwSignal<Option<String>>,
    pub fit: Fit,
    pub drawing: Drawing,
    pub import: Import,
    pub shelf: Shelf,
    pub what_if: WhatIf,
    pub opinions: Opinions,
    pub benchmarks: Benchmarks,
    pool: StoredValue<Rc<Pool>, LocalStorage>,
}

#[derive(Clone, Default)]
pub struct Origin {
    pub name: String,
    /// What was guessed in reading it.
    pub warnings: Vec<Warning>,
    /// Its place on the shelf. Work from a link has none until it is changed.
    pub key: Option<String>,
}

/// What fills the page.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Columns,
    Result,
    Benchmarks,
}

/// Which side of a result is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Graph,
    Equations,
    WhatIf,
    Opinions,
}

impl App {
    /// Starts on the link in the address bar, or else on the last work that was kept, or else on
    /// the first sample.
    pub fn start() -> Self {
        let fit = Fit::new();
        let app = Self {
            question: RwSignal::new_local(None),
            origin: RwSignal::default(),
            stage: RwSignal::new(Stage::Result),
            tab: RwSignal::new(Tab::Graph),
            notice: RwSignal::new(None),
            fit,
            drawing: Drawing::new(fit),
            import: Import::new(),
            shelf: Shelf::new(),
            what_if: WhatIf::new(),
            opinions: Opinions::new(),
            benchmarks: Benchmarks::new(),
            pool: StoredValue::new_local(Rc::new(Pool::new(browser::cores()))),
        };
        app.keep_work();
        app.follow_scenario();
        app.resume();
        app
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// Reads the question, if there is one.
    pub fn asked<T>(self, read: impl FnOnce(&Question) -> Option<T>) -> Option<T> {
        self.question.with(|question| read(question.as_ref()?))
    }

    pub fn is_recording(self) -> bool {
        self.asked(|question| Some(question.is_recording())) == Some(true)
    }

    /// The family of the method that is asked for, or that gave the result.
    pub fn family(self) -> Family {
        let of_outcome =
            || self.fit.outcome.with(|outcome| Some(outcome.as_ref()?.settings.family()));
        self.asked(|question| Some(question.method.family()))
            .or_else(of_outcome)
            .unwrap_or(Family::Dynamics)
    }

    /// Fits the current question, in place of any fit that is under way.
    pub fn run(self) {
        if let Some(question) = self.question.get_untracked() {
            let warnings =
                if question.is_recording() { self.origin.get_untracked().warnings } else { vec![] };
            self.fit.start(self.pool.get_value(), question, warnings);
        }
    }

    /// Puts `method` to other data. The current settings stay if they are of its family.
    pub fn study(self, source: Source, method: Method, knowledge: Knowledge) {
        let current =
            self.question.with_untracked(|it| it.as_ref().map(|question| question.method.clone()));
        let method = current
            .filter(|it| it.family() == Family::Dynamics && method.family() == Family::Dynamics)
            .unwrap_or(method);
        self.ask(Question { source, method, knowledge });
    }

    /// Changes the question, and fits it again.
    pub fn amend(self, change: impl FnOnce(&mut Question)) {
        let Some(mut question) = self.question.get_untracked() else { return };
        change(&mut question);
        if question.is_recording() && self.origin.read_untracked().key.is_none() {
            self.origin.write().key = Some(Shelf::new_key());
        }
        self.pose(question);
    }

    fn ask(self, question: Question) {
        self.fit.overview.set(None);
        self.drawing.pin(Default::default());
        self.tab.set(Tab::Graph);
        self.pose(question);
    }

    /// The plots stay until new ones replace them, so that a change of setting does not flicker.
    fn pose(self, question: Question) {
        self.notice.set(None);
        self.opinions.clear();
        self.question.set(Some(question));
        self.visit(Stage::Result);
        self.run();
    }

    /// Goes to `stage`, and puts its link in the address bar if it has one.
    pub fn visit(self, stage: Stage) {
        let of_simulation = || {
            let question = self.question.get_untracked().filter(|it| !it.is_recording())?;
            question.into_job().ok()?.to_fragment()
        };
        let fragment = if stage == Stage::Benchmarks {
            Some(self.benchmarks.fragment(self.benchmarks.status.read_untracked().is_some()))
        } else {
            of_simulation()
        };
        browser::set_fragment(fragment.as_deref());
        self.stage.set(stage);
        if stage == Stage::Result && self.is_blank() {
            let latest = self.shelf.kept.read_untracked().first().cloned();
            latest.map_or_else(|| self.fall_back(), |kept| self.reopen(&kept));
        }
    }

    /// Tells what went wrong, and shows the first sample if there is nothing else to show.
    fn complain(self, failure: Failure) {
        self.fall_back();
        self.notice.set(Some(failure.to_string()));
    }

    fn is_blank(self) -> bool {
        self.question.read_untracked().is_none() && self.fit.outcome.read_untracked().is_none()
    }

    fn fall_back(self) {
        if self.is_blank() {
            let stage = self.stage.get_untracked();
            self.study(
                Source::Simulation(Simulation::default()),
                Method::default(),
                Knowledge::default(),
            );
            self.stage.set(stage);
        }
    }
}
