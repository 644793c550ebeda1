//! Free runs of the laws that `auto` found in the training part.

use crate::response::{Profile, Setup, System};
use causeway_factors::learning::Rows;

use crate::forecast::tables::Tables;

/// A target that has no law keeps its value, and so does every target once a run has run away.
pub fn forecast(system: &dyn System, tables: &Tables, origins: &[usize]) -> Rows {
    let (frame, series, step) = (system.frame(), &tables.filled, tables.step);
    let column = |name: &String| series.variables.iter().find(|column| column.name == *name);
    let columns = Vec::from_iter(frame.variables.iter().map(|(name, _)| column(name)));
    let places = Vec::from_iter(tables.scales.iter().map(|scale| frame.place(&scale.name).ok()));
    let free = Vec::from_iter((0..columns.len()).map(|j| system.causes(j).is_some()));
    let mut changes = Vec::with_capacity(origins.len() * tables.outputs());
    for &now in origins {
        let course = |j: usize| {
            let point = |row| Some((series.time[row] - series.time[now], columns[j]?.values[row]));
            Profile::new(tables.history_rows(now).filter_map(point))
                .unwrap_or_else(|| Profile::level(frame.variables[j].1.mean))
        };
        let setup = Setup {
            at: Some(series.time[now]),
            times: (0..=tables.reach.horizon).map(|ahead| ahead as f64 * step).collect(),
            courses: (0..columns.len()).map(course).collect(),
            free: free.clone(),
            nudges: vec![0.0; columns.len()],
            is_measured: true,
        };
        let states = system.run(&setup);
        for ahead in 1..=tables.reach.horizon {
            changes.extend(places.iter().zip(&tables.scales).map(|(place, scale)| {
                let change = place.zip(states.get(ahead)).map(|(j, state)| {
                    ((state[j] - setup.courses[j].at(0.0)) / scale.deviation) as f32
                });
                change.filter(|it| it.is_finite()).unwrap_or(0.0)
            }));
        }
    }
    Rows::new(tables.outputs(), changes)
}
