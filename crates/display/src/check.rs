//! A model's free run, drawn on the measurements and as a table.

use causeway_analysis::response::{Check, Trace};
use causeway_core::digits::{list, percent};
use causeway_engine::Outcome;

use crate::charts::{self, Plot};
use crate::table::Table;
use crate::time::TimeUnit;
use crate::wording::time_stamp;

/// What `check` comes to, and what drove it.
pub fn summary(check: &Check) -> String {
    let inputs =
        (!check.inputs.is_empty()).then(|| format!(" It is driven by {}.", list(&check.inputs)));
    check.summary() + &inputs.unwrap_or_default()
}

/// Each variable's figures.
pub fn table(check: &Check) -> Table {
    let row = |it: &Trace| {
        let white =
            it.white.map_or("too few to tell", |is_white| if is_white { "yes" } else { "no" });
        vec![
            it.name.clone(),
            it.verdict.to_string(),
            percent(it.shown_fit()),
            percent(it.coverage),
            white.to_owned(),
        ]
    };
    Table::new(
        ["Variable", "Verdict", "Fit", "Inside the band", "White errors"],
        check.traces.iter().map(row),
    )
}

/// Each variable's run in `check`, which is of the model of `outcome`.
pub fn plots(check: &Check, outcome: &Outcome) -> Vec<Plot> {
    let (unit, start) = (TimeUnit::of(outcome), check.time.first().copied().unwrap_or_default());
    let time = Vec::from_iter(check.time.iter().map(|time| (time - start) / unit.length));
    let axis = format!("{} from {}", unit.plural(), time_stamp(outcome.clock(), start));
    let plot = |it: &Trace| {
        let caption = format!("{}: fit {}", it.name, percent(it.shown_fit()));
        let measured = Vec::from_iter(it.measured.iter().map(|it| it.unwrap_or(f64::NAN)));
        charts::free_run(caption, &time, axis.clone(), &it.run, &measured)
    };
    check.traces.iter().map(plot).collect()
}
