//! The choice of a law's terms from some menus, under one noise.
//!
//! The variable's own past and the clock are settled first. Then the best cause is added and every
//! part chosen again, while that saves bits.

use std::collections::BTreeMap;
use std::ops::Range;

use causeway_core::SortFew;
use causeway_law::term::{Menu, Part, Term};
use causeway_law::{Gram, Law, Solution};
use serde::{Deserialize, Serialize};

use super::naming::Prices;

/// A saving that is only rounding.
pub const NEGLIGIBLE: f64 = 1e-6;
/// The bits by which a part may seem not to pay, and be worth a fit.
const MARGIN: f64 = 3.0;

/// Some terms of a menu, with the bits that say which.
#[derive(Clone, PartialEq)]
pub struct Pick {
    menu: usize,
    terms: Range<usize>,
    naming: f64,
}

/// What speaks for each possible cause of a law.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Support {
    /// The shortest code without it, less the shortest with it.
    pub evidence: BTreeMap<usize, f64>,
    /// The causes that take each chosen one's place in the shortest law without it.
    pub rivals: BTreeMap<usize, Vec<usize>>,
}

pub struct Search<'a> {
    pub prices: Prices<'a>,
    pub required: &'a [usize],
    pub menus: &'a [Menu],
    /// How many of the first menus are in the law whether they pay or not.
    pub given: usize,
    pub gram: Gram,
    pub steps: usize,
}

