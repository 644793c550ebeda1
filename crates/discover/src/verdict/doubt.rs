//! Which arrows a user may build on, and why not the others.
//!
//! Bits measure chance, and most false edges come from a wrong model instead. Each doubt here is a
//! way in which such edges differ from true ones on recordings with a known graph.

use super::arrow::Arrow;
use crate::joint::Joint;

/// The bits that chance seldom gives.
const STRONG: f64 = 12.0;
/// The bits by which a cause must beat another that could take its place.
const UNRIVALLED: f64 = 60.0;
/// The least share of a differential equation that an error of the sensors or of the rule cannot give.
const MINOR: f64 = 0.15;
/// A cause's evidence is small beside another's if it is less than these shares of it.
const ECHO: f64 = 0.2;
const BESIDE_DRIVER: f64 = 0.5;

/// It displays as the end of "Not firm: …".
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Doubt {
    #[strum(to_string = "it is drawn because you required it")]
    Required,
    #[strum(to_string = "the data do not tell which is the cause")]
    NoDirection,
    #[strum(to_string = "the evidence is weak")]
    Weak,
    #[strum(to_string = "it acts within one row, where direction is hard to tell")]
    Instant,
    #[strum(to_string = "another variable explains the data nearly as well")]
    Rival,
    #[strum(to_string = "it is a small part of the law, as a flaw of the sensors could be")]
    Minor,
    #[strum(to_string = "the reverse arrow is far stronger, and this may be its echo")]
    Echo,
    #[strum(to_string = "the unrecorded driver of both may explain it")]
    Driver,
    #[strum(to_string = "the next best kind of law does without it")]
    OtherKind,
}

impl Doubt {
    /// The first doubt about `arrow`, among all the `arrows`.
    pub fn of(arrow: &Arrow, arrows: &[Arrow], joint: &Joint) -> Option<Self> {
        let &Arrow { cause, effect, bits, .. } = arrow;
        let standing = &joint.standings[&effect];
        let strongest = |wanted: &dyn Fn(&Arrow) -> bool| {
            arrows.iter().filter(|it| wanted(it)).fold(0.0, |most, it| it.bits.max(most))
        };
        let is_equation = arrow.share.is_some();
        let is_shared = joint
            .groups
            .iter()
            .any(|it| it.members.contains(&cause) && it.members.contains(&effect));
        let has_rival = standing.entry.support.rivals.get(&cause).is_some_and(|it| !it.is_empty())
            && bits < UNRIVALLED;
        let runner_up = standing.losers.iter().find(|it| it.bits < standing.entry.bits + bits);
        let doubts = [
            (Self::Required, standing.brief.required.contains(&cause)),
            (Self::NoDirection, !arrow.is_oriented()),
            (Self::Weak, bits < STRONG),
            (
                Self::Instant,
                arrow.is_instant() || arrow.link.is_some_and(|link| link.margin < STRONG),
            ),
            (Self::Rival, has_rival),
            (Self::Minor, arrow.share.is_some_and(|share| share < MINOR)),
            (
                Self::Echo,
                !is_equation
                    && bits < ECHO * strongest(&|it| (it.cause, it.effect) == (effect, cause)),
            ),
            (
                Self::Driver,
                is_shared && bits < BESIDE_DRIVER * strongest(&|it| it.effect == effect),
            ),
            (
                Self::OtherKind,
                !is_equation && runner_up.is_some_and(|it| !it.causes.contains(&cause)),
            ),
        ];
        doubts.into_iter().find_map(|(doubt, applies)| applies.then_some(doubt))
    }
}
