//! CaDyT's equations, and its answers to "what if?", against the true system.

use std::ops::Range;

use anyhow::Result;
use causeway_engine::cadyt::Summand;
use causeway_engine::response::Scenario;
use causeway_engine::{Data, Job, Method, Simulation, System};

use super::{each, fit_alone, learn};
use crate::terminal::{percent, table};

/// How long a held system runs: 60 samples of spring, and 30 of er5.
const HORIZON: f64 = 3.0;

pub fn equations(seeds: Range<u32>) -> Result<String> {
    let row = |system: System| {
        let runs = each(&Vec::from_iter(seeds.clone()), |&seed| {
            judge_terms(Simulation::new(system, seed))
        })?;
        let mut errors: Vec<f64> = runs.iter().flat_map(|run| run.errors.clone()).collect();
        errors.sort_by(f64::total_cmp);
        Ok([
            system.to_string(),
            format!("{}/{}", runs.iter().filter(|run| run.is_polynomial).count(), runs.len()),
            percent(errors[errors.len() / 2]),
            percent(errors[errors.len() - 1]),
            runs.iter().map(|run| run.extra).sum::<usize>().to_string(),
        ])
    };
    let rows: Vec<_> =
        [System::Spring, System::Lorenz].into_iter().map(row).collect::<Result<_>>()?;
    Ok(table(
        &["system", "polynomial", "median error of a coefficient", "worst", "false terms in all"],
        rows,
    ))
}

struct Terms {
    /// The relative error of each true coefficient as it is printed: 1 if it is not.
    errors: Vec<f64>,
    /// Printed terms that are not true, constants apart.
    extra: usize,
    is_polynomial: bool,
}

fn judge_terms(simulation: Simulation) -> Result<Terms> {
    let dynamics = learn(Data::Simulation(simulation))?;
    let place = |input: &Option<String>| {
        dynamics.variables.iter().position(|(name, _)| Some(name) == input.as_ref())
    };
    let mut judged = Terms { errors: vec![], extra: 0, is_polynomial: true };
    for (law, mut wanted) in dynamics.laws.iter().zip(simulation.monomials()?) {
        for term in law.equation().iter().flat_map(|equation| &equation.terms) {
            let Summand::Monomial { weight, inputs, .. } = term else {
                (judged.is_polynomial, judged.extra) = (false, judged.extra + 1);
                continue;
            };
            let mut factors: Vec<usize> =
                inputs.iter().map(|it| place(it).unwrap_or(usize::MAX)).collect();
            factors.sort_unstable();
            match wanted.remove(&factors) {
                Some(truth) => judged.errors.push((weight / truth - 1.0).abs()),
                None => judged.extra += usize::from(!inputs.is_empty()),
            }
        }
        judged.errors.extend(wanted.values().map(|_| 1.0));
    }
    Ok(judged)
}

pub fn what_if(seeds: Range<u32>) -> Result<String> {
    let row = |system: System| {
        let runs =
            each(&Vec::from_iter(seeds.clone()), |&seed| hold_each(Simulation::new(system, seed)))?;
        let courses: Vec<Tracking> = runs.into_iter().flatten().collect();
        let mut errors: Vec<f64> = courses.iter().map(|course| course.error).collect();
        errors.sort_by(f64::total_cmp);
        let total = |of: fn(&Tracking) -> usize| courses.iter().map(of).sum::<usize>() as f64;
        Ok([
            system.to_string(),
            courses.len().to_string(),
            percent(errors.iter().sum::<f64>() / errors.len() as f64),
            percent(errors[errors.len() / 2]),
            percent(errors.partition_point(|&error| error <= 0.1) as f64 / errors.len() as f64),
            percent(total(|course| course.covered) / total(|course| course.points)),
        ])
    };
    let rows: Vec<_> = [System::Spring, System::Er5].into_iter().map(row).collect::<Result<_>>()?;
    Ok(table(
        &["system", "courses", "mean error", "median", "within 10%", "inside the 90% band"],
        rows,
    ))
}

/// One free variable while another is held, for as long as the true system stays in the data's range.
struct Tracking {
    /// The root mean square, in the variable's standard deviations.
    error: f64,
    points: usize,
    covered: usize,
}

/// Holds each variable in turn at its mean, from the recording's true start.
fn hold_each(simulation: Simulation) -> Result<Vec<Tracking>> {
    let outcome = fit_alone(Job::new(Data::Simulation(simulation), Method::default()))?;
    let extents = outcome.extents();
    let clean = Simulation { noise: 0.0, ..simulation }.run()?.0.into_parts().variables;
    let mut courses = vec![];
    for (held, variable) in clean.iter().enumerate() {
        let mut start: Vec<f64> = clean.iter().map(|it| it.values[0]).collect();
        start[held] = variable.moments().0;
        let mut scenario = Scenario::lasting(HORIZON);
        scenario.from = clean.iter().map(|it| it.name.clone()).zip(start.clone()).collect();
        scenario.hold.insert(variable.name.clone(), start[held]);
        let prediction = outcome.predict(&scenario)?;
        let Some(truth) = simulation.intervene(&start, &[held], &prediction.time)? else {
            continue;
        };

        let is_inside = |&i: &usize| {
            truth
                .iter()
                .zip(&extents)
                .all(|(it, (_, seen))| (seen.low..=seen.high).contains(&it[i]))
        };
        let times: Vec<usize> = (1..prediction.time.len()).take_while(is_inside).collect();
        for j in (0..clean.len()).filter(|&j| j != held && !times.is_empty()) {
            let (course, truth) = (&prediction.courses[j], &truth[j]);
            let squares: f64 = times.iter().map(|&i| (course.values[i] - truth[i]).powi(2)).sum();
            courses.push(Tracking {
                error: (squares / times.len() as f64).sqrt() / clean[j].moments().1,
                points: times.len(),
                covered: times
                    .iter()
                    .filter(|&&i| (course.low[i]..=course.high[i]).contains(&truth[i]))
                    .count(),
            });
        }
    }
    Ok(courses)
}
