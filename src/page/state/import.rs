//! A user's files, from the drop to **Find causes**.

use std::rc::Rc;

use causeway_formats::{Reading, Role};
use causeway_page::workers::{Failure, Family, Opaque, Preview, Reply, Request, Source, Worker};
use futures::lock::Mutex;
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::File;

use super::latest::Latest;
use super::{App, Origin, Stage};
use crate::wording;

#[derive(Clone, Copy)]
pub struct Import {
    /// The name of the files that are being read.
    pub opening: RwSignal<Option<String>>,
    /// The name of the files that are open.
    pub name: RwSignal<Option<String>>,
    pub preview: RwSignal<Option<Preview>, LocalStorage>,
    /// Each column's role, which is ahead of the preview while the worker catches up.
    pub roles: RwSignal<Vec<Role>>,
    /// The worker that holds the table.
    reader: StoredValue<Option<Rc<Mutex<Worker>>>, LocalStorage>,
    task: Latest,
}

impl Import {
    pub(super) fn new() -> Self {
        Self {
            opening: RwSignal::new(None),
            name: RwSignal::new(None),
            preview: RwSignal::new_local(None),
            roles: RwSignal::default(),
            reader: StoredValue::new_local(None),
            task: Latest::new(),
        }
    }

    /// The recording, once the preview is of the chosen roles and they make one.
    pub fn recording(self) -> Option<Source> {
        let preview = self.preview.read();
        let preview = preview.as_ref().filter(|preview| roles(preview) == *self.roles.read())?;
        preview.recording.clone().ok().map(Source::Recording)
    }

    /// Names every column's role, so that nothing is guessed again.
    fn reading(self) -> Reading {
        let (preview, roles) = (self.preview.read_untracked(), self.roles.read_untracked());
        let with = |wanted: Role| {
            let columns = preview.iter().flat_map(|it| &it.inspection.columns).zip(roles.iter());
            columns.filter(move |&(_, &role)| role == wanted).map(|(column, _)| column.name.clone())
        };
        Reading {
            time: with(Role::Time).next(),
            columns: with(Role::Variable).collect(),
            run: with(Role::Run).next(),
            label: with(Role::Label).next(),
            ignore: with(Role::Ignored).collect(),
        }
    }
}

impl App {
    /// Reads files in a worker of their own, so a bad one leaves everything else as it was.
    pub fn open(self, files: Vec<File>) {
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
            let opened = self.read_files(name, files).await;
            self.import.opening.set(None);
            opened.unwrap_or_else(|failure| self.complain(failure));
        });
    }

    async fn read_files(self, name: String, files: Vec<File>) -> Result<(), Failure> {
        let mut worker = self.pool.get_value().take(Family::Dynamics).await?;
        let files = files.into_iter().map(|file| Opaque(file.into())).collect();
        match worker.ask(Request::Open(files)).await? {
            Reply::Preview(preview) => {
                self.import.reader.set_value(Some(Rc::new(Mutex::new(worker))));
                self.import.roles.set(roles(&preview));
                self.import.preview.set(Some(*preview));
                self.import.name.set(Some(name));
                self.stage.set(Stage::Columns);
            }
            Reply::Job(question) => {
                self.origin.set(Origin { name, warnings: vec![] });
                self.ask(question);
            }
            _ => return Err(Failure::Mismatch),
        }
        Ok(())
    }

    /// Gives a column a role. Time, run and label each belong to one column at most.
    pub fn assign(self, column: usize, role: Role) {
        let import = self.import;
        import.roles.update(|roles| {
            for other in roles.iter_mut().filter(|other| **other == role && role != Role::Variable)
            {
                *other = Role::Ignored;
            }
            roles[column] = role;
        });
        let (Some(reader), reading) = (import.reader.get_value(), import.reading()) else { return };
        spawn_local(async move {
            let reply = reader.lock().await.ask(Request::Read(reading)).await;
            if import.reader.get_value().is_some_and(|current| Rc::ptr_eq(&current, &reader)) {
                match reply {
                    Ok(Reply::Preview(preview)) => import.preview.set(Some(*preview)),
                    other => self.complain(other.err().unwrap_or(Failure::Mismatch)),
                }
            }
        });
    }

    pub fn find_causes(self) {
        let Some((source, name)) = self.import.recording().zip(self.import.name.get()) else {
            return;
        };
        let preview = self.import.preview.read();
        let warnings = preview.iter().flat_map(|it| it.inspection.warnings.clone()).collect();
        self.origin.set(Origin { name, warnings });
        self.study(source);
    }
}

fn roles(preview: &Preview) -> Vec<Role> {
    preview.inspection.columns.iter().map(|column| column.role).collect()
}
