//! A law that a search has reached, and its whole code.

use causeway_law::Fit;

use super::descent::Support;
use super::naming::Prices;

/// A law, with the support for each possible cause.
#[derive(Clone)]
pub struct Found {
    pub fit: Fit,
    /// The bits that name it.
    pub naming: f64,
    pub support: Support,
    /// The number of steps that the data count for.
    weight: f64,
}

impl Found {
    /// `fit` at these `prices`, with no support.
    pub fn new(fit: Fit, prices: Prices) -> Self {
        let law = &fit.law;
        let naming = prices.of(law.parts.iter().map(|it| &it.terms[..]), false)
            + law.parts.iter().map(|it| it.naming).sum::<f64>()
            + prices.column() * f64::from(law.order as u8)
            + law.tails.bits();
        Self { fit, naming, support: Support::default(), weight: prices.weight }
    }

    /// The same with this `support`.
    pub fn supported(self, support: Support) -> Self {
        Self { support, ..self }
    }

    /// The whole code: the law's name, and the steps given the law.
    pub fn bits(&self) -> f64 {
        self.naming + self.fit.bits * self.weight / self.fit.errors.len() as f64
    }
}
