//! The weights of a law, and the bits in which it then describes the steps.

use std::f64::consts::LN_2;

use nalgebra::{DMatrix, DVector};

use super::design::Design;
use crate::law::Law;
use crate::least_squares::LeastSquares;
use crate::noise::{Code, Noise};
use crate::table::Transform;
use crate::term::Term;

/// A law, fitted. Each list has an entry for every scored step.
#[derive(Clone)]
pub struct Fit {
    /// With its weights, noise and tails.
    pub law: Law,
    /// What could not be predicted, whitened.
    pub errors: Vec<f64>,
    /// The factor of each step in the least squares, which is small for an outlier.
    pub trust: Vec<f64>,
    /// The bits of all the steps, given the law.
    pub bits: f64,
}

/// `target ≈ columns · weights`, with independent errors of one size in the scored steps.
pub struct Linearised {
    /// What is explained.
    pub target: DVector<f64>,
    /// What explains it: the leading columns, and then one for each term.
    pub columns: DMatrix<f64>,
    /// How many columns lead. They stand for the law's own weights, and perhaps for its noise.
    pub leading: usize,
}

impl Fit {
    /// The errors in standard deviations, with outliers and bursts evened out.
    pub fn shocks(&self) -> Vec<f64> {
        self.errors.iter().zip(&self.trust).map(|(error, trust)| error * trust).collect()
    }
}

impl Design<'_> {
    /// Fits the weights, the noise and the tails of `law` to each other, in turn. It starts from the
    /// `trust` of a like fit, which may be empty.
    pub fn fit(&self, mut law: Law, trust: &[f64]) -> Fit {
        if let Some(events) = law.events {
            return self.fit_odds(law, events);
        }
        let (columns, changes) = (self.matrix(&law, law.terms()), self.changes(&law));
        let (mut whitener, mut trust) = (self.whitener(&law), trust.to_vec());
        let mut rounds = if law.noise == Noise::Process { 2 } else { 4 };
        loop {
            let white = self.white(columns.clone(), &whitener, &trust);
            let target = self.whitened(changes.as_slice().to_vec(), &whitener, &trust);
            let weights = LeastSquares::new(&white).weights(&target.into());
            let left = &changes - &columns * &weights;
            law.weights = weights.data.into();
            if law.noise != Noise::Process {
                law.noise = self.likeliest(&mut law, &left, &trust);
                whitener = self.whitener(&law);
            }
            let fit = self.coded(law, left);
            rounds -= 1;
            if rounds == 0 {
                return fit;
            }
            (law, trust) = (fit.law, fit.trust);
        }
    }

    /// What `law` cannot predict in each scored step, whitened, under the weights that it has.
    pub fn errors(&self, law: &Law) -> Vec<f64> {
        if let Some(events) = law.events {
            return self.errors_of_odds(law, events);
        }
        let predicted = self.matrix(law, law.terms()) * DVector::from_column_slice(&law.weights);
        self.whitened((self.changes(law) - predicted).data.into(), &self.whitener(law), &[])
    }

    /// The bits of each scored step.
    pub fn lengths(&self, fit: &Fit) -> Vec<f64> {
        let (code, whitener) = (Code::new(&fit.errors, fit.law.tails), self.whitener(&fit.law));
        let rows = code.lengths().zip(self.scales(&whitener)).zip(self.jacobians(&fit.law));
        rows.map(|((length, scale), jacobian)| length + scale.log2() + jacobian).collect()
    }

    /// The effect's signal, less the part of each error that is likeliest to be its sensor's noise.
    pub fn filtered(&self, fit: &Fit) -> Vec<f64> {
        let (mut signal, whitener) =
            (self.table.channels[self.effect].signal.clone(), self.whitener(&fit.law));
        for ((step, error), scale) in
            self.steps.scored().zip(&fit.errors).zip(self.scales(&whitener))
        {
            signal[step.to] -= (1.0 - fit.law.noise.process()) * error / scale;
        }
        signal
    }

    /// What the `wanted` terms of `law` add to each scored step, as its noise sees it.
    pub fn contribution(&self, law: &Law, wanted: impl Fn(&Term) -> bool) -> Vec<f64> {
        let (terms, weights): (Vec<&Term>, Vec<f64>) =
            law.weighted().filter(|it| wanted(it.0)).unzip();
        let columns = self.matrix(law, terms.into_iter());
        let sum = columns.columns_range(law.order as usize..) * DVector::from_vec(weights);
        self.whitened(sum.data.into(), &self.whitener(law), &[])
    }

    /// The regression of the steps on `terms`, under the noise and the trust of `fit`.
    pub fn regression<'t>(
        &self,
        fit: &Fit,
        terms: impl Iterator<Item = &'t Term> + Clone,
    ) -> Linearised {
        if let Some(events) = fit.law.events {
            return self.scoring((&fit.law, events), terms);
        }
        let (law, whitener) = (&fit.law, self.whitener(&fit.law));
        Linearised {
            target: self.whitened(self.changes(law).data.into(), &whitener, &fit.trust).into(),
            columns: self.white(self.matrix(law, terms), &whitener, &fit.trust),
            leading: law.order as usize,
        }
    }

    /// `law`, which leaves these errors, with the tails that code them best.
    pub(super) fn coded(&self, mut law: Law, left: DVector<f64>) -> Fit {
        let whitener = self.whitener(&law);
        let errors = self.whitened(left.data.into(), &whitener, &[]);
        let code = match self.is_robust {
            true => Code::best(&errors, law.tails),
            false => Code::new(&errors, Default::default()),
        };
        law.tails = code.tails;
        let bits = code.bits + self.log_scale(&whitener) + self.jacobians(&law).sum::<f64>();
        let trust = if self.is_robust {
            code.trust()
        } else {
            vec![code.deviation().recip(); errors.len()]
        };
        Fit { law, errors, trust, bits }
    }

    /// The bits that the law's scale adds to the code of each scored step.
    fn jacobians(&self, law: &Law) -> impl Iterator<Item = f64> + use<> {
        let transform = law.transform;
        let size = transform.size().ln();
        let bits =
            move |z: f64| if transform == Transform::Plain { 0.0 } else { (z + size) / LN_2 };
        self.ends(law).into_iter().map(bits)
    }

    /// The sensor's noise under which the errors that are `left` are likeliest, among odds that
    /// are a factor of 3 apart.
    fn likeliest(&self, law: &mut Law, left: &DVector<f64>, trust: &[f64]) -> Noise {
        let start = law.noise;
        let [odds] = start.parameters()[..] else { return start };
        let mut bits = |odds: f64| {
            law.noise = start.with(&[odds]);
            let whitener = self.whitener(law);
            let white = DVector::from(self.whitened(left.as_slice().to_vec(), &whitener, trust));
            white.len() as f64 * white.norm_squared().log2() / 2.0 + self.log_scale(&whitener)
        };
        let mut best = (odds, bits(odds));
        for step in [3_f64.ln(), -3_f64.ln()] {
            while let moved = bits(best.0 + step)
                && moved < best.1 - 0.1
            {
                best = (best.0 + step, moved);
            }
            if best.0 != odds {
                break;
            }
        }
        start.with(&[best.0])
    }
}
