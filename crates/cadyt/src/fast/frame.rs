//! A frame is an integration rule and a shape of noise. In it, a law is a plain ridge regression.

use super::noise::Noise;
use crate::rule::Rule;

const PROCESS_SHARES: [f64; 7] = [1e-6, 1e-4, 2e-3, 0.02, 0.12, 0.5, 1.0];
const MEMORIES: [f64; 4] = [0.0, 0.5, 0.8, 0.95];
pub const RULES: [Rule; 4] =
    [Rule::Explicit(1), Rule::Explicit(2), Rule::Explicit(3), Rule::Centred];

/// A place on the grid of rules, shares of process noise and memories.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    /// A position in [`RULES`].
    pub rule: usize,
    process: usize,
    memory: usize,
}

impl Frame {
    pub const COUNT: usize = RULES.len() * PROCESS_SHARES.len() * MEMORIES.len();

    /// Where a search starts, with the `fixed` rule if there is one.
    pub fn start(fixed: Option<Rule>) -> Self {
        let rule = RULES.iter().position(|&rule| Some(rule) == fixed).unwrap_or(1);
        Self { rule, process: 5, memory: 0 }
    }

    /// White process noise alone, with the `fixed` rule or Euler's: the frame of a variable that
    /// is kicked about at random and relaxes back.
    pub fn rough(fixed: Option<Rule>) -> Self {
        Self { process: PROCESS_SHARES.len() - 1, ..Self::start(fixed.or(Some(Rule::Explicit(1)))) }
    }

    /// A little smooth process noise, with the `fixed` rule or the most exact one.
    pub fn exact(fixed: Option<Rule>) -> Self {
        Self { process: 3, memory: 1, ..Self::start(fixed.or(Some(Rule::Centred))) }
    }

    pub fn index(self) -> usize {
        (self.rule * PROCESS_SHARES.len() + self.process) * MEMORIES.len() + self.memory
    }

    pub fn noise(self) -> Noise {
        Noise { process: PROCESS_SHARES[self.process], memory: MEMORIES[self.memory] }
    }

    /// The same noise under the most exact rule.
    pub fn with_exact_rule(self) -> Self {
        Self { rule: RULES.len() - 1, ..self }
    }

    /// The frames one move away.
    pub fn neighbours(self, free_rule: bool) -> impl Iterator<Item = Self> {
        let noises = [(-1, 0), (1, 0), (0, -1), (0, 1), (1, -1), (-1, 1)].into_iter().filter_map(
            move |(dp, dm)| {
                let process =
                    self.process.checked_add_signed(dp).filter(|&i| i < PROCESS_SHARES.len())?;
                let memory = self.memory.checked_add_signed(dm).filter(|&i| i < MEMORIES.len())?;
                Some(Self { process, memory, ..self })
            },
        );
        let rules = (0..RULES.len()).filter(move |&rule| free_rule && rule != self.rule);
        noises.chain(rules.map(move |rule| Self { rule, ..self })).filter(|frame| frame.is_causal())
    }

    /// A rule that reads the end of a step can mistake the effects of that step's process noise for
    /// causes, so it is allowed only where that noise is small or smooth.
    fn is_causal(self) -> bool {
        let Noise { process, memory } = self.noise();
        RULES[self.rule] != Rule::Centred || process <= 0.02 || memory > 0.0
    }
}
