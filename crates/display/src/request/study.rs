//! What is asked beside the graph, in the files' own words.

use causeway_engine::study::{Grouping, Split, Study, Watch};
use causeway_formats::{Error, Files, Reading, Role};

/// The groups that a column's name, or a word, stands for. A column of that name comes first, and
/// `reading` is made to take it as the label unless it is the run.
pub fn groups(files: &Files, reading: &mut Reading, by: &str) -> Result<Study, Error> {
    let columns = files.read(reading)?.inspect().columns;
    let column = columns.iter().find(|it| it.name.eq_ignore_ascii_case(by));
    let split = match (column.map(|it| it.role), by) {
        (Some(Role::Run), _) | (None, "run" | "file") => Split::Run,
        (Some(Role::Label), _) | (None, "label") => Split::Label,
        (None, "season") => Split::Season,
        _ => {
            reading.label = Some(by.to_owned());
            Split::Label
        }
    };
    Ok(Study::Groups(Grouping::new(split).after(by)))
}

/// A search for changes, after the time until which all was normal if one is given.
pub fn changes(
    files: &Files,
    reading: &Reading,
    normal_until: Option<String>,
) -> Result<Study, Error> {
    // The reader knows every way to write a time, so it is asked for the last row up to that.
    let last_normal = |to: String| {
        let normal = files.read(&Reading { to: Some(to), ..reading.clone() })?.series()?;
        Ok(normal.time.iter().copied().fold(f64::MIN, f64::max))
    };
    Ok(Study::Changes(Watch::new(normal_until.map(last_normal).transpose()?)))
}
