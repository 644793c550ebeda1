//! The protocol: each forecaster is fitted and tested. For hidden factors: pretrain, freeze, and train a head.

use std::sync::Arc;

use crate::response::System;
use causeway_core::digits::count;
use causeway_core::screening::{self, Faulty};
use causeway_core::{Series, Warning};
use causeway_factors::Backend;
use causeway_factors::learning::{Network, Rows, TrainFn, TrainingSpec};

use crate::forecast::encoder::Pretraining;
use crate::forecast::error::Error;
use crate::forecast::forecasters::ridge::Ridge;
use crate::forecast::forecasters::{analogues, laws};
use crate::forecast::judge::Judge;
use crate::forecast::recipe::{self, Prepared};
use crate::forecast::report::{Forecast, Forecaster};
use crate::forecast::settings::Settings;
use crate::forecast::tables::Tables;
use crate::forecast::windows::Split;
use crate::forecast::{ending, outlook};

/// The most numbers in a history, and in a horizon.
const MOST_NUMBERS: usize = 1024;
/// The most columns in which laws are sought, and the most cells. More would take far longer than the rest.
const LAW_COLUMNS: usize = 16;
const LAW_CELLS: usize = 50_000;
/// The share of the work that pretraining takes.
const PRETRAINING: f64 = 0.6;
const IDLE: &str = "The hidden factors taught nothing that held on the validation part, so their forecast is persistence.";

/// A recording made ready for forecasting.
pub struct Experiment {
    settings: Settings,
    prepared: Prepared,
    /// The encoder's columns, and then the targets that are not among them.
    columns: Series,
    split: Split,
    tables: Tables,
    notes: Vec<String>,
}

/// The networks' part of a forecast, to which [`Experiment::conclude`] adds the other forecasters.
pub struct Learned {
    changes: Rows,
    weights: Vec<f32>,
    notes: Vec<String>,
}

impl Experiment {
    /// Checks the recording and the settings, and settles all that the settings leave open.
    pub fn new(series: &Series, settings: &Settings) -> Result<Self, Error> {
        settings.check()?;
        let measured = ending::measured(series, settings);
        let mut prepared = recipe::prepare(measured.as_ref().unwrap_or(series), settings)?;
        let (wanted, inputs) = (prepared.sizes.reach, prepared.inputs.variables.len());
        for (what, rows, columns) in [
            ("a history", wanted.history, inputs),
            ("a horizon", wanted.horizon, prepared.targets.len()),
        ] {
            if rows * columns > MOST_NUMBERS {
                return Err(Error::TooWide { what, rows, columns, most: MOST_NUMBERS });
            }
        }
        let columns = prepared.columns()?;
        let split = Split::new(&columns, wanted, settings)?;
        let (columns, screened) = screened(columns, &split, &mut prepared);
        let targets = Vec::from_iter(prepared.targets.iter().map(|it| it.name.clone()));
        let tables = Tables::new(&columns, &targets, &split.training.rows(), split.reach);
        let settings = Settings {
            history: Some(split.reach.history),
            horizon: Some(split.reach.horizon),
            holdout: split.holdout,
            ..settings.clone()
        };
        let mut notes = Vec::from_iter((split.reach != wanted).then(|| {
            format!(
                "Too few stretches run on with no gap for a history of {} and a \
                 horizon of {}, so those are {} and {}.",
                count(wanted.history, "row"),
                wanted.horizon,
                split.reach.history,
                split.reach.horizon
            )
        }));
        notes.extend(screened);
        notes.extend(measured.map(|it| ending::note(series.rows() - it.rows())));
        notes.extend(outlook::notes(&tables, &columns));
        Ok(Self { settings, prepared, columns, split, tables, notes })
    }

    /// Makes its encoder ready, and settles that one's settings.
    ///
    /// # Panics
    /// If it has none.
    pub fn pretraining(&mut self) -> Result<Pretraining, Error> {
        Pretraining::new(&self.prepared, &self.split, &mut self.settings, &mut self.notes)
    }

    /// The settings, with nothing left open.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// What a user should know before training starts.
    pub fn warnings(&self) -> Vec<Warning> {
        let uneven = self.prepared.inputs.unevenness(Series::GAP);
        self.prepared.warnings.iter().cloned().chain(uneven).collect()
    }

    /// The last rows of the training part, in which to seek laws whose delays lie within the history.
    /// There are none if the columns are too few or too many.
    pub fn rows_for_laws(&self) -> Option<Series> {
        let count =
            Some(self.columns.variables.len()).filter(|it| (2..=LAW_COLUMNS).contains(it))?;
        let rows = self.split.training.rows();
        let rows = &rows[rows.len().saturating_sub(LAW_CELLS / count.max(10))..];
        self.columns.select(|row| rows.binary_search(&row).is_ok())
    }

