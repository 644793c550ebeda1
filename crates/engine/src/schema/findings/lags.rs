//! What a model with lags says of a finding.

use causeway_core::description::Unit;
use causeway_core::digits::number;
use causeway_core::finding::{Figure, Sign, when};
use causeway_core::{Edge, Finding};
use causeway_factors::Belief;
use causeway_lagged::Effect;

use crate::schema::Factors;

/// For a lagged method, which has one of `effects` for each of `edges`.
pub fn explain(finding: &mut Finding, edges: &[Edge], effects: &[Effect], unit: Unit) {
    for (edge, effect) in edges.iter().zip(effects) {
        let is_covered = finding.covers(edge);
        if let Some(at) = finding.lags.iter_mut().find(|it| is_covered && Some(it.lag) == edge.lag)
        {
            at.size.sign = effect.signed.then(|| Sign::of(effect.strength));
            at.size.strength = Some(effect.strength.abs());
            at.size.coefficient = effect.coefficient;
        }
    }
    let Some(leading) = finding.leading() else { return };
    let is_inferred = unit == Unit::LogP && leading.lag == 0 && finding.oriented;
    finding.size = leading.size;
    finding.sentence = sentence(finding);
    finding.support = support(finding, unit);
    if is_inferred {
        finding.support += " That p is of the link alone. Its direction is inferred from the other links, has \
                            no p, and can be wrong where runs obey different laws.";
    }
}

/// For hidden factors, whose scores are slopes with no sign. A baseline has no `factors` to judge them by.
pub fn explain_slopes(finding: &mut Finding, edges: &[Edge], factors: Option<&Factors>) {
    finding.lags.iter_mut().for_each(|at| at.size.strength = Some(at.score));
    let Some(&leading) = finding.leading() else { return };
    let place = edges.iter().position(|edge| finding.covers(edge) && edge.lag == Some(leading.lag));
    finding.size = leading.size;
    let Some((place, factors)) = place.zip(factors) else { return };
    finding.stability = factors.agreement.as_ref().and_then(|it| it.edges.get(place).copied());
    if let Some(ruling) = factors.rulings.as_ref().and_then(|it| it.edges.get(place)) {
        finding.firm = ruling.answer == Belief::Yes;
        finding.doubt = (!finding.firm).then(|| ruling.reason.clone());
    }
}

fn sentence(finding: &Finding) -> String {
    let Finding { cause, effect, sentence: plain, .. } = finding;
    let way = |sign| if sign == Sign::Negative { "lower" } else { "higher" };
    match finding.size.sign {
        None if finding.oriented => format!("{plain} This test does not tell whether up or down."),
        None => plain.clone(),
        Some(sign) if finding.oriented => {
            let other = if sign == Sign::Negative { Sign::Positive } else { Sign::Negative };
            let moves = |sign| {
                let lags = finding.telling_lags().filter(|it| it.size.sign == Some(sign));
                Some(format!("{}, {}", way(sign), when(lags.map(|it| it.lag))?))
            };
            let moves: Vec<String> = [sign, other].into_iter().filter_map(moves).collect();
            format!("A higher {cause} makes {effect} {}.", moves.join("; and "))
        }
        Some(sign) => format!(
            "When {cause} is higher, {effect} is {}. The data do not tell which is the cause.",
            way(sign)
        ),
    }
}

fn support(finding: &Finding, unit: Unit) -> String {
    let Finding { cause, effect, size, score, .. } = finding;
    let strength = Figure::Strength.of(finding, unit).unwrap_or_default();
    let test =
        (unit == Unit::LogP && !finding.required).then(|| format!(", and {}", unit.show(*score)));
    let test = test.unwrap_or_default();
    match size.coefficient {
        Some(coefficient) => format!(
            "One unit of {cause} moves {effect} by {}. In standard deviations that is {strength}{test}.",
            number(coefficient)
        ),
        None => {
            format!("With the other causes accounted for, their correlation is {strength}{test}.")
        }
    }
}
