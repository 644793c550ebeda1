//! What the page says of its samples and its methods.

use causeway_icren::Settings;
use causeway_page::workers::Source;
use causeway_schema::{Family, Method};
use causeway_simulate::{Change, LatentSimulation, Simulation, System};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sample {
    System(System),
    Factors(Change),
}

pub struct Entry {
    pub sample: Sample,
    pub title: &'static str,
    /// A few words for the gallery.
    pub gist: &'static str,
    /// What the system is, and what to look for.
    pub story: &'static str,
}

pub const GALLERY: [Entry; 13] = [
    Entry {
        sample: Sample::System(System::Spring),
        title: "Two masses on springs",
        gist: "4 variables · linear",
        story: "Each velocity moves its own mass, and both positions pull on both velocities.",
    },
    Entry {
        sample: Sample::System(System::Lorenz),
        title: "Lorenz attractor",
        gist: "3 variables · chaotic",
        story: "Convection in a heated layer. Variables multiply each other, and each damps itself.",
    },
    Entry {
        sample: Sample::System(System::Diamond),
        title: "Diamond",
        gist: "4 variables · forced",
        story: "An outside force drives A, which reaches D by two paths. B and C move together, yet \
                neither drives the other.",
    },
    Entry {
        sample: Sample::System(System::Empty),
        title: "Nothing drives anything",
        gist: "4 variables · a trap",
        story: "Four trends that are strongly correlated and wholly unrelated. The right answer has \
                no arrow between them.",
    },
    Entry {
        sample: Sample::System(System::Rossler),
        title: "Rössler chain",
        gist: "10 variables · chaotic",
        story: "A chain of oscillators in which each is coupled to its two neighbours.",
    },
    Entry {
        sample: Sample::System(System::Lorenz96),
        title: "Lorenz-96 ring",
        gist: "10 variables · chaotic",
        story: "Weather around a circle of latitude: each place is driven by three neighbours.",
    },
    Entry {
        sample: Sample::System(System::Er5),
        title: "Small random network",
        gist: "5 variables · sines",
        story: RANDOM,
    },
    Entry {
        sample: Sample::System(System::Er10),
        title: "Medium random network",
        gist: "10 variables · sines",
        story: RANDOM,
    },
    Entry {
        sample: Sample::System(System::Er15),
        title: "Large random network",
        gist: "15 variables · sines",
        story: RANDOM,
    },
    Entry {
        sample: Sample::System(System::Tanh10),
        title: "Saturating network",
        gist: "10 variables · leaky",
        story: "A random graph whose responses level off, as those of genes and neurons do.",
    },
    Entry {
        sample: Sample::Factors(Change::Discrete),
        title: "Mixed sensors",
        gist: "changing conditions",
        story: "Every sensor is a nonlinear mixture of hidden factors, whose noise differs from one \
                condition to the next. That alone is enough to unmix them.",
    },
    Entry {
        sample: Sample::Factors(Change::Continuous),
        title: "Drifting noise",
        gist: "time as the label",
        story: "One long recording of mixed factors, whose noise drifts slowly.",
    },
    Entry {
        sample: Sample::Factors(Change::None),
        title: "Nothing to identify",
        gist: "a trap",
        story: "The labels can be told from the past, but the noise never changes. The right answer \
                is that the factors cannot be found.",
    },
];

const RANDOM: &str = "Each seed draws a new graph, and odd seeds add feedback.";

pub fn entry(source: &Source) -> Option<&'static Entry> {
    let sample = match source {
        Source::Simulation(simulation) => Sample::System(simulation.system),
        Source::Latent(simulation) => Sample::Factors(simulation.change),
        Source::Recording(_) => return None,
    };
    GALLERY.iter().find(|entry| entry.sample == sample)
}

impl Sample {
    /// Its data and the method that suits it. A system keeps the seed and the noise of the `last` one.
    pub fn job(self, last: Simulation) -> (Source, Method) {
        match self {
            Self::System(system) => (
                Source::Simulation(Simulation { system, samples: None, ..last }),
                Method::default(),
            ),
            Self::Factors(change) => {
                let method =
                    if change == Change::Continuous { Method::IcrenG } else { Method::IcrenT };
                (
                    Source::Latent(LatentSimulation { change, ..LatentSimulation::default() }),
                    method(Settings::default()),
                )
            }
        }
    }
}

/// A family of methods, for those who rely on its result.
pub struct About {
    /// Each with what follows if it is broken.
    pub assumptions: [(&'static str, &'static str); 3],
    pub paper: &'static str,
}

const ICREN: &str = "T. Yamada, H. Morioka and Y. Kawahara. Causal Representation Learning with Instantaneous and \
                     Lagged Relations via Nonstationarity. arXiv:2610.03452.";

pub fn about(family: Family) -> About {
    match family {
        Family::Dynamics => About {
            assumptions: [
                (
                    "Every common cause is recorded.",
                    "A hidden one can show up as an arrow between its effects, or as a clock.",
                ),
                (
                    "Causes act on rates of change, without delay.",
                    "Each variable follows one differential equation for the whole recording.",
                ),
                (
                    "Samples are close enough to trace the motion.",
                    "If they are not, an indirect effect can pass for a direct one.",
                ),
            ],
            paper: "N. Tagliapietra, K. Ensinger, C. Zimmer and O. Mian. Causal Structure Learning for Dynamical \
                    Systems with Theoretical Score Analysis.",
        },
        Family::Lagged => About {
            assumptions: [
                (
                    "Every common cause is recorded.",
                    "A hidden one shows up as an edge between its effects.",
                ),
                (
                    "The rows are evenly spaced, and the same laws hold throughout.",
                    "A trend or a season that two columns share can pass for an edge.",
                ),
                (
                    "Effects are linear.",
                    "Only PCMCI+ with its nonlinear test sees others. VARLiNGAM also needs noise that is not Gaussian.",
                ),
            ],
            paper: "PCMCI+: J. Runge, UAI 2020. VARLiNGAM: A. Hyvärinen, K. Zhang, S. Shimizu and P. O. Hoyer, \
                    JMLR 11, 2010. DYNOTEARS: R. Pamfil and others, AISTATS 2020.",
        },
        Family::Networks => About {
            assumptions: [
                (
                    "The future behaves as the past did.",
                    "The errors are of rows that no model saw, but a new regime can be worse.",
                ),
                (
                    "A few factors hold what matters.",
                    "The head sees only them. The ridge regression sees every column, and often wins.",
                ),
                (
                    "A good forecast is not a cause.",
                    "It says what will happen, and not what would if you stepped in.",
                ),
            ],
            paper: ICREN,
        },
        _ => About {
            assumptions: [
                (
                    "The labels change the factors’ noise, and nothing else.",
                    "The theory asks for twice as many differing labels as factors, and one more.",
                ),
                (
                    "The columns are a one-to-one mixture of the factors.",
                    "With more columns than factors nothing is proven, and a factor is only ever known up to its order and a monotone change.",
                ),
                (
                    "The factors act on each other nonlinearly.",
                    "If they act linearly, same-time edges are unreliable. Agreement between restarts is the best check.",
                ),
            ],
            paper: ICREN,
        },
    }
}
