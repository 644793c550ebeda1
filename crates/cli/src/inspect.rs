//! `causeway inspect`

use anyhow::Result;
use causeway_display::preparation;
use causeway_engine::{check, prepare};
use causeway_formats::{ColumnSummary, Files};
use serde_json::json;

use crate::files::FileFlags;
use crate::report::TableOrJson;
use crate::terminal;

#[derive(clap::Args)]
pub struct Inspect {
    #[command(flatten)]
    files: FileFlags,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: TableOrJson,
}

impl Inspect {
    pub fn run(self) -> Result<String> {
        let (paths, reading) = (self.files.paths.clone(), self.files.reading());
        let import = Files::open(&paths)?.read(&reading)?;
        terminal::note(import.notes());
        let mut inspection = import.inspect();
        // A summary of a file that cannot be used would pass for a clean bill of health.
        let series = import.series()?;
        drop(import);
        let series = prepare::apply(&reading.preparation, series)?;
        let is_prepared = !reading.preparation.is_empty();
        inspection.warnings.extend(check(&series));
        // No method of graphs takes more variables or fewer rows than `auto`.
        let obstacle = causeway_discover::check_series(&series).err().map(|it| it.to_string());
        terminal::warn(&inspection.warnings);
        let row = |column: &ColumnSummary| {
            let [min, max] = [column.min, column.max]
                .map(|bound| bound.map(|x| x.to_string()).unwrap_or_default());
            [column.name.clone(), column.role.to_string(), column.missing.to_string(), min, max]
        };
        Ok(match self.format {
            TableOrJson::Json => {
                let mut json = serde_json::to_value(&inspection)?;
                if let Some(obstacle) = obstacle {
                    json["obstacle"] = obstacle.into();
                }
                if is_prepared {
                    json["prepared"] =
                        json!({ "rows": series.rows(), "variables": series.names() });
                }
                serde_json::to_string_pretty(&json)?
            }
            TableOrJson::Table => {
                let columns = terminal::table(
                    &["column", "role", "missing", "min", "max"],
                    inspection.columns.iter().map(row),
                );
                let span =
                    inspection.span.map(|span| format!("\ntime: {span}")).unwrap_or_default();
                let prepared = is_prepared
                    .then(|| format!("\n\n{}", terminal::printable(&preparation::result(&series))));
                let prepared = prepared.unwrap_or_default();
                let obstacle = obstacle.map(|it| format!("\n\nNo graph can be found yet: {it}."));
                let obstacle = obstacle.unwrap_or_default();
                format!(
                    "rows: {}, runs: {}{span}\n\n{columns}{prepared}{obstacle}",
                    inspection.rows, inspection.runs
                )
            }
        })
    }
}
