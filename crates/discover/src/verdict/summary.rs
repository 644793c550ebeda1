//! The answer, in a few sentences.

use causeway_core::digits::{chance, count, list};
use causeway_core::finding::{Control, Driver};
use causeway_core::{Finding, SortFew};

use super::experiment;
use crate::joint::Arrow;
use crate::judge::Judgement;
use crate::law::Law;
use crate::recording::Recording;

/// The most causes that are named, and the most effects of each.
const NAMED: usize = 4;

/// The first of the `findings` are those of the `drawn` arrows.
pub fn summary(
    recording: &Recording,
    (findings, drawn): (&[Finding], &[Arrow]),
    judgement: Option<&Judgement>,
    drivers: &[Driver],
    laws: &[Law],
) -> Vec<String> {
    let (firm, others): (Vec<&Finding>, Vec<&Finding>) = findings.iter().partition(|it| it.firm);
    let (arrows, links): (Vec<&Finding>, Vec<&Finding>) =
        others.into_iter().partition(|it| it.oriented);
    let mut sentences = vec![];
    if !firm.is_empty() {
        sentences.push(format!("{}.", claims(&firm, "drives")));
    }
    match (arrows.len(), firm.is_empty()) {
        (0, _) => {}
        (_, true) => {
            sentences.push(format!("No arrow is firm, but {}.", claims(&arrows, "may drive")))
        }
        (1, false) => {
            sentences.push(format!("One more arrow is not firm: {}.", claims(&arrows, "may drive")))
        }
        (more, false) => {
            sentences.push(format!("{more} more arrows are not firm, and each says why."))
        }
    }
    sentences.extend(match &links[..] {
        [] => None,
        [link] => Some(format!(
            "{} and {} are linked, but the data do not tell which is the cause.",
            link.cause, link.effect
        )),
        _ => Some(format!(
            "{} are linked, but the data do not tell which is the cause.",
            count(links.len(), "pair")
        )),
    });
    let judged = || findings.iter().zip(drawn).filter(|it| !it.0.required);
    sentences.extend(
        judgement.and_then(|it| wrong(judged(), findings.iter().any(|it| it.required), it)),
    );
    let controlled = findings.iter().filter(|it| it.control == Some(Control::Controller));
    let mut outputs = Vec::from_iter(controlled.map(|it| it.effect.clone()));
    outputs.dedup();
    sentences.extend(match outputs.len() {
        0 => None,
        1 => Some(format!("A controller sets {}.", outputs[0])),
        _ => Some(format!("Controllers set {}.", some(&outputs))),
    });
    if findings.is_empty() {
        sentences.push("No variable was found to drive another.".to_owned());
    }
    sentences.extend(
        drivers
            .iter()
            .map(|driver| format!("Something unrecorded drives {}.", some(&driver.variables))),
    );
    sentences.extend(clock(recording, laws));
    let open = judged().filter(|it| !it.0.firm).filter_map(|it| Some((it.1, it.0.probability?)));
    let least_known = open.min_by(|a, b| (a.1 - 0.5).abs().total_cmp(&(b.1 - 0.5).abs()));
    sentences.extend(least_known.map(|(arrow, it)| experiment::sentence(arrow, it, recording)));
    if findings.is_empty() {
        sentences.push(format!(
            "Rates of change, accelerations, same-time links and effects up to {} later, straight or curved, were looked for. \
             None predicts a variable better than its own past and the clock do.",
            recording.span(recording.longest_delay() as f64)
        ));
        sentences.push("Try a longer recording, one in which a suspected cause is moved on purpose, or a longer delay.".to_owned());
    }
    sentences
}

/// How many of the arrows are expected to be wrong. A link with no direction is right either way round.
fn wrong<'a>(
    arrows: impl Iterator<Item = (&'a Finding, &'a Arrow)>,
    are_some_required: bool,
    judgement: &Judgement,
) -> Option<String> {
    let risk = |(finding, arrow): (&Finding, &Arrow)| {
        let reverse = judgement.probabilities[(arrow.effect, arrow.cause)];
        Some((1.0 - finding.probability? - if finding.oriented { 0.0 } else { reverse }).max(0.0))
    };
    let risks = Vec::from_iter(arrows.filter_map(risk));
    let which = if are_some_required { " that you did not require" } else { "" };
    let (all, expected) = (count(risks.len(), "arrow") + which, risks.iter().sum::<f64>());
    let any = 1.0 - risks.iter().map(|it| 1.0 - it).product::<f64>();
    let likely = chance((100.0 * any).ceil() / 100.0);
    Some(match (risks.len(), expected.round() as usize) {
        (0, _) => return None,
        (1, _) if are_some_required => format!("The {all} is wrong with a chance of {likely}."),
        (1, _) => format!("The chance that it is wrong is {likely}."),
        (_, 0) => format!(
            "None of the {all} is expected to be wrong; the chance of a wrong one is {likely}."
        ),
        (_, 1) => format!("About one of the {all} is expected to be wrong."),
        (_, wrong) => format!("About {wrong} of the {all} are expected to be wrong."),
    })
}

/// "a drives b and c; d drives e", the causes with the most evidence first, or of arrows in doubt the likeliest.
fn claims(findings: &[&Finding], verb: &str) -> String {
    let mut causes: Vec<(&str, Vec<String>, f64)> = vec![];
    for finding in findings {
        let weight = finding.probability.filter(|_| !finding.firm).unwrap_or(finding.score);
        match causes.iter_mut().find(|it| it.0 == finding.cause) {
            Some((_, effects, sum)) => (effects.push(finding.effect.clone()), *sum += weight).0,
            None => causes.push((&finding.cause, vec![finding.effect.clone()], weight)),
        }
    }
    causes.sort_few_by(|a, b| b.2.total_cmp(&a.2));
    let rest = causes.split_off(NAMED.min(causes.len()));
    let mut claims: Vec<String> = causes
        .iter()
        .map(|(cause, effects, _)| format!("{cause} {verb} {}", some(effects)))
        .collect();
    claims.extend((!rest.is_empty()).then(|| {
        format!(
            "and there {}",
            match rest.len() {
                1 => "is one more cause".to_owned(),
                more => format!("are {more} more causes"),
            }
        )
    }));
    claims.join("; ")
}

fn some(names: &[String]) -> String {
    match names.len() {
        more if more > NAMED + 1 => {
            format!("{} and {} more", names[..NAMED].join(", "), more - NAMED)
        }
        _ => list(names),
    }
}

/// The cycles and the trend that several variables have.
fn clock(recording: &Recording, laws: &[Law]) -> Option<String> {
    let is_common = |has: &dyn Fn(&Law) -> bool| laws.iter().filter(|law| has(law)).count() > 1;
    let common = recording.periods.iter().filter(|&period| {
        is_common(&|law| law.periods.contains(&(period * recording.table.timeline.step)))
    });
    let mut parts: Vec<String> =
        common.map(|&period| format!("a cycle of {}", recording.span(period))).collect();
    // A cycle whose size swings has lines close beside its own.
    parts.sort_few_by(Ord::cmp);
    parts.dedup();
    parts.extend(is_common(&|law| law.trend).then(|| "a trend".to_owned()));
    (!parts.is_empty()).then(|| {
        format!("Several variables follow {}, which is allowed for and makes no edge.", list(parts))
    })
}
