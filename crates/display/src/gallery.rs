//! The simulated samples, and what the page says of each.

use causeway_core::Series;
use causeway_engine::Method;
use causeway_factors::Settings;
use causeway_simulate::{Change, LatentSimulation, Process, ProcessSimulation, Simulation, System};
use serde::{Deserialize, Serialize};

/// A simulation of any kind.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Simulated {
    /// Differential equations.
    System(Simulation),
    /// An evenly sampled process.
    Process(ProcessSimulation),
    /// Mixtures of hidden factors.
    Factors(LatentSimulation),
}

/// A simulation, whatever its seed, noise and size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sample {
    /// One family of differential equations.
    System(System),
    /// One kind of process that chance keeps moving.
    Process(Process),
    /// Hidden factors whose noise changes in one way.
    Factors(Change),
}

/// A sample in words.
#[derive(Debug, PartialEq, Eq)]
pub struct Entry {
    /// The sample.
    pub sample: Sample,
    /// Its name.
    pub title: &'static str,
    /// A few words for the gallery.
    pub gist: &'static str,
    /// What the system is, and what to look for.
    pub story: &'static str,
}

/// Where the site has its real recording.
pub const WEATHER: &str = "samples/jfk-weather.csv";
/// Where it has the result of the first sample, which it shows while that is fitted again.
pub const OPENING: &str = "samples/opening.json";

/// Every sample. The page opens on the first.
pub const GALLERY: [Entry; 20] = [
    Entry {
        sample: Sample::System(System::Spring),
        title: "Two masses on springs",
        gist: "4 variables · linear",
        story: "Each velocity moves its own mass, and both positions pull on both velocities.",
    },
    Entry {
        sample: Sample::Process(Process::Plant),
        title: "Plant with dead times",
        gist: "6 variables · stepped inputs",
        story: "A heated tank. Its inputs are stepped by hand, and each stage answers slowly and late.",
    },
    Entry {
        sample: Sample::Process(Process::Upset),
        title: "Plant with an upset",
        gist: "6 variables · a fault",
        story: "The heated tank begins to lose heat, and its outlet runs cold. Ask what happened.",
    },
    Entry {
        sample: Sample::Process(Process::Loop),
        title: "Control loop",
        gist: "4 variables · feedback",
        story: "A PI controller holds an oven at its set point. The valve drives the temperature, and the temperature drives the valve.",
    },
    Entry {
        sample: Sample::Process(Process::Alarms),
        title: "Cascade of alarms",
        gist: "6 variables · events",
        story: "Each alarm goes off by itself now and then. Some set others off, more often than not and a little later.",
    },
    Entry {
        sample: Sample::Process(Process::Masses),
        title: "Masses seen by position",
        gist: "4 variables · no velocities",
        story: "A chain of buffeted masses on springs. Each accelerates its neighbours, and no velocity is recorded.",
    },
    Entry {
        sample: Sample::Process(Process::Seasons),
        title: "Seasonal trap",
        gist: "6 variables · a trap",
        story: "Daily series that share the year, the week and a trend, so that all seem linked. Only two links are real.",
    },
    Entry {
        sample: Sample::Process(Process::Lags),
        title: "Lagged network",
        gist: "6 variables · noisy",
        story: "Each variable remembers its last row, and follows one or two others up to three rows later.",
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
        story: "The labels can be told from the past, but the noise never changes, so the verdict is no. \
                The factors may still match the true ones, as their laws alone suit the warm start; \
                but on a real recording nothing would show it.",
    },
];

const RANDOM: &str = "Each seed draws a new graph, and odd seeds add feedback.";

impl Simulated {
    /// Its recording, if its settings give one.
    pub fn series(self) -> Option<Series> {
        match self {
            Self::System(simulation) => Some(simulation.run().ok()?.0),
            Self::Process(simulation) => Some(simulation.run().ok()?.0),
            Self::Factors(simulation) => Some(simulation.run().ok()?.series),
        }
    }

    /// Its entry in the gallery.
    pub fn entry(self) -> Option<&'static Entry> {
        let sample = match self {
            Self::System(simulation) => Sample::System(simulation.system),
            Self::Process(simulation) => Sample::Process(simulation.process),
            Self::Factors(simulation) => Sample::Factors(simulation.change),
        };
        GALLERY.iter().find(|entry| entry.sample == sample)
    }
}

impl Sample {
    /// Its data. A system keeps the seed, the noise and the irregularity of the `last` one.
    pub fn simulated(self, last: Option<Simulated>) -> Simulated {
        match (self, last) {
            (Self::System(system), Some(Simulated::System(last))) => {
                Simulated::System(Simulation { system, samples: None, ..last })
            }
            (Self::System(system), _) => {
                Simulated::System(Simulation { system, ..Simulation::default() })
            }
            (Self::Process(process), _) => Simulated::Process(ProcessSimulation::new(process, 1)),
            (Self::Factors(change), _) => {
                Simulated::Factors(LatentSimulation { change, ..LatentSimulation::default() })
            }
        }
    }

    /// The method that suits it.
    pub fn method(self) -> Method {
        match self {
            Self::System(_) | Self::Process(_) => Method::auto(),
            Self::Factors(Change::Continuous) => Method::IcrenG(Settings::default()),
            Self::Factors(_) => Method::IcrenT(Settings::default()),
        }
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn whatever_a_link_can_simulate_has_an_entry() {
        let systems = System::VARIANTS.iter().copied().map(Sample::System);
        let systems = systems.chain(Process::VARIANTS.iter().copied().map(Sample::Process));
        for sample in systems.chain(Change::VARIANTS.iter().copied().map(Sample::Factors)) {
            assert_eq!(sample.simulated(None).entry().map(|entry| entry.sample), Some(sample));
        }
    }

    #[test]
    fn the_next_system_keeps_the_noise_and_has_its_own_length() {
        let next = Simulation { noise: 0.2, ..Simulation::new(System::Lorenz, 7) };
        let last = Simulation { system: System::Spring, samples: Some(50), ..next };
        let simulated = Sample::System(System::Lorenz).simulated(Some(Simulated::System(last)));
        assert_eq!(simulated, Simulated::System(next));
    }
}
