//! Which terms would serve one variable best, with all the others' laws as they are?
//!
//! About a fit, the trajectory is linear in the weight of any term, whether in the laws or not. One
//! Gram matrix therefore estimates the code of every set of terms, and a beam can try thousands.

use std::collections::BTreeSet;
use std::ops::Range;

use causeway_core::SortFew;
use causeway_law::products;
use nalgebra::{DMatrix, DVector};

use super::fit::{Column, PRECISION, Tangent};
use super::prices::Prices;
use super::term::Term;
use crate::samples::packed;

/// The most terms in a law.
const MOST_TERMS: usize = 8;
/// The beam goes on for this many terms past its best law, since some only pay together.
const PATIENCE: usize = 3;
/// About what a wave's frequency will cost, once it is fitted.
const FREQUENCY_BITS: f64 = 3.0;

pub struct Subsets {
    /// The law's own terms, and then the others on offer.
    terms: Vec<Term>,
    own: usize,
    /// Each term's features.
    columns: Vec<Range<usize>>,
    /// Of those, and last of what they must explain, with the other laws' features regressed out.
    gram: DMatrix<f64>,
    /// The measurements that the data count for.
    weight: f64,
    /// The misfit that no law can remove.
    floor: f64,
}

/// A law, by its places in the list of terms.
#[derive(Clone)]
pub struct Proposal {
    pub places: Vec<usize>,
    /// Its estimated code, up to a constant.
    pub bits: f64,
}

/// A law in the beam.
#[derive(Clone)]
struct Member {
    places: Vec<usize>,
    /// `L⁻¹·G`, where `L·Lᵀ` is the law's own block of the Gram matrix G.
    overlaps: DMatrix<f64>,
    tally: Tally,
}

#[derive(Clone, Copy)]
struct Tally {
    misfit: f64,
    /// Of the terms' names and weights.
    bits: f64,
    inputs: u32,
}

impl Subsets {
    /// The likelihood is raised to the power `tempering`.
    pub fn new(tangent: &Tangent, target: usize, offered: &[Term], tempering: f64) -> Option<Self> {
        let law = &tangent.fit.laws[target];
        let is_new = |term: &&Term| law.iter().all(|own| own.key() != term.key());
        let terms: Vec<Term> = law.iter().chain(offered.iter().filter(is_new)).cloned().collect();
        let others = tangent.columns.iter().enumerate().filter(|&(i, _)| i != target);
        let others: Vec<&Column> = others.flat_map(|(_, columns)| columns).collect();
        let new = tangent.columns_of(target, &terms[law.len()..]);

        let restore = |sum, column: &Column| sum + &column.effect * column.coefficient;
        let unexplained: DVector<f64> =
            tangent.columns[target].iter().fold(tangent.misfit.clone(), restore);
        let columns = others.iter().copied().chain(&tangent.columns[target]).chain(&new);
        let effects = columns.map(|it| it.effect.as_slice()).chain([unexplained.as_slice()]);
        let effects = Vec::from_iter(effects).concat();
        let mut gram = products(&effects, &effects, unexplained.len());
        let (kept, last) = (others.len(), gram.nrows() - 1);
        let rounding = 100.0 * PRECISION * gram[(last, last)];
        (0..last).for_each(|i| gram[(i, i)] += 1.0 + 10.0 * PRECISION * gram[(i, i)]);
        let factor = gram.view_range(..kept, ..kept).cholesky()?;
        let overlaps = factor.l_dirty().solve_lower_triangular(&gram.view_range(..kept, kept..))?;
        Some(Self {
            own: law.len(),
            columns: packed(terms.iter().map(|term| term.features().len())),
            terms,
            gram: gram.view_range(kept.., kept..) - overlaps.tr_mul(&overlaps),
            weight: tempering * unexplained.len() as f64,
            floor: tangent.floor() + rounding,
        })
    }

    pub fn terms(&self, proposal: &Proposal) -> Vec<Term> {
        proposal.places.iter().map(|&place| self.terms[place].clone()).collect()
    }

    /// The estimate for the law as it is.
    pub fn own_bits(&self, prices: &Prices) -> f64 {
        self.bits(self.member(0..self.own).tally, prices)
    }

