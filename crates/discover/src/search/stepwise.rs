//! The search for a law of events, a part at a time.
//!
//! Least squares only guesses at such a law's bits: one chance meeting of two rare events would seem
//! to explain them both. So it proposes the changes, and a fit of each decides.

use causeway_law::{Design, Fit, Gram, Law};

use super::brief::Brief;
use super::descent::{NEGLIGIBLE, Pick, Search};
use super::found::Found;
use crate::recording::Recording;

/// The proposals that are fitted in each round, and the most rounds.
const TRIED: usize = 4;
const ROUNDS: usize = 16;

/// The shortest law that such changes reach from `start`.
pub fn search(recording: &Recording, design: &Design, brief: &Brief, start: Law) -> Found {
    let prices = brief.prices(recording, design);
    let mut found = Found::new(design.fit(start, &[]), prices);
    let (mut menus, given) = brief.menus(recording, design, &found.fit);
    let mut picks = Search::picks(&found.fit.law, &mut menus);
    for round in 0.. {
        let gram = Gram::new(design.regression(&found.fit, Search::terms(&menus)), &menus);
        let (required, steps) = (&brief.required[..], design.rows());
        let search = Search { prices, required, menus: &menus, given, gram, steps };
        let tried = |picks: Vec<Pick>| {
            let law = warmed(search.law(&found.fit.law, &picks), &found.fit);
            (Found::new(design.fit(law, &[]), prices), picks)
        };
        let completed = search.completed(picks.clone(), None);
        if completed != picks {
            (found, picks) = tried(completed);
            continue;
        }
        let proposals =
            search.additions(&picks).into_iter().take(TRIED).chain(search.revisions(&picks));
        let best = proposals.map(tried).min_by(|a, b| a.0.bits().total_cmp(&b.0.bits()));
        match best.filter(|it| it.0.bits() < found.bits() - NEGLIGIBLE && round < ROUNDS) {
            Some(best) => (found, picks) = best,
            None if brief.is_hasty => break,
            None => {
                let support = search.supported(&picks, &brief.allowed, |picks| {
                    tried(picks).0.bits() - found.bits()
                });
                return found.supported(support);
            }
        }
    }
    found
}

/// `law` with the weights that its terms have in `like`, and none on the others.
fn warmed(mut law: Law, like: &Fit) -> Law {
    let weight = |term| like.law.weighted().find(|it| it.0 == term).map_or(0.0, |it| it.1);
    law.weights = [like.law.weights[0]].into_iter().chain(law.terms().map(weight)).collect();
    law
}
