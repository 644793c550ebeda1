//! Unrecorded common drivers.
//!
//! Where the shocks of three or more variables share one factor, that factor is a shorter story
//! than a link between every two. Its past then competes with their lagged edges, which may only
//! have stood in for it.

use std::sync::Arc;

use nalgebra::DVector;

use super::correlations::Correlations;
use super::standing::Standing;
use crate::search::Brief;
use causeway_law::stats::mean;

/// The times that the factor and the laws are fitted to each other.
const ROUNDS: usize = 3;
/// The bits by which a factor must beat links between its members to be tried, and to be kept.
const PROMISING: f64 = -4.0;
const CONVINCING: f64 = 18.0;
/// The share of a driver's signal that lasts from one row to the next.
const MEMORY: f64 = 0.6;

/// Variables that follow something unrecorded.
pub struct Group {
    /// Positions among the standings.
    pub members: Vec<usize>,
    /// The bits by which it beats links between them.
    pub bits: f64,
    /// The factor in each row.
    pub signal: Arc<[f64]>,
}

/// Finds the groups, revises their members' laws, and returns them with the correlations that are left.
pub fn drivers(
    standings: &mut [&mut Standing],
    mut correlations: Correlations,
) -> (Vec<Group>, Correlations) {
    let mut groups: Vec<Group> = vec![];
    while correlations.len() >= 3 {
        let loadings = correlations.factor(|i| standings[i].entry.law.events.is_none());
        let members: Vec<usize> = (0..loadings.len()).filter(|&i| loadings[i] != 0.0).collect();
        let (left, saving) = correlations.without(&loadings);
        let mut bits = saving + left.links().1 - correlations.links().1;
        let is_known = |i: &usize| groups.iter().any(|group| group.members.contains(i));
        if members.len() < 3
            || bits < PROMISING
            || !correlations.is_tangle(&members)
            || members.iter().any(is_known)
        {
            break;
        }
        let before: Vec<_> = members
            .iter()
            .map(|&i| (standings[i].entry.clone(), standings[i].fit.clone()))
            .collect();
        let earlier: f64 = before.iter().map(|(entry, _)| entry.bits).sum();
        let signal = revise(standings, &members, &loadings, groups.len());
        bits += (earlier - members.iter().map(|&i| standings[i].entry.bits).sum::<f64>()).max(0.0);
        if bits < CONVINCING {
            for (&i, (entry, fit)) in members.iter().zip(before) {
                (standings[i].entry, standings[i].fit, standings[i].brief.driver) =
                    (entry, fit, None);
            }
            break;
        }
        groups.push(Group { members, bits, signal });
        correlations = left;
    }
    (groups, correlations)
}

/// Fits the factor and the members' laws in turn, from laws with no edge between members, as those
/// would hide the factor's memory.
fn revise(
    standings: &mut [&mut Standing],
    members: &[usize],
    loadings: &DVector<f64>,
    number: usize,
) -> Arc<[f64]> {
    let channels: Vec<usize> = members.iter().map(|&i| standings[i].target()).collect();
    let mut signal: Arc<[f64]> = Arc::default();
    for round in 0..=ROUNDS {
        if round > 0 {
            signal = factor(standings, members, loadings).into();
        }
        for &i in members {
            let standing = &mut standings[i];
            let driver = standing.recording.columns.len() + number;
            standing.design.hidden.insert(driver, signal.clone());
            standing.brief.driver = (round > 0).then_some(driver);
            let mut brief =
                Brief { is_hasty: round < ROUNDS, ..standing.contest.shortlisted(&standing.brief) };
            if round == 0 {
                let is_kept =
                    |j: &usize| !channels.contains(j) && standing.entry.causes.contains(j);
                brief.allowed.retain(|j| is_kept(j) || brief.required.contains(j));
            }
            let found = standing.revised(&brief);
            standing.adopt(found);
        }
    }
    signal
}

/// The factor's running sum in each row, from what the recorded causes leave of each member. Two of
/// its lags make both the last shock and the fading ones before it.
fn factor(standings: &[&mut Standing], members: &[usize], loadings: &DVector<f64>) -> Vec<f64> {
    let mut factor = vec![0.0; standings[0].recording.table.timeline.rows()];
    for &i in members {
        let Standing { design, fit, brief, .. } = &*standings[i];
        let fit = fit.as_ref().expect("an open law has a fit");
        let driven =
            design.contribution(&fit.law, |term| brief.driver.is_some_and(|it| term.reads(it)));
        let left =
            Vec::from_iter(fit.errors.iter().zip(driven).map(|(error, driven)| error + driven));
        let weight =
            loadings[i] / (1.0 - loadings[i].powi(2)) / mean(left.iter().map(|it| it * it)).sqrt();
        design.steps.scored().zip(left).for_each(|(step, left)| factor[step.to] += weight * left);
    }
    for stretch in &standings[0].recording.table.timeline.stretches {
        (stretch.start + 1..stretch.end).for_each(|row| factor[row] += MEMORY * factor[row - 1]);
    }
    factor
}
