//! Work, to and from the records of the browser's database. Nothing that reads here writes, and
//! each write is one transaction, in which it looks at what other tabs have kept.

use std::collections::BTreeSet;

use causeway_analysis::studies::Study;
use causeway_bridge::{Failure, Opaque, PackedData, PackedJob, PackedProject, now};
use causeway_core::Knowledge;
use causeway_display::address::Subject;
use causeway_display::drawing::Places;
use causeway_display::edits::{Rearrangement, Rereading};
use causeway_display::kept::{self, Entry, Kind, Origin, Part};
use causeway_engine::{Method, Outcome};
use causeway_formats::Reading;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsCast;
use web_sys::File;

use super::analysis::{Work, origin_of};
use super::import::Source;
use super::pool;
use crate::browser;
use crate::storage::{self, Record, Records, Refused};

pub const GONE: &str = "This work is no longer kept in this browser.";

/// A job, less its rows, and its outcome.
#[derive(Serialize, Deserialize)]
struct StoredResult {
    origin: Origin,
    method: Method,
    knowledge: Knowledge,
    #[serde(default)]
    study: Study,
    /// A result file, or a project file with only that, which every later release opens.
    outcome: Opaque,
}

pub async fn entries() -> Vec<Entry> {
    storage::read(async |records| entries_in(&records).await).await.unwrap_or_default()
}

/// Every entry, with one for each whole project file.
async fn entries_in(records: &Records) -> Result<Vec<Entry>, Refused> {
    let project = |(key, file): Record| {
        let file: File = file.dyn_into().ok()?;
        let (name, saved) = (file.name(), file.last_modified() / 1000.0);
        let name = name.strip_suffix(".json").unwrap_or(&name).to_owned();
        Some(Entry { recording: key.clone(), key, name, saved, kind: Kind::Project })
    };
    let (prefix, projects) = (Part::Entry.of(""), records.between("0", "9").await?);
    let entries = records.between(&prefix, &prefix).await?.into_iter();
    let entries = entries.filter_map(|(_, entry)| Opaque(entry).open().ok());
    Ok(entries.chain(projects.into_iter().filter_map(project)).collect())
}

/// Writes `source` if it is not kept, and otherwise only the `edit` of its reading.
pub async fn write_source(source: Source, edit: Option<Rereading>) -> Result<(), Refused> {
    let Source { key, name, files, reading } = source;
    let files = Vec::from_iter(files.into_iter().map(|file| Opaque(file.into())));
    let entry =
        Entry { key: key.clone(), recording: key.clone(), name, saved: now(), kind: Kind::Files };
    storage::write(async move |records| {
        let reading = match (part(&records, Part::Reading, &key).await?, edit) {
            (Some(kept), Some(edit)) => edit.made_in(kept),
            (kept, _) => kept.unwrap_or(reading),
        };
        records.add(record(Part::Files, &key, &files)).await?;
        records.put(record(Part::Reading, &key, &reading)).await?;
        records.put(record(Part::Entry, &key, &entry)).await
    })
    .await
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

/// Writes `work` if it is a result of the user's own. Gives the layout that was kept for it before,
/// which stays.
pub async fn write_work(work: Work) -> Result<Option<Places>, Refused> {
    let Work { subject: Subject::Work(key), origin, project } = work else { return Ok(None) };
    if project.job.is_none() {
        let contents = pool().write_file(project).await.or(Err(Refused))?;
        let file = browser::blob_file(&format!("{}.json", origin.name), &contents);
        return storage::write(async move |records| records.add((key, file.into())).await)
            .await
            .map(|()| None);
    }
    let PackedProject { job: Some(job), result: Some(result), layout, .. } = project else {
        return Ok(None);
    };
    let PackedJob { data: PackedData::Recording(rows), method, knowledge, study } = job else {
        return Ok(None);
    };
    let entry = Entry {
        key: key.clone(),
        recording: origin.recording.clone(),
        name: origin.name.clone(),
        saved: now(),
        kind: Kind::Result {
            rows: origin.rows.clone(),
            gist: kept::gist(&result, &method, origin.reading.as_ref()),
        },
    };
    let outcome = Opaque::blob(&result.to_json());
    let rows = record(Part::Rows, &origin.rows, &rows);
    let stored = StoredResult { origin, method, knowledge, study, outcome };
    storage::write(async move |records| {
        records.add(rows).await?;
        records.put(record(Part::Result, &key, &stored)).await?;
        records.put(record(Part::Entry, &key, &entry)).await?;
        let kept = part(&records, Part::Layout, &key).await?;
        if kept.is_none() && !layout.is_empty() {
            records.put(record(Part::Layout, &key, &layout)).await?;
        }
        Ok(kept)
    })
    .await
}

pub async fn read_work(Entry { key, name, kind, .. }: Entry) -> Result<Work, Failure> {
    let (origin, mut project) = if kind == Kind::Project {
        let file = get(key.clone()).await?;
        let project = pool().open_project(file.0.unchecked_ref()).await?;
        (origin_of(&project, name, &key), project)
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

/// The outcome that is kept under `key`, if one is.
pub async fn read_outcome(key: &str) -> Option<Outcome> {
    let StoredResult { outcome, .. } = read(Part::Result, key).await.ok()?;
    pool().open_project(outcome.0.unchecked_ref()).await.ok()?.result
}

/// Makes `edit` in the layout of the work with this `key`, if that is kept, and gives the whole.
pub async fn write_layout(key: String, edit: Rearrangement) -> Result<Option<Places>, Refused> {
    storage::write(async move |records| {
        if !(records.has(&Part::Entry.of(&key)).await? || records.has(&key).await?) {
            return Ok(None);
        }
        let places = edit.made_in(part(&records, Part::Layout, &key).await?.unwrap_or_default());
        records.put(record(Part::Layout, &key, &places)).await?;
        Ok(Some(places))
    })
    .await
}

/// Removes `entries`, and gives every record that they need. Rows that stay for another result may
/// be gone by the time of an undo.
pub async fn remove(entries: Vec<Entry>) -> Result<Vec<Record>, Refused> {
    storage::write(async move |records| {
        let mut needed = vec![];
        for name in BTreeSet::from_iter(entries.iter().flat_map(Entry::records)) {
            needed.extend(records.get(&name).await?.map(|value| (name, value)));
        }
        for name in kept::released(&entries, &entries_in(&records).await?) {
            records.delete(&name).await?;
        }
        Ok(needed)
    })
    .await
}

/// Puts back what was `removed`, but not over what has been kept since.
pub async fn restore(removed: Vec<Record>) -> Result<(), Refused> {
    storage::write(async move |records| {
        for record in removed {
            records.add(record).await?;
        }
        Ok(())
    })
    .await
}

fn record(part: Part, key: &str, value: &impl Serialize) -> Record {
    (part.of(key), Opaque::new(value).0)
}

async fn part<T: DeserializeOwned>(
    records: &Records,
    part: Part,
    key: &str,
) -> Result<Option<T>, Refused> {
    Ok(records.get(&part.of(key)).await?.and_then(|it| Opaque(it).open().ok()))
}

async fn get(name: String) -> Result<Opaque, Failure> {
    let value = storage::read(async move |records| records.get(&name).await).await;
    value.ok().flatten().map(Opaque).ok_or_else(|| Failure::refused(GONE))
}

async fn read<T: DeserializeOwned>(part: Part, key: &str) -> Result<T, Failure> {
    get(part.of(key)).await?.open()
}
