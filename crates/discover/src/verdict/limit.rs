//! Why no evidence can make an arrow firm: the recording cannot answer that question.

use causeway_core::finding::Control;

use crate::joint::Arrow;
use crate::recording::{Column, Quirk};

/// The most that such an arrow's probability can be.
pub const MOST: f64 = 0.8;
/// The least share of a differential equation that smoothed or skewed sensors cannot give.
const MINOR: f64 = 0.15;

/// It displays as the end of "Not firm: …".
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Limit {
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
    #[strum(to_string = "it is a small part of the equation, as a flaw of the sensors could be")]
    Minor,
}

impl Limit {
    /// The first on `arrow`, which may have a part in a `control` loop, among all the `arrows`.
    pub fn of(
        arrow: &Arrow,
        control: Option<Control>,
        arrows: &[Arrow],
        columns: &[Column],
    ) -> Option<Self> {
        let &Arrow { cause, effect, .. } = arrow;
        let has = |j: usize, quirk: Quirk| columns[j].quirks.contains(&quirk);
        let is_filled =
            |j: usize| columns[j].quirks.iter().any(|it| matches!(it, Quirk::Filled { .. }));
        let is_mutual = arrows.iter().any(|it| (it.cause, it.effect) == (effect, cause));
        let is_closed = |column: &Column| {
            let is_part = |parts: &[String]| {
                [cause, effect].iter().any(|&j| parts.contains(&columns[j].name))
            };
            let mut quirks = column.quirks.windows(2);
            quirks.any(|it| matches!(it, [Quirk::Sum { parts }, Quirk::Closed] if is_part(parts)))
        };
        let is_filtered = has(cause, Quirk::Filtered) && has(effect, Quirk::Filtered);
        let limits = [
            (Self::Unidentified, control == Some(Control::Unidentified)),
            (Self::Closed, columns.iter().any(is_closed)),
            (Self::NoTime, (0..columns.len()).any(|j| has(j, Quirk::Sorted))),
            (Self::Tone, has(cause, Quirk::Tone) && arrows.iter().all(|it| it.effect != cause)),
            (Self::Filtered, is_filtered && arrow.share.is_none()),
            (Self::Filled, is_mutual && [cause, effect].into_iter().any(is_filled)),
            (Self::NoDirection, !arrow.is_oriented()),
            (Self::Minor, arrow.share.is_some_and(|share| share < MINOR)),
        ];
        limits.into_iter().find_map(|(limit, applies)| applies.then_some(limit))
    }
}
