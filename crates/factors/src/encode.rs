//! From a stored model back to factors.

use causeway_core::{Series, Variable};

use crate::inspect::Inspector;
use crate::model::Model;
use crate::{Fitted, Scale};

impl Fitted {
    /// The factors in each row of `series`, NaN where a cell is missing. `None` if the series lacks
    /// one of the encoder's columns, or the weights do not fit the shape.
    pub fn encode(&self, series: &Series) -> Option<Vec<Variable>> {
        let column = |name: &String| series.variables.iter().find(|column| column.name == *name);
        let columns: Vec<&Variable> =
            self.inputs.iter().map(|scale| column(&scale.name)).collect::<Option<_>>()?;
        let model = Model::new(self.shape);
        if model.size != self.weights.len() || self.shape.columns != columns.len() {
            return None;
        }
        let inspector = Inspector {
            model: &model,
            cells: &Scale::table(&columns, &self.inputs),
            weights: &self.weights,
        };
        let encoded = inspector.factors(&Vec::from_iter(0..series.rows()));
        let factor = |(output, scale): &(usize, Scale)| Variable {
            name: scale.name.clone(),
            values: encoded.column(*output).iter().map(|&z| scale.apply(z)).collect(),
        };
        Some(self.outputs.iter().map(factor).collect())
    }
}
