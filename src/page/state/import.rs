//! A user's tables, and how they are read.

use std::rc::Rc;

use causeway_bridge::{Failure, Opened, PackedSeries, Preview, Reader};
use causeway_display::edits::Rereading;
use causeway_display::kept::{Origin, derived_key};
use causeway_display::reading::{self, Roles};
use causeway_display::wording;
use causeway_formats::{Inspection, Reading, Role};
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::File;

use super::kept::{KeptWork, new_key};
use super::notice::Notice;
use super::pool;

#[derive(Clone, Copy)]
pub struct Import {
    /// The open files, with what the user has last said of them.
    source: RwSignal<Option<Source>, LocalStorage>,
    reader: StoredValue<Option<Rc<Reader>>, LocalStorage>,
    /// The files that were open before these were picked, to which the user may add them.
    earlier: RwSignal<Option<Source>, LocalStorage>,
    roles: RwSignal<Roles>,
    /// The last preview, and the reading that it shows.
    preview: RwSignal<Option<(Preview, Reading)>, LocalStorage>,
    kept: KeptWork,
    notice: Notice,
}

/// The files of a recording, and how to read them.
#[derive(Clone)]
pub struct Source {
    pub key: String,
    pub name: String,
    pub files: Vec<File>,
    pub reading: Reading,
}

impl Source {
    /// A new recording, if there is any file.
    pub fn new(files: Vec<File>) -> Option<Self> {
        let name = wording::files(&files.first()?.name(), files.len());
        Some(Self { key: new_key(), name, files, reading: Reading::default() })
    }
}

impl Import {
    pub(super) fn new(kept: KeptWork, notice: Notice) -> Self {
        Self {
            source: RwSignal::new_local(None),
            reader: StoredValue::new_local(None),
            earlier: RwSignal::new_local(None),
            roles: RwSignal::default(),
            preview: RwSignal::new_local(None),
            kept,
            notice,
        }
    }

    /// The key of the recording that is open.
    pub fn key(self) -> Option<String> {
        Some(self.source.read().as_ref()?.key.clone())
    }

    /// Its name.
    pub fn name(self) -> Option<String> {
        Some(self.source.read().as_ref()?.name.clone())
    }

    /// The name of the recording to which it may be added.
    pub fn earlier(self) -> Option<String> {
        Some(self.earlier.read().as_ref()?.name.clone())
    }

    /// What the user has said of it.
    pub fn reading(self) -> Reading {
        self.source.read().as_ref().map(|it| it.reading.clone()).unwrap_or_default()
    }

    /// Each column's role, which is ahead of the preview while the worker catches up.
    pub fn roles(self) -> Signal<Roles> {
        self.roles.into()
    }

