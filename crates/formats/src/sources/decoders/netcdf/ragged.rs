//! Stations or tracks whose rows lie along one dimension: the CF conventions' ragged arrays.

use super::dimension::Dimension;
use super::variable::{Variable, length};
use crate::cells::Cells;
use crate::table::check_size;
use crate::{Column, Fault};
use netcdf_reader::NcDimension;

/// The column that says whose each row along `time` is, if one of `all` variables tells.
pub(super) fn runs(time: &NcDimension, all: &[Variable]) -> Result<Option<Column>, Fault> {
    check_size(length(time), 1)?;
    let named = |name: &str| all.iter().flat_map(Variable::dimensions).find(|it| it.name == name);
    for variable in all.iter().filter(|it| it.is_numeric()) {
        let [own] = variable.dimensions() else { continue };
        let (owners, places) = if variable.said("sample_dimension") == time.name {
            // It has the number of rows of each.
            let rows = variable.vector()?.into_iter().enumerate();
            let places = rows.flat_map(|(i, count)| std::iter::repeat_n(i as f64, count as usize));
            (own, Vec::from_iter(places.take(length(time))))
        } else if let Some(owners) =
            named(&variable.said("instance_dimension")).filter(|_| own.name == time.name)
        {
            (owners, variable.vector()?)
        } else {
            continue;
        };
        let dimension = Dimension::new(owners, all)?;
        let label = |place: f64| match (0.0..length(owners) as f64).contains(&place) {
            true => dimension.label(place as usize),
            false => String::new(),
        };
        let mut cells = Cells::from_iter(places.into_iter().map(label));
        cells.pad(length(time));
        return Ok(Some(Column { name: dimension.name, ..Column::new("run", cells) }));
    }
    Ok(None)
}
