//! The user's work, kept in the browser across a reload. Only a change writes, and never an opening.

use std::sync::Arc;

use causeway_display::drawing::Places;
use causeway_display::edits::Rereading;
use causeway_display::kept::{Entry, Recording};
use futures::lock::Mutex;
use js_sys::{Date, Math};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::import::Source;
use super::notice::Notice;
use super::{Analysis, Status, offline, records};
use crate::storage::{self, Record, Refused};

const NOT_KEPT: &str = "This work cannot be kept across a reload, as the browser's storage is full or \
                        turned off. Save it as a project, or remove other kept work.";
const NOT_REMOVED: &str = "The browser did not remove it. Clear this site's data in its settings.";

#[derive(Clone, Copy)]
pub struct KeptWork {
    entries: RwSignal<Vec<Entry>>,
    /// What was removed since the page was loaded, the latest last.
    removals: RwSignal<Vec<Removal>, LocalStorage>,
    /// How many changes wait to be written.
    waiting: RwSignal<u32>,
    /// Whether the browser has promised not to clear its storage, once it has been asked.
    is_lasting: RwSignal<Option<bool>>,
    /// Held while storage is written, so that changes keep their order.
    lock: StoredValue<Arc<Mutex<()>>>,
    analysis: Analysis,
    notice: Notice,
}

/// All that it takes to undo a removal.
struct Removal {
    name: String,
    records: Vec<Record>,
}

pub fn new_key() -> String {
    format!("{}-{}", Date::now(), Math::random())
}

impl KeptWork {
    /// Keeps each result that `analysis` computes, each answer, and each move of its nodes.
    pub(super) fn new(analysis: Analysis, notice: Notice) -> Self {
        let kept = Self {
            entries: RwSignal::default(),
            removals: RwSignal::new_local(vec![]),
            waiting: RwSignal::new(0),
            is_lasting: RwSignal::new(None),
            lock: StoredValue::default(),
            analysis,
            notice,
        };
        Effect::new(move || {
            if matches!(analysis.fit.status().get(), Status::Done(Some(_))) {
                kept.keep_work();
            }
        });
        let keep_layout = move |_: &(), _: Option<&()>, _| {
            let edit = analysis.drawing.rearrangement();
            if let Some(key) = analysis.key() {
                kept.change_layout(records::write_layout(key, edit));
            }
        };
        Effect::watch(move || analysis.drawing.track_changes(), keep_layout, false);
        Effect::watch(
            move || analysis.questions.track_changes(),
            move |(), _, _| kept.keep_work(),
            false,
        );
        kept.look_again();
        kept
    }

    /// The latest first.
    pub fn recordings(self) -> Memo<Vec<Recording>> {
        Memo::new(move |_| Recording::all(self.entries.get()))
    }

    /// Whether there are changes that are not kept yet.
    pub fn is_behind(self) -> bool {
        self.waiting.get() > 0
    }

    pub fn is_lasting(self) -> bool {
        self.is_lasting.get() == Some(true)
    }

    /// The name of what an undo would bring back.
    pub fn last_removed(self) -> Option<String> {
        Some(self.removals.read().last()?.name.clone())
    }

    /// Learns what other tabs have kept or removed.
    pub fn look_again(self) {
        spawn_local(self.refresh());
    }

    /// Removes `entries`, which together are called `name`. What is on the screen stays there.
    pub fn remove(self, name: String, entries: Vec<Entry>) {
        self.change(NOT_REMOVED, async move {
            let records = records::remove(entries).await?;
            self.removals.write().push(Removal { name, records });
            Ok(())
        });
    }

    pub fn undo_removal(self) {
        self.change(NOT_KEPT, async move {
            let records = self.removals.read_untracked().last().map(|it| it.records.clone());
            records::restore(records.unwrap_or_default()).await?;
            self.removals.write().pop();
            Ok(())
        });
    }

    /// Keeps new files, or an `edit` of how they are read.
    pub(super) fn keep_source(self, source: Source, edit: Option<Rereading>) {
        self.change(NOT_KEPT, records::write_source(source, edit));
    }

    /// Keeps the work on the screen, if it is a result of the user's own.
    pub(super) fn keep_work(self) {
        let work = self.analysis.to_work();
        if work.is_to_keep() {
            self.change_layout(records::write_work(work));
            offline::prepare_for_kept_work();
        }
    }

    pub(super) fn entry(self, key: &str) -> Option<Entry> {
        self.entries.read_untracked().iter().find(|entry| entry.key == key).cloned()
    }

    pub(super) fn latest(self) -> Option<Entry> {
        Some(Recording::all(self.entries.get_untracked()).first()?.latest().clone())
    }

    pub(super) async fn refresh(self) {
        self.entries.set(records::entries().await);
    }

    /// Makes a change to the work on the screen. Its nodes then go where they are kept, unless the
    /// user has gone on.
    fn change_layout(self, write: impl Future<Output = Result<Option<Places>, Refused>> + 'static) {
        let Self { analysis, .. } = self;
        let shown = move || untrack(|| (analysis.key(), analysis.drawing.pinned().get()));
        let before = shown();
        self.change(NOT_KEPT, async move {
            if let Some(places) = write.await?.filter(|it| *it != before.1 && shown() == before) {
                analysis.drawing.pin(places);
            }
            Ok(())
        });
    }

    /// Makes a change after all earlier ones, or says `failure`.
    fn change(
        self,
        failure: &'static str,
        write: impl Future<Output = Result<(), Refused>> + 'static,
    ) {
        *self.waiting.write() += 1;
        spawn_local(async move {
            let lock = self.lock.get_value().lock_owned().await;
            if write.await.is_err() {
                self.notice.show(failure);
            }
            self.refresh().await;
            *self.waiting.write() -= 1;
            drop(lock);
            if self.is_lasting.get_untracked().is_none() {
                self.is_lasting.set(Some(false));
                self.is_lasting.set(Some(storage::persist().await));
            }
        });
    }
}
