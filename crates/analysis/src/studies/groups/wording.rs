//! Groups in words.

use causeway_core::digits::{count, list};
use causeway_core::finding::Estimate;

use super::poll::Poll;
use super::{Contrast, Group, Groups};
use crate::studies::wording::some;

/// The most effects of which a summary says how they differ.
const TOLD: usize = 3;

/// `odd` is the group that departs the most from the others.
pub fn contrast(contrast: &Contrast, groups: &[Group], odd: Option<&Group>, poll: &Poll) -> String {
    let found = format!("{} is found in {}", contrast.title(), poll.share(contrast.found));
    let known =
        groups.iter().zip(&contrast.strengths).filter_map(|(it, own)| Some((&it.name, (*own)?)));
    // An end is the one that is surest to be far out, and not the one that is least known.
    let weakest = known.clone().min_by(|a, b| a.1.high.total_cmp(&b.1.high));
    let strongest = known.max_by(|a, b| a.1.low.total_cmp(&b.1.low));
    let at = |(name, strength): (&String, Estimate)| format!("{strength} in “{name}”");
    match (contrast.p, weakest.zip(strongest)) {
        (Some(_), Some((low, high))) if contrast.differs && low.1.high < high.1.low => {
            format!("{found}, and differs: its strength is {} and {}.", at(low), at(high))
        }
        _ if contrast.differs => {
            let odd = odd.filter(|_| groups.len() > 2).map(|it| format!(", most in “{}”", it.name));
            format!("{found}, and differs in its delay or its shape{}.", odd.unwrap_or_default())
        }
        (Some(_), _) => format!("{found}, and was not seen to differ."),
        (None, _) => format!("{found}, and could not be compared."),
    }
}

pub fn summary(all: &Groups) -> Vec<String> {
    let Groups { each, groups, effects } = all;
    let (between, pooled) = (count(all.voters(), each), effects.iter().filter(|it| it.pooled));
    let differing = Vec::from_iter(effects.iter().filter(|it| it.differs));
    let mut sentences = vec![match differing.len() {
        0 if effects.is_empty() => format!("No edge was found in the {between}."),
        0 => format!("No effect was seen to differ between the {between}."),
        1 => format!("One effect differs between the {between}."),
        2..=TOLD => format!("{} differ between the {between}.", count(differing.len(), "effect")),
        more => format!(
            "{} differ between the {between}: {}.",
            count(more, "effect"),
            some(differing.iter().map(|it| it.title()))
        ),
    }];
    sentences.extend(differing.iter().take(TOLD).map(|it| it.sentence.clone()));
    let (common, rare) = pooled.partition::<Vec<_>, _>(|it| 2 * it.found > all.voters());
    let (arrows, links) = common.into_iter().partition::<Vec<_>, _>(|it| it.oriented);
    let kinds = [
        (arrows, "arrow", format!("that most {each}s have")),
        (links, "link", "with no agreed direction".to_owned()),
        (rare, "edge", format!("that half of the {each}s or more lack")),
    ];
    let kinds = kinds.iter().filter(|it| !it.0.is_empty());
    let kinds = list(kinds.map(|(all, noun, what)| format!("{} {what}", count(all.len(), noun))));
    sentences.extend((!kinds.is_empty()).then(|| format!("The pooled graph has {kinds}.")));
    let refused =
        groups.iter().filter(|it| it.refusal.is_some()).map(|it| format!("“{}”", it.name));
    let refused = Some(some(refused)).filter(|it| !it.is_empty());
    sentences.extend(refused.map(|names| format!("There is no graph of {names}.")));
    sentences
}
