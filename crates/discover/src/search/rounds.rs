//! The search for the shortest law of one form: its terms and its noise, in turn.

use causeway_law::noise::Noise;
use causeway_law::{Design, Gram, Law};

use super::brief::Brief;
use super::descent::{Search, Support};
use super::found::Found;
use crate::recording::Recording;

/// The most times that the noise is fitted again and the search repeated.
const ROUNDS: usize = 4;

/// The shortest law that a descent from `start` reaches.
pub fn search(recording: &Recording, design: &Design, brief: &Brief, start: Law) -> Found {
    let prices = brief.prices(recording, design);
    let is_plain = |law: &Law| law.noise == Noise::Process && law.tails == Default::default();
    let (mut fit, mut support) = (design.fit(start, &[]), Support::default());
    for _ in 0..ROUNDS {
        let (mut menus, given) = brief.menus(recording, design, &fit);
        let picks = Search::picks(&fit.law, &mut menus);
        let gram = Gram::new(design.regression(&fit, Search::terms(&menus)), &menus);
        let search = Search {
            prices,
            required: &brief.required,
            menus: &menus,
            given,
            gram,
            steps: design.rows(),
        };
        let mut best = search.improved(picks.clone(), None);
        if !brief.is_hasty {
            (best, support) = search.challenged(best, &brief.allowed);
        }
        let (is_settled, was_plain) = (best == picks, is_plain(&fit.law));
        if !is_settled {
            fit = design.fit(search.law(&fit.law, &best), &fit.trust);
        }
        if is_settled || brief.is_hasty || was_plain && is_plain(&fit.law) {
            break;
        }
    }
    Found::new(fit, prices).supported(support)
}
