//! The index of the work that a browser keeps.
//!
//! Files, rows and results are each named after what they were made from, and never change. So two
//! tabs that write under one key write the same thing, and neither can overwrite newer work.
//! A reading and a layout do change, and only by [edits](crate::edits) of what is kept at that moment.

use std::hash::{DefaultHasher, Hasher};

use causeway_analysis::studies::Grouping;
use causeway_core::digits::count;
use causeway_core::prepare::Step;
use causeway_core::{Knowledge, SortFew, Warning};
use causeway_engine::{Method, Outcome};
use causeway_formats::Reading;
use serde::{Deserialize, Serialize};

use crate::{form, wording};

/// One thing that can be opened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Its own key.
    pub key: String,
    /// The key of its recording.
    pub recording: String,
    /// The recording's name.
    pub name: String,
    /// When it was written, in seconds since 1970.
    pub saved: f64,
    /// What it is.
    pub kind: Kind,
}

/// What an [`Entry`] is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// The files of a recording. Its key is the recording's.
    Files,
    /// A job with its outcome.
    Result {
        /// The key of its rows, which other results may share.
        rows: String,
        /// What tells it from those.
        gist: String,
    },
    /// A whole project file: a result without its data, or any work of the first release.
    Project,
}

/// What the browser's database holds under a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Part {
    /// An [`Entry`].
    Entry,
    /// A recording's files.
    Files,
    /// How the user last chose to read them.
    Reading,
    /// The series that one way of reading them gave.
    Rows,
    /// A job, less its rows, and its outcome.
    Result,
    /// Where the user put that outcome's nodes.
    Layout,
}

/// Where the rows of a job came from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Origin {
    /// The recording's name.
    pub name: String,
    /// The recording's key.
    pub recording: String,
    /// The key of the rows.
    pub rows: String,
    /// How its files were read, if it came as files.
    pub reading: Option<Reading>,
    /// What was dealt with in reading them.
    pub notes: Vec<String>,
    /// What was guessed in reading them.
    pub warnings: Vec<Warning>,
    /// The ways to split them that their columns name.
    pub groupings: Vec<Grouping>,
}

/// A recording with all that is kept of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    /// The latest first. There is at least one.
    pub entries: Vec<Entry>,
}

impl Part {
    /// The name of its record for `key`. That of a whole project file is only its key, which begins
    /// with a digit.
    pub fn of(self, key: &str) -> String {
        format!("{self}/{key}")
    }
}

impl Origin {
    /// That of rows which came whole, in a project or a link, and are given this `key`.
    pub fn whole(name: String, key: &str) -> Self {
        Self { name, recording: key.to_owned(), rows: key.to_owned(), ..Self::default() }
    }

    /// Whether its files were opened in this browser, so that they can be read in another way.
    pub fn has_files(&self) -> bool {
        self.reading.is_some() && self.rows != self.recording
    }
}

impl Entry {
    /// What to call it beside the recording's other entries.
    pub fn gist(&self) -> &str {
        match &self.kind {
            Kind::Files => "Its columns",
            Kind::Result { gist, .. } => gist,
            Kind::Project => "Saved result",
        }
    }

    /// The names of the records that it needs. Others may need its rows too.
    pub fn records(&self) -> Vec<String> {
        let own = |parts: &[Part]| Vec::from_iter(parts.iter().map(|part| part.of(&self.key)));
        match &self.kind {
            Kind::Files => own(&[Part::Entry, Part::Files, Part::Reading]),
            Kind::Result { rows, .. } => {
                [own(&[Part::Entry, Part::Result, Part::Layout]), vec![Part::Rows.of(rows)]]
                    .concat()
            }
            Kind::Project => vec![self.key.clone(), Part::Layout.of(&self.key)],
        }
    }
}

