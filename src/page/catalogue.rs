//! The gallery's names for the simulated systems.

use causeway_simulate::System;

pub struct Entry {
    pub system: System,
    pub title: &'static str,
    /// A few words for the gallery.
    pub gist: &'static str,
    /// What the system is, and what to look for.
    pub story: &'static str,
}

pub const GALLERY: [Entry; 10] = [
    Entry {
        system: System::Spring,
        title: "Two masses on springs",
        gist: "4 variables · linear",
        story: "Each velocity moves its own mass, and both positions pull on both velocities.",
    },
    Entry {
        system: System::Lorenz,
        title: "Lorenz attractor",
        gist: "3 variables · chaotic",
        story: "Convection in a heated layer. Variables multiply each other, and each damps itself.",
    },
    Entry {
        system: System::Diamond,
        title: "Diamond",
        gist: "4 variables · forced",
        story: "An outside force drives A, which reaches D by two paths. B and C move together, yet \
                neither drives the other.",
    },
    Entry {
        system: System::Empty,
        title: "Nothing drives anything",
        gist: "4 variables · a trap",
        story: "Four trends that are strongly correlated and wholly unrelated. The right answer has \
                no arrow between them.",
    },
    Entry {
        system: System::Rossler,
        title: "Rössler chain",
        gist: "10 variables · chaotic",
        story: "A chain of oscillators in which each is coupled to its two neighbours.",
    },
    Entry {
        system: System::Lorenz96,
        title: "Lorenz-96 ring",
        gist: "10 variables · chaotic",
        story: "Weather around a circle of latitude: each place is driven by three neighbours.",
    },
    Entry {
        system: System::Er5,
        title: "Small random network",
        gist: "5 variables · sines",
        story: RANDOM,
    },
    Entry {
        system: System::Er10,
        title: "Medium random network",
        gist: "10 variables · sines",
        story: RANDOM,
    },
    Entry {
        system: System::Er15,
        title: "Large random network",
        gist: "15 variables · sines",
        story: RANDOM,
    },
    Entry {
        system: System::Tanh10,
        title: "Saturating network",
        gist: "10 variables · leaky",
        story: "A random graph whose responses level off, as those of genes and neurons do.",
    },
];

const RANDOM: &str = "Each seed draws a new graph, and odd seeds add feedback.";

pub fn entry(system: System) -> Option<&'static Entry> {
    GALLERY.iter().find(|entry| entry.system == system)
}
