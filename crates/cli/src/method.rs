//! The flags that choose a method and its settings.

use causeway_engine::Method;
use causeway_engine::cadyt::{self, Kernel, Order};
use causeway_engine::icren::{self, Auxiliary, Backend, Mask, Preset};
use clap::ValueEnum;

use crate::usage::{misuse, one_of};

#[derive(clap::Args)]
pub struct MethodFlags {
    /// The method [default: cadyt]
    #[arg(long, value_enum)]
    method: Option<Name>,
    #[command(flatten)]
    cadyt: CadytFlags,
    #[command(flatten)]
    icren: IcrenFlags,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Name {
    /// Continuous time, with the fast and noise-robust score
    Cadyt,
    /// Continuous time, with the published score
    CadytPaper,
    /// Hidden factors, by telling each window's label
    IcrenT,
    /// Hidden factors, by telling each window's label or time from another's
    IcrenG,
}

#[derive(Default, PartialEq, clap::Args)]
#[command(next_help_heading = "CaDyT")]
struct CadytFlags {
    /// The functions that a law may use [default: rbf]
    #[arg(long, value_parser = one_of::<Kernel>())]
    kernel: Option<Kernel>,
    /// The order of the Adams–Bashforth rule [default: auto]
    #[arg(long, value_parser = one_of::<Order>())]
    order: Option<Order>,
}

#[derive(Default, PartialEq, clap::Args)]
#[command(next_help_heading = "iCReN")]
struct IcrenFlags {
    /// The number of hidden factors [default: suggested from the data]
    #[arg(long, value_name = "N")]
    latent_dim: Option<usize>,
    /// How many rows back a cause may lie [default: 1]
    #[arg(long, value_name = "N")]
    lags: Option<usize>,
    /// What marks the conditions under which the noise differs [default: auto]
    #[arg(long, value_parser = one_of::<Auxiliary>())]
    auxiliary: Option<Auxiliary>,
    /// The number of equal bins of time [default: from the number of rows]
    #[arg(long, value_name = "N")]
    bins: Option<usize>,
    /// The recipe for training [default: default]
    #[arg(long, value_parser = one_of::<Preset>())]
    preset: Option<Preset>,
    /// The most passes over the rows [default: the preset's]
    #[arg(long, value_name = "N")]
    epochs: Option<usize>,
    /// How many models to train from different starts; the best is kept [default: 1]
    #[arg(long, value_name = "N")]
    restarts: Option<usize>,
    /// Where to train [default: auto]
    #[arg(long, value_parser = one_of::<Backend>())]
    backend: Option<Backend>,
    /// How the same-time graph is kept acyclic [default: learned]
    #[arg(long, value_parser = one_of::<Mask>())]
    mask: Option<Mask>,
    /// Add a decoder even though there are no more columns than factors
    #[arg(long)]
    decoder: bool,
}

impl MethodFlags {
    /// The method, or `default` if none is named. A flag that it would ignore is wrong usage.
    pub fn method(&self, default: Name, seed: Option<u32>) -> Result<Method, clap::Error> {
        let (cadyt, icren) = (self.cadyt.settings(), self.icren.settings(seed));
        let (method, has_stray_flags) = match self.method.unwrap_or(default) {
            Name::Cadyt => (Method::Cadyt(cadyt), self.icren != IcrenFlags::default()),
            Name::CadytPaper => (Method::CadytPaper(cadyt), self.icren != IcrenFlags::default()),
            Name::IcrenT => (Method::IcrenT(icren), self.cadyt != CadytFlags::default()),
            Name::IcrenG => (Method::IcrenG(icren), self.cadyt != CadytFlags::default()),
        };
        if has_stray_flags {
            return Err(misuse(&format!(
                "a flag of another method was given to {}",
                method.name()
            )));
        }
        Ok(method)
    }
}

impl CadytFlags {
    fn settings(&self) -> cadyt::Settings {
        cadyt::Settings {
            kernel: self.kernel.unwrap_or_default(),
            order: self.order.unwrap_or_default(),
        }
    }
}

impl IcrenFlags {
    fn settings(&self, seed: Option<u32>) -> icren::Settings {
        let default = icren::Settings::default();
        icren::Settings {
            latent_dim: self.latent_dim,
            lags: self.lags.unwrap_or(default.lags),
            auxiliary: self.auxiliary.unwrap_or_default(),
            bins: self.bins,
            preset: self.preset.unwrap_or_default(),
            epochs: self.epochs,
            restarts: self.restarts.unwrap_or(default.restarts),
            seed: seed.unwrap_or(default.seed),
            backend: self.backend.unwrap_or_default(),
            mask: self.mask.unwrap_or_default(),
            decoder: self.decoder,
        }
    }
}
