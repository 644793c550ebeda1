//! The worker that fits differential equations, and runs them forward.

use causeway_engine::Plan;
use causeway_page::workers::{Failure, Fitter, Reply, Request, serve};

fn main() {
    let mut fitter = Fitter::new(Plan::of_dynamics);
    serve(async move |request, client| match request {
        Request::Predict(dynamics, scenario) => {
            dynamics.predict(&scenario).map(Reply::Prediction).map_err(Failure::refused)
        }
        request => fitter.answer(request, client).await,
    });
}
