//! Pretraining: an encoder learns from the training part, and then reads every row.

use std::sync::Arc;

use causeway_core::{Labels, Run, Series, SeriesParts, Variable};
use causeway_factors::learning::{self, Encoding, TrainFn, USUAL_FACTORS};
use causeway_factors::step::BATCH;
use causeway_factors::{self as icren, Auxiliary, Mask, Preset, Solution, Trainer, Variant};

use crate::forecast::choices::Encoder;
use crate::forecast::error::Error;
use crate::forecast::recipe::Prepared;
use crate::forecast::settings::Settings;
use crate::forecast::windows::{Partition, Split};

/// An encoder that is ready to train.
pub enum Pretraining {
    /// iCReN-T.
    Icren(Arc<icren::Problem>),
    /// One of its baselines.
    Baseline(learning::Problem),
}

/// What a frozen encoder makes of a recording.
pub struct Encoded {
    pub factors: Vec<Variable>,
    pub weights: Vec<f32>,
}

impl Pretraining {
    /// Settles the number of factors in `settings`. Where the rows are too few for iCReN, their
    /// encoder is changed to β-VAE, and `notes` say so.
    pub(super) fn new(
        prepared: &Prepared,
        split: &Split,
        settings: &mut Settings,
        notes: &mut Vec<String>,
    ) -> Result<Self, Error> {
        use icren::Error::{LabelTooSmall, OneLabel, TooFewRows, TooManyLabels};
        if settings.latent_dim.is_none() {
            let series = training_series(prepared, &split.training, false)?;
            let columns = icren::varying(&series, &mut vec![])?.len();
            settings.latent_dim = Some(USUAL_FACTORS.min(columns));
        }
        if settings.encoder == Encoder::Icren {
            match Self::icren(prepared, split, settings) {
                Err(Error::Icren(
                    TooFewRows { .. } | LabelTooSmall { .. } | OneLabel | TooManyLabels(_),
                )) => {
                    notes.push(format!(
                        "The training part has too few rows or conditions for {}, so the encoder is β-VAE.",
                        settings.encoder.label()
                    ));
                    settings.encoder = Encoder::BetaVae;
                }
                other => return other,
            }
        }
        let baseline = settings.encoder.baseline().expect("an encoder is iCReN or a baseline");
        let labelled = prepared.labelled && baseline.reads_labels();
        let series = training_series(prepared, &split.training, labelled)?;
        let mut chosen = learning::Settings::default();
        (chosen.latent_dim, chosen.lags) = (settings.latent_dim, prepared.sizes.lags);
        (chosen.steps, chosen.seed, chosen.backend) =
            (settings.steps, settings.seed, settings.backend);
        Ok(Self::Baseline(learning::Problem::new(&series, baseline, chosen)?))
    }

    fn icren(prepared: &Prepared, split: &Split, settings: &Settings) -> Result<Self, Error> {
        let series = training_series(prepared, &split.training, prepared.labelled)?;
        // iCReN trains on four fifths of what it is given.
        let steps_per_epoch = (series.rows() * 4 / 5 / BATCH).max(1);
        let chosen = icren::Settings {
            latent_dim: settings.latent_dim,
            lags: prepared.sizes.lags,
            auxiliary: if prepared.labelled { Auxiliary::Label } else { Auxiliary::Auto },
            preset: Preset::Paper,
            epochs: Some(settings.steps.div_ceil(steps_per_epoch).min(10_000)),
            seed: settings.seed,
            backend: settings.backend,
            mask: Mask::Triangular,
            decoder: true,
            ..icren::Settings::default()
        };
        let problem = icren::Problem::new(&series, Variant::T, &chosen)?;
        Ok(Self::Icren(Arc::new(problem.with_reconstruction(prepared.sizes.reconstruction))))
    }

    pub(super) async fn run(
        &self,
        inputs: &Series,
        train: TrainFn,
        progress: &dyn Fn(f64),
    ) -> Result<Encoded, Error> {
        match self {
            Self::Baseline(problem) => {
                let training = train(problem.spec.clone()).await?.finish(progress).await?;
                let factors = Encoding::new(problem, &training).encode(inputs);
                Ok(Encoded {
                    factors: factors.expect("it was trained on these columns"),
                    weights: training.best().network.parameters().collect(),
                })
            }
            Self::Icren(problem) => {
                let mut trainer = Trainer::new(problem.clone(), 0).await?;
                let restart = loop {
                    match trainer.advance().await? {
                        Some(restart) => break restart,
                        None => progress(trainer.progress().done),
                    }
                };
                let fitted = Solution::new(problem, vec![restart]).model.network;
                let factors = fitted.encode(inputs).expect("it was trained on these columns");
                Ok(Encoded { factors, weights: fitted.weights })
            }
        }
    }
}

/// The rows of the training part, less those that a recipe could not label if they are to be `labelled`.
fn training_series(
    prepared: &Prepared,
    training: &Partition,
    labelled: bool,
) -> Result<Series, Error> {
    let inputs = &prepared.inputs;
    let has_label = |&row: &usize| match &inputs.labels {
        Some(Labels { names, of_row }) if labelled => !names[of_row[row] as usize].is_empty(),
        _ => true,
    };
    let (mut rows, mut runs) = (vec![], vec![]);
    for (number, stretch) in (1..).zip(&training.stretches) {
        let first = rows.len();
        rows.extend(stretch.clone().filter(has_label));
        runs.extend(
            (rows.len() > first)
                .then(|| Run { name: format!("{number}"), rows: first..rows.len() }),
        );
    }
    let pick = |values: &[f64]| rows.iter().map(|&row| values[row]).collect();
    let variable =
        |column: &Variable| Variable { name: column.name.clone(), values: pick(&column.values) };
    let labels = |Labels { names, of_row }: &Labels| Labels {
        names: names.clone(),
        of_row: rows.iter().map(|&row| of_row[row]).collect(),
    };
    Ok(Series::new(SeriesParts {
        clock: inputs.clock,
        time_unit: inputs.time_unit,
        time: pick(&inputs.time),
        variables: inputs.variables.iter().map(variable).collect(),
        runs,
        labels: inputs.labels.as_ref().map(labels),
        words: Default::default(),
        input_rows: None,
        offsets: vec![],
    })?)
}
