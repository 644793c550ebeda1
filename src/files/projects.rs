//! Projects, to and from files and links.

use causeway_display::{reading, wording};
use causeway_engine::{Project, ReadError};
use causeway_page::workers::blob::{bytes, head};
use causeway_page::workers::{Failure, Opaque, PackedProject, Reply};
use web_sys::{Blob, File};

/// Opens `file` if it is a project, a job or a result, however damaged. Other JSON may hold a table.
pub fn open_if_one(file: &File) -> Option<Result<Reply, Failure>> {
    let name = Some(file.name()).filter(|name| name.to_lowercase().ends_with(".json"))?;
    let opened = open_file(&name, file);
    let is_damaged = || {
        head(&name, file).is_ok_and(|head| reading::may_be_project(&String::from_utf8_lossy(&head)))
    };
    (opened.is_ok() || is_damaged()).then_some(opened)
}

pub fn open_file(name: &str, blob: &Blob) -> Result<Reply, Failure> {
    opened(Project::from_json(&String::from_utf8_lossy(&bytes(name, blob)?)), name)
}

pub fn open_link(fragment: &str) -> Result<Reply, Failure> {
    opened(Project::from_fragment(fragment), "This link")
}

fn opened(project: Result<Project, ReadError>, what: &str) -> Result<Reply, Failure> {
    let project = project.map_err(|error| {
        Failure::Refused(format!("{what} cannot be opened: {}", wording::unreadable(&error)))
    })?;
    Ok(Reply::Project(Box::new(PackedProject::new(project)?)))
}

pub fn store(project: PackedProject) -> Result<Reply, Failure> {
    Ok(Reply::Blob(Opaque::blob(&project.unpack()?.to_json())))
}

pub fn link(project: PackedProject) -> Result<Reply, Failure> {
    project.unpack()?.to_fragment().map(Reply::Fragment).map_err(Failure::refused)
}
