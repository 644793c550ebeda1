//! What a differential equation says of a finding.

use causeway_cadyt::{Dynamics, Trend};
use causeway_core::Finding;
use causeway_core::description::Unit;
use causeway_core::digits::percent;
use causeway_core::finding::{Grade, Sign};

pub fn explain(finding: &mut Finding, dynamics: &Dynamics) {
    let Some(law) = dynamics.law(&finding.effect) else { return };
    let Some(influence) = law.influence(&finding.cause) else { return };
    let Some(response) = &influence.response else { return };
    let (claim, Finding { cause, effect, score, .. }) = (finding.claim(), &*finding);

    let pushes =
        |way| format!("{claim}: the higher {cause} is, the more it pushes {effect} {way}.");
    let (sign, sentence) = match response.trend {
        Trend::Rises => (Sign::Positive, pushes("up")),
        Trend::Falls => (Sign::Negative, pushes("down")),
        Trend::Varies => {
            (Sign::Mixed, format!("{claim}, up or down depending on the state of the system."))
        }
    };
    let stability = influence
        .stability
        .filter(|_| !finding.required)
        .map(|share| format!(" It is chosen in {} of resampled recordings.", percent(share)));
    finding.support = format!(
        "Knowing {cause} {} the description of {effect}’s changes by {}. It makes up {} of their rate, \
         and all the causes together explain {:.0}% of them.{}",
        if *score < 0.0 { "is your requirement, but lengthens" } else { "shortens" },
        Unit::Bits.show(score.abs()),
        percent(response.share),
        (100.0 * law.explained).floor().max(0.0),
        stability.unwrap_or_default(),
    );
    finding.sentence = sentence;
    finding.grade =
        Some(if law.explained < 0.01 { Grade::Weak } else { Grade::of_bits(finding.score) });
    (finding.size.sign, finding.size.strength) = (Some(sign), Some(response.share));
    finding.stability = influence.stability;
    finding.rivals = influence.rivals.clone();
}