    /// The laws that a beam of this `width` meets, the shortest first. It grows them from nothing,
    /// and from the present law less any one or two terms.
    pub fn proposals(&self, prices: &Prices, width: usize) -> Vec<Proposal> {
        let own = Vec::from_iter((0..self.own).filter(|&k| prices.allows(&self.terms[k])));
        let less = |a, b| self.member(own.iter().copied().filter(|&k| k != a && k != b));
        let pairs = (0..=self.own).flat_map(|a| (a..=self.own).map(move |b| (a, b)));
        let mut seeds: Vec<Member> = pairs.map(|(a, b)| less(a, b)).collect();
        seeds.push(self.member([]));

        let (mut proposals, mut beam) = (Vec::<Proposal>::new(), Vec::<Member>::new());
        for size in 0..=MOST_TERMS.max(own.len()) {
            let mut seen = BTreeSet::new();
            beam.extend(seeds.iter().filter(|it| it.places.len() == size).cloned());
            beam.retain(|member| seen.insert(member.places.clone()));
            proposals.extend(beam.iter().map(|member| Proposal {
                places: member.places.clone(),
                bits: self.bits(member.tally, prices),
            }));
            proposals.sort_few_by(|a, b| a.bits.total_cmp(&b.bits));
            let best = proposals.first().map_or(0, |it| it.places.len());
            if size > own.len() && size >= best + PATIENCE {
                break;
            }
            beam = self.grown(&beam, prices, width);
        }
        proposals
    }

    /// The best laws with one term more than some member of `beam`.
    fn grown(&self, beam: &[Member], prices: &Prices, width: usize) -> Vec<Member> {
        let open = Vec::from_iter((0..self.terms.len()).filter(|&k| prices.allows(&self.terms[k])));
        let mut trials = vec![];
        for member in beam {
            let lacking = open.iter().filter(|place| !member.places.contains(place));
            trials.extend(lacking.map(|&k| (self.bits(self.tally(member, k), prices), member, k)));
        }
        trials.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut seen = BTreeSet::new();
        trials.retain(|(_, member, k)| seen.len() < width && seen.insert(with(&member.places, *k)));
        trials.into_iter().map(|(_, member, k)| self.extended(member, k)).collect()
    }

    fn bits(&self, tally: Tally, prices: &Prices) -> f64 {
        let data = self.weight * (tally.misfit.max(0.0) + self.floor).log2() / 2.0;
        data + tally.bits + prices.of(tally.inputs)
    }

    fn member(&self, places: impl IntoIterator<Item = usize>) -> Member {
        let last = self.gram.nrows() - 1;
        let tally = Tally { misfit: self.gram[(last, last)], bits: 0.0, inputs: 0 };
        let empty = Member { places: vec![], overlaps: DMatrix::zeros(0, last + 1), tally };
        places.into_iter().fold(empty, |member, place| self.extended(&member, place))
    }

    /// The tally of `member` with one more term, by Gaussian elimination of that term's features.
    fn tally(&self, member: &Member, place: usize) -> Tally {
        let (term, columns) = (&self.terms[place], self.columns[place].clone());
        let (rank, last) = (columns.len(), self.gram.nrows() - 1);
        let mut block = [[0.0; 4]; 3];
        for (i, a) in columns.clone().enumerate() {
            for (j, b) in columns.clone().chain([last]).enumerate().skip(i) {
                block[i][j] = self.gram[(a, b)] - member.overlap(a, b);
            }
        }
        let (mut misfit, mut determinant) = (member.tally.misfit, 1.0);
        for i in 0..rank {
            let (row, pivot) = (block[i], block[i][i].max(1.0));
            misfit -= row[rank] * row[rank] / pivot;
            determinant *= pivot;
            for k in i + 1..rank {
                (k..=rank).for_each(|j| block[k][j] -= row[k] * row[j] / pivot);
            }
        }
        let frequency = if term.lacks_a_phase() { FREQUENCY_BITS } else { 0.0 };
        let bits = member.tally.bits + term.bits + frequency + determinant.log2() / 2.0;
        Tally { misfit, bits, inputs: member.tally.inputs | term.inputs() }
    }

    fn extended(&self, member: &Member, place: usize) -> Member {
        let mut overlaps = member.overlaps.clone();
        for a in self.columns[place].clone() {
            let left = self.gram.column(a) - overlaps.tr_mul(&overlaps.column(a));
            let rows = overlaps.nrows();
            overlaps = overlaps.insert_row(rows, 0.0);
            overlaps.set_row(rows, &(left.transpose() / left[a].max(1.0).sqrt()));
        }
        Member { places: with(&member.places, place), overlaps, tally: self.tally(member, place) }
    }
}

impl Member {
    /// The part of the Gram matrix's entry that the law's features account for.
    fn overlap(&self, a: usize, b: usize) -> f64 {
        let [a, b] = [a, b].map(|j| crate::matrix::column(&self.overlaps, j));
        a.iter().zip(b).map(|(a, b)| a * b).sum()
    }
}

/// Sorted `places`, and one more.
fn with(places: &[usize], place: usize) -> Vec<usize> {
    let mut places = places.to_vec();
    places.insert(places.partition_point(|&it| it < place), place);
    places
}
