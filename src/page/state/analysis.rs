//! The work on the screen: a job, its fit, and how the result is looked at.

use causeway_analysis::response::Check;
use causeway_analysis::studies::{Grouping, Study};
use causeway_bridge::{Opaque, PackedData, PackedJob, PackedProject};
use causeway_core::{Knowledge, Warning};
use causeway_display::address::{Address, Subject};
use causeway_display::drawing::Places;
use causeway_display::gallery::{GALLERY, OPENING, Sample, Simulated};
use causeway_display::kept::{Origin, derived_key};
use causeway_display::view::ViewState;
use causeway_display::{comparison, groups};
use causeway_engine::{Method, Outcome};
use leptos::prelude::*;

use super::drawing::Drawing;
use super::fit::{Fit, Status};
use super::notice::Notice;
use super::questions::Questions;
use super::records;
use super::responses::Responses;
use super::view::View;
use super::what_if::WhatIf;
use crate::browser;

#[derive(Clone, Copy)]
pub struct Analysis {
    /// There is none for a result that came without its data.
    job: RwSignal<Option<PackedJob>, LocalStorage>,
    origin: RwSignal<Origin>,
    subject: RwSignal<Subject>,
    pub fit: Fit,
    /// The same data, put to several methods.
    pub comparison: Fit,
    pub view: View,
    pub drawing: Drawing,
    /// The outcome, once it is whole and if its model can be run.
    pub model: Memo<Option<Outcome>>,
    pub responses: Responses,
    pub what_if: WhatIf,
    pub questions: Questions,
    pub(super) second_check: RwSignal<Option<(String, Check)>>,
    pub(super) notice: Notice,
}

/// All that it takes to bring an analysis back.
#[derive(Clone)]
pub struct Work {
    pub subject: Subject,
    pub origin: Origin,
    pub project: PackedProject,
}

impl Work {
    /// A project that is new to this browser, and is given `key`.
    pub fn of_project(project: PackedProject, unnamed: &str, key: &str) -> Self {
        let name = if project.name.is_empty() { unnamed } else { &project.name };
        let origin = origin_of(&project, name.to_owned(), key);
        let subject =
            project.job.as_ref().map_or(Subject::Work(key.to_owned()), |job| subject(job, &origin));
        Self { subject, origin, project }
    }

    /// Whether it is a result of the user's own.
    pub fn is_to_keep(&self) -> bool {
        matches!(self.subject, Subject::Work(_)) && self.project.result.is_some()
    }
}

/// What `project` tells of its rows, which are given this `name` and `key`.
pub fn origin_of(project: &PackedProject, name: String, key: &str) -> Origin {
    Origin {
        reading: project.reading.clone(),
        notes: project.notes.clone(),
        warnings: project.warnings.clone(),
        groupings: project.groupings.clone(),
        ..Origin::whole(name, key)
    }
}

/// A simulation goes by its link, and other work by a key that its rows and settings decide.
fn subject(job: &PackedJob, origin: &Origin) -> Subject {
    let of_graph = derived_key(&origin.rows, &(&job.method, &job.knowledge));
    let key = if job.study.is_graph() { of_graph } else { derived_key(&of_graph, &job.study) };
    job.fragment().map_or(Subject::Work(key), Subject::Link)
}

fn sample_job(sample: Sample, last: Option<Simulated>) -> PackedJob {
    let (data, (knowledge, study)) =
        (PackedData::Simulated(sample.simulated(last)), Default::default());
    PackedJob { data, method: sample.method(), knowledge, study }
}

impl Analysis {
    /// One that waits for whatever the page opens on.
    pub(super) fn new(notice: Notice) -> Self {
        let (fit, view) = (Fit::new(Status::Running), View::new());
        let (drawing, second_check) = (Drawing::new(fit, view), RwSignal::new(None));
        let model = Memo::new(move |_| {
            fit.is_done().then(|| fit.outcome().get())?.filter(Outcome::can_predict)
        });
        Effect::watch(move || model.track(), move |(), _, _| second_check.set(None), false);
        let job = RwSignal::new_local(None);
        Self {
            job,
            origin: RwSignal::default(),
            subject: RwSignal::default(),
            fit,
            comparison: Fit::new(Status::Idle),
            view,
            drawing,
            model,
            responses: Responses::new(model, view, drawing.selected),
            what_if: WhatIf::new(model, view),
            questions: Questions::new(job, fit, view),
            second_check,
            notice,
        }
    }

    /// Whether there are data, and not only a result.
    pub fn has_job(self) -> bool {
        self.job.read().is_some()
    }

    /// Where a user's recording came from.
    pub fn origin(self) -> Signal<Origin> {
        self.origin.into()
    }

    pub fn simulated(self) -> Option<Simulated> {
        self.job.read().as_ref()?.simulated()
    }

    /// The method that is asked for, or that gave the result.
    pub fn method(self) -> Method {
        let of_job = self.job.read().as_ref().map(|job| job.method.clone());
        let of_result = || Some(self.fit.outcome().read().as_ref()?.settings.clone());
        of_job.or_else(of_result).unwrap_or_default()
    }

    /// The outcome, once it is whole.
    pub fn result(self) -> Option<Outcome> {
        self.fit.is_done().then(|| self.fit.outcome().get())?
    }

    pub fn knowledge(self) -> Knowledge {
        self.job.read().as_ref().map(|job| job.knowledge.clone()).unwrap_or_default()
    }

    pub fn study(self) -> Study {
        self.job.read().as_ref().map(|job| job.study.clone()).unwrap_or_default()
    }

