//! The worker that trains hidden factors, on WebGPU or on the CPU.

use causeway_engine::{Plan, families};
use causeway_page::workers::{Fitter, serve};

fn main() {
    let mut fitter = Fitter::new(|job| Plan::with(job, families::factors));
    serve(async move |request, client| fitter.answer(request, client).await);
}
