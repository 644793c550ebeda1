//! What a warning's button does.

use causeway_core::{Answer, Warning, WarningKind};
use causeway_engine::Method;

/// The words on the button that runs [`method`].
pub const LABEL: &str = "Run Automatic";

/// Whether `auto` deals with what `warning` says, so that a user of it need not.
fn is_allowed_for(warning: &Warning) -> bool {
    use WarningKind as Kind;
    let of_the_clock =
        [Kind::SharedCycle, Kind::SharedTrend, Kind::CoarseSampling, Kind::UnevenSampling];
    let of_the_values = [Kind::OwnPast, Kind::HiddenCause, Kind::Outliers, Kind::HeavyTails];
    warning.kind().is_some_and(|kind| of_the_clock.contains(&kind) || of_the_values.contains(&kind))
}

/// The method that deals with what `warning` says of the `current` one, if there is one.
pub fn method(warning: &Warning, current: &Method) -> Option<Method> {
    let answer = current.description().answer;
    (is_allowed_for(warning) && answer.is_of_columns() && answer != Answer::Laws).then(Method::auto)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn auto_is_offered_for_what_it_allows_for_and_never_in_its_own_place() {
        let [cycle, constant] =
            [WarningKind::SharedCycle, WarningKind::ConstantColumn].map(|it| it.saying(""));
        assert_eq!(method(&cycle, &Method::default()), Some(Method::auto()));
        assert_eq!(
            [method(&cycle, &Method::auto()), method(&constant, &Method::default())],
            [None, None]
        );
    }
}
