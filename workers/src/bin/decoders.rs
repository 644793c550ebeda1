//! The worker that reads workbooks, archives, JSON and binary files, which a text does not need.

use causeway_bridge::calls::{Name, Open};
use causeway_bridge::{Tables, serve};

fn main() {
    let mut tables = Tables::default();
    serve(async move |request, _| match request.name {
        Name::Open => request.answer(|Open(files, reading)| {
            tables
                .open(&files, &reading, |files, file, bytes| files.add(&file.name(), bytes))
                .map(Some)
        }),
        _ => tables.answer(request),
    });
}
