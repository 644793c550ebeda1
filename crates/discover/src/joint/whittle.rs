//! A linear system with one unrecorded driver, fitted to its variables' covariances.
//!
//! ```text
//! uⱼ(t + dⱼ) = λⱼ·h(t) + eⱼ(t),   h(t) = ρ·h(t − 1) + shock
//! ```
//!
//! Here uⱼ is variable j less its weighted [`Tap`]s, and eⱼ is white, of variance Dⱼ. With
//! `g = Σ λⱼ·uⱼ/Dⱼ`, the best guess of h is g under a kernel `κ·θ^|k|`, and Whittle's code of a row is
//! half of `Σ var(uⱼ)/Dⱼ − cov(g, ĥ) + Σ ln Dⱼ + ln(ρ/θ)`. That is quadratic in the weights, and the
//! rest moves by expectation and maximisation. No step reads a row.

use std::f64::consts::LN_2;

use causeway_law::stats::correlations;
use nalgebra::{DMatrix, DVector};

/// The most rows by which two variables' delays differ, and that the kernel spans on either side.
pub const APART: isize = 8;
const KERNEL: isize = 24;
/// The lags at which covariances are kept.
const LAGS: isize = KERNEL + 3 * APART;
/// The most rounds of a fit, the first few in which the delays may move, and the gain in bits a row at which it stops.
const ROUNDS: usize = 40;
const MOVING: usize = 12;
const CONVERGED: f64 = 2e-5;

/// Of each variable, a row, with each so many rows later, a column.
#[derive(Clone)]
pub struct Covariances(Vec<DMatrix<f64>>);

/// One `variable`, so many rows before an `effect`.
#[derive(Clone, Copy, PartialEq)]
pub struct Tap {
    pub effect: usize,
    pub variable: usize,
    pub lag: isize,
}

#[derive(Clone)]
pub struct System<'a> {
    covariances: &'a Covariances,
    /// Each variable itself, and then what explains them.
    taps: Vec<Tap>,
    weights: Vec<f64>,
    /// ρ, and each λ, D and d.
    memory: f64,
    loadings: DVector<f64>,
    noises: DVector<f64>,
    delays: Vec<isize>,
    /// The covariances under the kernel.
    smoothed: std::rc::Rc<Covariances>,
    /// The bits of a row.
    pub bits: f64,
}

/// `λ/D`, θ, κ and `ρ/θ`.
struct Kernel {
    shares: DVector<f64>,
    fading: f64,
    height: f64,
    determinant: f64,
}

impl Covariances {
    pub fn new(signals: &[&[f64]]) -> Self {
        let later = Vec::from_iter((0..=LAGS as usize).map(|lag| correlations(signals, lag)));
        Self(later[1..].iter().rev().map(DMatrix::transpose).chain(later.iter().cloned()).collect())
    }

    fn at(&self, first: usize, second: usize, later: isize) -> f64 {
        self.0[(later.clamp(-LAGS, LAGS) + LAGS) as usize][(first, second)]
    }

    fn under(&self, kernel: &Kernel) -> Self {
        let (mut before, mut after) = (self.0.clone(), self.0.clone());
        for k in 1..self.0.len() {
            let back = self.0.len() - 1 - k;
            before[k] = &self.0[k] + &before[k - 1] * kernel.fading;
            after[back] = &self.0[back] + &after[back + 1] * kernel.fading;
        }
        Self(
            (0..self.0.len())
                .map(|k| (&before[k] + &after[k] - &self.0[k]) * kernel.height)
                .collect(),
        )
    }
}

impl<'a> System<'a> {
    /// Fitted with these `taps`, and with a driver if it `is_driven`.
    pub fn new(covariances: &'a Covariances, taps: &[Tap], is_driven: bool) -> Self {
        let count = covariances.0[0].nrows();
        let plain = Self {
            covariances,
            taps: (0..count).map(|j| Tap { effect: j, variable: j, lag: 0 }).collect(),
            weights: vec![],
            memory: 0.5,
            loadings: DVector::zeros(count),
            noises: DVector::repeat(count, 1.0),
            delays: vec![0; count],
            smoothed: covariances.clone().into(),
            bits: f64::INFINITY,
        };
        let mut system = plain.with(taps).fitted();
        if is_driven {
            system.noises /= 2.0;
            system.loadings = system.noises.map(f64::sqrt);
            system = system.fitted();
        }
        system
    }

