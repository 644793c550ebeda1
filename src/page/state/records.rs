//! Work, to and from the records of the browser's database. Nothing that reads here writes.

use causeway_analysis::studies::Study;
use causeway_core::Knowledge;
use causeway_display::address::Subject;
use causeway_display::drawing::Places;
use causeway_display::kept::{self, Entry, Kind, Origin, Part};
use causeway_engine::Method;
use causeway_formats::Reading;
use causeway_page::workers::{Failure, Opaque, PackedData, PackedJob, PackedProject, now};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsCast;
use web_sys::File;

use super::analysis::Work;
use super::import::Source;
use super::pool;
use crate::storage::{self, Record, Refused};

const GONE: &str = "This work is no longer kept in this browser.";

/// A job, less its rows, and its outcome.
#[derive(Serialize, Deserialize)]
struct StoredResult {
    origin: Origin,
    method: Method,
    knowledge: Knowledge,
    #[serde(default)]
    study: Study,
    /// A project file with only the outcome, which every later release opens.
    outcome: Opaque,
}

/// Every entry, with one for each project of the first release.
pub async fn entries() -> Vec<Entry> {
    let project = |(key, file): Record| {
        let file: File = file.dyn_into().ok()?;
        let (name, saved) =
            (file.name().trim_end_matches(".json").to_owned(), file.last_modified() / 1000.0);
        Some(Entry { recording: key.clone(), key, name, saved, kind: Kind::Project })
    };
    let (prefix, projects) = (Part::Entry.of(""), storage::between("0", "9").await);
    let entries = storage::between(&prefix, &prefix).await.into_iter();
    let entries = entries.filter_map(|(_, entry)| Opaque(entry).open().ok());
    entries.chain(projects.into_iter().filter_map(project)).collect()
}

pub async fn write_source(Source { key, name, files, reading }: Source) -> Result<(), Refused> {
    let files = Vec::from_iter(files.into_iter().map(|file| Opaque(file.into())));
    let entry =
        Entry { key: key.clone(), recording: key.clone(), name, saved: now(), kind: Kind::Files };
    let records = vec![record(Part::Reading, &key, &reading), record(Part::Entry, &key, &entry)];
    storage::put(records, vec![record(Part::Files, &key, &files)]).await
}

pub async fn read_source(Entry { key, name, .. }: Entry) -> Result<Source, Failure> {
    let files: Vec<Opaque> = read(Part::Files, &key).await?;
    let reading: Reading = read(Part::Reading, &key).await.unwrap_or_default();
    Ok(Source {
        key,
        name,
        reading,
        files: files.into_iter().map(|it| it.0.unchecked_into()).collect(),
    })
}

/// Writes `work` if it is a result on a user's recording.
pub async fn write_work(Work { subject, origin, project }: Work) -> Result<(), Refused> {
    let PackedProject { job, result, layout, .. } = project;
    let (Subject::Work(key), Some(job), Some(result)) = (subject, job, result) else {
        return Ok(());
    };
    let PackedJob { data: PackedData::Recording(rows), method, knowledge, study } = job else {
        return Ok(());
    };
    let entry = Entry {
        key: key.clone(),
        recording: origin.recording.clone(),
        name: origin.name.clone(),
        saved: now(),
        kind: Kind::Result { rows: origin.rows.clone(), gist: kept::gist(&result) },
    };
    let alone = PackedProject { result: Some(result), ..PackedProject::default() };
    let outcome = Opaque(pool().write_file(alone).await.or(Err(Refused))?.into());
    let rows = record(Part::Rows, &origin.rows, &rows);
    let stored = StoredResult { origin, method, knowledge, study, outcome };
    let mut records = vec![record(Part::Result, &key, &stored), record(Part::Entry, &key, &entry)];
    records.extend((!layout.is_empty()).then(|| record(Part::Layout, &key, &layout)));
    storage::put(records, vec![rows]).await
}

pub async fn read_work(Entry { key, name, kind, .. }: Entry) -> Result<Work, Failure> {
    let (origin, mut project) = if kind == Kind::Project {
        let file = storage::get(key.clone()).await.ok_or_else(|| Failure::refused(GONE))?;
        let project = pool().open_project(file.unchecked_ref()).await?;
        (Origin { warnings: project.warnings.clone(), ..Origin::whole(name, &key) }, project)
    } else {
        let StoredResult { origin, method, knowledge, study, outcome } =
            read(Part::Result, &key).await?;
        let data = PackedData::Recording(read(Part::Rows, &origin.rows).await?);
        let project = pool().open_project(outcome.0.unchecked_ref()).await?;
        (
            origin,
            PackedProject { job: Some(PackedJob { data, method, knowledge, study }), ..project },
        )
    };
    project.layout = read(Part::Layout, &key).await.unwrap_or(project.layout);
    Ok(Work { subject: Subject::Work(key), origin, project })
}

pub async fn write_layout(key: &str, places: &Places) -> Result<(), Refused> {
    storage::put(vec![record(Part::Layout, key, places)], vec![]).await
}

fn record(part: Part, key: &str, value: &impl Serialize) -> Record {
    (part.of(key), Opaque::new(value).0)
}

async fn read<T: DeserializeOwned>(part: Part, key: &str) -> Result<T, Failure> {
    Opaque(storage::get(part.of(key)).await.ok_or_else(|| Failure::refused(GONE))?).open()
}
