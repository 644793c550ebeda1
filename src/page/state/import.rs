//! A user's files, from the drop to **Find causes**.

use std::rc::Rc;

use causeway_formats::{Reading, Role};
use causeway_page::workers::{
    Binary, Failure, Opaque, Packed, Preview, Reply, Request, Source, Worker,
};
use causeway_schema::Method;
use futures::lock::Mutex;
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::File;

use super::latest::Latest;
use super::{App, Origin, Shelf, Stage};
use crate::{browser, wording};

#[derive(Clone, Copy)]
pub struct Import {
    /// The name of the files that are being read.
    pub opening: RwSignal<Option<String>>,
    /// The name of the files that are open.
    pub name: RwSignal<Option<String>>,
    /// What the user has said of them.
    pub reading: RwSignal<Reading>,
    pub preview: RwSignal<Option<Preview>, LocalStorage>,
    /// Each column's role, which is ahead of the preview while the worker catches up.
    pub roles: RwSignal<Vec<Role>>,
    /// The reading that the preview shows.
    previewed: RwSignal<Reading>,
    reader: StoredValue<Option<Reader>, LocalStorage>,
    pub(super) task: Latest,
}

/// The worker that holds the open tables.
#[derive(Clone)]
struct Reader {
    worker: Rc<Mutex<Worker>>,
    /// Their key on the shelf.
    key: String,
}

impl Import {
    pub(super) fn new() -> Self {
        Self {
            opening: RwSignal::new(None),
            name: RwSignal::new(None),
            reading: RwSignal::default(),
            preview: RwSignal::new_local(None),
            roles: RwSignal::default(),
            previewed: RwSignal::default(),
            reader: StoredValue::new_local(None),
            task: Latest::new(),
        }
    }

    /// The recording, once the preview is of the current reading and that makes one.
    pub fn recording(self) -> Option<Packed> {
        let is_current = *self.previewed.read() == *self.reading.read();
        self.preview.read().as_ref().filter(|_| is_current)?.recording.clone().ok()
    }

    pub(super) fn has_begun(self) -> bool {
        self.opening.read_untracked().is_some() || self.name.read_untracked().is_some()
    }

    /// Gives up on the files that are being read.
    pub(super) fn cancel(self) {
        self.task.cancel();
        self.opening.set(None);
    }

    fn accept(self, reading: Reading, preview: Preview) {
        self.roles.set(
            preview
                .inspection
                .iter()
                .flat_map(|it| &it.columns)
                .map(|column| column.role)
                .collect(),
        );
        self.preview.set(Some(preview));
        self.previewed.set(reading);
    }
}

impl App {
    pub fn open(self, files: Vec<File>) {
        self.open_as(files, Shelf::new_key());
    }

    /// Opens a recording that comes with the site.
    pub fn open_sample(self, path: &'static str, name: &'static str) {
        self.import.opening.set(Some(name.to_owned()));
        self.import.task.replace(async move {
            match browser::site_file(path, name).await {
                Ok(file) => self.open(vec![file]),
                Err(_) => {
                    self.import.opening.set(None);
                    self.notice.set(Some("The sample could not be loaded. Check the connection, and reload the page.".to_owned()));
                }
            }
        });
    }

    /// Reads files in a worker of their own, so a bad one leaves everything else as it was.
    pub(super) fn open_as(self, files: Vec<File>, key: String) {
        let name = match &files[..] {
            [] => return,
            [file] => file.name(),
            [file, rest @ ..] => {
                format!("{} and {}", file.name(), wording::count(rest.len(), "other"))
            }
        };
        self.notice.set(None);
        self.import.opening.set(Some(name.clone()));
        self.import.task.replace(async move {
            let opened = self.read_files(name, files, key).await;
            self.import.opening.set(None);
            opened.unwrap_or_else(|failure| self.complain(failure));
        });
    }

    async fn read_files(self, name: String, files: Vec<File>, key: String) -> Result<(), Failure> {
        let mut worker = self.pool.get_value().take(Binary::Files).await?;
        let files = files.into_iter().map(|file| Opaque(file.into())).collect();
        match worker.ask(Request::Open(files)).await? {
            Reply::Preview(preview) => {
                self.import
                    .reader
                    .set_value(Some(Reader { worker: Rc::new(Mutex::new(worker)), key }));
                self.import.reading.set(Reading::default());
                self.import.accept(Reading::default(), *preview);
                self.import.name.set(Some(name));
                self.stage.set(Stage::Columns);
            }
            Reply::Work(work) => {
                browser::set_fragment(None);
                self.show(*work, &name, Some(key));
            }
            _ => return Err(Failure::Mismatch),
        }
        Ok(())
    }

    /// Gives a column a role, and names every other's so that nothing is guessed again. Time, run
    /// and label each belong to one column at most.
    pub fn assign(self, column: usize, role: Role) {
        let import = self.import;
        import.roles.update(|roles| {
            roles
                .iter_mut()
                .filter(|other| **other == role && role != Role::Variable)
                .for_each(|other| *other = Role::Ignored);
            roles[column] = role;
        });
        let with = |wanted: Role| -> Vec<String> {
            let (preview, roles) = (import.preview.read_untracked(), import.roles.read_untracked());
            let columns = preview
                .iter()
                .flat_map(|it| &it.inspection)
                .flat_map(|it| &it.columns)
                .zip(roles.iter());
            columns
                .filter(|&(_, &role)| role == wanted)
                .map(|(column, _)| column.name.clone())
                .collect()
        };
        self.reread(|reading| {
            [reading.time, reading.run, reading.label] =
                [Role::Time, Role::Run, Role::Label].map(|role| with(role).pop());
            (reading.columns, reading.ignore) = (with(Role::Variable), with(Role::Ignored));
            reading.log.retain(|name| reading.columns.contains(name));
        });
    }

    /// Reads the open files in a changed way.
    pub fn reread(self, change: impl FnOnce(&mut Reading)) {
        let import = self.import;
        import.reading.update(change);
        let (Some(reader), reading) = (import.reader.get_value(), import.reading.get_untracked())
        else {
            return;
        };
        spawn_local(async move {
            let reply = reader.worker.lock().await.ask(Request::Read(reading.clone())).await;
            let is_current =
                import.reader.get_value().is_some_and(|current| current.key == reader.key);
            match reply {
                _ if !is_current || reading != *import.reading.read_untracked() => {}
                Ok(Reply::Preview(preview)) => import.accept(reading, *preview),
                other => self.complain(other.err().unwrap_or(Failure::Mismatch)),
            }
        });
    }

    /// Puts `method` to the open files.
    pub fn find(self, method: Method) {
        let import = self.import;
        let Some((recording, name)) = import.recording().zip(import.name.get()) else { return };
        let warnings = import
            .preview
            .read()
            .iter()
            .flat_map(|it| &it.inspection)
            .flat_map(|it| it.warnings.clone())
            .collect();
        let key = import.reader.get_value().map(|reader| reader.key);
        // What was known of these files still is, as far as its variables are still there.
        let is_same = self.is_recording() && self.origin.read().key == key;
        let mut known = self.asked(|it| is_same.then(|| it.knowledge.clone())).unwrap_or_default();
        known.retain(|name| recording.has(name));
        self.origin.set(Origin { name, warnings, key });
        self.study(Source::Recording(recording), method, known);
    }
}
