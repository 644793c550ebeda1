//! Unrecorded common drivers.
//!
//! Where the shocks of three or more variables share one factor, that factor is a shorter story
//! than a link between every two. Its past then competes with their lagged edges, which may only
//! have stood in for it.

use nalgebra::DVector;

use super::correlations::Correlations;
use super::standing::Standing;
use crate::fit::{Brief, Source};
use crate::stats::{mean, present};

/// The times that the factor and the laws are fitted to each other.
const ROUNDS: usize = 3;
/// The share of the factor's past that its running mean keeps from row to row.
const MEMORY: f64 = 0.6;
/// The bits by which a factor must beat links between its members to be tried, and to be kept.
const PROMISING: f64 = -4.0;
const CONVINCING: f64 = 18.0;

/// Variables that follow something unrecorded.
pub struct Group {
    /// Positions among the standings.
    pub members: Vec<usize>,
    /// The bits by which it beats links between them.
    pub bits: f64,
}

/// Finds the groups, revises their members' laws, and returns them with the correlations that are left.
pub fn drivers(
    standings: &mut [&mut Standing],
    mut correlations: Correlations,
) -> (Vec<Group>, Correlations) {
    let mut groups: Vec<Group> = vec![];
    while correlations.len() >= 3 {
        let loadings = correlations.factor();
        let members: Vec<usize> = (0..loadings.len()).filter(|&i| loadings[i] != 0.0).collect();
        let (left, saving) = correlations.without(&loadings);
        let mut bits = saving + left.links().1 - correlations.links().1;
        let is_known = |i: &usize| groups.iter().any(|group| group.members.contains(i));
        if members.len() < 3
            || !correlations.is_tangle(&members)
            || bits < PROMISING
            || members.iter().any(is_known)
        {
            break;
        }
        let before: Vec<_> = members
            .iter()
            .map(|&i| (standings[i].entry.clone(), standings[i].model.clone()))
            .collect();
        let earlier: f64 = before.iter().map(|(entry, _)| entry.bits).sum();
        revise(standings, &members, &loadings);
        bits += (earlier - members.iter().map(|&i| standings[i].entry.bits).sum::<f64>()).max(0.0);
        if bits < CONVINCING {
            for (&i, (entry, model)) in members.iter().zip(before) {
                (standings[i].entry, standings[i].model, standings[i].shared) =
                    (entry, model, vec![]);
            }
            break;
        }
        groups.push(Group { members, bits });
        correlations = left;
    }
    (groups, correlations)
}

/// Fits the factor and the members' laws in turn, from laws with no edge between members, as those
/// would hide the factor's memory.
fn revise(standings: &mut [&mut Standing], members: &[usize], loadings: &DVector<f64>) {
    let channels: Vec<usize> = members.iter().map(|&i| standings[i].target()).collect();
    for round in 0..=ROUNDS {
        let shared = (round > 0).then(|| signals(standings, members, loadings));
        for &i in members {
            let standing = &mut standings[i];
            let mut brief =
                Brief { is_hasty: round < ROUNDS, ..standing.contest.shortlisted(&standing.brief) };
            if round == 0 {
                brief.allowed.retain(|j| {
                    !channels.contains(j) && standing.entry.causes.contains(j)
                        || brief.required.contains(j)
                });
            }
            standing.shared = shared.clone().unwrap_or_default();
            let found = standing.revised(&brief);
            standing.adopt(found);
        }
    }
}

/// The factor a row earlier, and its running mean before that.
fn signals(
    standings: &[&mut Standing],
    members: &[usize],
    loadings: &DVector<f64>,
) -> Vec<Vec<f64>> {
    // What the recorded causes leave of each member.
    let left = |&i: &usize| {
        let standing = &standings[i];
        let model = standing.model.as_ref().expect("an open law has a model");
        let driven = standing.design().contribution(model, |source| source == Source::Shared);
        let left: Vec<f64> =
            model.errors.iter().zip(driven).map(|(error, driven)| error + driven).collect();
        let scale = mean(present(&left).map(|it| it * it)).sqrt();
        standing.by_row(&left.iter().map(|it| it / scale).collect::<Vec<_>>())
    };
    let left: Vec<Vec<f64>> = members.iter().map(left).collect();
    let weight = |i: usize| loadings[i] / (1.0 - loadings[i].powi(2));
    let at = |row: usize| {
        members
            .iter()
            .zip(&left)
            .map(|(&i, left)| weight(i) * left[row])
            .filter(|it| !it.is_nan())
            .sum()
    };
    let factor: Vec<f64> = (0..left[0].len()).map(at).collect();
    let (mut last, mut running) = (vec![0.0; factor.len()], vec![0.0; factor.len()]);
    for row in standings[members[0]]
        .recording
        .timeline
        .stretches
        .iter()
        .flat_map(|rows| rows.clone().skip(1))
    {
        (last[row], running[row]) = (factor[row - 1], last[row - 1] + MEMORY * running[row - 1]);
    }
    vec![last, running]
}
