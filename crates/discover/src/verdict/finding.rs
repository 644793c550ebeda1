//! An arrow as edges and in words.

use causeway_core::description::Unit;
use causeway_core::digits::percent;
use causeway_core::finding::{Grade, Sign};
use causeway_core::{Edge, Finding, Knowledge, Pair};

use super::limit::{self, Limit};
use super::{control, states};
use crate::joint::{Arrow, Joint, Standing};
use crate::judge::{Doubt, Judgement};
use crate::recording::Recording;

pub const REQUIRED: &str = "it is drawn because you required it";

/// That of `arrow`, among all the `arrows`.
pub fn finding(
    arrow: &Arrow,
    arrows: &[Arrow],
    joint: &Joint,
    judgement: Option<&Judgement>,
    knowledge: &Knowledge,
) -> Finding {
    let (recording, standing) = (joint.recording, &joint.standings[&arrow.effect]);
    let mut finding = Finding::of_edges(&edges(arrow, recording)).swap_remove(0);
    let (control, of_loop) = control::part(arrow, arrows, recording).unzip();
    let of_states = states::sentence(arrow, standing);
    finding.size.sign = Some(if of_states.is_some() { Sign::Mixed } else { arrow.sign });
    finding.size.strength = Some(arrow.share.unwrap_or(arrow.correlation));
    finding.lags.iter_mut().for_each(|lag| lag.size = finding.size);
    (finding.grade, finding.control) = (Some(Grade::of_bits(arrow.bits)), control);
    finding.required = knowledge.required.contains(&Pair::new(&finding.cause, &finding.effect));
    finding.when = match (arrow.link, arrow.delay) {
        (Some(_), _) => Some(format!("within {}", recording.span(1.0))),
        (None, Some(steps)) => Some(format!("{} later", recording.span(steps as f64))),
        (None, None) => None,
    };
    finding.sentence =
        of_states.or(of_loop.flatten()).unwrap_or_else(|| sentence(&finding, arrow, standing));
    finding.support = support(&finding, arrow);
    match judgement {
        Some(judgement) => judge(&mut finding, arrow, arrows, standing, judgement),
        None => finding.doubt = Some("not every law is found yet".to_owned()),
    }
    finding
}

/// Gives `finding` its probability, and if that is not firm the reason.
fn judge(
    finding: &mut Finding,
    arrow: &Arrow,
    arrows: &[Arrow],
    Standing { recording, entry, .. }: &Standing,
    judgement: &Judgement,
) {
    let limit = Limit::of(arrow, finding.control, arrows, &recording.columns);
    let most = if limit.is_some() { limit::MOST } else { 1.0 };
    let probability = judgement.probabilities[(arrow.cause, arrow.effect)].min(most);
    (finding.probability, finding.firm) = (Some(probability), probability >= Finding::FIRM);
    finding.doubt = match limit {
        _ if finding.firm => None,
        _ if finding.required => Some(REQUIRED.to_owned()),
        Some(limit) => Some(limit.to_string()),
        None => {
            let doubt = judgement.doubt(arrow);
            let rivals = entry.support.rivals.get(&arrow.cause).filter(|_| doubt == Doubt::Rival);
            finding.rivals = rivals.map(|it| recording.names(it)).unwrap_or_default();
            Some(doubt.to_string())
        }
    };
}

/// The edge at the same time, the delayed one, or the one of a differential equation.
fn edges(arrow: &Arrow, recording: &Recording) -> Vec<Edge> {
    let [cause, effect] = [arrow.cause, arrow.effect].map(|j| &recording.columns[j].name);
    let at =
        |lag| Edge { lag, oriented: arrow.is_oriented(), ..Edge::new(cause, effect, arrow.bits) };
    let lags =
        arrow.link.map(|_| 0).into_iter().chain(arrow.delay.map(|steps| steps * recording.stride));
    let edges = Vec::from_iter(lags.map(|lag| at(Some(lag))));
    if arrow.share.is_some() || edges.is_empty() { vec![at(None)] } else { edges }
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
    let bits = Unit::Bits.show(arrow.bits.abs());
    let verb = match (arrow.bits < 0.0, required) {
        (true, true) => "is your requirement, but lengthens",
        (true, false) => {
            return format!(
                "By itself, knowing {cause} falls {bits} short of paying for its place in the law of {effect}. \
                 It is drawn because such pairs are true often enough in recordings like this one."
            );
        }
        (false, _) => "shortens",
    };
    let share = arrow.share.map(|share| format!(" It makes up {} of the law.", percent(share)));
    format!(
        "Knowing {cause} {verb} the description of {effect} by {bits}, beyond what its own past, the clock and its other causes tell.{}",
        share.unwrap_or_default()
    )
}
