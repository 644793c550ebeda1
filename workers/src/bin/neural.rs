//! The worker that holds burn, for forecasts and iCReN's baselines.

use causeway_bridge::{Fitter, serve};
use causeway_engine::{Piece, Plan, families};

fn main() {
    let mut fitter = Fitter::new::<Piece>(|job| {
        Plan::with(job, |job| families::networks(job, causeway_neural::train, None))
    });
    serve(async move |request, client| fitter.answer_of_training(request, client).await);
}
