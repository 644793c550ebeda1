//! What is asked of a recording beside its graph.

use serde::{Deserialize, Serialize};

/// The things that a column may number, whose plural takes an s.
const NOUNS: [&str; 16] = [
    "animal",
    "condition",
    "day",
    "episode",
    "experiment",
    "file",
    "month",
    "participant",
    "patient",
    "replicate",
    "season",
    "session",
    "site",
    "subject",
    "trial",
    "year",
];

/// What a job asks beside the graph.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(tag = "of", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Study {
    /// Nothing more.
    #[default]
    Graph,
    /// A graph for each group of rows, what differs between them, and the graph that they share.
    Groups(Grouping),
    /// Whose law changed, and when.
    Changes(Watch),
}

/// How rows are put into groups.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Grouping {
    /// What tells them apart.
    pub by: Split,
    /// What one group is called, such as "subject", where the split does not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub each: Option<String>,
}

/// What tells groups of rows apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[derive(strum::Display, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Split {
    /// Their run. Each file is one.
    Run,
    /// Their label.
    Label,
    /// Their quarter of the year, from December to February on.
    Season,
}

/// How changes are sought.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Watch {
    /// The time until which all was normal. The laws are then learned from those rows alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub normal_until: Option<f64>,
}

impl Study {
    /// Whether only the graph is asked for.
    pub fn is_graph(&self) -> bool {
        *self == Self::Graph
    }
}

impl Grouping {
    /// A group for each run, label or season.
    pub fn new(by: Split) -> Self {
        Self { by, each: None }
    }

    /// The same, with groups that are called after the `column` that holds them, if that names a thing.
    pub fn after(self, column: &str) -> Self {
        let column = column.to_lowercase();
        let mut words = column.split(|it: char| !it.is_alphabetic());
        Self { each: words.find(|word| NOUNS.contains(word)).map(String::from), ..self }
    }

    /// What one group is called.
    pub fn noun(&self) -> &str {
        self.each.as_deref().unwrap_or(match self.by {
            Split::Run => "run",
            Split::Label => "group",
            Split::Season => "season",
        })
    }
}

impl Watch {
    /// With all normal until that time, or with nothing known.
    pub fn new(normal_until: Option<f64>) -> Self {
        Self { normal_until }
    }
}

#[test]
fn groups_are_called_after_a_column_only_if_it_names_a_thing() {
    let noun = |column| Grouping::new(Split::Label).after(column).noun().to_owned();
    assert_eq!(["Subject_ID", "status"].map(noun), ["subject", "group"]);
}
