//! The variables along one dimension of time, as a table: a column for each station or level, and a
//! point or a mean of each grid.

use std::sync::Mutex;

use causeway_core::WarningKind;
use causeway_core::digits::list;
use netcdf_reader::NcDimension;

use super::cut::Cut;
use super::dimension::Dimension;
use super::variable::{Variable, length};
use super::{Epoch, FORMAT, ragged};
use crate::sources::decoders::{Field, guarded, take};
use crate::table::{Table, check_size};
use crate::{Axis, Column, Fault};

pub(super) struct Variables {
    file: String,
    time: NcDimension,
    /// The one that holds the time comes first.
    variables: Vec<Variable>,
    /// Those that are no numbers, nor a text for each time.
    skipped: Vec<String>,
    /// Their other dimensions that have more than one place.
    dimensions: Vec<Dimension>,
    /// Whose each row is, if several stations share the dimension.
    runs: Option<Column>,
    /// How many bytes may be unpacked for one table.
    room: usize,
    /// The last region that was read, and its table.
    last: Mutex<Option<(Vec<String>, Table)>>,
}

impl Variables {
    /// Those of `all` that change with `time`, if there are any but the time itself.
    pub fn new(
        file: &str,
        time: &NcDimension,
        all: &[Variable],
        room: usize,
    ) -> Result<Option<Self>, Fault> {
        let bounds =
            Vec::from_iter(all.iter().flat_map(|it| [it.said("bounds"), it.said("climatology")]));
        let changes = |it: &&Variable| {
            it.dimensions().iter().filter(|it| it.name == time.name).count() == 1
                && it.dimensions().iter().all(|it| it.size > 0)
                && !bounds.iter().any(|name| name == it.name())
                && it.said("instance_dimension").is_empty()
                && it.name() != "expver"
        };
        let is_read = |it: &Variable| it.is_numeric() || it.is_text() && it.is_along(&time.name);
        let (mut variables, skipped): (Vec<_>, Vec<_>) =
            all.iter().filter(changes).cloned().partition(is_read);
        variables.sort_by_key(|it| (it.name() != time.name, it.epoch().is_none()));
        let mut dimensions: Vec<Dimension> = vec![];
        for other in variables.iter().flat_map(Variable::dimensions) {
            if other.name != time.name
                && other.size > 1
                && dimensions.iter().all(|it| it.name != other.name)
            {
                dimensions.push(Dimension::new(other, all)?);
            }
        }
        let skipped = skipped.iter().map(|it| it.name().to_owned()).collect();
        let has_values = variables
            .iter()
            .any(|it| it.is_numeric() && it.name() != time.name && it.epoch().is_none());
        let runs = ragged::runs(time, all)?;
        let (file, time, last) = (file.to_owned(), time.clone(), Mutex::default());
        Ok(has_values.then_some(Self {
            file,
            time,
            variables,
            skipped,
            dimensions,
            runs,
            room,
            last,
        }))
    }

    /// Its times by its variables.
    pub fn size(&self) -> usize {
        length(&self.time).saturating_mul(self.variables.len())
    }

    fn read(&self, region: &[String]) -> Result<Table, Fault> {
        let (mut parts, mut chosen, mut averaged) = (vec![], vec![], vec![]);
        for dimension in &self.dimensions {
            let choice = dimension.axis().choice(region);
            let own = dimension.parts(choice)?;
            match choice {
                Some(choice) => chosen.push(dimension.describe(choice, &own[0])),
                None => averaged.extend(dimension.is_side().then(|| dimension.axis())),
            }
            parts.push((dimension.name.as_str(), own));
        }
        let cuts =
            Vec::from_iter(self.variables.iter().map(|it| Cut::new(it, &self.time.name, &parts)));
        check_size(
            length(&self.time),
            cuts.iter().map(Cut::columns).fold(0, usize::saturating_add),
        )?;
        let mut room = self.room;
        cuts.iter().try_for_each(|cut| take(&mut room, cut.bytes()))?;
        let columns = cuts.iter().map(Cut::read).collect::<Result<Vec<_>, _>>()?;
        let has_clocks = self.variables[0].epoch().is_some() && columns[0].len() > 1;
        let mut columns =
            Vec::from_iter(columns.into_iter().flat_map(|own| own.into_iter().enumerate()));
        // Where each station has its own times, those stand before its variables.
        columns.sort_by_key(|&(place, _)| has_clocks.then_some(place));
        let mut table =
            Table::new(&self.file, columns.into_iter().map(|it| it.1).chain(self.runs.clone()));
        let calendar = self.variables[0].said("calendar");
        table.notes.extend(Epoch::is_model(&calendar).then(|| {
            format!("Its dates are of a model's calendar, {calendar}, and are put on the real one.")
        }));
        table.notes.extend(
            (!chosen.is_empty()).then(|| format!("The values are those of {}.", list(&chosen))),
        );
        table.warnings.extend((!averaged.is_empty()).then(|| {
            WarningKind::GridMean.saying(format!(
                "The values are means over all of {}. A point or a range can be chosen (--region).",
                list(averaged.iter().map(Axis::to_string))
            ))
        }));
        table.warnings.extend((!self.skipped.is_empty()).then(|| {
            let message =
                format!("Left out of {}, as no real numbers: {}.", self.file, list(&self.skipped));
            WarningKind::IgnoredColumn.saying(message)
        }));
        Ok(table)
    }
}

impl Field for Variables {
    fn axes(&self) -> Vec<Axis> {
        self.dimensions.iter().map(Dimension::axis).collect()
    }

    fn table(&self, region: &[String]) -> Result<Table, Fault> {
        let mut last = self.last.lock().expect("a decoder's panic is caught");
        if let Some((_, table)) = last.as_ref().filter(|(own, _)| own == region) {
            return Ok(table.clone());
        }
        let table = guarded(FORMAT, || self.read(region))?;
        Ok(last.insert((region.to_vec(), table)).1.clone())
    }
}
