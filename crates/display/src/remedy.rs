//! What a warning's button does.

use causeway_core::{Answer, Warning, WarningKind};
use causeway_engine::Method;

/// The words on the button that runs [`method`].
pub const LABEL: &str = "Run Automatic";

/// Whether `auto` deals with what `warning` says, so that a user of it need not.
fn is_allowed_for(warning: &Warning) -> bool {
    use WarningKind as Kind;
    let kinds = [
        Kind::CoarseSampling,
        Kind::UnevenSampling,
        Kind::HiddenCause,
        Kind::Outliers,
        Kind::HeavyTails,
    ];
    warning.kind().is_some_and(|kind| kinds.contains(&kind))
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
        let [outliers, constant] =
            [WarningKind::Outliers, WarningKind::ConstantColumn].map(|it| it.saying(""));
        assert_eq!(method(&outliers, &Method::default()), Some(Method::auto()));
        assert_eq!(
            [method(&outliers, &Method::auto()), method(&constant, &Method::default())],
            [None, None]
        );
    }
}
