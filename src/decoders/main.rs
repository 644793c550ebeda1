//! The worker that reads workbooks, archives, JSON and binary files, which a text does not need.

use causeway_page::workers::{Failure, Request, Tables, serve};

fn main() {
    let mut tables = Tables::default();
    serve(async move |request, _| match request {
        Request::Open(files, reading) => {
            tables.open(&files, &reading, |files, name, bytes| files.add(name, bytes))
        }
        Request::Read(reading) => Ok(tables.preview(&reading)),
        Request::ReadPlan(chosen, outline) => tables.plan(&chosen, &outline),
        _ => Err(Failure::Mismatch),
    });
}
