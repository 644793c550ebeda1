//! The worker that runs PCMCI+, VARLiNGAM and DYNOTEARS.

use causeway_engine::{Plan, families};
use causeway_page::workers::{Fitter, serve};

fn main() {
    let mut fitter = Fitter::new(|job| Plan::with(job, families::lagged));
    serve(async move |request, client| fitter.answer(request, client).await);
}
