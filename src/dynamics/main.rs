//! The worker that holds `auto` and CaDyT, runs any model forward, and answers questions.

use causeway_display::responses;
use causeway_engine::questions::{Question, Schedule};
use causeway_engine::{Plan, families};
use causeway_page::workers::{Failure, Fitter, PackedData, Reply, Request, serve};

fn main() {
    let mut fitter = Fitter::new(|job| Plan::with(job, families::dynamics));
    serve(async move |request, client| match request {
        Request::Predict(outcome, scenario) => {
            outcome.predict(&scenario).map(Reply::Prediction).map_err(Failure::refused)
        }
        Request::Respond(outcome, causes) => {
            let each: Result<Vec<_>, _> =
                causes.iter().map(|cause| responses::to_cause(&outcome, cause)).collect();
            Ok(Reply::Responses(each.map_err(Failure::refused)?.concat()))
        }
        Request::Validate(outcome, data) => {
            outcome.validate(&data.series()?, &[]).map(Reply::Check).map_err(Failure::refused)
        }
        Request::Follow(outcome, data) => {
            outcome.replaying(&data.series()?).map(Reply::Scenario).map_err(Failure::refused)
        }
        Request::Ask(outcome, data, question) => {
            let series = data.map(PackedData::series).transpose()?;
            let answered = outcome.answer(&question, series.as_ref()).map_err(Failure::refused)?;
            Ok(Reply::Answered(Box::new(answered)))
        }
        Request::Schedule(variables, plan, data) => {
            let schedule =
                Schedule::new(variables, &plan, &data.series()?).map_err(Failure::refused)?;
            Ok(Reply::Question(Question::Plan(schedule)))
        }
        request => fitter.answer(request, client).await,
    });
}
