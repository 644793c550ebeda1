//! `causeway forecast`

use std::path::PathBuf;

use anyhow::Result;
use causeway_engine::forecast::{Encoder, Holdout, Recipe, Settings};
use causeway_engine::icren::Backend;
use causeway_engine::{Data, Fitted, Job, Method};
use causeway_formats::export;

use crate::files::{self, FileFlags};
use crate::fit::fit;
use crate::report::{Format, TableOrJson};
use crate::usage::one_of;

#[derive(clap::Args)]
pub struct Forecast {
    #[command(flatten)]
    files: FileFlags,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: TableOrJson,
    /// Where to write the forecast past the last row
    #[arg(long, value_name = "OUT.csv")]
    outlook: Option<PathBuf>,
    #[command(flatten)]
    settings: SettingsFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The forecast")]
struct SettingsFlags {
    /// How the recording is prepared, and what is forecast
    #[arg(long, value_parser = one_of::<Recipe>(), default_value_t)]
    recipe: Recipe,
    /// The columns to forecast with the general recipe [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    target: Vec<String>,
    /// Keep those columns from the encoder
    #[arg(long, requires = "target")]
    withhold: bool,
    /// How many rows a forecast reads [default: the recipe's]
    #[arg(long, value_name = "N")]
    history: Option<usize>,
    /// How many rows it gives [default: the recipe's]
    #[arg(long, value_name = "N")]
    horizon: Option<usize>,
    /// What is kept for the test
    #[arg(long, value_parser = one_of::<Holdout>(), default_value_t)]
    holdout: Holdout,
    /// What finds the factors
    #[arg(long, value_parser = one_of::<Encoder>(), default_value_t)]
    encoder: Encoder,
    /// The number of factors [default: 5, or the number of columns if that is less]
    #[arg(long, value_name = "N")]
    latent_dim: Option<usize>,
    /// About how many steps the encoder is trained for, and then the head
    #[arg(long, value_name = "N", default_value_t = Settings::default().steps)]
    steps: usize,
    /// Fixes the random choices
    #[arg(long, value_name = "N", default_value_t = Settings::default().seed)]
    seed: u32,
    /// Where to train
    #[arg(long, value_parser = one_of::<Backend>(), default_value_t)]
    backend: Backend,
}

impl Forecast {
    pub fn run(self) -> Result<String> {
        let SettingsFlags {
            recipe,
            target: targets,
            withhold,
            history,
            horizon,
            holdout,
            encoder,
            latent_dim,
            steps,
            seed,
            backend,
        } = self.settings;
        let settings = Settings {
            recipe,
            encoder,
            targets,
            withhold,
            latent_dim,
            history,
            horizon,
            holdout,
            steps,
            seed,
            backend,
        };
        settings.check()?;
        let (series, warnings) = self.files.series()?;
        let (_, outcome) =
            fit(Job::new(Data::Recording(series), Method::Forecast(settings)), warnings)?;
        if let (Some(path), Fitted::Forecast(forecast)) = (&self.outlook, &outcome.model) {
            match forecast.outlook_series() {
                Some(outlook) => files::write(path, &export::series_csv(&outlook))?,
                None => eprintln!(
                    "warning: The last rows have gaps, so there is no outlook. End the recording earlier with --to."
                ),
            }
        }
        Ok(match self.format {
            TableOrJson::Table => Format::Table,
            TableOrJson::Json => Format::Json,
        }
        .render(&outcome))
    }
}
