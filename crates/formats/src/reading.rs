use serde::{Deserialize, Serialize};

use crate::error::excerpt;
use crate::{Column, Error, Problem, Table};

/// What a user says about a table's columns. Whatever it leaves open is guessed.
///
/// Each column is a header name or a position from 1. A column that is mentioned anywhere here is
/// never guessed into another role.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reading {
    /// The time stamps.
    pub time: Option<String>,
    /// The variables, in order. When there are none, every column of numbers that is left.
    pub columns: Vec<String>,
    /// What tells separate recordings apart.
    pub run: Option<String>,
    /// The condition of each row. It may also be the run.
    pub label: Option<String>,
    /// Columns to leave out.
    pub ignore: Vec<String>,
}

/// What a column is used for.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    /// The time stamps.
    Time,
    /// A node of the graph.
    Variable,
    /// Tells separate recordings apart.
    Run,
    /// The condition of each row.
    Label,
    /// Nothing.
    Ignored,
}

/// A [`Reading`] in positions.
#[derive(Debug)]
pub(crate) struct Roles {
    pub(crate) time: Option<usize>,
    pub(crate) variables: Vec<usize>,
    pub(crate) run: Option<usize>,
    pub(crate) label: Option<usize>,
    pub(crate) ignored: Vec<usize>,
}

impl Roles {
    /// The roles that `reading` gives, before any guess.
    pub(crate) fn given(table: &Table, reading: &Reading) -> Result<Self, Error> {
        let one = |wanted: &Option<String>| wanted.as_ref().map(|it| find(table, it)).transpose();
        let all = |wanted: &[String]| -> Result<Vec<usize>, Error> {
            wanted.iter().map(|it| find(table, it)).collect()
        };
        let roles = Self {
            time: one(&reading.time)?,
            variables: all(&reading.columns)?,
            run: one(&reading.run)?,
            label: one(&reading.label)?,
            ignored: all(&reading.ignore)?,
        };
        let label = roles.label.filter(|_| roles.label != roles.run);
        let mut used: Vec<usize> = [roles.time, roles.run, label].into_iter().flatten().collect();
        used.extend(roles.variables.iter().chain(&roles.ignored));
        used.sort_unstable();
        match used.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(table.error(Problem::TwoRoles(table.columns[pair[0]].name().into()))),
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

/// A name as it is written comes first, then a name in any case, then a position.
fn find(table: &Table, wanted: &str) -> Result<usize, Error> {
    let names = || table.columns.iter().map(Column::name);
    let wanted = wanted.trim();
    (table.position(wanted))
        .or_else(|| names().position(|name| name.to_lowercase() == wanted.to_lowercase()))
        .or_else(|| wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&i| i < names().len()))
        .ok_or_else(|| {
            let known = names().map(excerpt).collect::<Vec<_>>().join(", ");
            table.error(Problem::UnknownColumn { wanted: wanted.to_owned(), known })
        })
}
