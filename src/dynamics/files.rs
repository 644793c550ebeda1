//! The files that a user drops, pastes or picks.

use causeway_formats::{Column, MAX_BYTES, Problem, Reading, Table};
use causeway_page::workers::{
    ColumnPreview, Failure, Opaque, Packed, Preview, Question, Reply, Trace,
};
use causeway_schema::{Job, Outcome};
use js_sys::Uint8Array;
use wasm_bindgen::JsCast;
use web_sys::{File, FileReaderSync};

/// How many rows a preview shows.
const HEAD: usize = 4;

/// Opens one job file, or any number of tables as the runs of one, which is left in `kept`.
pub fn open(files: Vec<Opaque>, kept: &mut Option<Table>) -> Result<Reply, Failure> {
    let files: Vec<File> = files.into_iter().map(|file| file.0.unchecked_into()).collect();
    let (first, others) = files.split_first().expect("the page sends at least one file");
    if files.iter().map(|file| file.size()).sum::<f64>() > MAX_BYTES as f64 {
        return Err(refusal(first, Problem::TooManyBytes));
    }
    if others.is_empty() && first.name().to_lowercase().ends_with(".json") {
        return job(first);
    }
    let parse = |file: &File| Table::parse(&file.name(), &bytes(file)?).map_err(Failure::refused);
    let mut table = parse(first)?;
    for file in others {
        table.append(parse(file)?).map_err(Failure::refused)?;
    }
    preview(kept.insert(table), &Reading::default())
}

pub fn preview(table: &Table, reading: &Reading) -> Result<Reply, Failure> {
    let glimpse = |column: &Column| {
        let positions = (0..table.rows()).map(|row| row as f64 / table.rows() as f64);
        ColumnPreview {
            head: column.cells().take(HEAD).map(str::to_owned).collect(),
            trace: Trace::new([positions.zip(column.numbers())]),
        }
    };
    Ok(Reply::Preview(Box::new(Preview {
        inspection: table.inspect(reading).map_err(Failure::refused)?,
        columns: table.columns().iter().map(glimpse).collect(),
        recording: table.series(reading).map(Packed::new).map_err(|error| error.to_string()),
    })))
}

fn job(file: &File) -> Result<Reply, Failure> {
    let bytes = bytes(file)?;
    let text = String::from_utf8_lossy(&bytes);
    match Job::from_json(&text) {
        Ok(job) => Question::new(job).map(Reply::Job),
        Err(_) if Outcome::from_json(&text).is_ok() => Err(refusal(
            file,
            "this is a result, which holds no data; open its job or its recording",
        )),
        Err(error) => {
            Err(refusal(file, format!("this is not a job that can be opened, as {error}")))
        }
    }
}

fn bytes(file: &File) -> Result<Vec<u8>, Failure> {
    let buffer = FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(file));
    let unreadable =
        |_| refusal(file, "the browser cannot read it; if it is a folder, open its files");
    Ok(Uint8Array::new(&buffer.map_err(unreadable)?.into()).to_vec())
}

fn refusal(file: &File, reason: impl std::fmt::Display) -> Failure {
    Failure::Refused(format!("{}: {reason}", file.name()))
}
