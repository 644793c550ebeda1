//! The worker that holds burn, for forecasts and iCReN's baselines.

use causeway_engine::{Plan, families};
use causeway_page::workers::{Fitter, serve};

fn main() {
    let mut fitter = Fitter::new(|job| {
        Plan::with(job, |job| families::networks(job, causeway_neural::train, None))
    });
    serve(async move |request, client| fitter.answer(request, client).await);
}
