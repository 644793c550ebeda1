//! The columns that a [`Reading`] names, as positions in a table.

use crate::error::excerpt;
use crate::table::Table;
use crate::{Column, Error, Fault, Reading, Role};

/// A [`Reading`] in positions.
#[derive(Debug)]
pub(crate) struct Roles {
    pub(crate) time: Option<usize>,
    pub(crate) variables: Vec<usize>,
    pub(crate) run: Option<usize>,
    pub(crate) label: Option<usize>,
    pub(crate) ignored: Vec<usize>,
    pub(crate) logged: Vec<usize>,
}

impl Roles {
    /// The roles that `reading` gives, before any guess.
    pub(crate) fn given(table: &Table, reading: &Reading) -> Result<Self, Error> {
        let one =
            |wanted: &Option<String>| wanted.as_ref().map(|it| Ok(find(table, it)?[0])).transpose();
        let names = Vec::from_iter(table.columns.iter().map(Column::name));
        let all = |wanted: &[String]| -> Result<Vec<usize>, Error> {
            let wanted = causeway_core::rejoined(wanted, &names);
            Ok(wanted.iter().map(|it| find(table, it)).collect::<Result<Vec<_>, _>>()?.concat())
        };
        let ignored = all(&reading.ignore)?;
        let time = match table.made_time.as_ref().filter(|made| !ignored.contains(&made.column)) {
            // A join has already used the time that was named.
            Some(made) if made.parts.is_empty() => Some(made.column),
            Some(made) => one(&reading.time)?
                .map(|time| if made.parts.contains(&time) { made.column } else { time }),
            None => one(&reading.time)?,
        };
        let roles = Self {
            time,
            logged: all(&reading.log)?,
            variables: all(&reading.columns)?,
            run: one(&reading.run)?,
            label: one(&reading.label)?,
            ignored,
        };
        let label = roles.label.filter(|_| roles.label != roles.run);
        let mut used: Vec<usize> = [roles.time, roles.run, label].into_iter().flatten().collect();
        used.extend(roles.variables.iter().chain(&roles.ignored));
        used.sort_unstable();
        match used.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(table.error(Fault::TwoRoles(table.columns[pair[0]].name().into()))),
            None => Ok(roles),
        }
    }

    /// The role of a column, if it has one yet.
    pub(crate) fn of(&self, column: usize) -> Option<Role> {
        let claims = [
            (Role::Time, self.time.as_slice()),
            (Role::Run, self.run.as_slice()),
            (Role::Label, self.label.as_slice()),
            (Role::Variable, &self.variables),
            (Role::Ignored, &self.ignored),
        ];
        claims.into_iter().find(|(_, columns)| columns.contains(&column)).map(|(role, _)| role)
    }
}

/// The ways of writing "missing" that `reading` gives for a `column`.
pub(crate) fn missing<'a>(
    table: &Table,
    reading: &'a Reading,
    column: usize,
) -> Result<Vec<&'a str>, Error> {
    let own = |entry: &'a String| match entry.rsplit_once('=').filter(|it| !it.0.is_empty()) {
        Some((name, text)) => Ok(find(table, name)?.contains(&column).then_some(text)),
        None => Ok(Some(entry.as_str())),
    };
    reading.missing.iter().filter_map(|entry| own(entry).transpose()).collect()
}

/// At least one column. A name as it is written comes first, then a name in any case, then a
/// heading that joined files share, then a position.
pub(crate) fn find(table: &Table, wanted: &str) -> Result<Vec<usize>, Error> {
    let (wanted, count) = (wanted.trim(), table.columns.len());
    let those = |text: fn(&Column) -> &str| {
        let fits = |&i: &usize| text(&table.columns[i]).to_lowercase() == wanted.to_lowercase();
        Some((0..count).filter(fits).collect::<Vec<_>>())
            .filter(|found| !found.is_empty() && !wanted.is_empty())
    };
    (table.position(wanted).map(|i| vec![i]))
        .or_else(|| those(Column::name))
        .or_else(|| those(|column| &column.heading))
        .or_else(|| {
            wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&i| i < count).map(|i| vec![i])
        })
        .ok_or_else(|| {
            let known = table
                .columns
                .iter()
                .map(|column| excerpt(column.name()))
                .collect::<Vec<_>>()
                .join(", ");
            table.error(Fault::UnknownColumn { wanted: wanted.to_owned(), known })
        })
}
