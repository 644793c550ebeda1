//! The stores together, and the actions that take the user from one screen to another.

use causeway_bridge::{Failure, Opened, PackedData, PackedJob};
use causeway_core::Knowledge;
use causeway_display::address::Subject;
use causeway_display::factors;
use causeway_display::gallery::Sample;
use causeway_display::kept::{Entry, Kind, Origin};
use causeway_engine::Method;
use causeway_formats::Reading;
use leptos::prelude::*;
use web_sys::File;

use super::analysis::Work;
use super::history::History;
use super::import::{Import, Source};
use super::kept::{KeptWork, new_key};
use super::latest::Latest;
use super::notice::Notice;
use super::{Analysis, Benchmarks, pool};
use crate::browser;

const NO_SAMPLE: &str =
    "The sample could not be loaded. Check the connection, and reload the page.";
const NO_FILES: &str = "The files of this result are no longer kept in this browser. Undo their removal, \
                        or open them again.";

#[derive(Clone, Copy)]
pub struct App {
    pub analysis: Analysis,
    pub import: Import,
    pub kept: KeptWork,
    pub benchmarks: Benchmarks,
    pub notice: Notice,
    pub(super) screen: RwSignal<Screen>,
    pub(super) history: History,
    /// The latest work of this visit, to which Back returns even if it could not be kept.
    pub(super) recent: StoredValue<Vec<Work>, LocalStorage>,
    opening: RwSignal<Option<String>>,
    /// The opening of some files, some work or a link.
    task: Latest,
}

/// What fills the page.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Screen {
    Columns,
    Result,
    Benchmarks,
}

impl App {
    /// Starts where the address bar or the history says, or else on the last work that was kept, or
    /// else on the first sample.
    pub fn start() -> Self {
        let notice = Notice::default();
        let analysis = Analysis::new(notice);
        let kept = KeptWork::new(analysis, notice);
        let app = Self {
            analysis,
            import: Import::new(kept, notice),
            kept,
            benchmarks: Benchmarks::new(notice),
            notice,
            screen: RwSignal::new(Screen::Result),
            history: History::new(),
            recent: StoredValue::new_local(vec![]),
            opening: RwSignal::new(None),
            task: Latest::new(),
        };
        app.record_history();
        app.follow_history();
        app
    }

    pub fn screen(self) -> Signal<Screen> {
        self.screen.into()
    }

    /// The name of the files that are being read.
    pub fn opening(self) -> Signal<Option<String>> {
        self.opening.into()
    }

    pub fn go_to(self, screen: Screen) {
        self.show(None, async move {
            if screen == Screen::Result && self.analysis.is_blank() {
                return self.resume().await;
            }
            Ok(screen)
        });
    }

    /// Opens tables, or a project. Either is a new recording, and is kept.
    pub fn open_files(self, files: Vec<File>) {
        if let Some(source) = Source::new(files) {
            self.show(Some(source.name.clone()), self.open_new(source));
        }
    }

    /// Opens the tables that were open before the present ones, and these with them.
    pub fn add_to_earlier(self) {
        let Some((source, chosen)) = self.import.with_earlier() else { return };
        self.show(Some(source.name.clone()), async move {
            self.import.open_with(source, chosen).await.map(|()| Screen::Columns)
        });
    }

    pub fn open_kept(self, entry: Entry) {
        let subject = match entry.kind {
            Kind::Files => Subject::Columns(entry.key),
            _ => Subject::Work(entry.key),
        };
        self.show(Some(entry.name), self.open(subject));
    }

    /// Opens a recording that comes with the site. It is kept under its path, and so only once.
    pub fn open_site_file(self, path: &'static str, name: &'static str) {
        self.show(Some(name.to_owned()), async move {
            self.kept.refresh().await;
            if self.kept.entry(path).is_some() {
                return self.open(Subject::Columns(path.to_owned())).await;
            }
            let file = browser::site_file(path, name).await.or(Err(Failure::refused(NO_SAMPLE)))?;
            let (key, name) = (path.to_owned(), name.to_owned());
            self.open_new(Source { key, name, files: vec![file], reading: Reading::default() })
                .await
        });
    }

    pub fn open_sample(self, sample: Sample) {
        self.show(None, async move {
            self.analysis.open_sample(sample);
            Ok(Screen::Result)
        });
    }

    /// Goes back to the files of the result on the screen, as they were read for it.
    pub fn choose_columns(self) {
        let Origin { name, recording, reading, .. } = self.analysis.origin().get_untracked();
        self.show(Some(name), async move {
            self.find(Subject::Columns(recording))
                .await?
                .ok_or_else(|| Failure::refused(NO_FILES))?;
            self.import.show(reading.unwrap_or_default()).await;
            Ok(Screen::Columns)
        });
    }

    /// Puts `method` to the open tables, once they are read as the user last said. What was known of
    /// them still is, as far as its variables are still there.
    pub fn fit_tables(self, method: Method) {
        self.show(None, async move { Ok(self.fit_open(method).await) });
    }

    /// Opens the hidden factors on the screen as a recording of their own, and puts `auto` to that.
    pub fn fit_factors(self) {
        let is_sure = self
            .analysis
            .fit
            .outcome()
            .with_untracked(|it| it.as_ref().is_some_and(factors::are_identified));
        let kind = if is_sure { "Factors" } else { "Doubtful factors" };
        let name = format!("{kind} of {}", self.analysis.origin().read_untracked().name);
        let contents = untrack(|| self.analysis.fit.factors_recording());
        let Some(source) =
            contents.and_then(|it| Source::new(vec![browser::blob_file(&name, &it)]))
        else {
            return;
        };
        self.show(Some(name), async move {
            self.open_new(source).await?;
            Ok(self.fit_open(Method::auto()).await)
        });
    }

    async fn fit_open(self, method: Method) -> Screen {
        let Some((series, origin)) = self.import.recording().await else { return Screen::Columns };
        let is_same = self.analysis.origin().read_untracked().recording == origin.recording;
        let mut knowledge =
            if is_same { untrack(|| self.analysis.knowledge()) } else { Knowledge::default() };
        knowledge.retain(|name| self.import.has_variable(name));
        let (data, study) = (PackedData::Recording(series), Default::default());
        self.analysis.open(PackedJob { data, method, knowledge, study }, origin);
        Screen::Result
    }

    /// Runs `opening`, in place of any other. The picker meanwhile says that `name` is being read.
    pub(super) fn begin(self, name: Option<String>, opening: impl Future<Output = ()> + 'static) {
        self.notice.dismiss();
        self.opening.set(name);
        self.task.replace(async move {
            opening.await;
            self.opening.set(None);
        });
    }

    /// Shows the screen that `opening` leads to, or tells why it leads nowhere.
    fn show(
        self,
        name: Option<String>,
        opening: impl Future<Output = Result<Screen, Failure>> + 'static,
    ) {
        self.begin(name, async move {
            match opening.await {
                Ok(screen) => {
                    self.screen.set(screen);
                    browser::reveal("main");
                }
                Err(failure) => self.fail(failure),
            }
        });
    }

    async fn open_new(self, source: Source) -> Result<Screen, Failure> {
        match pool().open_files(source.files.clone(), Reading::default()).await? {
            Opened::Tables(reader, preview) => {
                self.kept.keep_source(source.clone(), None);
                self.import.open_new(source, reader, *preview);
                Ok(Screen::Columns)
            }
            Opened::Project(project) => {
                self.analysis.open_work(Work::of_project(*project, &source.name, &new_key()));
                self.kept.keep_work();
                Ok(Screen::Result)
            }
        }
    }
}
