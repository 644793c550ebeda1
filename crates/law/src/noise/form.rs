//! The forms that a law's noise may take.

use serde::{Deserialize, Serialize};

/// The shape of a law's noise. Its size follows from the errors.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Noise {
    /// All of it moves the variable.
    Process,
    /// This share of the variance does, and the rest is a sensor's white noise.
    Sensor(f64),
    /// All of it is a disturbance `v = c·v₋ + shock + d·shock₋`, with this c and d. That is Box and
    /// Jenkins's form, without which the gain of a plant under a drifting load is far off.
    Disturbance([f64; 2]),
}

impl Noise {
    /// A white disturbance. Under it a law is fitted to its free run.
    pub const FREE: Self = Self::Disturbance([0.0; 2]);

    /// The share of its variance that moves the variable.
    pub fn process(self) -> f64 {
        match self {
            Self::Process => 1.0,
            Self::Sensor(share) => share,
            Self::Disturbance(_) => 0.0,
        }
    }

    /// c and d.
    pub(crate) fn memory(self) -> [f64; 2] {
        if let Self::Disturbance(memory) = self { memory } else { [0.0; 2] }
    }

    /// The numbers that a fit may move. A share is given by the logarithm of its odds.
    pub(crate) fn parameters(self) -> Vec<f64> {
        match self {
            Self::Process | Self::FREE => vec![],
            Self::Sensor(share) => vec![(share / (1.0 - share)).ln()],
            Self::Disturbance(memory) => memory.into(),
        }
    }

    /// The nearest noise of its form to those `parameters` that does not grow by itself.
    pub(crate) fn with(self, parameters: &[f64]) -> Self {
        match *parameters {
            [odds] => Self::Sensor(1.0 / (1.0 + (-odds.clamp(-16.0, 7.0)).exp())),
            [c, d] => Self::Disturbance([c.clamp(-0.95, 0.9995), d.clamp(-0.98, 0.95)]),
            _ => self,
        }
    }
}
