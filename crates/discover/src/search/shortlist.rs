//! The few causes among many that a variable's contest is held on.

use std::collections::BTreeMap;

use causeway_core::SortFew;
use causeway_law::Design;

use super::brief::{Brief, Form};
use super::screen::Screen;
use super::search;
use crate::recording::Recording;

/// Up to so many causes, or so many of their cells, all are searched.
const FEW: (usize, usize) = (12, 12_000);
/// The most times that the law takes in new causes, and how many are tried each time.
const ROUNDS: usize = 5;
const TRIED: usize = 5;
/// The promise, in bits, from which a cause is tried.
pub const WORTH: f64 = -3.0;
/// Beside the law's causes: how many are kept that could stand in for those, and that could join them.
const RIVALS: usize = 2;
const SPARE: usize = 4;

/// The causes that are left out, each with an estimate of its evidence.
pub type Screened = BTreeMap<usize, f64>;

/// Whether `brief` allows too many causes to search them all.
pub fn is_needed(brief: &Brief, design: &Design) -> bool {
    brief.allowed.len() > FEW.0.max(FEW.1 / design.steps.all.len())
}

/// Grows a plain lagged law from the most promising causes, screening the rest against it each time.
pub fn screened(
    recording: &Recording,
    screen: &Screen,
    design: &Design,
    brief: &Brief,
) -> Screened {
    let fit = |allowed, start| {
        search(recording, design, &Brief { allowed, is_hasty: true, ..brief.clone() }, start).fit
    };
    let foremost = |promises: &[f64], beside: &[usize], count: usize| {
        let mut open = brief.allowed.clone();
        open.retain(|j| !beside.contains(j));
        open.sort_few_by(|&a, &b| promises[b].total_cmp(&promises[a]));
        open.truncate(count);
        open
    };

    let mut found = fit(
        brief.required.clone(),
        Form::first(&recording.table.channels[design.effect]).bare(design.effect),
    );
    let alone = screen.promises(recording, design, &found);
    let (mut promises, mut kept) = (alone.clone(), brief.required.clone());
    for _ in 0..ROUNDS {
        let mut tried = foremost(&promises, &kept, TRIED);
        tried.retain(|&j| promises[j] > WORTH);
        if tried.is_empty() {
            break;
        }
        found = fit([&kept[..], &tried].concat(), found.law);
        let earlier = std::mem::replace(&mut kept, found.law.causes());
        if kept == earlier {
            break;
        }
        promises = screen.promises(recording, design, &found);
    }
    kept.extend(foremost(&alone, &kept, RIVALS));
    kept.extend(foremost(&promises, &kept, SPARE));
    let others = brief.allowed.iter().filter(|j| !kept.contains(j));
    others.map(|&j| (j, promises[j].min(0.0))).collect()
}
