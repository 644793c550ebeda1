//! Helpers for the command line.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use strum::VariantArray;

/// Parses one of the engine's enums, and lists its values in the help.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantArray
        + Copy
        + Into<&'static str>
        + std::str::FromStr<Err = strum::ParseError>
        + Send
        + Sync,
{
    PossibleValuesParser::new(T::VARIANTS.iter().map(|&value| value.into()))
        .try_map(|name| name.parse())
}

/// Flags that do not go together, in a way that clap cannot see.
pub fn misuse(fault: &str) -> clap::Error {
    clap::Error::raw(ErrorKind::ArgumentConflict, format!("{fault}; see --help\n"))
}
