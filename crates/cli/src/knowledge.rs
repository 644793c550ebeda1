//! The flags that say what is known of the graph already.

use causeway_core::rejoined;
use causeway_engine::{Knowledge, Pair};

use crate::usage::misuse;

const ARROW: &str = "->";

#[derive(clap::Args)]
#[command(next_help_heading = "What is known")]
pub struct KnowledgeFlags {
    /// An edge that exists, as 'cause->effect'; may be repeated
    #[arg(long, value_name = "A->B")]
    require: Vec<String>,
    /// An edge that does not; may be repeated
    #[arg(long, value_name = "A->B")]
    forbid: Vec<String>,
    /// Variables that nothing in the recording drives
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    inputs: Vec<String>,
}

impl KnowledgeFlags {
    pub fn knowledge(self, variables: &[String]) -> Result<Knowledge, clap::Error> {
        let edges = |texts: &[String]| {
            texts.iter().map(|text| edge(text, variables)).collect::<Result<_, _>>()
        };
        Ok(Knowledge {
            required: edges(&self.require)?,
            forbidden: edges(&self.forbid)?,
            inputs: rejoined(&self.inputs, variables).into_iter().collect(),
        })
    }
}

/// A name may hold an arrow itself, so the text is cut where that leaves two of the `variables`.
fn edge(text: &str, variables: &[String]) -> Result<Pair, clap::Error> {
    let cuts = text
        .match_indices(ARROW)
        .map(|(at, _)| Pair::new(text[..at].trim(), text[at + ARROW.len()..].trim()));
    let best =
        cuts.max_by_key(|edge| variables.contains(&edge.cause) && variables.contains(&edge.effect));
    best.ok_or_else(|| misuse(&format!("write the edge {text:?} as 'cause->effect', in quotes")))
}
