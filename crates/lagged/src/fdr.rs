//! Control of the false discovery rate, by Benjamini and Hochberg's rule.
//!
//! Of m links, the k with the least p stay, for the greatest k whose p is at most `rate·k/m`.

use causeway_core::description::Setting;

use crate::link::{Estimate, Link};
use crate::moments::{Moments, block, inverse};
use crate::prior::Prior;
use crate::significance::f_test;

/// The setting `fdr`, which every lagged method has, and its default.
pub const SETTING: Setting = Setting::real("False discovery rate", 1e-9, 1.0);
pub const USUAL: f64 = 0.05;
/// The squared correlation from which two columns are copies.
const COPY: f64 = 0.999;

/// The rate that drops no link. A stored job that names none was run so.
pub fn none() -> f64 {
    1.0
}

/// Takes back the chosen links that `rate` does not allow. A variable's own past is nearly always
/// found, and would make room for false links between variables, so the two are counted apart.
pub fn control(estimates: &mut [Estimate], rate: f64, prior: &Prior) {
    for is_own in [false, true] {
        let is_counted = |link: Link| (link.cause.variable == link.effect) == is_own;
        // A same-time link is one test for both of its directions.
        let is_test = |link: Link| match link.reversed() {
            Some(reverse) => link < reverse && (prior.reports(link) || prior.reports(reverse)),
            None => prior.reports(link),
        };
        let tests = estimates.iter().filter(|it| is_counted(it.link) && is_test(it.link)).count();
        let mut chosen =
            Vec::from_iter(estimates.iter_mut().filter(|it| it.chosen && is_counted(it.link)));
        chosen.sort_by(|a, b| a.p.total_cmp(&b.p));
        let passes = |k: &usize| chosen[k - 1].p * tests as f64 <= rate * *k as f64;
        let kept = (1..=chosen.len()).rfind(passes).unwrap_or(0);
        for estimate in chosen.into_iter().skip(kept).filter(|_| rate < none()) {
            estimate.chosen = prior.forces(estimate.link);
        }
    }
}

/// Gives each chosen link the p of its coefficient, in the least squares of its effect on all that
/// were chosen for it. The links into one effect stand together.
pub fn test_chosen(estimates: &mut [Estimate], moments: &Moments) {
    for estimates in estimates.chunk_by_mut(|a, b| a.link.effect == b.link.effect) {
        let (effect, covariance) = (estimates[0].link.effect, &moments.covariance);
        let chosen = Vec::from_iter(estimates.iter_mut().filter(|it| it.chosen));
        // Beside its own copy a cause would add nothing, so the first of them stands for both.
        let (mut columns, mut places) = (Vec::<usize>::new(), vec![]);
        for k in chosen.iter().map(|it| moments.column(it.link.cause)) {
            let is_copy = |&j: &usize| {
                covariance[(j, k)].powi(2) > COPY * covariance[(j, j)] * covariance[(k, k)]
            };
            let copied = columns.iter().position(is_copy);
            places.push(copied.unwrap_or(columns.len()));
            columns.extend(copied.is_none().then_some(k));
        }
        let last = columns.len();
        columns.push(effect);
        let precision = inverse(block(covariance, &columns, &columns));
        let freedom = moments.rows.len().saturating_sub(columns.len()).max(1) as f64;
        for (estimate, k) in chosen.into_iter().zip(places) {
            let share =
                precision[(k, last)].powi(2) / (precision[(k, k)] * precision[(last, last)]);
            estimate.p = f_test((1.0 - share).clamp(0.0, 1.0), 1, freedom);
        }
    }
}

#[test]
fn a_p_that_misses_its_own_step_stays_if_a_greater_one_passes_and_the_own_past_makes_no_room() {
    let kept = |across: [f64; 3], rate: f64| {
        let mut ps = across.into_iter();
        let estimate = |link: Link| {
            let p = if link.cause.variable == link.effect { Some(0.0) } else { ps.next() };
            Estimate {
                p: p.unwrap_or(1.0),
                chosen: p.is_some(),
                ..Estimate::of_coefficient(link, 1.0, 0.0, false)
            }
        };
        // Twelve links between four variables, and four of their own past.
        let mut all = Vec::from_iter(Link::all(4, 1).filter(|it| it.cause.lag > 0).map(estimate));
        control(&mut all, rate, &Prior::default());
        all.iter().filter(|it| it.chosen).count() - 4
    };
    assert_eq!(kept([0.015, 0.019, 0.04], 0.12), 2);
    assert_eq!(kept([0.015, 0.021, 0.04], 0.12), 0);
    assert_eq!(kept([0.5, 0.6, 0.7], none()), 3);
}
