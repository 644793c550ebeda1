//! What a method says of itself. Every front builds its forms, help and reports from this, so that
//! none has to know a method by name.

mod choice;
mod setting;
mod settings;
mod unit;
mod value;

pub use choice::Choice;
pub use setting::{Domain, Level, OutOfRange, Setting, SettingError};
#[doc(hidden)]
pub use settings::Settings;
pub use unit::Unit;
#[doc(hidden)]
pub use value::Field;
pub use value::Value;

/// A method's crate must give every field, while a user's program must not count on their number.
macro_rules! fields {
    ($($(#[$doc:meta])* $field:ident: $type:ty,)*) => {
        /// All that there is to know of a method before it runs.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Description {
            $($(#[$doc])* pub $field: $type,)*
        }

        /// A [`Description`] as Causeway's own crates write it. It gains fields in any release.
        #[doc(hidden)]
        pub struct Declaration {
            $(pub $field: $type,)*
        }

        impl Declaration {
            pub const fn into_description(self) -> Description {
                Description { $($field: self.$field,)* }
            }
        }
    };
}

fields! {
    /// Its name for people.
    title: &'static str,
    /// What it finds and how, in a line.
    summary: &'static str,
    /// The worker that holds its code.
    worker: Family,
    /// The kind of its result.
    answer: Answer,
    /// Whether that has equations which can be run forward.
    has_equations: bool,
    /// What an edge's score measures.
    unit: Unit,
    /// Each claim that it rests on, with what follows if that is false.
    assumptions: &'static [(&'static str, &'static str)],
    /// The paper to cite, unless the method is Causeway's own.
    citation: Option<&'static str>,
    /// The most variables that it takes.
    max_variables: Option<usize>,
    /// The most rows that it takes.
    max_rows: Option<usize>,
    /// What a user may choose.
    settings: &'static [Setting],
}

/// Methods that share their code, so that a worker or a program may hold some and not the rest.
/// What a method gives is its [`Answer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Family {
    /// `auto` and CaDyT.
    Dynamics,
    /// The methods that count lags in rows.
    Lagged,
    /// iCReN.
    Factors,
    /// iCReN's baselines and forecasts, which train small networks.
    Networks,
    /// None of its own: the method runs others, each in that one's worker.
    Several,
}

/// A kind of result, in the order in which they are offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Answer {
    /// A graph of the columns, with the kind of law that suits each.
    Laws,
    /// A graph of the columns, in continuous time.
    Dynamics,
    /// A graph of the columns, with a lag in rows on each edge.
    Lagged,
    /// Hidden factors, and their lagged graph.
    Factors,
    /// Hidden factors, with no graph.
    Baseline,
    /// A forecast and its errors.
    Forecast,
    /// The graphs of several methods, and where they agree.
    Comparison,
}

impl Answer {
    /// Whether it has a graph, and so findings.
    pub fn has_graph(self) -> bool {
        match self {
            Self::Laws | Self::Dynamics | Self::Lagged | Self::Factors | Self::Comparison => true,
            Self::Baseline | Self::Forecast => false,
        }
    }

    /// Whether it has hidden factors, with a value in each row.
    pub fn has_factors(self) -> bool {
        matches!(self, Self::Factors | Self::Baseline)
    }

    /// Whether that graph is of the recording's own columns, and so obeys what the user knows.
    pub fn is_of_columns(self) -> bool {
        match self {
            Self::Laws | Self::Dynamics | Self::Lagged | Self::Comparison => true,
            Self::Factors | Self::Baseline | Self::Forecast => false,
        }
    }
}

impl Description {
    /// The setting that a job calls `key`.
    pub fn setting(&self, key: &str) -> Option<&'static Setting> {
        self.settings.iter().find(|setting| setting.key == key)
    }

    /// Its limits in a sentence, if it has any.
    pub fn limits(&self) -> Option<String> {
        let counts = [(self.max_variables, "variable"), (self.max_rows, "row")];
        let counts: Vec<String> = (counts.into_iter())
            .filter_map(|(most, noun)| Some(crate::digits::count(most?, noun)))
            .collect();
        (!counts.is_empty()).then(|| format!("It takes at most {}.", counts.join(" and ")))
    }
}
