//! The same windows, labelled by inferred regimes.

use causeway_core::Warning;

use super::Problem;
use crate::model::{Head, Sample};
use crate::regimes::Path;

impl Problem {
    /// Every window, in the recording's order.
    pub(crate) fn windows(&self) -> Vec<Sample> {
        let mut windows = [&self.training[..], &self.validation, &self.test].concat();
        windows.sort_by_key(|sample| sample.now);
        windows
    }

    /// `path` has a state for each of [`Self::windows`]. A row's label is its smoothed state, but the
    /// head must tell the state that was *forecast* for it. The smoothed one has seen the present
    /// row, which would then seem to tell of the label even where there are no regimes.
    pub(crate) fn relabelled(&self, path: &Path) -> Self {
        let mut states = Vec::new();
        let mut number = |state: &u32| {
            let known = states.iter().position(|it| it == state);
            states.extend(known.is_none().then_some(*state));
            known.unwrap_or(states.len() - 1) as u32
        };
        let smoothed = Vec::from_iter(path.smoothed.iter().map(&mut number));
        let forecast = Vec::from_iter(path.forecast.iter().map(&mut number));

        // A row that ends no window goes with the next that does.
        let windows = self.windows();
        let place =
            |row: usize| windows.partition_point(|it| it.row(0) < row).min(windows.len() - 1);
        let relabel = |samples: &[Sample]| {
            let sample =
                |it: &Sample| Sample { auxiliary: forecast[place(it.row(0))] as f32, ..*it };
            samples.iter().map(sample).collect()
        };
        let (shape, head) = (self.model.shape, Head::Softmax(states.len()));
        Self {
            training: relabel(&self.training),
            validation: relabel(&self.validation),
            test: relabel(&self.test),
            label_of_row: (0..self.label_of_row.len()).map(|row| smoothed[place(row)]).collect(),
            labels: states.len(),
            most_regimes: None,
            model: self.recipe.model(&self.settings, shape.columns, shape.factors, head),
            ..self.clone()
        }
    }

    /// If `found` regimes are fewer than the theory asks for.
    pub(crate) fn few_regimes(&self, found: usize) -> Option<Warning> {
        super::too_few("regimes", self.model.shape.factors, found, "Record more conditions")
    }
}