    /// A part of the preview, or its default while there is none.
    pub fn previewed<T>(self, part: fn(&Preview) -> T) -> Memo<T>
    where
        T: Default + PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |_| self.preview.read().as_ref().map(|it| part(&it.0)).unwrap_or_default())
    }

    /// Whether the files make a recording, or may do so once the worker has caught up.
    pub fn may_be_ready(self) -> bool {
        self.preview
            .read()
            .as_ref()
            .is_some_and(|(it, of)| it.recording.is_ok() || *of != self.reading())
    }

    pub fn assign(self, column: usize, role: Role) {
        let named = || untrack(|| reading::with_roles(self.reading(), &self.roles.read()));
        let before = named();
        reading::assign(&mut self.roles.write(), column, role);
        self.edit(before, named());
    }

    /// Reads the open files in another way, and keeps that.
    pub fn read(self, reading: Reading) {
        self.edit(untrack(|| self.reading()), reading);
    }

    /// As [`Self::read`], for a `reading` of another sheet, shape or join, whose columns are others.
    pub fn reshape(self, reading: Reading) {
        let before = untrack(|| self.reading());
        spawn_local(async move {
            self.show(reading::without_columns(reading.clone())).await;
            self.edit(before, reading::carry(&reading, &self.roles.get_untracked()));
        });
    }

    /// Reads the open files in another way, which is not kept.
    pub(super) async fn show(self, reading: Reading) {
        self.choose(reading);
        self.catch_up().await;
    }

    pub(super) async fn open(self, source: Source) -> Result<(), Failure> {
        let opened = pool().open_files(source.files.clone(), source.reading.clone()).await?;
        let Opened::Tables(reader, preview) = opened else { return Err(Failure::Mismatch) };
        self.open_new(source, reader, *preview);
        self.earlier.set(None);
        Ok(())
    }

    pub(super) fn open_new(self, source: Source, reader: Reader, preview: Preview) {
        self.accept(preview, source.reading.clone());
        self.earlier.set(self.source.write().replace(source));
        self.reader.set_value(Some(Rc::new(reader)));
    }

    /// The earlier files and the open ones as a new recording, and what was chosen of the earlier.
    pub(super) fn with_earlier(self) -> Option<(Source, Reading)> {
        let (earlier, open) = self.earlier.get_untracked().zip(self.source.get_untracked())?;
        Some((
            Source::new([earlier.files, open.files].concat())?,
            Reading { last_row: None, ..earlier.reading },
        ))
    }

    /// Opens `source`, with what was `chosen` of other files as far as that applies.
    pub(super) async fn open_with(self, source: Source, chosen: Reading) -> Result<(), Failure> {
        self.open(Source { reading: reading::without_columns(chosen.clone()), ..source }).await?;
        self.read(reading::carry(&chosen, &self.roles.get_untracked()));
        Ok(())
    }

    /// The recording as the user last said to read it, if that makes one.
    pub(super) async fn recording(self) -> Option<(PackedSeries, Origin)> {
        self.catch_up().await;
        let Source { key, name, reading, .. } = self.source.get_untracked()?;
        let preview = self.preview.read_untracked();
        let (preview, _) = preview.as_ref().filter(|(_, of)| *of == reading)?;
        let groupings = causeway_display::groups::named(preview.inspection.as_ref()?);
        // A later release may make other rows of the same files, which must not pass for the kept ones.
        let rows = derived_key(&key, &(&reading, &preview.inspection));
        let Inspection { notes, warnings, .. } = preview.inspection.clone()?;
        let origin = Origin {
            name,
            recording: key,
            rows,
            reading: Some(reading),
            notes,
            warnings,
            groupings,
        };
        Some((preview.recording.clone().ok()?, origin))
    }

    /// Whether that has a variable called `name`, once it is prepared.
    pub(super) fn has_variable(self, name: &str) -> bool {
        let preview = self.preview.read_untracked();
        preview.as_ref().is_some_and(|(it, _)| it.prepared.variables.iter().any(|own| own == name))
    }

    /// Reads the open files as `after` says, and keeps how that differs from `before`.
    fn edit(self, before: Reading, after: Reading) {
        self.choose(after.clone());
        if let Some(source) = self.source.get_untracked() {
            let columns = self.roles.get_untracked();
            self.kept.keep_source(source, Some(Rereading { before, after, columns }));
        }
        spawn_local(self.catch_up());
    }

    fn choose(self, reading: Reading) {
        if let Some(source) = self.source.write().as_mut() {
            source.reading = reading;
        }
    }

    /// Brings the preview up to the present reading. It is dropped if the user has gone on by then.
    async fn catch_up(self) {
        let wanted = || untrack(|| (self.key(), self.reading()));
        let (key, reading) = wanted();
        let is_behind =
            self.preview.read_untracked().as_ref().is_some_and(|(_, of)| *of != reading);
        let Some(reader) = self.reader.get_value().filter(|_| is_behind) else { return };
        match reader.read(reading.clone()).await {
            _ if wanted() != (key, reading.clone()) => {}
            Ok(preview) => self.accept(preview, reading),
            Err(failure) => self.notice.show(failure),
        }
    }

    fn accept(self, preview: Preview, reading: Reading) {
        self.roles.set(preview.inspection.as_ref().map(reading::roles).unwrap_or_default());
        self.preview.set(Some((preview, reading)));
    }
}
