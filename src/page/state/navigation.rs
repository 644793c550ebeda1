//! From the stores to an address, and from an address to the stores.

use causeway_bridge::{Failure, PackedJob};
use causeway_display::address::{Address, Subject};
use causeway_display::gallery::GALLERY;
use causeway_display::kept::{Entry, Kind, Origin};
use causeway_display::view::ViewState;
use causeway_engine::Job;
use leptos::prelude::*;

use super::analysis::Work;
use super::history::History;
use super::kept::new_key;
use super::{App, Screen, pool, records};

/// How much work stays in memory for Back.
const RECENT: usize = 8;
const REPLACED: &str =
    "The work that was here is not kept in this browser, so other work is shown.";
const NOT_OURS: &str =
    "That is a link, and Causeway fetches nothing. Download the file, and drop it here.";

impl App {
    /// Goes where the current entry of the history says: on loading, on Back and Forward, and when
    /// a link is pasted into the address bar.
    pub fn follow_history(self) {
        self.begin(None, async move {
            let arrive = async {
                let Address { subject, view } = History::entry().map_err(Failure::refused)?;
                let Some(screen) = self.find(subject).await? else {
                    self.notice.show(REPLACED);
                    return self.resume().await;
                };
                if screen == Screen::Result {
                    self.analysis.view.set(view);
                }
                Ok::<_, Failure>(screen)
            };
            match arrive.await {
                Ok(screen) => {
                    self.screen.set(screen);
                    self.history.settle(untrack(|| self.address()));
                }
                Err(failure) => {
                    self.fail(failure);
                    self.history.pass_over(untrack(|| self.address()));
                }
            }
        });
    }

    /// Follows a link that was pasted into the page, wherever its own copy of the site is.
    pub fn follow_link(self, link: &str) {
        match link.trim().split_once('#').filter(|it| it.1.contains('=')) {
            Some((_, fragment)) => _ = location().set_hash(fragment),
            None => self.notice.show(NOT_OURS),
        }
    }

    /// From now on, gives every address an entry in the history.
    pub(super) fn record_history(self) {
        Effect::new(move || self.history.record(self.address()));
        Effect::new(move || {
            let (subject, _) = (self.analysis.subject().get(), self.analysis.fit.is_done());
            if let Subject::Work(_) = subject {
                let mut recent = self.recent.write_value();
                recent.retain(|work| work.subject != subject);
                recent.insert(0, self.analysis.to_work());
                recent.truncate(RECENT);
            }
        });
    }

    /// Loads `subject` unless it is loaded, and gives the screen that shows it.
    pub(super) async fn open(self, subject: Subject) -> Result<Screen, Failure> {
        self.find(subject).await?.ok_or_else(|| Failure::refused(records::GONE))
    }

    /// The same, but for work that is gone there is no screen, and nothing changes.
    pub(super) async fn find(self, subject: Subject) -> Result<Option<Screen>, Failure> {
        Ok(Some(match &subject {
            Subject::Start => self.resume().await?,
            Subject::Benchmarks(link) => {
                if untrack(|| self.benchmarks.link()) != *link {
                    self.benchmarks.open(*link);
                }
                Screen::Benchmarks
            }
            Subject::Columns(key) if untrack(|| self.import.key()).as_ref() == Some(key) => {
                Screen::Columns
            }
            _ if *self.analysis.subject().read_untracked() == subject => Screen::Result,
            Subject::Link(fragment) => self.open_link(fragment).await.map(|()| Screen::Result)?,
            Subject::Columns(key) | Subject::Work(key) => {
                self.kept.refresh().await;
                let recent =
                    self.recent.read_value().iter().find(|it| it.subject == subject).cloned();
                match (self.kept.entry(key), recent) {
                    (Some(entry), _) => self.open_entry(entry).await?,
                    (None, Some(work)) => {
                        self.analysis.open_work(work);
                        Screen::Result
                    }
                    (None, None) => return Ok(None),
                }
            }
        }))
    }

    /// Opens the last work that was kept, or else the first sample.
    pub(super) async fn resume(self) -> Result<Screen, Failure> {
        self.kept.refresh().await;
        match self.kept.latest() {
            Some(entry) => self.open_entry(entry).await,
            None => {
                self.fall_back();
                Ok(Screen::Result)
            }
        }
    }

    /// Tells why something could not be opened.
    pub(super) fn fail(self, reason: impl ToString) {
        self.fall_back();
        self.notice.show(reason);
    }

    fn address(self) -> Address {
        let subject = match self.screen.get() {
            Screen::Result => return self.analysis.address(),
            Screen::Benchmarks => Subject::Benchmarks(self.benchmarks.link()),
            Screen::Columns => self.import.key().map(Subject::Columns).unwrap_or_default(),
        };
        Address { subject, view: ViewState::default() }
    }

    async fn open_entry(self, entry: Entry) -> Result<Screen, Failure> {
        if entry.kind == Kind::Files {
            self.import.open(records::read_source(entry).await?).await?;
            return Ok(Screen::Columns);
        }
        self.analysis.open_work(records::read_work(entry).await?);
        Ok(Screen::Result)
    }

    /// A link that spells its job out starts at once. Any other is unpacked by a worker, and its
    /// work is kept only once it is changed.
    async fn open_link(self, fragment: &str) -> Result<(), Failure> {
        match Job::from_fragment(fragment).map(PackedJob::new) {
            Ok(Ok(job)) => {
                self.analysis.open(job, Origin::whole("Linked recording".into(), &new_key()))
            }
            _ => {
                let work = Work::of_project(
                    pool().open_link(fragment.to_owned()).await?,
                    "Linked result",
                    &new_key(),
                );
                self.analysis
                    .open_work(Work { subject: Subject::Link(fragment.to_owned()), ..work });
            }
        }
        Ok(())
    }

    fn fall_back(self) {
        if self.analysis.is_blank() {
            self.analysis.open_sample(GALLERY[0].sample);
        }
    }
}