impl Search<'_> {
    /// The parts of `law` as picks of `menus`, which gain one for each part that they lack.
    pub fn picks(law: &Law, menus: &mut Vec<Menu>) -> Vec<Pick> {
        let mut picks: Vec<Pick> = vec![];
        for part in &law.parts {
            let (width, naming) = (part.terms.len(), part.naming);
            let find = |(menu, it): (usize, &Menu)| {
                let first = it.terms.windows(width).position(|terms| terms == part.terms)?;
                let is_open = picks.iter().all(|pick| pick.menu != menu);
                let is_offered = it.choices.iter().any(|choice| choice.first == first);
                (is_open && is_offered).then_some((menu, first))
            };
            let (menu, first) = menus.iter().enumerate().find_map(find).unwrap_or((menus.len(), 0));
            menus.extend((menu == menus.len()).then(|| Menu::whole(part.clone())));
            picks.push(Pick { menu, terms: first..first + width, naming });
        }
        picks
    }

    /// All the terms of `menus`.
    pub fn terms(menus: &[Menu]) -> impl Iterator<Item = &Term> + Clone {
        menus.iter().flat_map(|menu| &menu.terms)
    }

    /// A law `like` that one, of these `picks`.
    pub fn law(&self, like: &Law, picks: &[Pick]) -> Law {
        let part = |pick: &Pick| Part { terms: self.terms_of(pick).to_vec(), naming: pick.naming };
        let weights = like.weights[..like.order as usize].to_vec();
        Law { parts: picks.iter().map(part).collect(), weights, ..like.clone() }
    }

    /// `picks` with all that is given or required, and without the `banned` cause.
    pub fn completed(&self, mut picks: Vec<Pick>, banned: Option<usize>) -> Vec<Pick> {
        let is_allowed = |menu: usize| banned.is_none_or(|cause| !self.reads(menu, cause));
        picks.retain(|pick| is_allowed(pick.menu));
        for given in (0..self.given).filter(|&given| is_allowed(given)) {
            picks.extend(self.addition(&picks, |menu| menu == given).map(|it| it.0));
        }
        for &cause in self.required.iter().filter(|&&cause| Some(cause) != banned) {
            if !self.has(&picks, cause) {
                let is_wanted = |menu: usize| self.reads(menu, cause) && is_allowed(menu);
                picks.extend(self.addition(&picks, is_wanted).map(|it| it.0));
            }
        }
        picks
    }

    /// Descends from `picks`, of which the first is the constant, without the `banned` cause.
    pub fn improved(&self, picks: Vec<Pick>, banned: Option<usize>) -> Vec<Pick> {
        let is_allowed = |menu: usize| banned.is_none_or(|cause| !self.reads(menu, cause));
        let mut picks = self.completed(picks, banned);
        loop {
            let bits = self.revised(&mut picks);
            let pays = |offer: &(Pick, f64)| offer.1 < bits - NEGLIGIBLE;
            let is_own = |menu: usize| self.causes_of(menu).next().is_none();
            let own = self.addition(&picks, is_own).filter(pays);
            let other =
                || self.addition(&picks, |menu| !is_own(menu) && is_allowed(menu)).filter(pays);
            match own.or_else(other) {
                Some((pick, _)) => picks.push(pick),
                None => return picks,
            }
        }
    }

    /// Tries the law without each cause that it has, and with each of the `allowed` that it lacks.
    pub fn challenged(&self, mut picks: Vec<Pick>, allowed: &[usize]) -> (Vec<Pick>, Support) {
        'law: loop {
            let (bits, chosen, mut support) =
                (self.bits(&picks), self.causes(&picks), Support::default());
            for &cause in &chosen {
                let without = self.improved(picks.clone(), Some(cause));
                let saving = self.bits(&without) - bits;
                let is_fixed = self.required.contains(&cause)
                    || (0..self.given).any(|it| self.reads(it, cause));
                if saving < -NEGLIGIBLE && !is_fixed {
                    picks = self.improved(without, None);
                    continue 'law;
                }
                support.evidence.insert(cause, saving);
                let rivals = self.causes(&without).into_iter().filter(|it| !chosen.contains(it));
                support.rivals.insert(cause, rivals.collect());
            }
            for &cause in allowed.iter().filter(|cause| !chosen.contains(cause)) {
                let with = self.addition(&picks, |menu| self.reads(menu, cause));
                support.evidence.extend(with.map(|(_, with)| (cause, (bits - with).max(-1e3))));
            }
            return (picks, support);
        }
    }

    /// `picks` and one more, from each menu where that seems to pay, the best first.
    pub fn additions(&self, picks: &[Pick]) -> Vec<Vec<Pick>> {
        let (solution, bits) = (self.solve(picks), self.bits(picks));
        let open = (0..self.menus.len()).filter(|&menu| picks.iter().all(|it| it.menu != menu));
        let mut offers = Vec::from_iter(open.map(|menu| self.best(picks, &solution, menu)));
        offers.retain(|it| it.1 < bits + MARGIN);
        offers.sort_few_by(|a, b| a.1.total_cmp(&b.1));
        offers.into_iter().map(|it| [picks, &[it.0]].concat()).collect()
    }

    /// `picks` with each part chosen again, and with each left out that may be.
    pub fn revisions(&self, picks: &[Pick]) -> Vec<Vec<Pick>> {
        let mut all = vec![];
        for place in 1..picks.len() {
            let (mut rest, mut other) = (picks.to_vec(), picks.to_vec());
            let old = rest.remove(place);
            other[place] = self.best(&rest, &self.solve(&rest), old.menu).0;
            all.extend((other[place].terms != old.terms).then_some(other));
            all.extend((!self.must_stay(&old, &rest)).then_some(rest));
        }
        all
    }

    /// What speaks for each of the `allowed` causes, by the bits that other picks have in `excess` of these.
    pub fn supported(
        &self,
        picks: &[Pick],
        allowed: &[usize],
        excess: impl Fn(Vec<Pick>) -> f64,
    ) -> Support {
        let (bits, chosen, mut support) =
            (self.bits(picks), self.causes(picks), Support::default());
        for &cause in allowed {
            if !chosen.contains(&cause) {
                let Some((pick, with)) = self.addition(picks, |menu| self.reads(menu, cause))
                else {
                    continue;
                };
                let saving =
                    if with < bits { -excess([picks, &[pick]].concat()) } else { bits - with };
                support.evidence.insert(cause, saving.clamp(-1e3, 0.0));
                continue;
            }
            let without = self.completed(picks.to_vec(), Some(cause));
            let rival = self.addition(&without, |menu| !self.reads(menu, cause));
            let replaced = rival.map(|it| [&without[..], &[it.0]].concat());
            let tries =
                [without].into_iter().chain(replaced).map(|it| (self.causes(&it), excess(it)));
            if let Some((mut causes, saving)) = tries.min_by(|a, b| a.1.total_cmp(&b.1)) {
                causes.retain(|it| !chosen.contains(it));
                support.evidence.insert(cause, saving);
                support.rivals.insert(cause, causes);
            }
        }
        support
    }

    fn must_stay(&self, pick: &Pick, others: &[Pick]) -> bool {
        let is_needed = |cause| self.required.contains(&cause) && !self.has(others, cause);
        pick.menu < self.given || self.causes_of(pick.menu).any(is_needed)
    }

    /// Chooses each part again, or drops it, and returns the bits.
    fn revised(&self, picks: &mut Vec<Pick>) -> f64 {
        let mut bits = self.bits(picks);
        for place in (1..picks.len()).rev() {
            let old = picks.remove(place);
            let must_stay = self.must_stay(&old, picks);
            let solution = self.solve(picks);
            let without = self.price(picks, solution.columns()) + self.misfit(solution.left());
            let (new, with) = self.best(picks, &solution, old.menu);
            if !must_stay && without <= with.min(bits) {
                bits = without;
            } else if with < bits - NEGLIGIBLE {
                picks.insert(place, new);
                bits = with;
            } else {
                picks.insert(place, old);
            }
        }
        bits
    }

    /// The best pick to add to `picks` from any of the menus that are `wanted`.
    fn addition(&self, picks: &[Pick], wanted: impl Fn(usize) -> bool) -> Option<(Pick, f64)> {
        let solution = self.solve(picks);
        let is_open = |&menu: &usize| wanted(menu) && picks.iter().all(|pick| pick.menu != menu);
        let offers =
            (0..self.menus.len()).filter(is_open).map(|menu| self.best(picks, &solution, menu));
        offers.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The best pick of `menu` to add to `picks`, whose `solution` this is, and the bits with it.
    fn best(&self, picks: &[Pick], solution: &Solution, menu: usize) -> (Pick, f64) {
        let (mut best, mut prices) =
            (None::<(Pick, f64)>, vec![None; self.menus[menu].terms.len() + 1]);
        self.gram.extensions(solution, (menu, &self.menus[menu].choices), |terms, naming, left| {
            let price = prices[terms.len()].get_or_insert_with(|| {
                let pick = Pick { menu, terms: terms.clone(), naming: 0.0 };
                self.price(&[picks, &[pick]].concat(), solution.columns() + terms.len())
            });
            let bits = *price + naming + self.misfit(left);
            if best.as_ref().is_none_or(|best| bits < best.1) {
                best = Some((Pick { menu, terms, naming }, bits));
            }
        });
        best.expect("a menu offers a choice")
    }

    pub fn bits(&self, picks: &[Pick]) -> f64 {
        let solution = self.solve(picks);
        self.price(picks, solution.columns()) + self.misfit(solution.left())
    }

    /// The bits of the steps, if this share of their squares is `left`.
    fn misfit(&self, left: f64) -> f64 {
        self.prices.weight * left.log2() / 2.0
    }

    fn price(&self, picks: &[Pick], columns: usize) -> f64 {
        if 2 * columns > self.steps && picks.len() > 1 + self.required.len() {
            return f64::INFINITY;
        }
        // Each column fits some noise, which matters in a short recording.
        let share = columns as f64 / self.steps as f64;
        self.prices.of(picks.iter().map(|pick| self.terms_of(pick)), true)
            + picks.iter().map(|pick| pick.naming).sum::<f64>()
            + self.prices.weight * share * share.min(0.9)
    }

    fn solve(&self, picks: &[Pick]) -> Solution {
        self.gram.solve(picks.iter().map(|pick| (pick.menu, pick.terms.clone())))
    }

    fn terms_of(&self, pick: &Pick) -> &[Term] {
        &self.menus[pick.menu].terms[pick.terms.clone()]
    }

    /// The recorded variables that `menu` reads, but for the effect.
    fn causes_of(&self, menu: usize) -> impl Iterator<Item = usize> {
        let is_cause =
            |&j: &usize| j != self.prices.effect && j < self.prices.recording.columns.len();
        self.menus[menu].terms[0].variables().filter(is_cause)
    }

    fn reads(&self, menu: usize, cause: usize) -> bool {
        self.menus[menu].terms[0].reads(cause)
    }

    fn has(&self, picks: &[Pick], cause: usize) -> bool {
        picks.iter().any(|pick| self.reads(pick.menu, cause))
    }

    fn causes(&self, picks: &[Pick]) -> Vec<usize> {
        let mut causes = Vec::from_iter(picks.iter().flat_map(|pick| self.causes_of(pick.menu)));
        causes.sort_unstable();
        causes.dedup();
        causes
    }
}
