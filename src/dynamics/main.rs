//! The worker that reads and writes files, and fits differential equations.

mod files;
mod projects;

use causeway_engine::Plan;
use causeway_page::workers::{Fitter, Request, serve};

fn main() {
    let (mut fitter, mut tables) = (Fitter::new(Plan::of_dynamics), files::Tables::default());
    serve(async move |request, client| match request {
        Request::Open(files) => tables.open(files),
        Request::Read(reading) => Ok(tables.preview(&reading)),
        Request::OpenLink(fragment) => projects::open_link(&fragment),
        Request::Store(work) => projects::store(*work),
        Request::Link(work) => projects::link(*work),
        request => fitter.answer(request, client).await,
    });
}
