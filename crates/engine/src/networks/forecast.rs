//! A forecast from hidden factors.

use causeway_core::Graph;
use causeway_forecast::{Problem, Recipe, Settings};
use causeway_learning::Teacher;
use causeway_schema::{Fitted, Method, Outcome};

use crate::Error;
use crate::dataset::{Dataset, Known};
use crate::plan::Solver;
use crate::task::{Part, Single, Starting};

pub struct Forecasting {
    problem: Problem,
    teacher: Teacher,
}

impl Forecasting {
    pub fn new(data: &mut Dataset, settings: &Settings, teacher: Teacher) -> Result<Self, Error> {
        if settings.recipe == Recipe::General {
            data.screen();
        }
        let problem = Problem::new(&data.series, settings)?;
        data.warnings.extend(problem.warnings());
        data.known = Known::Nothing;
        Ok(Self { problem, teacher })
    }
}

impl Solver for Forecasting {
    fn start(&self, _: usize) -> Starting<'_> {
        self.started()
    }
}

impl Single for &Forecasting {
    async fn run(&self, progress: &dyn Fn(f64)) -> Result<Part, Error> {
        let forecast = Box::new(self.problem.run(self.teacher, progress).await?);
        let method = Method::Forecast(self.problem.settings().clone());
        Ok(Part::Whole(Box::new(Outcome::new(
            method,
            Graph::default(),
            Fitted::Forecast(forecast),
        ))))
    }
}
