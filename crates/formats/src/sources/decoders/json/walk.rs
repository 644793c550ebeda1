//! Values go straight into their columns, as a tree of them would take many times the file's size.

use std::collections::HashMap;
use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use crate::cell::{Cell, Kind};
use crate::cells::Cells;
use crate::sources::decoders::arrays::Arrays;
use crate::sources::decoders::levels;
use crate::table::{MAX_CELLS, check_size};
use crate::{Fault, MAX_COLUMNS, calendar};

/// The name of the column of an object's keys.
pub(super) const INDEX: &str = "index";
const MAX_LABELS: usize = 50 * MAX_COLUMNS;

/// The values that have been found.
#[derive(Default)]
pub(super) struct Found {
    /// The keys that lead to the present value, each ended by a NUL, with none for its row.
    path: String,
    /// Where the path passes through a list, if it does: its length up to there, and the row.
    pub row: Option<(usize, usize)>,
    /// Each column's place, by its path.
    places: HashMap<String, usize>,
    pub columns: Vec<Values>,
    cells: usize,
    pub arrays: Arrays,
    /// The path of a list or an object whose members are series, and so are not taken for rows.
    pub series: Option<String>,
    /// The texts within those members that are in no list, each with its path.
    pub labels: Vec<(String, String)>,
    /// A limit that was passed.
    pub fault: Option<Fault>,
}

pub(super) struct Values {
    /// The path to its list, and from a row of that to it.
    pub list: String,
    pub field: String,
    pub cells: Cells,
}

impl Found {
    fn push<E: de::Error>(&mut self, cell: &Cell) -> Result<(), E> {
        let Some((list, row)) = self.row else {
            self.arrays.scope = scope(&self.path);
            self.arrays.add_single(last_key(&self.path), cell);
            let is_in_series = self.series.as_ref().is_some_and(|it| self.path.starts_with(it));
            let label = cell.text().filter(|_| is_in_series && self.labels.len() < MAX_LABELS);
            self.labels.extend(label.map(|text| (self.path.clone(), text.to_owned())));
            return Ok(());
        };
        if !self.places.contains_key(&self.path) {
            let (list, field) = self.path.split_at(list);
            self.places.insert(self.path.clone(), self.columns.len());
            self.columns.push(Values {
                list: list.to_owned(),
                field: field.to_owned(),
                cells: Cells::default(),
            });
        }
        let size = check_size(row + 1, 1).and(check_size(1, self.columns.len()));
        let cells = &mut self.columns[self.places[&self.path]].cells;
        self.cells += (row + 1).saturating_sub(cells.len());
        self.fault = size.err().or((self.cells > MAX_CELLS).then_some(Fault::TooManyCells));
        if self.fault.is_some() {
            return Err(E::custom("a limit is passed"));
        } else if cells.len() <= row {
            cells.pad(row);
            cells.push(cell);
        }
        Ok(())
    }

    fn expects_rows(&self) -> bool {
        self.row.is_none() && self.series.as_ref() != Some(&self.path)
    }

    /// Does `visit` with one more `key` on the path.
    fn under<T>(&mut self, key: &str, visit: impl FnOnce(&mut Self) -> T) -> T {
        let length = self.path.len();
        self.path.extend([key, "\0"]);
        let result = visit(self);
        self.path.truncate(length);
        result
    }

    /// Does `visit` in a `row` of the list that is at the present path.
    fn in_row<T>(&mut self, row: usize, visit: impl FnOnce(&mut Self) -> T) -> T {
        self.row = Some((self.path.len(), row));
        let result = visit(self);
        self.row = None;
        result
    }
}

pub(super) fn last_key(path: &str) -> &str {
    path.trim_end_matches('\0').rsplit('\0').next().unwrap_or_default()
}

/// The keys before the last, each followed by a point.
pub(super) fn scope(path: &str) -> String {
    let path = path.trim_end_matches('\0');
    path[..path.len() - last_key(path).len()].replace('\0', ".")
}

/// Whether `key` is a number or a date, or has one among its levels.
pub(super) fn is_index(key: &str) -> bool {
    let places = |key: &str| Kind::of(key) == Kind::Number || calendar::date(key).is_some();
    places(key) || levels::of_key(key).is_some_and(|mut parts| parts.any(places))
}

impl<'de> DeserializeSeed<'de> for &mut Found {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Found {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.push(&Cell::EMPTY)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.push(&f64::from(value).into())
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.push(&i128::from(value).into())
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.push(&i128::from(value).into())
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        self.push(&value.into())
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<(), E> {
        self.push(&value.trim().into())
    }

    /// The first list on a path is of rows, and any within it is of columns.
    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let is_rows = self.expects_rows();
        for i in 0.. {
            let next = |found: &mut Found| list.next_element_seed(found);
            let element =
                if is_rows { self.in_row(i, next) } else { self.under(&i.to_string(), next) };
            if element?.is_none() {
                break;
            }
        }
        Ok(())
    }

    /// An object whose keys are numbers or dates is a list of rows too.
    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        let mut rows = 0;
        while let Some(key) = object.next_key::<String>()? {
            if self.expects_rows() && is_index(&key) {
                self.in_row(rows, |found| {
                    found.under(INDEX, |found| found.push::<A::Error>(&key.as_str().into()))?;
                    object.next_value_seed(found)
                })?;
                rows += 1;
            } else {
                self.under(&key, |found| object.next_value_seed(found))?;
            }
        }
        Ok(())
    }
}
