//! What a user may choose.

use causeway_core::description::{Domain, Setting};
use causeway_core::{choice, settings};

/// The most factors that can be asked for.
pub const MAX_FACTORS: u32 = 32;
/// The most labels that can be told apart.
pub(crate) const MAX_LABELS: usize = 2048;
/// The most columns that can be encoded.
pub const MAX_COLUMNS: usize = 512;
/// The most passes over the training rows.
pub const MAX_EPOCHS: u32 = 10_000;
/// How many rows back any model may look.
pub const LAGS: Setting = Setting::count("Lags", 1, 24).expert();
/// The seed of any training.
pub const SEED: Setting = Setting::count("Training seed", 0, u32::MAX).expert();
/// Where any training runs.
pub const BACKEND: Setting = Setting::choice("Device", Backend::CHOICES).expert();

pub(crate) const FACTORS: Setting =
    Setting::count("Factors to find", 1, MAX_FACTORS).or("suggested from the data");
pub(crate) const RESTARTS: Setting = Setting::count("Restarts", 1, 32);

settings! {
    /// The choices that both variants offer.
    #[derive(Copy, Eq)]
    pub struct Settings {
        /// The number of hidden factors.
        pub latent_dim: Option<usize> = None => FACTORS,
        /// How many rows back a cause may lie.
        pub lags: usize = 1 => LAGS,
        /// What marks the conditions under which the factors' noise differs.
        pub auxiliary: Auxiliary = Auxiliary::Auto
            => Setting::choice("Conditions differ by", Auxiliary::CHOICES),
        /// The number of equal bins of time.
        pub bins: Option<usize> = None => Setting::count("Bins of time", 2, MAX_LABELS as u32)
            .or("from the number of rows")
            .expert(),
        /// The recipe for training.
        pub preset: Preset = Preset::Default => Setting::choice("Recipe", Preset::CHOICES).expert(),
        /// The most passes over the training rows.
        pub epochs: Option<usize> = None
            => Setting::count("Epochs", 1, MAX_EPOCHS).or("the preset's").expert(),
        /// How many models to train from different starts. The one most like the others is kept.
        pub restarts: usize = 3 => RESTARTS,
        /// Fixes the starts and the order of the samples.
        pub seed: u32 = 1 => SEED,
        /// Where to train.
        pub backend: Backend = Backend::Auto => BACKEND,
        /// How the same-time graph is kept acyclic.
        pub mask: Mask = Mask::Learned => Setting::choice("Causal order", Mask::CHOICES).expert(),
        /// Whether to add a decoder even though there are no more columns than factors.
        pub decoder: bool = false => Setting::new("Decoder", Domain::Switch).ablation(),
        /// Which penalties the gates bear.
        pub penalties: Penalties = Penalties::Both
            => Setting::choice("Penalties", Penalties::CHOICES).ablation(),
    }
}

choice! {
    /// The contrastive task.
    pub enum Variant {
        /// Tell each window's label.
        #[default]
        T,
        /// Tell each window's label, or its time, from another window's.
        G,
    }
}

choice! {
    /// What marks the conditions under which the factors' noise differs.
    pub enum Auxiliary {
        /// The labels if there are any, else the runs if there are many long ones, else the hour if the
        /// rows are dated and a day holds several, else time.
        #[default]
        Auto = "Automatic",
        /// The label column.
        Label = "The label column",
        /// The run.
        Run = "The run",
        /// Equal bins of time.
        TimeBins = "Equal bins of time",
        /// Time itself. iCReN-T needs labels, so it takes bins.
        Time = "Time itself",
        /// The month of the year.
        Month = "The month",
        /// The hour of the day.
        Hour = "The hour of the day",
        /// Each hour of each month.
        MonthHour = "The month and the hour",
    }
}

choice! {
    /// The recipe for training.
    pub enum Preset {
        /// Causeway's own, which needs far fewer steps.
        #[default]
        Default = "Causeway’s, fast",
        /// The paper's, for exactly the number of epochs.
        Paper = "The paper’s",
    }
}

choice! {
    /// Where to train.
    pub enum Backend {
        /// On a real GPU if WebGPU offers one, else on the CPU.
        #[default]
        Auto = "The fastest",
        /// On the CPU.
        Cpu = "CPU",
        /// On WebGPU, even if its adapter is only software.
        Gpu = "WebGPU",
    }
}

choice! {
    /// How the same-time graph is kept acyclic.
    pub enum Mask {
        /// The causal order is learned, under a penalty on cycles.
        #[default]
        Learned = "Learned",
        /// A factor may depend only on those before it.
        Triangular = "Fixed",
    }
}

choice! {
    /// Which penalties the gates bear. All but the default are the paper's ablations.
    pub enum Penalties {
        /// On their size, and on cycles.
        #[default]
        Both = "Both",
        /// On their size.
        Sparsity = "Sparsity",
        /// On cycles.
        Acyclicity = "Acyclicity",
        /// Neither.
        None = "None",
    }
}
