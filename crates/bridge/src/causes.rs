//! The worker that reads text tables and runs `auto`, which is all that a first fit fetches.
//!
//! It stands here to be compiled for size. Its program must be compiled for speed, as that decides
//! whether link-time optimisation vectorises the mathematics.

use causeway_engine::{AutoPiece, Plan, families};

use crate::calls::{Name, Open};
use crate::{Fitter, Tables, serve};

/// Answers for as long as the worker lives.
pub fn main() {
    let mut tables = Tables::default();
    let mut fitter = Fitter::new::<AutoPiece>(|job| Plan::with(job, families::auto));
    serve(async move |request, client| match request.name {
        Name::Open => request.answer(|Open(files, reading)| tables.open_text(&files, &reading)),
        Name::Read | Name::ReadPlan => tables.answer(request),
        _ => fitter.answer(request, client).await,
    });
}
