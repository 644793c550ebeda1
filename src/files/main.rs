//! The worker that reads text tables, and reads and writes projects and links.

mod projects;

use causeway_formats::{Files, Reading, is_text};
use causeway_page::workers::{Failure, Opaque, Reply, Request, Tables, blob, serve};
use wasm_bindgen::JsCast;
use web_sys::File;

fn main() {
    let mut tables = Tables::default();
    serve(async move |request, _| match request {
        Request::Open(files, reading) => open(&mut tables, &files, &reading),
        Request::OpenProject(blob) => projects::open_file("The project", blob.0.unchecked_ref()),
        Request::Read(reading) => Ok(tables.preview(&reading)),
        Request::ReadPlan(chosen, outline) => tables.plan(&chosen, &outline),
        Request::OpenLink(fragment) => projects::open_link(&fragment),
        Request::Store(project) => projects::store(*project),
        Request::Link(project) => projects::link(*project),
        _ => Err(Failure::Mismatch),
    });
}

/// Opens one project, job or result, or any number of text tables.
fn open(tables: &mut Tables, files: &[Opaque], reading: &Reading) -> Result<Reply, Failure> {
    if let [file] = files
        && let Some(opened) = projects::open_if_one(file.0.unchecked_ref())
    {
        return opened;
    }
    for file in files.iter().map(|file| file.0.unchecked_ref::<File>()) {
        if !is_text(&blob::head(&file.name(), file)?) {
            return Ok(Reply::NotText);
        }
    }
    tables.open(files, reading, Files::add_text)
}
