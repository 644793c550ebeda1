//! `causeway forecast`

use std::path::PathBuf;

use anyhow::{Context, Result};
use causeway_engine::{Answer, Data, Fitted, Job, Method, export};

use crate::destination;
use crate::files::{self, FileFlags, Recording};
use crate::fit::fit;
use crate::report::{Format, TableOrJson};
use crate::settings::{Offer, SettingFlags};
use crate::usage::misuse;

#[derive(clap::Args)]
pub struct Forecast {
    #[command(flatten)]
    files: FileFlags,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: TableOrJson,
    /// Where to write the forecast past the end of each run, with its band
    #[arg(long, value_name = "OUT.csv")]
    outlook: Option<PathBuf>,
    #[command(flatten)]
    settings: SettingFlags<Forecasts>,
}

struct Forecasts;

impl Offer for Forecasts {
    fn includes(method: &Method) -> bool {
        method.description().answer == Answer::Forecast
    }
}

impl Forecast {
    pub fn run(self) -> Result<String> {
        let mut method = Method::Forecast(Default::default());
        self.settings.apply(&mut method)?;
        if let Method::Forecast(settings) = &method {
            if settings.withhold && settings.targets.is_empty() {
                return Err(misuse("--withhold needs --target").into());
            }
            settings.check()?;
        }
        self.outlook.iter().try_for_each(|path| destination::check(path, &self.files.paths))?;
        let Recording { series, preparation, warnings, .. } = self.files.recording()?;
        let (_, mut outcome) = fit(Job::new(Data::Recording(series), method), warnings)?;
        outcome.preparation = preparation;
        if let (Some(path), Fitted::Forecast(forecast)) = (&self.outlook, &outcome.model) {
            let outlook = forecast
                .outlook_series()
                .context("the outlook is not finite; empty the cells with wild values")?;
            files::write(path, &export::outlook_csv(&outlook))?;
        }
        Ok(match self.format {
            TableOrJson::Table => Format::Table,
            TableOrJson::Json => Format::Json,
        }
        .render(&outcome))
    }
}
