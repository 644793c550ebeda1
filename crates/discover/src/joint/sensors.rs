//! Noisy sensors inside a chain.
//!
//! Where b is measured poorly, its cause a tells of its true value too, and so seems to reach past
//! it to c. Kalman's filter puts all that a tells into b's signal, and c is given that to read.

use std::collections::BTreeMap;
use std::sync::Arc;

use causeway_law::Order;

use super::standing::Standing;
use crate::search::Form;

/// The share of a law's noise that must be its sensor's.
const NOISY: f64 = 0.2;
/// The bits by which such a law may lose, and still tell of the sensor.
const CLOSE: f64 = 10.0;

/// Revises each law that is shorter, and has fewer causes, with some cause freed of its noise.
/// Returns those causes, each with its effect.
pub fn see_through(standings: &mut BTreeMap<usize, Standing>) -> Vec<(usize, usize)> {
    let mut freed = vec![];
    for middle in Vec::from_iter(standings.keys().copied()) {
        let earlier = standings[&middle].entry.causes.clone();
        let is_reached = |it: &Standing| {
            it.is_open()
                && it.entry.causes.contains(&middle)
                && it.entry.causes.iter().any(|j| earlier.contains(j))
        };
        let Some(signal) =
            standings.values().any(is_reached).then(|| filtered(&standings[&middle])).flatten()
        else {
            continue;
        };
        for standing in standings.values_mut().filter(|it| is_reached(it)) {
            standing.design.hidden.insert(middle, signal.clone());
            let found = standing.revised(&standing.narrowed());
            if found.bits() < standing.entry.bits + CLOSE
                && found.fit.law.causes().len() < standing.entry.causes.len()
            {
                standing.adopt(found);
                freed.push((middle, standing.target()));
            } else {
                standing.design.hidden.remove(&middle);
            }
        }
    }
    freed
}

/// The best guess of the true value in each row, if the sensor is noisy.
fn filtered(standing: &Standing) -> Option<Arc<[f64]>> {
    let (form, Standing { entry, design, .. }) = (Form::Sensed(Order::First), standing);
    standing
        .losers
        .iter()
        .copied()
        .chain([entry])
        .find(|it| it.form == form && it.rate.is_none())?;
    let found = crate::search::search(
        standing.recording,
        design,
        &standing.narrowed(),
        form.bare(design.effect),
    );
    let is_close = found.bits() < entry.bits + CLOSE;
    let fit = design.refined(found.fit.law, &found.fit.trust);
    (is_close && fit.law.noise.process() < 1.0 - NOISY).then(|| design.filtered(&fit).into())
}
