//! The laws that won, as one model in the recording's own order.

use causeway_law::term::{Part, Product, Reading, Term};
use causeway_law::{Channel, Design, Law, Model, Steps, Unit};

use crate::joint::{Joint, Standing};
use crate::polish::polished;
use crate::recording::{Quirk, Recording};
use crate::search::{Brief, Form, search};

/// That of all the rows. The `inputs` have no law, and a link with no direction is left to the noise.
pub fn whole(joint: &Joint, inputs: &[usize]) -> Model {
    let driven = joint.standings.values().filter(|it| !inputs.contains(&it.target()));
    let finished = |standing: &Standing| {
        let law = match standing.fit {
            Some(_) => directed(joint, standing),
            None => sought(standing, &standing.design, directed(joint, standing)),
        };
        polished(standing.recording, &standing.design, law)
    };
    assembled(joint, driven.map(finished).collect(), usize::MAX)
}

/// The same graph, with terms and weights that are chosen on the first so many `rows` alone, if those are enough.
pub fn early(joint: &Joint, inputs: &[usize], rows: usize) -> Option<Model> {
    let driven = joint.standings.values().filter(|it| !inputs.contains(&it.target()));
    let finished = |standing: &Standing| {
        let (table, law) = (&standing.recording.table, directed(joint, standing));
        let steps = Steps::new(
            &table.channels[law.effect],
            &table.timeline,
            standing.contest.lead,
            |row| row + 1 < rows,
        );
        let design = standing.design.on(steps);
        design
            .can_fit(&law)
            .then(|| polished(standing.recording, &design, sought(standing, &design, law)))
    };
    Some(assembled(joint, driven.map(finished).collect::<Option<_>>()?, rows))
}

/// The law of `standing`, less its links with no direction. A column that is worked out from others reads those.
fn directed(joint: &Joint, Standing { recording, entry, contest, .. }: &Standing) -> Law {
    let (mut law, effect) = (entry.law.clone(), contest.target);
    if entry.causes.is_empty() {
        for quirk in &recording.columns[effect].quirks {
            let (Quirk::Sum { parts } | Quirk::Product { parts }) = quirk else { continue };
            let places = (0..recording.columns.len())
                .filter(|&j| parts.contains(&recording.columns[j].name));
            let readings = Vec::from_iter(places.map(|j| Reading::plain(j, 0)));
            let product = matches!(quirk, Quirk::Product { .. })
                .then(|| Term::new(Product {}, readings.clone()));
            law = Law::of_terms(effect, readings.into_iter().map(Term::straight).chain(product));
        }
    }
    let is_open = |j: usize| joint.link(j, effect).is_some_and(|link| !link.is_directed);
    let is_delayed =
        |j: usize| entry.law.readings().any(|it| it.variable == j && it.lags.first > 0);
    law.retain(|term| term.variables().all(|j| !is_open(j) || is_delayed(j)));
    law
}

/// A law with the causes of `like`, whose terms are sought afresh on `design`. For a differential
/// equation that is the difference equation which stands in for it.
fn sought(standing: &Standing, design: &Design, mut like: Law) -> Law {
    let Standing { recording, entry, .. } = standing;
    if recording.columns[like.effect].is_derived() {
        return like;
    }
    let (form, causes) = match entry.rate {
        Some(_) => (Form::PLAIN, entry.causes.clone()),
        None => (entry.form, recording.causes(&like)),
    };
    let instant = like.terms().filter(|it| it.is_instant()).flat_map(Term::variables).collect();
    let brief = Brief {
        allowed: causes.clone(),
        required: causes,
        instant,
        is_hasty: true,
        ..standing.brief.clone()
    };
    if entry.rate.is_some() {
        like = form.bare(like.effect);
    }
    like.retain(|term| !term.is_clock());
    search(recording, design, &brief, like).fit.law
}

/// With a law for each unrecorded driver.
fn assembled(joint: &Joint, mut laws: Vec<(Law, Vec<f64>)>, rows: usize) -> Model {
    let (Recording { table, columns, .. }, mut units) = (joint.recording, vec![]);
    for (group, driver) in joint.groups.iter().zip(columns.len()..) {
        let unit = Unit::new(0.0, 1.0);
        let steps = Steps::new(
            &Channel::plain(&group.signal, unit, &table.timeline),
            &table.timeline,
            2,
            |row| row + 1 < rows,
        );
        let design = Design::new(table, driver, steps, &group.signal);
        let mut law = Form::PLAIN.bare(driver);
        law.parts.push(Part::given([Term::straight(Reading::plain(driver, 2))]));
        laws.push(design.finished(&design.fit(law, &[])));
        units.push(unit);
    }
    in_column_order(joint.recording, laws, units)
}

/// The model of some `laws` of channels. The unrecorded `drivers` have these units.
pub fn in_column_order(
    recording: &Recording,
    mut laws: Vec<(Law, Vec<f64>)>,
    drivers: Vec<Unit>,
) -> Model {
    let Recording { series, table, columns, .. } = recording;
    let units = (0..columns.len()).map(|place| table.channels[recording.channel_of(place)].unit);
    laws.iter_mut().for_each(|it| it.0.renumber(|j| columns.get(j).map_or(j, |it| it.place)));
    Model::new(series, units.chain(drivers).collect(), laws)
}
