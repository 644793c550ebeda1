//! The worker that trains hidden factors, on WebGPU or on the CPU.

use causeway_bridge::{Fitter, serve};
use causeway_engine::{Piece, Plan, families};

fn main() {
    let mut fitter = Fitter::new::<Piece>(|job| Plan::with(job, families::factors));
    serve(async move |request, client| fitter.answer_of_training(request, client).await);
}
