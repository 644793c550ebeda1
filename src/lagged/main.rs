//! The worker that runs PCMCI+, VARLiNGAM and DYNOTEARS.

use causeway_engine::Plan;
use causeway_page::workers::{Fitter, serve};

fn main() {
    let mut fitter = Fitter::new(Plan::of_lagged);
    serve(async move |request, client| fitter.answer(request, client).await);
}
