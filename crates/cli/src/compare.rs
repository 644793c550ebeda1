//! `causeway compare`: several methods on one recording, and where they agree.

use anyhow::Result;
use causeway_engine::{Advice, Ballot, Data, Job, Method, Outcome, Vote, recommend};
use serde::Serialize;

use crate::files::FileFlags;
use crate::fit::fit;
use crate::knowledge::KnowledgeFlags;
use crate::report::TableOrJson;
use crate::terminal;

#[derive(clap::Args)]
pub struct Compare {
    #[command(flatten)]
    files: FileFlags,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: TableOrJson,
    #[command(flatten)]
    knowledge: KnowledgeFlags,
}

#[derive(Serialize)]
struct Comparison {
    recommended: Advice,
    /// Each has a vote for each of the results, in their order.
    edges: Vec<Ballot>,
    results: Vec<Outcome>,
}

impl Compare {
    pub fn run(self) -> Result<String> {
        let (series, warnings) = self.files.series()?;
        terminal::warn(&warnings);
        let recommended = recommend(&series);
        let knowledge = self.knowledge.knowledge(&series.names())?;
        let mut job = Job::new(Data::Recording(series), Method::default());
        job.knowledge = knowledge;

        let (mut results, mut refusals) = (vec![], vec![]);
        for method in Method::panel() {
            let name = method.name();
            job.method = method;
            match fit(job.clone(), vec![]) {
                Ok((_, outcome)) => results.push(outcome),
                Err(refusal) => refusals.push(refusal.context(format!("{name} did not run"))),
            }
        }
        if results.is_empty() {
            return Err(refusals.swap_remove(0));
        }
        refusals
            .iter()
            .for_each(|it| eprintln!("warning: {}", terminal::printable(&format!("{it:#}"))));
        let edges = Ballot::all(&Vec::from_iter(results.iter().map(|outcome| &outcome.graph)));
        let comparison = Comparison { recommended, edges, results };
        Ok(match self.format {
            TableOrJson::Table => comparison.summary(),
            TableOrJson::Json => serde_json::to_string_pretty(&comparison)?,
        })
    }
}

impl Comparison {
    fn summary(&self) -> String {
        let methods = self.results.iter().map(|outcome| outcome.method.as_str());
        let header: Vec<&str> = ["cause", "effect", "agree"].into_iter().chain(methods).collect();
        let row = |ballot: &Ballot| {
            let agree = format!("{} of {}", ballot.agreeing(), ballot.votes.len());
            let votes = ballot.votes.iter().map(|vote| match vote {
                Vote::Yes => "yes",
                Vote::EitherWay => "either way",
                Vote::No => "",
            });
            Vec::from_iter(
                [ballot.cause.clone(), ballot.effect.clone(), agree]
                    .into_iter()
                    .chain(votes.map(str::to_owned)),
            )
        };
        let edges = match &self.edges[..] {
            [] => "No method found an edge between different variables.".to_owned(),
            edges => terminal::table(&header, edges.iter().map(row)),
        };
        format!(
            "{edges}\n\nRecommended: {}. {}",
            self.recommended.method.name(),
            self.recommended.reason
        )
    }
}
