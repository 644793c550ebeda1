//! The flags that choose a method and its settings.

use anyhow::Result;
use causeway_engine::Method;
use clap::builder::{PossibleValue, PossibleValuesParser};

use crate::settings::{Offer, SettingFlags};

/// The methods that find a graph, or hidden factors.
pub struct Graphs;

impl Offer for Graphs {
    fn includes(method: &Method) -> bool {
        let answer = method.description().answer;
        answer.has_graph() || answer.has_factors()
    }
}

/// The methods whose laws can be tested for changes.
pub struct Laws;

impl Offer for Laws {
    fn includes(method: &Method) -> bool {
        method.takes_studies()
    }
}

#[derive(clap::Args)]
pub struct MethodFlags<O: Offer = Graphs> {
    /// The method
    #[arg(long, value_parser = methods::<O>(), default_value = Method::auto().name())]
    method: String,
    #[command(flatten)]
    settings: SettingFlags<O>,
}

impl<O: Offer> MethodFlags<O> {
    pub fn method(&self) -> Result<Method> {
        let mut method = self.method.parse()?;
        self.settings.apply(&mut method)?;
        Ok(method)
    }
}

/// A method's name as a flag's value. One that ends in a plus may be typed without it.
pub fn named(method: Method) -> PossibleValue {
    let (name, description) = (method.name(), method.description());
    let limits = description.limits().unwrap_or_default();
    let help = format!("{}. {limits}", description.summary);
    PossibleValue::new(name).aliases(name.strip_suffix('+')).help(help.trim_end().to_owned())
}

fn methods<O: Offer>() -> PossibleValuesParser {
    PossibleValuesParser::new(O::methods().map(named))
}
