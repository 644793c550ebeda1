//! The search for the shortest law of one form: its terms and its noise, in turn.

use causeway_law::noise::Noise;
use causeway_law::{Design, Fit, Gram, Law};

use super::brief::Brief;
use super::descent::{Search, Support};
use super::naming::Prices;
use crate::recording::Recording;

/// The most times that the noise is fitted again and the search repeated.
const ROUNDS: usize = 4;

/// A law, with the support for each possible cause.
#[derive(Clone)]
pub struct Found {
    pub fit: Fit,
    /// The bits that name it.
    pub naming: f64,
    pub support: Support,
    /// The number of steps that the data count for.
    pub(super) weight: f64,
}

impl Found {
    /// `fit` at these `prices`, with no support.
    pub fn new(fit: Fit, prices: Prices) -> Self {
        let law = &fit.law;
        let naming = prices.of(law.parts.iter().map(|it| &it.terms[..]), false)
            + law.parts.iter().map(|it| it.naming).sum::<f64>()
            + prices.column() * f64::from(law.order as u8)
            + law.tails.bits();
        Self { fit, naming, support: Support::default(), weight: prices.weight }
    }

    /// The whole code: the law's name, and the steps given the law.
    pub fn bits(&self) -> f64 {
        self.naming + self.fit.bits * self.weight / self.fit.errors.len() as f64
    }
}

/// The shortest law that a descent from `start` reaches.
pub fn search(recording: &Recording, design: &Design, brief: &Brief, start: Law) -> Found {
    if start.events.is_some() {
        return super::stepwise::search(recording, design, brief, start);
    }
    let prices = Prices { discount: brief.discount, ..Prices::new(recording, design) };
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
    Found { support, ..Found::new(fit, prices) }
}