    /// The ways in which the rows can be split.
    pub fn groupings(self) -> Vec<Grouping> {
        let overview = self.fit.overview().read();
        let splits = overview.as_ref().map_or(&[][..], |it| &it.splits);
        groups::offered(splits, &self.origin.read().groupings)
    }

    /// The sample's title, or the recording's name.
    pub fn title(self) -> String {
        let entry = self.simulated().and_then(Simulated::entry);
        entry.map_or_else(|| self.origin.read().name.clone(), |entry| entry.title.to_owned())
    }

    /// The key of work that only this browser has.
    pub fn key(self) -> Option<String> {
        if let Subject::Work(key) = self.subject.get() { Some(key) } else { None }
    }

    /// A finished outcome holds every warning. Until then they are those of the file and of the plan.
    pub fn warnings(self) -> Vec<Warning> {
        let (outcome, overview) = (self.fit.outcome().read(), self.fit.overview().read());
        match outcome.as_ref().filter(|_| self.fit.is_done()) {
            Some(outcome) => outcome.warnings.clone(),
            None => {
                let of_plan = overview.iter().flat_map(|it| it.warnings.clone());
                self.origin.get().warnings.into_iter().chain(of_plan).collect()
            }
        }
    }

    pub fn set_method(self, method: Method) {
        self.edit(|job| {
            if !method.takes_studies() {
                job.study = Study::Graph;
            }
            job.method = method;
        });
    }

    /// The graph that a study set out from is not fitted again if it is kept.
    pub fn set_study(self, study: Study) {
        let Some(job) = self.edited(|job| job.study = study) else { return };
        match self.take_up(&job) {
            Subject::Work(key) if job.study.is_graph() => {
                let kept = async move { records::read_outcome(&key).await };
                self.fit.recall(job, self.origin.get_untracked().warnings, kept);
            }
            _ => self.run(),
        }
    }

    pub fn set_simulated(self, simulated: Simulated) {
        self.edit(|job| job.data = PackedData::Simulated(simulated));
    }

    pub fn set_knowledge(self, knowledge: Knowledge) {
        self.edit(|job| job.knowledge = knowledge);
    }

    /// Fits the job, in place of any fit that is under way.
    pub fn run(self) {
        let Some(job) = self.job.get_untracked() else { return };
        if self.take_up(&job) == subject(&sample_job(GALLERY[0].sample, None), &Origin::default()) {
            let expected = async { Opaque(browser::site_json(OPENING).await.ok()?).open().ok() };
            self.fit.start_showing(job, expected);
        } else {
            self.fit.start(job, self.origin.get_untracked().warnings, None);
        }
    }

    /// Puts the job's data to several methods. Its own is among them, and is not fitted twice.
    pub fn compare(self) {
        if let Some(job) = self.job.get_untracked() {
            let known = untrack(|| self.result()).filter(|_| job.study.is_graph());
            let method = comparison::including(job.method);
            self.comparison.start(PackedJob { method, study: Study::Graph, ..job }, vec![], known);
        }
    }

    pub(super) fn subject(self) -> Signal<Subject> {
        self.subject.into()
    }

    pub(super) fn address(self) -> Address {
        Address { subject: self.subject.get(), view: self.view.get() }
    }

    /// Fits `job`, whose rows are new. Nodes stay where they were put if the recording is the same.
    pub(super) fn open(self, job: PackedJob, origin: Origin) {
        if job.simulated().is_some() || origin.recording != self.origin.read_untracked().recording {
            self.drawing.pin(Places::new());
        }
        self.begin(Some(job), origin);
        self.run();
    }

    pub(super) fn open_sample(self, sample: Sample) {
        self.open(sample_job(sample, untrack(|| self.simulated())), Origin::default());
    }

    /// Shows `work` as it was left, and fits it only if it has no result.
    pub(super) fn open_work(self, Work { subject, origin, project }: Work) {
        self.drawing.pin(project.layout);
        self.begin(project.job.clone(), origin);
        match project.result {
            Some(outcome) => self.fit.restore(project.job, outcome),
            None => self.run(),
        }
        self.subject.set(subject);
    }

    pub(super) fn to_work(self) -> Work {
        untrack(|| {
            let (origin, layout) = (self.origin.get(), self.drawing.pinned().get());
            let Origin { reading, notes, warnings, groupings, .. } = origin.clone();
            let answered = |mut result: Outcome| {
                result.answers.clear();
                self.questions.answers().into_iter().for_each(|it| result.keep(it));
                result
            };
            let project = PackedProject {
                name: self.title(),
                job: self.job.get(),
                reading,
                notes,
                groupings,
                warnings,
                result: self.result().map(answered),
                layout,
            };
            Work { subject: self.subject.get(), origin, project }
        })
    }

    pub(super) fn is_blank(self) -> bool {
        *self.subject.read_untracked() == Subject::Start
    }

    /// Forgets all that was of the last data.
    fn begin(self, job: Option<PackedJob>, origin: Origin) {
        self.job.set(job);
        self.origin.set(origin);
        self.fit.clear();
        self.comparison.clear();
        self.questions.clear();
        self.view.set(ViewState::default());
    }

    /// Makes `job` the subject, which it gives.
    fn take_up(self, job: &PackedJob) -> Subject {
        self.view.forget_edges();
        self.subject.set(subject(job, &self.origin.read_untracked()));
        self.subject.get_untracked()
    }

    fn edit(self, change: impl FnOnce(&mut PackedJob)) {
        self.edited(change);
        self.run();
    }

    fn edited(self, change: impl FnOnce(&mut PackedJob)) -> Option<PackedJob> {
        self.job.update(|job| job.as_mut().map_or((), change));
        self.notice.dismiss();
        self.comparison.clear();
        self.job.get_untracked()
    }
}
