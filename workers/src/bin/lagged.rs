//! The worker that runs PCMCI+, VARLiNGAM and DYNOTEARS.

use causeway_bridge::{Fitter, serve};
use causeway_engine::{Piece, Plan, families};

fn main() {
    let mut fitter = Fitter::new::<Piece>(|job| Plan::with(job, families::lagged));
    serve(async move |request, client| fitter.answer(request, client).await);
}
