//! The worker that reads and writes projects and links.

use causeway_bridge::blob::{bytes, head};
use causeway_bridge::calls::{Link, Name, OpenLink, OpenProject, Store, TryProject};
use causeway_bridge::{Failure, Opaque, PackedProject, serve};
use causeway_display::{reading, wording};
use causeway_engine::{Project, ReadError};
use web_sys::wasm_bindgen::JsCast;
use web_sys::{Blob, File};

fn main() {
    serve(async move |request, _| match request.name {
        Name::TryProject => request.answer(|TryProject(file)| open_if_one(file.0.unchecked_ref())),
        Name::OpenProject => {
            request.answer(|OpenProject(blob)| open_file("The project", blob.0.unchecked_ref()))
        }
        Name::OpenLink => request
            .answer(|OpenLink(fragment)| opened(Project::from_fragment(&fragment), "This link")),
        Name::Store => {
            request.answer(|Store(project)| Ok(Opaque::blob(&project.unpack()?.to_json())))
        }
        Name::Link => request
            .answer(|Link(project)| project.unpack()?.to_fragment().map_err(Failure::refused)),
        _ => Err(Failure::Mismatch),
    });
}

/// Opens `file` if it is a project, a job or a result, however damaged.
fn open_if_one(file: &File) -> Result<Option<PackedProject>, Failure> {
    let (name, opened) = (file.name(), open_file(&file.name(), file));
    let is_damaged = || {
        head(&name, file).is_ok_and(|head| reading::may_be_project(&String::from_utf8_lossy(&head)))
    };
    (opened.is_ok() || is_damaged()).then_some(opened).transpose()
}

fn open_file(name: &str, blob: &Blob) -> Result<PackedProject, Failure> {
    opened(Project::from_json(&String::from_utf8_lossy(&bytes(name, blob)?)), name)
}

fn opened(project: Result<Project, ReadError>, what: &str) -> Result<PackedProject, Failure> {
    PackedProject::new(project.map_err(|error| {
        Failure::Refused(format!("{what} cannot be opened: {}", wording::unreadable(&error)))
    })?)
}
