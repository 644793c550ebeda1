//! An arrow as edges and in words.

use causeway_core::description::Unit;
use causeway_core::digits::percent;
use causeway_core::finding::{Grade, Sign};
use causeway_core::{Edge, Finding};

use super::arrow::Arrow;
use super::doubt::Doubt;
use crate::joint::Standing;
use crate::recording::Recording;

/// The edge at the same time, the delayed one, or the one of a differential equation.
pub fn edges(arrow: &Arrow, recording: &Recording) -> Vec<Edge> {
    let [cause, effect] = [arrow.cause, arrow.effect].map(|j| &recording.columns[j].name);
    let at =
        |lag| Edge { lag, oriented: arrow.is_oriented(), ..Edge::new(cause, effect, arrow.bits) };
    if arrow.share.is_some() {
        return vec![at(None)];
    }
    let lags =
        arrow.link.map(|_| 0).into_iter().chain(arrow.delay.map(|steps| steps * recording.stride));
    lags.map(|lag| at(Some(lag))).collect()
}

pub fn finding(arrow: &Arrow, doubt: Option<Doubt>, standing: &Standing) -> Finding {
    let recording = standing.recording;
    let mut finding = Finding::of_edges(&edges(arrow, recording)).swap_remove(0);
    finding.size.sign = Some(arrow.sign);
    finding.size.strength = Some(arrow.share.unwrap_or(arrow.correlation));
    finding.lags.iter_mut().for_each(|lag| lag.size = finding.size);
    finding.grade = Some(Grade::of_bits(arrow.bits));
    (finding.firm, finding.doubt) = (doubt.is_none(), doubt.map(|doubt| doubt.to_string()));
    finding.required = doubt == Some(Doubt::Required);
    if doubt == Some(Doubt::Rival) {
        let rivals = &standing.entry.support.rivals[&arrow.cause];
        finding.rivals = rivals.iter().map(|&j| recording.columns[j].name.clone()).collect();
    }
    finding.when = match (arrow.link, arrow.delay) {
        (Some(_), _) => Some(format!("within {}", recording.span(1.0))),
        (None, Some(steps)) => Some(format!("{} later", recording.span(steps as f64))),
        (None, None) => None,
    };
    finding.sentence = sentence(&finding, arrow, standing);
    finding.support = support(&finding, arrow);
    finding
}

fn sentence(finding: &Finding, arrow: &Arrow, standing: &Standing) -> String {
    let (claim, Finding { cause, effect, .. }) = (finding.claim(), finding);
    let when = finding.when.as_deref().unwrap_or_default();
    let push = if standing.entry.rate.is_some() { "pushes" } else { "accelerates" };
    let [way, level] =
        if arrow.sign == Sign::Negative { ["down", "lower"] } else { ["up", "higher"] };
    match (arrow.sign, arrow.share) {
        (Sign::Mixed, _) if !finding.oriented => finding.sentence.clone(),
        _ if !finding.oriented => format!(
            "When {cause} is higher, {effect} is {level}. The data do not tell which is the cause."
        ),
        (Sign::Mixed, Some(_)) => {
            format!("{claim}, up or down depending on the state of the system.")
        }
        (Sign::Mixed, None) => {
            format!("{claim} {when}, up or down depending on the state of the system.")
        }
        (_, Some(_)) => {
            format!("{claim}: the higher {cause} is, the more it {push} {effect} {way}.")
        }
        (_, None) => format!("A higher {cause} makes {effect} {level}, {when}."),
    }
}

fn support(Finding { cause, effect, required, .. }: &Finding, arrow: &Arrow) -> String {
    let verb = match (arrow.bits < 0.0, required) {
        (true, true) => "is your requirement, but lengthens",
        (true, false) => "lengthens",
        (false, _) => "shortens",
    };
    let share = arrow.share.map(|share| format!(" It makes up {} of the law.", percent(share)));
    format!(
        "Knowing {cause} {verb} the description of {effect} by {}, beyond what its own past, the clock and its other causes tell.{}",
        Unit::Bits.show(arrow.bits.abs()),
        share.unwrap_or_default()
    )
}
