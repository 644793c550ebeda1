//! A finding as a row of a table.

use super::{Control, Estimate, Finding, Grade, Sign, when};
use crate::description::Unit;
use crate::digits::{chance, number, percent};

/// A column of a table of findings, after the cause and the effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[non_exhaustive]
pub enum Figure {
    /// That the cause drives the effect.
    Probability,
    /// The settled change of the effect for each unit of the cause, with its interval.
    Gain,
    /// How many times as likely the effect's events become, with its interval.
    #[strum(to_string = "Times as likely")]
    Ratio,
    /// The time until the effect starts to move, with its interval.
    Delay,
    /// The time that it then takes to go 63% of the way, with its interval.
    #[strum(to_string = "Time constant")]
    TimeConstant,
    /// The lags.
    When,
    /// The score, unless that is only the strength again.
    Evidence,
    /// The sign and the strength.
    Strength,
    /// The effect's units for each unit of the cause.
    Coefficient,
    /// How often it is chosen again.
    Stability,
}

/// What sets a finding apart from a plain arrow. It displays as a tag's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each text is its variant's documentation")]
pub enum Remark {
    #[strum(to_string = "firm")]
    Firm,
    #[strum(to_string = "required")]
    Required,
    #[strum(to_string = "not chosen")]
    Rejected,
    #[strum(to_string = "either way")]
    Unoriented,
    #[strum(to_string = "weak")]
    Weak,
    #[strum(to_string = "has a rival")]
    Rival,
    #[strum(to_string = "{0}")]
    Control(Control),
}

impl Figure {
    /// The columns in which some of `findings` has a cell.
    pub fn all_in(findings: &[Finding], unit: Unit) -> Vec<Self> {
        let is_filled = |figure: &Self| findings.iter().any(|it| figure.of(it, unit).is_some());
        <Self as strum::VariantArray>::VARIANTS.iter().copied().filter(is_filled).collect()
    }

    /// The cell of `finding`, whose score is in `unit`.
    pub fn of(self, finding: &Finding, unit: Unit) -> Option<String> {
        let Finding { size, score, lags, stability, .. } = finding;
        let time = |estimate: Option<Estimate>| Some(estimate?.as_time(finding.timing()?));
        match self {
            Self::Evidence | Self::Stability if finding.required => None,
            Self::Probability => finding.probability.map(chance),
            Self::Gain => finding.gain.map(|gain| gain.to_string()),
            Self::Ratio => finding.ratio.map(|ratio| ratio.to_string()),
            Self::Delay => time(finding.delay),
            Self::TimeConstant => time(finding.time_constant),
            // The delay says the same, with an interval.
            Self::When if finding.when.is_some() && finding.delay.is_some() => None,
            Self::When => {
                finding.when.clone().or_else(|| when(finding.telling_lags().map(|it| it.lag)))
            }
            Self::Evidence => (unit != Unit::Coefficient).then(|| unit.show(*score)),
            Self::Strength => {
                let strength = size.strength.or((unit == Unit::Coefficient).then_some(*score))?;
                // A lagged method's strength is of its leading lag alone.
                let is_of_one_lag = finding.when.is_none() && !lags.is_empty();
                let sign = if is_of_one_lag { size.sign } else { finding.sign() };
                let sign = sign.map(|sign| sign.to_string()).unwrap_or_default();
                Some(format!("{sign}{strength:.3}"))
            }
            Self::Coefficient => size.coefficient.map(number),
            Self::Stability => stability.map(percent),
        }
    }
}

impl Finding {
    /// Which way it moves its effect in the end, as its numbers say where it has any. It is mixed
    /// where their interval holds 0.
    pub fn sign(&self) -> Option<Sign> {
        match self.gain.or(self.relative_gain).or(self.rate) {
            _ if self.size.sign == Some(Sign::Mixed) => self.size.sign,
            Some(Estimate { low: 0.0.., .. }) => Some(Sign::Positive),
            Some(Estimate { high: ..=0.0, .. }) => Some(Sign::Negative),
            Some(_) => Some(Sign::Mixed),
            None => self.size.sign,
        }
    }

    /// What sets it apart from a plain arrow.
    pub fn remarks(&self) -> impl Iterator<Item = Remark> + use<> {
        let is_weak =
            self.grade == Some(Grade::Weak) && !self.required && self.probability.is_none();
        [
            (self.firm, Remark::Firm),
            (self.required, Remark::Required),
            (self.rejected, Remark::Rejected),
            (!self.oriented, Remark::Unoriented),
            (is_weak, Remark::Weak),
            (!self.rivals.is_empty(), Remark::Rival),
        ]
        .into_iter()
        .filter_map(|(applies, remark)| applies.then_some(remark))
        .chain(self.control.map(Remark::Control))
    }
}

#[test]
fn a_strength_has_one_form_with_lags_and_without() {
    let edge = crate::Edge::new("x", "y", 9.0);
    let cells = [None, Some(2)].map(|lag| {
        let mut finding = Finding::of_edges(&[crate::Edge { lag, ..edge.clone() }]).remove(0);
        (finding.size.sign, finding.size.strength) = (Some(Sign::Positive), Some(0.192));
        Figure::Strength.of(&finding, Unit::Bits).unwrap()
    });
    assert_eq!(cells, ["+0.192"; 2]);
}
