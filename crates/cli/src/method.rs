//! The flags that choose a method and its settings.

use causeway_engine::{Kernel, Method, Order, Settings};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantArray;

#[derive(Clone, clap::Args)]
pub struct MethodFlags {
    /// The method
    #[arg(long, value_enum, default_value_t)]
    method: Name,
    /// The functions that a law may use
    #[arg(long, value_parser = one_of::<Kernel>(), default_value_t)]
    kernel: Kernel,
    /// The order of the Adams–Bashforth rule
    #[arg(long, value_parser = one_of::<Order>(), default_value_t)]
    order: Order,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Name {
    /// Continuous time, with the fast and noise-robust score
    #[default]
    Cadyt,
    /// Continuous time, with the published score
    CadytPaper,
}

impl MethodFlags {
    pub fn method(&self) -> Method {
        let settings = Settings { kernel: self.kernel, order: self.order };
        match self.method {
            Name::Cadyt => Method::Cadyt(settings),
            Name::CadytPaper => Method::CadytPaper(settings),
        }
    }
}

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
