//! The user's work, kept in the browser across a reload. Each recording that is opened gets a key
//! of its own, so no work overwrites other work.

use std::sync::Arc;
use std::time::Duration;

use futures::lock::Mutex;
use js_sys::{Array, Date, Math};
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::File;

use super::App;
use crate::{browser, storage};

/// How long the work must rest before it is kept, so that dragging a node is one change.
const REST: Duration = Duration::from_millis(300);
const EXTENSION: &str = ".json";

#[derive(Clone, Copy)]
pub struct Shelf {
    /// The latest first.
    pub kept: RwSignal<Vec<Kept>, LocalStorage>,
    /// Whether the work on the screen has changes that are not kept yet.
    pub behind: RwSignal<bool>,
    /// Counts the changes, so that a write knows whether it is still of the latest.
    changes: StoredValue<u32>,
    /// Held while storage is written: writes keep their order, and none is dropped half-way.
    turn: StoredValue<Arc<Mutex<()>>>,
}

#[derive(Clone)]
pub struct Kept {
    pub key: String,
    pub file: File,
}

impl Kept {
    pub fn name(&self) -> String {
        self.file.name().trim_end_matches(EXTENSION).to_owned()
    }
}

impl Shelf {
    pub(super) fn new() -> Self {
        Self {
            kept: RwSignal::new_local(vec![]),
            behind: RwSignal::new(false),
            changes: StoredValue::new(0),
            turn: StoredValue::default(),
        }
    }

    pub(super) fn new_key() -> String {
        format!("{}-{}", Date::now(), Math::random())
    }

    async fn refresh(self) {
        let mut kept: Vec<Kept> = storage::all()
            .await
            .into_iter()
            .flatten()
            .map(|(key, file)| Kept { key, file })
            .collect();
        kept.sort_by(|a, b| b.file.last_modified().total_cmp(&a.file.last_modified()));
        self.kept.set(kept);
    }
}

impl App {
    /// Opens what the visitor came for. A link does not wait for the shelf.
    pub(super) fn resume(self) {
        let has_link = browser::fragment().is_some();
        self.follow_link();
        spawn_local(async move {
            self.shelf.refresh().await;
            let is_idle = self.question.read_untracked().is_none() && !self.import.has_begun();
            match self.shelf.kept.get_untracked().first() {
                _ if has_link => {}
                Some(latest) if is_idle => self.reopen(latest),
                _ => self.fall_back(),
            }
        });
    }

    pub fn reopen(self, kept: &Kept) {
        self.open_as(vec![kept.file.clone()], kept.key.clone());
    }

    /// Keeps the work on a user's recording whenever it changes.
    pub(super) fn keep_work(self) {
        let done = Memo::new(move |_| self.fit.is_done());
        Effect::new(move |timer: Option<Option<TimeoutHandle>>| {
            timer.flatten().inspect(|timer| timer.clear());
            self.drawing.layout.track();
            let key = self.origin.read().key.clone().filter(|_| self.is_recording());
            // Unfinished work does not replace what is kept, which may have taken long.
            let is_new =
                |key: &String| self.shelf.kept.read_untracked().iter().all(|it| it.key != *key);
            let is_done = done.get();
            let key = key.filter(|key| is_done || is_new(key));
            self.shelf.behind.set(key.is_some());
            self.shelf.changes.update_value(|count| *count += 1);
            let (key, change) = (key?, self.shelf.changes.get_value());
            set_timeout_with_handle(move || spawn_local(self.keep(key, change)), REST).ok()
        });
    }

    async fn keep(self, key: String, change: u32) {
        let _turn = self.shelf.turn.get_value().lock_owned().await;
        let is_outdated = || self.shelf.changes.get_value() != change;
        if is_outdated() {
            return;
        }
        let name = untrack(|| self.title()) + EXTENSION;
        let file = self
            .project()
            .await
            .ok()
            .and_then(|blob| File::new_with_blob_sequence(&Array::of1(&blob), &name).ok());
        if let Some(file) = file
            && storage::put(&key, &file).await.is_ok()
        {
            self.shelf.refresh().await;
            self.shelf.behind.update(|behind| *behind &= is_outdated());
        } else {
            let advice = "This work cannot be kept across a reload, as the browser's storage is full or \
                          turned off. Save it as a project, or remove other kept work.";
            self.notice.set(Some(advice.to_owned()));
        }
    }

    /// Removes kept work. If it is on the screen it stays there, and is kept again only once changed.
    pub fn forget(self, key: String) {
        if self.origin.read_untracked().key.as_ref() == Some(&key) {
            self.origin.write().key = None;
        }
        spawn_local(async move {
            let _turn = self.shelf.turn.get_value().lock_owned().await;
            if storage::remove(&key).await.is_err() {
                self.notice.set(Some(
                    "The browser did not remove it. Clear this site's data in its settings."
                        .to_owned(),
                ));
            }
            self.shelf.refresh().await;
        });
    }
}
