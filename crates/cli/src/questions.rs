//! `causeway explain`, `impact` and `target`: the questions that follow a graph.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use causeway_core::rejoined;
use causeway_display::publication::{self, Publication};
use causeway_display::{answers, request};
use causeway_engine::questions::{Action, Answered, Goal, Question, Turn};
use causeway_engine::{Data, Error, Fitted, Graph, Job, Outcome};
use causeway_formats::Files;

use crate::files::{self, FileFlags, Recording};
use crate::fit::fit;
use crate::knowledge::KnowledgeFlags;
use crate::method::{Laws, MethodFlags};
use crate::predict::assignment;
use crate::terminal::{printable, text_table};

#[derive(clap::Args)]
pub struct Explain {
    #[command(flatten)]
    files: FileFlags,
    /// The variable to ask about
    #[arg(long, value_name = "NAME")]
    variable: String,
    /// The time from which it differs, or at which the action began, written as for --from
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    at: String,
    /// How to print the answer
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    method: MethodFlags<Laws>,
    #[command(flatten)]
    knowledge: KnowledgeFlags,
}

#[derive(clap::Args)]
pub struct Impact {
    #[command(flatten)]
    turn: Explain,
    /// Other variables that the action touched
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    also: Vec<String>,
    /// Variables that it is known to have left alone, even if they jump then
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    untouched: Vec<String>,
}

#[derive(clap::Args)]
pub struct Target {
    /// The result of `discover --format json`, or a project that the page saved
    #[arg(value_name = "RESULT.json")]
    path: PathBuf,
    /// The variable, and the value at which it is to settle
    #[arg(long, value_name = "Y=50", value_parser = assignment)]
    reach: (String, f64),
    /// The levers to move together [default: each is tried alone, and they are ranked]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    by: Vec<String>,
    /// How to print the answer
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Table,
    Json,
    /// The report of the graph, which begins with the answer
    Html,
}

impl Explain {
    pub fn run(self) -> Result<String> {
        self.ask(|turn, _| Question::Explain(turn))
    }

    /// Finds the graph, once the `question` has been seen to fit the recording.
    fn ask(self, question: impl FnOnce(Turn, &[String]) -> Question) -> Result<String> {
        let method = self.method.method()?;
        let (paths, reading) = (self.files.paths.clone(), self.files.reading());
        let files = Files::open(&paths)?;
        let Recording { series, preparation, sentences, warnings, .. } =
            files::prepared(Recording::read(&files, reading.clone())?)?;
        let at = request::first_from(&files, &reading, self.at).context("--at cannot be used")?;
        drop(files);
        let question = question(Turn::new(self.variable, at), &series.names());
        question.check(&series)?;

        let mut job = Job::new(Data::Recording(series.clone()), method.clone());
        job.knowledge = self.knowledge.knowledge(&series.names())?;
        let mut outcome = match fit(job, warnings) {
            // One series has no graph, and can still be set against its own past.
            Err(error) if error.downcast_ref() == Some(&Error::TooFewVariables(1)) => {
                Outcome::new(method, Graph::default(), Fitted::Nothing)
            }
            fitted => fitted?.1,
        };
        outcome.preparation = preparation;
        let answered = outcome.answer(&question, Some(&series))?;
        self.format.render(answered, outcome, (&paths[0], &sentences))
    }
}

impl Impact {
    pub fn run(self) -> Result<String> {
        self.turn.ask(|turn, names| {
            let mut action = Action::new(turn, rejoined(&self.also, names));
            action.untouched = rejoined(&self.untouched, names);
            Question::Impact(action)
        })
    }
}

impl Target {
    pub fn run(self) -> Result<String> {
        let (outcome, (variable, value)) = (files::result(&self.path)?, self.reach);
        let levers = rejoined(&self.by, &outcome.graph.variables);
        let answered =
            outcome.answer(&Question::Target(Goal::new(variable, value, levers)), None)?;
        self.format.render(answered, outcome, (&self.path, &[]))
    }
}

impl Format {
    /// A report names the `source`, and tells how it was `read`.
    fn render(
        self,
        answered: Answered,
        mut outcome: Outcome,
        (source, read): (&Path, &[String]),
    ) -> Result<String> {
        Ok(match self {
            Self::Table => described(&answered),
            Self::Json => serde_json::to_string_pretty(&answered)?,
            Self::Html => {
                outcome.keep(answered);
                let title = source.file_name().unwrap_or_default().to_string_lossy();
                Publication::new(&outcome)
                    .report(&publication::Context::new(&title, read, &outcome))
            }
        })
    }
}

pub fn described(answered: &Answered) -> String {
    let sentences = Vec::from_iter(answered.sentences().map(|line| printable(&line))).join("\n");
    format!("{sentences}\n\n{}", text_table(answers::table(answered)))
}