impl Recording {
    /// The recordings of `entries`, the one that was last worked on first.
    pub fn all(mut entries: Vec<Entry>) -> Vec<Self> {
        entries.sort_few_by(|a, b| b.saved.total_cmp(&a.saved));
        let mut all: Vec<Self> = vec![];
        for entry in entries {
            match all.iter_mut().find(|it| it.latest().recording == entry.recording) {
                Some(recording) => recording.entries.push(entry),
                None => all.push(Self { entries: vec![entry] }),
            }
        }
        all
    }

    /// What opening the recording shows.
    pub fn latest(&self) -> &Entry {
        &self.entries[0]
    }

    /// Its results.
    pub fn results(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.kind != Kind::Files)
    }
}

/// The names of the records that only the `removed` among `all` entries need.
pub fn released(removed: &[Entry], all: &[Entry]) -> Vec<String> {
    let others = all.iter().filter(|entry| removed.iter().all(|it| it.key != entry.key));
    let needed = Vec::from_iter(others.flat_map(Entry::records));
    let mut names =
        Vec::from_iter(removed.iter().flat_map(Entry::records).filter(|it| !needed.contains(it)));
    names.sort_unstable();
    names.dedup();
    names
}

/// The key of what is made from the thing with the key `source`, by these `choices`.
pub fn derived_key(source: &str, choices: &impl Serialize) -> String {
    let mut hasher = DefaultHasher::new();
    hasher.write(serde_json::json!([source, choices]).to_string().as_bytes());
    format!("{:016x}", hasher.finish())
}

/// What tells `outcome` from the other results of its recording: what was found, and then whatever
/// the user chose of the `method`, knew beforehand, or did in `reading` the files.
pub fn gist(outcome: &Outcome, method: &Method, reading: Option<&Reading>) -> String {
    let Knowledge { required, forbidden, inputs } = &outcome.knowledge;
    let known =
        [("Required", required.len()), ("Forbidden", forbidden.len()), ("Inputs", inputs.len())];
    let mut parts = vec![found(outcome)];
    parts.extend(form::changed(method));
    parts.extend(known.iter().filter(|it| it.1 > 0).map(|(what, many)| format!("{what}: {many}")));
    parts.extend(outcome.preparation.iter().map(Step::title));
    if let Some(Reading { from, to, log, .. }) = reading {
        parts.extend(from.iter().map(|it| format!("From {it}")));
        parts.extend(to.iter().map(|it| format!("To {it}")));
        parts.extend(log.iter().map(|it| format!("log {it}")));
    }
    parts.join(" · ")
}

fn found(outcome: &Outcome) -> String {
    let method = outcome.settings.description();
    if !method.answer.has_graph() {
        return method.title.to_owned();
    }
    let (edges, _) = wording::tally(&outcome.findings);
    let groups = outcome.groups.as_ref().map(|it| count(it.groups.len(), &it.each));
    let changes = outcome.changes.as_ref().map(|it| count(it.changes.len(), "change"));
    let extent =
        groups.or(changes).unwrap_or_else(|| count(outcome.graph.variables.len(), "variable"));
    format!("{}: {edges}, {extent}", method.title)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn result(key: &str, recording: &str, rows: &str, saved: f64) -> Entry {
        let kind = Kind::Result { rows: rows.into(), gist: String::new() };
        Entry { key: key.into(), recording: recording.into(), name: String::new(), saved, kind }
    }

    #[test]
    fn rows_stay_for_as_long_as_a_result_needs_them() {
        let all = [result("a", "r", "x", 1.0), result("b", "r", "x", 2.0)];
        assert_eq!(released(&all[..1], &all), ["entry/a", "layout/a", "result/a"]);
        assert!(released(&all, &all).contains(&"rows/x".to_owned()));
    }

    #[test]
    fn a_recording_opens_on_its_latest_result() {
        let entries = [("a", "r", 1.0), ("b", "s", 2.0), ("c", "r", 3.0)];
        let all = Recording::all(entries.map(|(key, of, saved)| result(key, of, "", saved)).into());
        assert_eq!(
            Vec::from_iter(all.iter().map(|it| (&*it.latest().key, it.entries.len()))),
            [("c", 2), ("b", 1)]
        );
    }
}
