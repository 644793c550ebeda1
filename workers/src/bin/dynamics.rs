//! The worker for what follows a first graph: it runs any model forward, answers questions, and holds
//! CaDyT, groups, changes and forecasts.

use causeway_bridge::calls::{Ask, Follow, Name, Predict, Respond, Schedule, Validate};
use causeway_bridge::{Failure, Fitter, PackedData, serve};
use causeway_display::responses;
use causeway_engine::questions::{self, Question};
use causeway_engine::{Piece, Plan, families};

fn main() {
    let mut fitter = Fitter::new::<Piece>(|job| Plan::with(job, families::dynamics));
    serve(async move |request, client| match request.name {
        Name::Predict => request.answer(|Predict(outcome, scenario)| {
            outcome.predict(&scenario).map_err(Failure::refused)
        }),
        Name::Respond => request.answer(|Respond(outcome, causes)| {
            let each: Result<Vec<_>, _> =
                causes.iter().map(|cause| responses::to_cause(&outcome, cause)).collect();
            Ok(each.map_err(Failure::refused)?.concat())
        }),
        Name::Validate => request.answer(|Validate(outcome, data)| {
            outcome.validate(&data.series()?, &[]).map_err(Failure::refused)
        }),
        Name::Follow => request.answer(|Follow(outcome, data)| {
            outcome.replaying(&data.series()?).map_err(Failure::refused)
        }),
        Name::Ask => request.answer(|Ask(outcome, data, question)| {
            let series = data.map(PackedData::series).transpose()?;
            outcome.answer(&question, series.as_ref()).map_err(Failure::refused)
        }),
        Name::Schedule => request.answer(|Schedule(variables, plan, data)| {
            let schedule = questions::Schedule::new(variables, &plan, &data.series()?);
            schedule.map(Question::Plan).map_err(Failure::refused)
        }),
        _ => fitter.answer(request, client).await,
    });
}
