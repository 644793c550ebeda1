//! iCReN's six baselines, as they describe themselves.

use causeway_core::description::{Declaration, Setting, Unit};
use causeway_core::{Answer, Description, Family, settings};
use causeway_factors::learning::Settings;
use causeway_factors::settings::{BACKEND, Backend, MAX_COLUMNS, MAX_EPOCHS, SEED};

settings! {
    /// The settings of β-VAE and iVAE.
    #[derive(Copy, Eq)]
    pub struct Autoencoder {
        /// The passes over the training rows.
        pub epochs: usize = 30 => Setting::count("Epochs", 1, MAX_EPOCHS),
        /// Fixes the start, the batches and the noise.
        pub seed: u32 = 1 => SEED,
        /// Where to train.
        pub backend: Backend = Backend::Auto => BACKEND,
    }
}

pub const BETA_VAE: Description = DECLARATION.into_description();

pub const IVAE: Description = Declaration {
    title: "iVAE",
    summary: "A baseline for hidden factors, whose prior depends on the label",
    assumptions: &[(
        "Given the label, the factors are independent.",
        "Factors that act on each other stay partly mixed.",
    )],
    citation: Some(
        "I. Khemakhem, D. P. Kingma, R. P. Monti and A. Hyvärinen. Variational Autoencoders and \
         Nonlinear ICA: A Unifying Framework. AISTATS 2020.",
    ),
    ..DECLARATION
}
.into_description();

pub const IDOL: Description = Declaration {
    title: "IDOL",
    summary: "A baseline for hidden factors and their same-time and lagged graph, by its sparsity",
    assumptions: &[
        (
            "The graph is sparse, and the past changes the factors’ noise in more than its mean.",
            "Otherwise a mixture of the factors explains the columns as well.",
        ),
        ("The laws and the noise never change.", "Changing conditions are taken for edges."),
    ],
    citation: Some(
        "Z. Li and others. On the Identification of Temporally Causal Representation with \
         Instantaneous Dependence. ICLR 2025.",
    ),
    ..WITH_GRAPH
}
.into_description();

pub const G_CARL: Description = Declaration {
    title: "G-CaRL",
    summary: "A baseline for hidden factors and their lagged graph, by telling consecutive rows \
              from shuffled ones",
    assumptions: &[
        (
            "Factors act across rows in pairs, nonlinearly, and not alike in both directions of time.",
            "With linear laws and normal noise, any mixture of them does as well.",
        ),
        ("Every factor has a cause and an effect across rows.", "One with neither is lost."),
    ],
    citation: Some(
        "H. Morioka and A. Hyvärinen. Causal Representation Learning Made Identifiable by \
         Grouping of Observational Variables. ICML 2024.",
    ),
    ..WITH_GRAPH
}
.into_description();

pub const CTRLNS: Description = Declaration {
    title: "CtrlNS",
    summary: "A baseline for hidden factors and their lagged graph, whose laws switch between regimes",
    assumptions: &[
        (
            "The laws switch between at most five regimes, each with a sparse graph of its own.",
            "Regimes that differ only in their noise may not be told apart.",
        ),
        NO_SAME_TIME_EDGES,
    ],
    citation: Some(
        "X. Song and others. Causal Temporal Representation Learning with Nonstationary Sparse \
         Transition. NeurIPS 2024.",
    ),
    ..WITH_GRAPH
}
.into_description();

pub const LEAP: Description = Declaration {
    title: "LEAP",
    summary: "A baseline for hidden factors and their lagged graph, whose noise depends on the label",
    assumptions: &[
        (
            "The labels change the factors’ noise, and nothing else.",
            "The theory asks for twice as many differing labels as factors, and one more.",
        ),
        NO_SAME_TIME_EDGES,
    ],
    citation: Some(
        "W. Yao, Y. Sun, A. Ho, C. Sun and K. Zhang. Learning Temporally Causal Latent Processes \
         from General Temporal Data. ICLR 2022.",
    ),
    ..WITH_GRAPH
}
.into_description();

const NO_SAME_TIME_EDGES: (&str, &str) =
    ("No factor acts on another within a row.", "Factors that do stay partly mixed.");

const WITH_GRAPH: Declaration = Declaration {
    answer: Answer::Factors,
    unit: Unit::Coefficient,
    settings: Settings::SETTINGS,
    ..DECLARATION
};

const DECLARATION: Declaration = Declaration {
    title: "β-VAE",
    summary: "A baseline for hidden factors, which reads no labels",
    worker: Family::Networks,
    answer: Answer::Baseline,
    has_equations: false,
    unit: Unit::None,
    assumptions: &[(
        "The factors are independent.",
        "Even then nothing identifies them, so any mixture of them may be found.",
    )],
    citation: Some(
        "I. Higgins and others. β-VAE: Learning Basic Visual Concepts with a Constrained \
         Variational Framework. ICLR 2017.",
    ),
    max_variables: Some(MAX_COLUMNS),
    max_rows: None,
    settings: Autoencoder::SETTINGS,
};
