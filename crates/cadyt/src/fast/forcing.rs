//! Periodic forcing with more cycles than the dictionary's waves have, such as days in a year.

use std::f64::consts::TAU;

use rustfft::algorithm::Radix4;
use rustfft::num_complex::Complex64;
use rustfft::{Fft, FftDirection};

use super::dictionary::MAX_FREQUENCY;
use super::fit::{Fit, Objective};
use super::sweep::Proposal;
use super::term::Term;

/// About 640 cycles in the recording.
const LIMIT: usize = 2000;
/// Of N frequencies, white noise takes the periodogram past `ln N + this` once in 150 times.
const MARGIN: f64 = 5.0;
/// The places on the transform's grid in a cycle of the quickest wave. Moving a sample to the nearest costs it 1% of its power.
const OVERSAMPLING: usize = 16;

impl Objective<'_> {
    /// The wave in time at the peak of the residuals' periodogram, if there is a clear one.
    pub fn forcing(&self, fit: &Fit) -> Option<Proposal> {
        let time = self.dictionary.time();
        // A cycle needs six samples, and the recording spans two units of position.
        let frequencies = MAX_FREQUENCY as usize + 1..(self.samples.time.len() / 2).min(LIMIT);
        let positions: Vec<f64> = self.dictionary.positions(time, &self.design.points).collect();
        let residuals = fit.residuals();
        let length = (OVERSAMPLING * frequencies.end).next_power_of_two();
        let mut sums = vec![Complex64::ZERO; length];
        for (step, residual) in self.design.steps.0.iter().zip(&residuals) {
            let place = (positions[step.from] / TAU * length as f64).round() as isize;
            sums[place.rem_euclid(length as isize) as usize] += residual;
        }
        Radix4::new(length, FftDirection::Forward).process(&mut sums);
        let threshold = ((frequencies.len() as f64).ln() + MARGIN) * residuals.norm_squared();
        let powers = frequencies.map(|frequency| (sums[frequency].norm_sqr(), frequency));
        let (power, frequency) = powers.max_by(|a, b| a.0.total_cmp(&b.0))?;
        (power > threshold).then(|| {
            let term = Term::Wave(time, frequency as f64);
            let prior = self.rate_variance * self.weight() / fit.posterior.misfit;
            Proposal { term, prior, bits: self.fit(fit.hypothesis.with(term, prior)).bits }
        })
    }
}
