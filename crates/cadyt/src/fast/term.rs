//! The terms of which a law is a sum, and the bits that name them.

/// A few features of one or two inputs, whose weights share a prior variance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term {
    /// `x_j`
    Linear(usize),
    /// `x_j·x_k`, with j ≤ k.
    Product(usize, usize),
    /// The sine and cosine of `ω·u_j`, where `u_j` is the input scaled to [−1, 1].
    Wave(usize, f64),
    /// The RBF features of `u_j` at one of the dictionary's length scales.
    Smooth(usize, usize),
}

/// A set of inputs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Parents(u64);

impl Parents {
    pub fn of(terms: impl IntoIterator<Item = Term>) -> Self {
        terms.into_iter().fold(Self::default(), Self::with)
    }

    pub fn with(self, term: Term) -> Self {
        let [j, k] = term.inputs();
        Self(self.0 | 1 << j | 1 << k)
    }

    pub fn contains(self, input: usize) -> bool {
        self.0 >> input & 1 == 1
    }

    /// The bits that name this set among `inputs`, as the parents of `target`. Most quantities
    /// act on themselves, so that one is cheap.
    pub fn bits(self, target: usize, inputs: usize) -> f64 {
        let others = (self.0 & !(1 << target)).count_ones();
        f64::from(others) * ((inputs as f64).log2() + 2.0)
            + if self.contains(target) { 2.0 } else { 0.0 }
            + if self.contains(inputs - 1) { 0.5 } else { 0.0 }
    }
}

impl Term {
    /// The inputs that it reads: one input twice, unless it is a product of two.
    pub fn inputs(self) -> [usize; 2] {
        match self {
            Self::Linear(j) | Self::Wave(j, _) | Self::Smooth(j, _) => [j, j],
            Self::Product(j, k) => [j, k],
        }
    }

    pub fn reads(self, input: usize) -> bool {
        self.inputs().contains(&input)
    }

    pub fn is_smooth(self) -> bool {
        matches!(self, Self::Smooth(..))
    }

    /// The bits for its kind, its prior variance, and its frequency or length scale.
    pub fn bits(self) -> f64 {
        match self {
            Self::Linear(_) => 2.0,
            Self::Product(..) => 6.0,
            Self::Wave(..) => 8.0,
            Self::Smooth(..) => 6.0,
        }
    }

    /// Equal for two terms that tuning would make the same.
    pub fn key(self) -> Key {
        match self {
            Self::Linear(j) => (j, 0, 0),
            Self::Product(j, k) => (j, 1, k),
            Self::Wave(j, frequency) => (j, 2, (frequency / 1.5) as usize),
            Self::Smooth(j, scale) => (j, 3, scale),
        }
    }
}

/// An input, a kind of term, and which of that kind.
pub type Key = (usize, u8, usize);
