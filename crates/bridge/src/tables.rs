//! The tables that a user drops, pastes or picks, in the worker that holds them.

use causeway_analysis::forecast::Recipe;
use causeway_core::{Clock, Series, Warning};
use causeway_display::sketch::Trace;
use causeway_display::{charts, preparation, request, wording};
use causeway_engine::check_for_auto;
use causeway_formats::{Column, Error, Fault, Files, Import, MAX_BYTES, Reading, is_text};
use wasm_bindgen::JsCast;
use web_sys::File;

use crate::calls::{Name, Read, ReadPlan};
use crate::{
    Answer, ColumnPreview, Failure, Obstacle, Opaque, PackedSeries, Prepared, Preview, Request,
    blob,
};

/// How many rows a preview shows.
const HEAD: usize = 3;
/// More labels are no conditions to choose among.
const MAX_LABELS: usize = 30;

/// The tables that are open.
#[derive(Default)]
pub struct Tables {
    files: Files,
    count: usize,
}

impl Tables {
    /// Opens `files` if all are text, with no other reader.
    pub fn open_text(
        &mut self,
        files: &[Opaque],
        reading: &Reading,
    ) -> Result<Option<Preview>, Failure> {
        for file in files.iter().map(|file| file.0.unchecked_ref::<File>()) {
            if !is_text(&blob::head(&file.name(), file)?) {
                return Ok(None);
            }
        }
        let add = |files: &mut Files, file: &File, bytes| {
            files.add_text(&file.name(), bytes, |_| blob::text(file))
        };
        self.open(files, reading, add).map(Some)
    }

    /// Opens `files`, each by `add`, which decides the readers that a worker holds.
    pub fn open(
        &mut self,
        files: &[Opaque],
        reading: &Reading,
        add: fn(&mut Files, &File, Vec<u8>) -> Result<(), Error>,
    ) -> Result<Preview, Failure> {
        let files: Vec<&File> = files.iter().map(|file| file.0.unchecked_ref()).collect();
        if files.iter().map(|file| file.size()).sum::<f64>() > MAX_BYTES as f64 {
            return Err(Failure::Refused(format!("{}: {}", files[0].name(), Fault::TooManyBytes)));
        }
        *self = Self { files: Files::default(), count: files.len() };
        for file in files {
            add(&mut self.files, file, blob::bytes(&file.name(), file)?)
                .map_err(Failure::refused)?;
        }
        match self.files.read(reading) {
            // There is no table to point at.
            Err(error @ Error { fault: Fault::NoRows | Fault::OneColumn, .. })
                if *reading == Reading::default() =>
            {
                Err(Failure::refused(error))
            }
            import => Ok(self.preview_of(import, reading)),
        }
    }

    /// Answers a call on the open tables.
    pub fn answer(&self, request: Request) -> Result<Answer, Failure> {
        match request.name {
            Name::ReadPlan => request.answer(|ReadPlan(chosen, outline)| {
                request::plan(&self.files, None, &chosen, &outline)
                    .map_err(|error| Failure::Refused(wording::without_flags(&error.to_string())))
            }),
            _ => request
                .answer(|Read(reading)| Ok(self.preview_of(self.files.read(&reading), &reading))),
        }
    }

    fn preview_of(&self, import: Result<Import, Error>, reading: &Reading) -> Preview {
        let mut inspection = import.as_ref().ok().map(Import::inspect);
        for Warning { message, .. } in inspection.iter_mut().flat_map(|it| &mut it.warnings) {
            *message = wording::without_flags(message);
        }
        let series = import.as_ref().map_err(Error::clone).and_then(Import::series);
        let compass = import.as_ref().map_or(&[][..], Import::compass_columns);
        let controls = series.as_ref().map(|it| controls(it, compass, reading)).unwrap_or_default();
        let mut preview = Preview {
            files: self.count,
            sheets: self.files.sheets(),
            axes: self.files.axes(reading),
            inspection,
            columns: import.iter().flat_map(Import::columns).map(column_preview).collect(),
            checks: vec![],
            excerpt: self.files.excerpt(reading, import.as_ref()),
            prepared: controls,
            recipe: Recipe::default(),
            recording: Err(Obstacle::Fault(String::new())),
        };
        drop(import);
        preview.recording = series.map_err(obstacle).and_then(|series| {
            let steps = &reading.preparation;
            let prepared =
                (!steps.is_empty()).then(|| causeway_core::prepare::apply(steps, series.clone()));
            let prepared = prepared.transpose().map_err(fault)?;
            let seen = prepared.as_ref().unwrap_or(&series);
            (preview.checks, preview.recipe) = (check_for_auto(seen), Recipe::suiting(seen));
            preview.prepared.variables = seen.names();
            preview.prepared.result =
                prepared.as_ref().map(preparation::result).unwrap_or_default();
            Ok(PackedSeries::new(series, steps.clone()))
        });
        preview
    }
}

fn controls(series: &Series, compass: &[String], reading: &Reading) -> Prepared {
    let mut inputs = series.names();
    inputs.extend_from_slice(&Vec::from_iter(
        compass.iter().filter(|it| !inputs.contains(it)).cloned(),
    ));
    let labels = series.labels.iter().map(|it| &it.names).filter(|names| names.len() <= MAX_LABELS);
    Prepared {
        offers: causeway_core::prepare::offers(series, compass, &reading.preparation),
        inputs,
        labels: labels.flatten().filter(|name| !name.is_empty()).cloned().collect(),
        has_dates: series.clock == Clock::Calendar,
        ..Prepared::default()
    }
}

fn obstacle(error: Error) -> Obstacle {
    match (error.fault.clone(), error.line) {
        (Fault::Open(question), Some(line)) => {
            let words = format!("{}, line {line}: {question}", error.file);
            Obstacle::Ambiguity(question, words)
        }
        (Fault::Open(question), None) => {
            Obstacle::Ambiguity(question.clone(), question.to_string())
        }
        _ => fault(error),
    }
}

fn fault(error: impl ToString) -> Obstacle {
    Obstacle::Fault(wording::without_flags(&error.to_string()))
}

fn column_preview(column: &Column) -> ColumnPreview {
    let rows = column.numbers().len();
    let positions = (0..rows).map(|row| row as f64 / rows as f64);
    ColumnPreview {
        head: column.texts().take(HEAD).collect(),
        plot: charts::trace(&Trace::new([positions.zip(column.numbers())])),
    }
}