    pub fn taps(&self) -> &[Tap] {
        &self.taps[self.noises.len()..]
    }

    /// The share of a `variable` that lasts into the next row by itself.
    pub fn kept(&self, variable: usize) -> f64 {
        let own = self
            .taps
            .iter()
            .zip(&self.weights)
            .filter(|(it, _)| it.effect == variable && it.variable == variable);
        1.0 - own.map(|it| it.1).sum::<f64>()
    }

    /// The rows that the driver takes to reach it, from any origin.
    pub fn delay(&self, variable: usize) -> isize {
        self.delays[variable]
    }

    /// The share of its u that is the driver's.
    pub fn driven(&self, variable: usize) -> f64 {
        let driven = self.loadings[variable].powi(2) / (1.0 - self.memory.powi(2));
        driven / (driven + self.noises[variable])
    }

    /// With other `taps`, whose weights suit the driver and the noises as they are.
    pub fn with(&self, taps: &[Tap]) -> Self {
        let mut system =
            Self { taps: [&self.taps[..self.noises.len()], taps].concat(), ..self.clone() };
        system.weigh();
        system
    }

    /// With the driver and the noises that suit its taps.
    pub fn fitted(mut self) -> Self {
        self.smoothed = self.covariances.under(&self.kernel()).into();
        self.weigh();
        for round in 0..ROUNDS {
            let (before, is_driven) = (self.bits, self.loadings.amax() > 0.0);
            let errors = self.errors();
            if is_driven && round <= MOVING && round % 4 == 0 {
                self.align(&errors);
            }
            self.maximise(&errors);
            self.smoothed = self.covariances.under(&self.kernel()).into();
            self.weigh();
            if !is_driven || round > MOVING && before - self.bits < CONVERGED {
                break;
            }
        }
        self
    }

    fn kernel(&self) -> Kernel {
        let shares = self.loadings.component_div(&self.noises);
        let middle = 1.0 + self.memory.powi(2) + shares.dot(&self.loadings);
        let root = (middle.powi(2) - 4.0 * self.memory.powi(2)).sqrt();
        let determinant = (middle + root) / 2.0;
        Kernel { shares, fading: self.memory / determinant, height: root.recip(), determinant }
    }

    /// The weights by generalised least squares, and the bits.
    fn weigh(&mut self) {
        let (Kernel { shares, determinant, .. }, count) = (self.kernel(), self.noises.len());
        let form = DMatrix::from_fn(self.taps.len(), self.taps.len(), |p, q| {
            let [p, q] = [p, q].map(|it| self.taps[it]);
            let later = (self.delays[q.effect] - q.lag) - (self.delays[p.effect] - p.lag);
            let own = f64::from(p.effect == q.effect) / self.noises[p.effect];
            own * self.covariances.at(p.variable, q.variable, later)
                - shares[p.effect]
                    * shares[q.effect]
                    * self.smoothed.at(p.variable, q.variable, later)
        });
        let pull = form.view_range(count.., ..count).column_sum();
        let solved = form.view_range(count.., count..).cholesky().map(|it| -it.solve(&pull));
        let rest = solved.clone().unwrap_or_else(|| &pull * 0.0);
        let squares = form.view_range(..count, ..count).sum() + rest.dot(&pull);
        let nats = squares - count as f64 + self.noises.map(f64::ln).sum() + determinant.ln();
        self.bits =
            if solved.is_some() && squares > 0.0 { nats / (2.0 * LN_2) } else { f64::INFINITY };
        self.weights = std::iter::repeat_n(1.0, count).chain(rest.iter().copied()).collect();
    }

