//! What kind of signal each variable is, how well its law fits, and how large the recording is.

use causeway_law::Channel;
use causeway_law::stats::{autocorrelation, centred_unit, mean, present};
use nalgebra::DVector;

use super::clues::Clue;
use super::clues::Values::{Recording, Variable};
use super::doubt::Doubt;
use crate::joint::{Joint, Standing};

pub fn clues(joint: &Joint) -> Vec<Clue> {
    let (table, columns) = (&joint.recording.table, &joint.recording.columns);
    let each =
        |value: &dyn Fn(usize) -> f64| Variable(DVector::from_fn(columns.len(), |j, _| value(j)));
    let of_channel = |value: &dyn Fn(&Channel) -> f64| each(&|j| value(&table.channels[j]));
    let of_law =
        |value: &dyn Fn(&Standing) -> f64| each(&|j| joint.standings.get(&j).map_or(0.0, value));
    let of_shocks = |value: &dyn Fn(Vec<f64>) -> f64| {
        of_law(&|it| it.fit.as_ref().map_or(0.0, |fit| value(centred_unit(fit.shocks()))))
    };
    let moment = |values: Vec<f64>, power: i32| {
        mean(centred_unit(values).into_iter().map(|it| it.powi(power)))
    };
    let changes = |it: &Channel| Vec::from_iter(it.signal.windows(2).map(|it| it[1] - it[0]));
    let rows = table.timeline.rows() as f64;
    vec![
        of_channel(&|it| autocorrelation(&it.signal, 1).clamp(-0.9, 0.9999).atanh())
            .named("memory", Doubt::Slow),
        of_channel(&|it| autocorrelation(&changes(it), 1)).named("glide", Doubt::Slow),
        each(&|j| columns[j].surprise.max(1e-3).ln()).named("surprise", Doubt::Slow),
        of_channel(&|it| moment(it.signal.clone(), 3).abs().asinh()).named("skew", None),
        of_channel(&|it| moment(changes(it), 4).ln()).named("tails", None),
        of_channel(&|it| f64::from(it.events.is_some())).named("events", None),
        of_channel(&|it| f64::from(it.is_stepped)).named("steps", None),
        of_channel(&|it| present(&it.values).count() as f64 / rows).named("measured share", None),
        of_law(&|it| it.entry.law.noise.process()).named("process noise", None),
        of_law(&|it| f64::from(it.entry.rate.is_some())).named("rate", None),
        of_law(&|it| f64::from(it.entry.is_exact)).named("exactness", None),
        of_shocks(&|it| pattern(&it)).named("pattern", Doubt::Misfit),
        of_shocks(&|it| pattern(&Vec::from_iter(it.iter().map(|it| it.abs()))))
            .named("bursts", Doubt::Misfit),
        Recording(rows.min(8000.0).ln()).named("rows", Doubt::Short),
        Recording((table.timeline.usual_stretch().min(1000) as f64).ln())
            .named("run", Doubt::Short),
        Recording((columns.len() as f64).ln()).named("variables", None),
    ]
}

/// How far `values` are from white, by their correlations over a few steps.
fn pattern(values: &[f64]) -> f64 {
    let square = mean([1, 2, 3, 5, 8].into_iter().map(|lag| autocorrelation(values, lag).powi(2)));
    (square * values.len() as f64 / 2.0).asinh()
}
