//! The model, put to another recording: to check it, to replay that one's inputs, or as a plan.

use causeway_analysis::response::Check;
use causeway_bridge::{Failure, Obstacle, Opened, PackedData};
use causeway_display::{reading, scenario, wording};
use causeway_formats::Reading;
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::File;

use super::analysis::Work;
use super::{Analysis, pool};

const PROJECT: &str = "it is a project; choose a table";

impl Analysis {
    /// The name of the files on which the model was last checked, and what came of that.
    pub fn second_check(self) -> Option<(String, Check)> {
        self.second_check.get()
    }

    /// Runs the model free over `files`.
    pub fn check_on(self, files: Vec<File>) {
        let Some((model, first)) = self.model.get_untracked().zip(files.first()) else { return };
        let name = wording::files(&first.name(), files.len());
        self.attempt(async move {
            let check = pool().validate(model.clone(), self.read_alike(files).await?).await?;
            if self.model.read_untracked().as_ref() == Some(&model) {
                self.second_check.set(Some((name, check)));
            }
            Ok(())
        });
    }

    /// Sets the scenario in which the inputs follow `files`, or with none the job's own recording.
    pub fn replay(self, files: Option<Vec<File>>) {
        let Some(model) = self.model.get_untracked() else { return };
        self.attempt(async move {
            let data = match files {
                Some(files) => self.read_alike(files).await?,
                None => self.to_work().project.job.ok_or(Failure::Mismatch)?.data,
            };
            self.view.set_scenario(Some(scenario::tidy(pool().replay(model, data).await?)));
            Ok(())
        });
    }

    /// Asks for the outlook of `variables` under the plan in `files`.
    pub fn plan_by(self, variables: Vec<String>, files: Vec<File>) {
        let Work { origin, project, .. } = self.to_work();
        let outline = self.fit.overview().read_untracked().as_ref().map(|it| it.outline.clone());
        let Some((job, outline)) = project.job.zip(outline) else { return };
        self.attempt(async move {
            let chosen = origin.reading.unwrap_or_default();
            let Opened::Tables(reader, _) = pool().open_files(files, Reading::default()).await?
            else {
                return Err(Failure::refused(PROJECT));
            };
            let plan = reader.plan(chosen, outline).await?;
            let question = pool().schedule(variables, plan, job.data).await?;
            if self.origin().read_untracked().rows == origin.rows {
                self.questions.ask(question);
            }
            Ok(())
        });
    }

    fn attempt(self, work: impl Future<Output = Result<(), Failure>> + 'static) {
        self.notice.dismiss();
        spawn_local(async move {
            if let Err(failure) = work.await {
                self.notice.show(format!("That recording cannot be used: {failure}"));
            }
        });
    }

    /// Reads `files` as the job's own were read, with the same names and preparation, but whole.
    async fn read_alike(self, files: Vec<File>) -> Result<PackedData, Failure> {
        let mut chosen = self.origin().get_untracked().reading.unwrap_or_default();
        (chosen.from, chosen.to, chosen.sheet, chosen.last_row) = (None, None, None, None);
        chosen.preparation =
            self.model.get_untracked().map(|it| it.preparation).unwrap_or_default();
        let opened = pool().open_files(files, reading::without_columns(chosen.clone())).await?;
        let Opened::Tables(reader, preview) = opened else {
            return Err(Failure::refused(PROJECT));
        };
        let guessed = preview.inspection.as_ref().map(reading::roles).unwrap_or_default();
        let recording = reader.read(reading::carry(&chosen, &guessed)).await?.recording;
        recording.map(PackedData::Recording).map_err(|obstacle| match obstacle {
            Obstacle::Ambiguity(_, question) => Failure::Refused(format!(
                "{question} Correct the file, so that it leaves no doubt."
            )),
            Obstacle::Fault(message) => Failure::Refused(message),
        })
    }
}
