//! The worker that reads files and fits differential equations.

mod files;

use causeway_engine::{Piece, Plan};
use causeway_formats::Table;
use causeway_page::workers::{Failure, Opaque, Overview, Reply, Request, Sketch, serve};

const WASM_PAGE_BYTES: usize = 1 << 16;

/// What earlier requests left for later ones.
#[derive(Default)]
struct Desk {
    table: Option<Table>,
    plan: Option<Plan>,
}

fn main() {
    let mut desk = Desk::default();
    serve(move |request, progress| desk.answer(request, progress));
}

impl Desk {
    fn answer(&mut self, request: Request, progress: &dyn Fn(f64)) -> Result<Reply, Failure> {
        match request {
            Request::Open(files) => files::open(files, &mut self.table),
            Request::Read(reading) => {
                files::preview(self.table.as_ref().expect("`Open` comes first"), &reading)
            }
            Request::Store(question) => Ok(Reply::Text(question.into_job()?.to_json())),
            Request::Plan(question) => {
                self.plan = None;
                let plan = Plan::new(question.into_job()?).map_err(Failure::refused)?;
                Ok(Reply::Planned(Box::new(overview(self.plan.insert(plan)))))
            }
            Request::Run(task) => {
                let piece = self.plan().run(task, progress).map_err(Failure::refused)?;
                let memory_bytes =
                    std::arch::wasm32::memory_size::<0>().saturating_mul(WASM_PAGE_BYTES);
                Ok(Reply::Piece { piece: Opaque::new(&piece), memory_bytes })
            }
            Request::Assemble(pieces) => {
                let pieces: Vec<Piece> =
                    pieces.into_iter().map(Opaque::open).collect::<Result<_, _>>()?;
                Ok(Reply::Outcome(Box::new(self.plan().assemble(&pieces))))
            }
        }
    }

    fn plan(&self) -> &Plan {
        self.plan.as_ref().expect("`Plan` comes first")
    }
}

fn overview(plan: &Plan) -> Overview {
    Overview {
        tasks: plan.tasks(),
        sketch: Sketch::new(plan.series()),
        truth: plan.truth().cloned(),
        warnings: plan.warnings().to_vec(),
    }
}
