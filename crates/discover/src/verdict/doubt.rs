//! Which arrows a user may build on, and why not the others.
//!
//! Bits measure chance, and most false edges come from a wrong model instead. Each doubt here is a
//! way in which such edges differ from true ones on recordings with a known graph.

use causeway_core::finding::Control;

use super::arrow::Arrow;
use crate::joint::Joint;
use crate::recording::{Column, Quirk};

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
    #[strum(to_string = "the controller's output never moves of its own accord")]
    Unidentified,
    #[strum(to_string = "the variables add up to a constant")]
    Closed,
    #[strum(to_string = "the rows seem to be cases, and no moments in time")]
    NoTime,
    #[strum(to_string = "its cause is a single sine wave, which tells no more than the clock")]
    Tone,
    #[strum(
        to_string = "both were smoothed by a filter, which can show an effect before its cause"
    )]
    Filtered,
    #[strum(to_string = "one of the two runs in straight lines, which blurs what came first")]
    Filled,
    #[strum(to_string = "the data do not tell which is the cause")]
    NoDirection,
    #[strum(to_string = "the evidence is weak")]
    Weak,
    #[strum(to_string = "it acts within one row, where direction is hard to tell")]
    Instant,
    #[strum(
        to_string = "the two are jolted together and then go their own ways, as under an unrecorded common cause"
    )]
    Jolted,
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
    /// The first doubt about `arrow`, which may have a part in a `control` loop, among all the `arrows`.
    pub fn of(
        arrow: &Arrow,
        control: Option<Control>,
        arrows: &[Arrow],
        joint: &Joint,
    ) -> Option<Self> {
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
        let columns = &joint.recording.columns;
        let has = |j: usize, quirk: Quirk| columns[j].quirks.contains(&quirk);
        let is_filled =
            |j: usize| columns[j].quirks.iter().any(|it| matches!(it, Quirk::Filled { .. }));
        let is_reverse = |it: &Arrow| (it.cause, it.effect) == (effect, cause);
        let is_closed = |column: &Column| {
            let is_part = |parts: &[String]| {
                [cause, effect].iter().any(|&j| parts.contains(&columns[j].name))
            };
            column
                .quirks
                .windows(2)
                .any(|it| matches!(it, [Quirk::Sum { parts }, Quirk::Closed] if is_part(parts)))
        };
        let doubts = [
            (Self::Unidentified, control == Some(Control::Unidentified)),
            (Self::Closed, columns.iter().any(is_closed)),
            (Self::NoTime, (0..columns.len()).any(|j| has(j, Quirk::Sorted))),
            (Self::Tone, has(cause, Quirk::Tone) && arrows.iter().all(|it| it.effect != cause)),
            (
                Self::Filtered,
                !is_equation && has(cause, Quirk::Filtered) && has(effect, Quirk::Filtered),
            ),
            (
                Self::Filled,
                [cause, effect].into_iter().any(is_filled) && strongest(&is_reverse) > 0.0,
            ),
            (Self::NoDirection, !arrow.is_oriented()),
            (Self::Weak, bits < STRONG),
            (
                Self::Instant,
                control.is_none()
                    && (arrow.is_instant() || arrow.link.is_some_and(|link| link.margin < STRONG)),
            ),
            (Self::Jolted, control.is_none() && arrow.is_undone),
            (Self::Rival, has_rival),
            (Self::Minor, arrow.share.is_some_and(|share| share < MINOR)),
            (Self::Echo, !is_equation && control.is_none() && bits < ECHO * strongest(&is_reverse)),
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
