//! The worker that holds `auto` and CaDyT, and runs any model forward.

use causeway_display::responses;
use causeway_engine::{Plan, families};
use causeway_page::workers::{Failure, Fitter, Reply, Request, serve};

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
        request => fitter.answer(request, client).await,
    });
}