    /// Trains the encoder and then the head, and tells `progress` the share done.
    pub async fn learn(
        &self,
        pretraining: &Pretraining,
        train: TrainFn,
        progress: &dyn Fn(f64),
    ) -> Result<Learned, Error> {
        let Self { prepared: Prepared { sizes, .. }, split, tables, settings, .. } = self;
        let pretrained = |done| progress(PRETRAINING * done);
        let encoded = pretraining.run(&tables.filled, train, &pretrained).await?;
        let (factors, _) = Rows::standardised(&encoded.factors, &split.training.rows());
        let origins = [&split.training.origins[..], &split.validation.origins].concat();
        let (targets, trained_on) = (tables.changes(&origins), split.training.origins.len());
        let spec = TrainingSpec {
            network: Network::Head { targets, hidden: sizes.hidden, dropout: sizes.dropout },
            inputs: tables.histories(&factors, &origins),
            lags: 0,
            labels: vec![],
            training: (0..trained_on).collect(),
            validation: (trained_on..origins.len()).collect(),
            steps: settings.steps,
            rate: 1e-3,
            seed: settings.seed,
            backend: settings.backend,
        };
        let trained = |done| progress(PRETRAINING + (1.0 - PRETRAINING) * done);
        let training = train(Arc::new(spec)).await?.finish(&trained).await?;
        let (head, device) = (&training.best().network, training.progress().device);
        let fell_back = (settings.backend == Backend::Gpu && !device.gpu)
            .then(|| format!("The head was trained on the CPU. {}", device.reason));
        let changes = head.apply(&tables.histories(&factors, &self.judge().origins()));
        let is_idle = changes.cells().iter().all(|&change| change == 0.0);
        Ok(Learned {
            changes,
            weights: encoded.weights.into_iter().chain(head.parameters()).collect(),
            notes: fell_back.into_iter().chain(is_idle.then(|| IDLE.to_owned())).collect(),
        })
    }

    /// Tests every forecaster, the `laws` of [`Self::rows_for_laws`] among them. Beside the result it
    /// gives what was dealt with on the way, a line each.
    pub fn conclude(
        &self,
        learned: Option<&Learned>,
        laws: Option<&dyn System>,
    ) -> (Forecast, Vec<String>) {
        let (Self { split, tables, .. }, judge) = (self, self.judge());
        let origins = judge.origins();
        let [training, validation] =
            [&split.training, &split.validation].map(|part| tables.examples(&part.origins));
        let ridge = Ridge::fit(&training, &validation);
        drop((training, validation));
        let still = Rows::new(tables.outputs(), vec![0.0; origins.len() * tables.outputs()]);
        // Persistence comes first, so that it wins a tie.
        let mut entries = vec![judge.entry(Forecaster::Persistence, &still)];
        entries.extend(learned.map(|it| judge.entry(Forecaster::Factors, &it.changes)));
        entries.extend([
            judge.entry(
                Forecaster::Ridge,
                &ridge.predict(&tables.histories(&tables.columns, &origins)),
            ),
            judge.entry(Forecaster::Analogues, &analogues::forecast(tables, &origins)),
        ]);
        entries.extend(
            laws.map(|it| judge.entry(Forecaster::Laws, &laws::forecast(it, tables, &origins))),
        );
        let lawless = laws.is_none().then(|| match self.rows_for_laws() {
            Some(_) => {
                "No causal law was found in the training part, so none takes part.".to_owned()
            }
            None => format!("Causal laws take part only with 2 to {LAW_COLUMNS} columns."),
        });
        let notes = self
            .notes
            .iter()
            .chain(learned.iter().flat_map(|it| &it.notes))
            .cloned()
            .chain(lawless);
        (judge.forecast(&entries, learned.map_or(&[], |it| &it.weights)), notes.collect())
    }

    fn judge(&self) -> Judge<'_> {
        Judge { prepared: &self.prepared, split: &self.split, tables: &self.tables }
    }
}

/// The `columns` and the encoder's inputs without outliers and copies, as the training part shows them, and
/// notes of those. A copy that is a target is still forecast.
fn screened(columns: Series, split: &Split, prepared: &mut Prepared) -> (Series, Vec<String>) {
    let rows = split.training.rows();
    let training = |columns: &Series| {
        columns
            .select(|row| rows.binary_search(&row).is_ok())
            .expect("a split has rows to train on")
    };
    let borders = Vec::from_iter(split.test.stretches.iter().map(|rows| rows.start));
    let (mut columns, outliers) =
        Faulty::if_unexplained(&training(&columns)).clean(columns, &borders);
    let (mut inputs, mut notes) = (prepared.inputs.names(), Vec::from_iter(outliers));
    for (copy, note) in screening::copies(&training(&columns)) {
        inputs.retain(|name| *name != copy);
        if prepared.targets.iter().all(|target| target.name != copy) {
            columns.retain(|column| column.name != copy);
            notes.push(note);
        }
    }
    prepared.inputs = columns.clone();
    prepared.inputs.retain(|it| inputs.contains(&it.name));
    (columns, notes)
}