    /// The covariances of the u.
    fn errors(&self) -> Covariances {
        let at = |later: isize| {
            let mut sums = self.covariances.0[0].map(|_| 0.0);
            for (p, first) in self.taps.iter().zip(&self.weights) {
                for (q, second) in self.taps.iter().zip(&self.weights) {
                    let covariance =
                        self.covariances.at(p.variable, q.variable, later + p.lag - q.lag);
                    sums[(p.effect, q.effect)] += first * second * covariance;
                }
            }
            sums
        };
        Covariances((-LAGS..=LAGS).map(at).collect())
    }

    /// Gives each variable in turn the delay at which it goes best with the others' guess of the driver.
    fn align(&mut self, errors: &Covariances) {
        let (kernel, count) = (self.kernel(), self.delays.len());
        let smoothed = errors.under(&kernel);
        for j in 0..count {
            let others = || (0..count).filter(move |&i| i != j);
            let along = |delay: isize| {
                others()
                    .map(|i| kernel.shares[i] * smoothed.at(j, i, self.delays[i] - delay))
                    .sum::<f64>()
                    .abs()
            };
            let ends = others().map(|i| self.delays[i]);
            let open = ends.clone().max().unwrap_or(0) - APART..=ends.min().unwrap_or(0) + APART;
            self.delays[j] = open.max_by(|&a, &b| along(a).total_cmp(&along(b))).unwrap_or(0);
        }
    }

    /// One step of λ, D and ρ, from the moments that the driver is expected to have.
    fn maximise(&mut self, errors: &Covariances) {
        let (Kernel { shares, fading, height, .. }, count) = (self.kernel(), self.delays.len());
        let with_sum = |j: usize, later: isize| -> f64 {
            (0..count)
                .map(|i| shares[i] * errors.at(j, i, self.delays[i] - self.delays[j] + later))
                .sum()
        };
        let once = |k: isize| height * fading.powi(k.abs() as i32);
        let twice = |k: isize| {
            height * once(k) * (k.abs() as f64 + (1.0 + fading.powi(2)) / (1.0 - fading.powi(2)))
        };
        let (mut with_driver, mut own) = (DVector::zeros(count), [0, 1].map(once));
        for k in -KERNEL..=KERNEL {
            let sums = DVector::from_fn(count, |j, _| with_sum(j, k));
            own = [0, 1].map(|lag| own[lag] + sums.dot(&shares) * twice(k + lag as isize));
            with_driver += sums * once(k);
        }
        self.memory = (own[1] / own[0]).clamp(0.0, 0.95);
        for (j, covariance) in with_driver.iter().enumerate() {
            let variance = errors.at(j, j, 0).max(1e-9);
            self.noises[j] = (variance - covariance.powi(2) / own[0]).max(1e-3 * variance);
            self.loadings[j] = covariance * ((1.0 - self.memory.powi(2)) / own[0]).sqrt();
        }
    }
}

#[test]
fn it_finds_the_memory_and_the_delays_of_a_driver_of_two() {
    let mut chance = causeway_law::Chance::new(causeway_law::Draw::Noisy(1));
    let (mut driver, mut x) = (vec![0.0; 4], [vec![0.0], vec![0.0]]);
    for row in 4..8000 {
        driver.push(0.8 * driver[row - 1] + chance.noise(1.0));
        for (x, (kept, delay)) in x.iter_mut().zip([(0.6, 1), (0.3, 4)]) {
            x.push(kept * x[x.len() - 1] + driver[row - delay] + chance.noise(1.0));
        }
    }
    let covariances = Covariances::new(&[&x[0], &x[1]]);
    let own = [0, 1].map(|j| Tap { effect: j, variable: j, lag: 1 });
    let system = System::new(&covariances, &own, true);
    assert_eq!(system.delays[1] - system.delays[0], 3);
    let found = [system.memory, system.kept(0), system.kept(1)];
    assert!(found.iter().zip([0.8, 0.6, 0.3]).all(|(a, b)| (a - b).abs() < 0.04), "{found:?}");
}
