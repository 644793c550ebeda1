//! The flags that choose a method and its settings.

use causeway_engine::Method;
use causeway_engine::cadyt::{Kernel, Order};
use causeway_engine::icren::{Auxiliary, Backend, Mask, Penalties, Preset};
use causeway_engine::lagged::Test;
use clap::builder::PossibleValue;

use crate::usage::{misuse, one_of};

const AUTO: &str = "auto";

#[derive(Clone, Default, PartialEq, clap::Args)]
pub struct MethodFlags {
    /// The method [default: cadyt]
    #[arg(long, value_parser = [
        PossibleValue::new(AUTO).help("Whichever of cadyt and pcmci+ suits the data"),
        PossibleValue::new("cadyt").help("Continuous time, with the fast and noise-robust score"),
        PossibleValue::new("cadyt-paper").help("Continuous time, with the published score"),
        PossibleValue::new("pcmci+").alias("pcmci").help("Lagged effects, by tests of independence"),
        PossibleValue::new("varlingam").help("Lagged effects, from non-Gaussian noise"),
        PossibleValue::new("dynotears").help("Lagged effects, by sparse least squares"),
        PossibleValue::new("icren-t").help("Hidden factors, by telling each window's label"),
        PossibleValue::new("icren-g").help("Hidden factors, by telling each window's label or time from another's"),
    ])]
    method: Option<String>,
    /// How many rows back a cause may lie [default: chosen from the data; 1 for iCReN]
    #[arg(long, value_name = "N")]
    lags: Option<usize>,

    /// The functions that a law may use [default: rbf]
    #[arg(long, value_parser = one_of::<Kernel>(), help_heading = "CaDyT")]
    kernel: Option<Kernel>,
    /// The order of the Adams–Bashforth rule [default: auto]
    #[arg(long, value_parser = one_of::<Order>(), help_heading = "CaDyT")]
    order: Option<Order>,

    /// PCMCI+: the level of its tests [default: 0.01]
    #[arg(long, value_name = "LEVEL", help_heading = "Lagged methods")]
    alpha: Option<f64>,
    /// PCMCI+: the test, of which rcot is nonlinear [default: parcorr]
    #[arg(long, value_parser = one_of::<Test>(), help_heading = "Lagged methods")]
    test: Option<Test>,
    /// The least standardised coefficient of an edge [default: 0.1 for VARLiNGAM, 0.05 for DYNOTEARS]
    #[arg(long, value_name = "SIZE", help_heading = "Lagged methods")]
    threshold: Option<f64>,
    /// DYNOTEARS: the price of each unit of a standardised coefficient [default: 0.05]
    #[arg(long, value_name = "LAMBDA", help_heading = "Lagged methods")]
    penalty: Option<f64>,

    /// The number of hidden factors [default: suggested from the data]
    #[arg(long, value_name = "N", help_heading = "iCReN")]
    latent_dim: Option<usize>,
    /// What marks the conditions under which the noise differs [default: auto]
    #[arg(long, value_parser = one_of::<Auxiliary>(), help_heading = "iCReN")]
    auxiliary: Option<Auxiliary>,
    /// The number of equal bins of time [default: from the number of rows]
    #[arg(long, value_name = "N", help_heading = "iCReN")]
    bins: Option<usize>,
    /// The recipe for training [default: default]
    #[arg(long, value_parser = one_of::<Preset>(), help_heading = "iCReN")]
    preset: Option<Preset>,
    /// The most passes over the rows [default: the preset's]
    #[arg(long, value_name = "N", help_heading = "iCReN")]
    epochs: Option<usize>,
    /// How many models to train from different starts; the best is kept [default: 1]
    #[arg(long, value_name = "N", help_heading = "iCReN")]
    restarts: Option<usize>,
    /// Where to train [default: auto]
    #[arg(long, value_parser = one_of::<Backend>(), help_heading = "iCReN")]
    backend: Option<Backend>,
    /// How the same-time graph is kept acyclic [default: learned]
    #[arg(long, value_parser = one_of::<Mask>(), help_heading = "iCReN")]
    mask: Option<Mask>,
    /// Which penalties the gates bear [default: both]
    #[arg(long, value_parser = one_of::<Penalties>(), help_heading = "iCReN")]
    penalties: Option<Penalties>,
    /// Add a decoder even though there are no more columns than factors
    #[arg(long, help_heading = "iCReN")]
    decoder: bool,
}

impl MethodFlags {
    /// The method, or `None` if the data are to decide. A flag that it would ignore is wrong usage.
    pub fn method(mut self, seed: Option<u32>) -> Result<Option<Method>, clap::Error> {
        let name = self.method.take().unwrap_or_else(|| Method::default().name().to_owned());
        let mut method = name.parse().ok();
        if let Some(method) = &mut method {
            self.give_to(method, seed);
        }
        if self != Self::default() {
            return Err(misuse(&format!("a flag of another method was given to {name}")));
        }
        Ok(method)
    }

    /// Moves each flag that `method` knows into its settings.
    fn give_to(&mut self, method: &mut Method, mut seed: Option<u32>) {
        fn give<T>(flag: &mut Option<T>, setting: &mut T) {
            if let Some(value) = flag.take() {
                *setting = value;
            }
        }
        match method {
            Method::Cadyt(it) | Method::CadytPaper(it) => {
                give(&mut self.kernel, &mut it.kernel);
                give(&mut self.order, &mut it.order);
            }
            Method::Pcmci(it) => {
                it.lags = self.lags.take();
                give(&mut self.alpha, &mut it.alpha);
                give(&mut self.test, &mut it.test);
            }
            Method::Varlingam(it) => {
                it.lags = self.lags.take();
                give(&mut self.threshold, &mut it.threshold);
            }
            Method::Dynotears(it) => {
                it.lags = self.lags.take();
                give(&mut self.threshold, &mut it.threshold);
                give(&mut self.penalty, &mut it.penalty);
            }
            Method::IcrenT(it) | Method::IcrenG(it) => {
                (it.latent_dim, it.bins, it.epochs) =
                    (self.latent_dim.take(), self.bins.take(), self.epochs.take());
                it.decoder = std::mem::take(&mut self.decoder);
                give(&mut self.lags, &mut it.lags);
                give(&mut self.auxiliary, &mut it.auxiliary);
                give(&mut self.preset, &mut it.preset);
                give(&mut self.restarts, &mut it.restarts);
                give(&mut self.backend, &mut it.backend);
                give(&mut self.mask, &mut it.mask);
                give(&mut self.penalties, &mut it.penalties);
                give(&mut seed, &mut it.seed);
            }
            _ => {}
        }
    }
}
