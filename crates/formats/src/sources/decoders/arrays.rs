//! Named arrays as tables: those of one length are its columns.

use causeway_core::digits::list;
use causeway_core::{Warning, WarningKind};

use super::{Sheet, largest_first};
use crate::cell::{Cell, Kind};
use crate::cells::Cells;
use crate::error::excerpt;
use crate::table::{MAX_CELLS, Pace, Table, check_size};
use crate::{Column, Fault, MAX_COLUMNS, layout, words};

/// The arrays of one file.
#[derive(Default)]
pub(super) struct Arrays {
    arrays: Vec<Array>,
    /// Words that only name columns.
    lists: Vec<Array>,
    /// The struct or object into which arrays are now added, each level followed by a point or a slash.
    pub scope: String,
    /// The seconds from row to row that a single number such as `fs` or `dt` gives, by its scope.
    steps: Vec<(String, f64)>,
    /// The names of what is no vector or matrix.
    skipped: Vec<String>,
    cells: usize,
}

#[derive(Default)]
struct Array {
    name: String,
    scope: String,
    columns: Vec<Column>,
    /// Whether its columns have no names of their own.
    is_matrix: bool,
    unit: String,
}

impl Arrays {
    /// Adds an array of these `dimensions`, whose `cell` is told by its row and its column. The longer
    /// side of a matrix is taken to be time.
    pub fn add<'a>(
        &mut self,
        name: &str,
        dimensions: &[usize],
        cell: impl Fn(usize, usize) -> Cell<'a>,
    ) -> Result<(), Fault> {
        let (rows, columns) =
            match Vec::from_iter(dimensions.iter().copied().filter(|&it| it != 1))[..] {
                _ if dimensions.contains(&0) => return Ok(()),
                [] => {
                    self.add_single(name, &cell(0, 0));
                    return Ok(());
                }
                [rows] => (rows, 1),
                [rows, columns] => (rows, columns),
                _ => {
                    self.skip(name);
                    return Ok(());
                }
            };
        let (length, width) = (rows.max(columns), rows.min(columns));
        self.count(length, width)?;
        let at = |i, along| if rows >= columns { cell(along, i) } else { cell(i, along) };
        self.add_matrix(
            name,
            (0..width).map(|i| (0..length).map(|along| at(i, along)).collect()).collect(),
        );
        Ok(())
    }

    /// The same, where the values have a `unit`.
    pub fn add_in_unit<'a>(
        &mut self,
        name: &str,
        dimensions: &[usize],
        unit: &str,
        cell: impl Fn(usize, usize) -> Cell<'a>,
    ) -> Result<(), Fault> {
        let before = self.arrays.len();
        self.add(name, dimensions, cell)?;
        self.arrays[before..].iter_mut().for_each(|array| array.unit = unit.to_owned());
        Ok(())
    }

    /// Adds a list of `words` that may name the columns of a matrix, and is no column itself.
    pub fn add_names(&mut self, name: &str, words: Cells) {
        let list = self.array(name, vec![Column::new(name, words)]);
        self.lists.push(list);
    }

    fn array(&self, name: &str, columns: Vec<Column>) -> Array {
        Array { name: name.to_owned(), scope: self.scope.clone(), columns, ..Array::default() }
    }

    /// Refuses so many more `rows` and `columns`, if they would pass a limit.
    pub fn count(&mut self, rows: usize, columns: usize) -> Result<(), Fault> {
        check_size(rows, columns)?;
        self.cells += rows * columns;
        if self.cells > MAX_CELLS { Err(Fault::TooManyCells) } else { Ok(()) }
    }

    pub fn add_matrix(&mut self, name: &str, columns: Vec<Cells>) {
        let is_matrix = columns.len() > 1;
        let array = self.array(name, numbered(name, columns));
        self.arrays.push(Array { is_matrix, ..array });
    }

    /// Adds `columns` of one length, which have names of their own.
    pub fn add_records(&mut self, name: &str, columns: Vec<Column>) {
        self.arrays.push(self.array(name, columns));
    }

    pub fn add_single(&mut self, name: &str, value: &Cell) {
        let name = name.rsplit(['.', '/']).next().unwrap_or_default();
        // MATLAB's name for a step, which in a text is as often a temperature.
        let name = if name == "Ts" { "dt" } else { name };
        let step = layout::stated_step(name, &value.to_string())
            .filter(|_| self.steps.len() < MAX_COLUMNS);
        self.steps.extend(step.map(|step| (self.scope.clone(), step)));
    }

    /// Notes that there is something of this `name` which is not read.
    pub fn skip(&mut self, name: &str) {
        self.skipped.push(excerpt(name));
    }

    pub fn has_skipped(&self) -> bool {
        !self.skipped.is_empty()
    }

    /// The warning of what is not read, if there is any such thing.
    pub fn skipped(&self, file: &str) -> Option<Warning> {
        let names = list(self.skipped.iter().take(5));
        let message =
            format!("Left out of {file}, as no vector or matrix of real numbers: {names}.");
        self.has_skipped().then(|| WarningKind::IgnoredColumn.saying(message))
    }

    /// A sheet for each length and step.
    pub fn sheets(mut self, file: &str) -> Result<Vec<Sheet>, Fault> {
        self.arrays.retain(|array| array.rows() > 0);
        self.turn_matrices();
        self.name_matrices();
        for Array { columns, unit, .. } in &mut self.arrays {
            columns.iter_mut().for_each(|column| column.add_unit(unit));
        }
        let mut timed = Vec::from_iter(self.arrays.iter().map(|it| (it, self.step_of(it))));
        let key = |(array, step): &(&Array, Option<f64>)| (array.rows(), step.map(f64::to_bits));
        timed.sort_by_key(key);
        let mut sheets: Vec<Sheet> = vec![];
        for group in timed.chunk_by(|a, b| key(a) == key(b)) {
            let (first, step) = group[0];
            let columns = || group.iter().flat_map(|(array, _)| &array.columns);
            check_size(first.rows(), columns().count())?;
            if columns().any(|column| column.kind().is_value()) {
                let mut table =
                    Table { pace: step.map(Pace::of_step), ..Table::new(file, columns().cloned()) };
                table.warnings.extend(self.skipped(file));
                let name = match first.name.as_str() {
                    "" => file.to_owned(),
                    name if sheets.iter().any(|it| it.name == name) => {
                        format!("{}{name}", first.scope)
                    }
                    name => name.to_owned(),
                };
                sheets.push(Sheet::of_table(name, table));
            }
        }
        largest_first(sheets)
    }

    /// That of the nearest scope around `array`. A file's only step also holds outside its scope, unless
    /// it is there to time arrays of another length.
    fn step_of(&self, array: &Array) -> Option<f64> {
        let around = self.steps.iter().rev().filter(|(scope, _)| array.scope.starts_with(scope));
        let holds = |(scope, step): &&(String, f64)| {
            let timed = self.arrays.iter().filter(|it| it.scope.starts_with(scope));
            let longest = timed.map(Array::rows).max().unwrap_or(0);
            (longest == array.rows() || 10 * longest < array.rows())
                && self.steps.iter().all(|(_, other)| (other / step - 1.0).abs() < 1e-6)
        };
        let general = || self.steps.first().filter(holds);
        around.max_by_key(|(scope, _)| scope.len()).or_else(general).map(|&(_, step)| step)
    }

    /// A matrix's shorter side is time after all, if only that is as long as a vector of times.
    fn turn_matrices(&mut self) {
        let is_time = |it: &&Array| matches!(&it.columns[..], [only] if only.suggests_time() && only.values().is_sorted());
        let times = Vec::from_iter(self.arrays.iter().filter(is_time).map(Array::rows));
        for array in self.arrays.iter_mut().filter(|it| it.is_matrix && it.rows() <= MAX_COLUMNS) {
            if times.contains(&array.columns.len()) && !times.contains(&array.rows()) {
                let row = |i| array.columns.iter().map(|it| it.cell(i)).collect();
                array.columns = numbered(&array.name, (0..array.rows()).map(row).collect());
            }
        }
    }

    /// A list of as many words as a matrix has columns gives their names. One that is called so comes first,
    /// and then one of its own scope.
    fn name_matrices(&mut self) {
        for i in 0..self.arrays.len() {
            let (width, is_matrix) = (self.arrays[i].columns.len(), self.arrays[i].is_matrix);
            let is_names = |it: &&Array| {
                it.rows() == width && it.columns.len() == 1 && it.columns[0].kind() == Kind::Text
            };
            let says = |it: &Array, words: &[&str]| {
                words.iter().any(|word| it.name.to_lowercase().contains(word))
            };
            let own = self.lists.iter().filter(|it| self.arrays[i].scope.starts_with(&it.scope));
            let lists = self.arrays.iter().chain(own).filter(|_| is_matrix).filter(is_names);
            let lists = lists.filter(|it| !says(it, &["unit", "note", "comment"]));
            let rank = |it: &&Array| {
                (!says(it, &["name", "label", "col"]), it.scope != self.arrays[i].scope)
            };
            let Some(names) = lists.min_by_key(rank) else {
                continue;
            };
            let names = Vec::from_iter(names.columns[0].texts());
            for (column, name) in self.arrays[i].columns.iter_mut().zip(names) {
                (column.heading, column.name) = (name.clone(), name);
            }
        }
    }
}

/// The `columns` of the matrix, or the one vector, called `name`.
fn numbered(name: &str, columns: Vec<Cells>) -> Vec<Column> {
    let is_matrix = columns.len() > 1;
    let column = |(number, cells): (usize, Cells)| match name {
        _ if !is_matrix => vector(name, cells),
        "" => Column::new("", cells),
        _ => Column { name: format!("{name} {number}"), ..Column::new("", cells) },
    };
    (1..).zip(columns).map(column).collect()
}

/// A struct's `d.t` and Simulink's `tout` are headed as the time, if they never fall.
fn vector(name: &str, cells: Cells) -> Column {
    let column = Column::new(name, cells);
    let own = name.rsplit(['.', '/']).next().unwrap_or_default();
    let is_time = own == "tout"
        || own != name && (own == "t" || words::TIME.contains(&own.to_lowercase().as_str()));
    if is_time && column.values().is_sorted() {
        Column { heading: "time".to_owned(), ..column }
    } else {
        column
    }
}

impl Array {
    fn rows(&self) -> usize {
        self.columns.first().map_or(0, |column| column.cells.len())
    }
}
