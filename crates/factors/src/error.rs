use causeway_core::description::OutOfRange;

use crate::Auxiliary;
use crate::settings::MAX_LABELS;
use crate::step::DeviceLost;

/// Why hidden factors cannot be sought, or were not found.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
#[non_exhaustive]
pub enum Error {
    #[error(transparent)]
    Setting(#[from] OutOfRange),
    #[error("no column varies within a run, so there is nothing to explain; choose other columns")]
    NoColumns,
    #[error(
        "there are {columns} columns, and hidden factors can be sought in at most {most}; choose fewer"
    )]
    TooManyColumns { columns: usize, most: usize },
    #[error(
        "{factors} factors were asked for, but the columns that vary number {columns}, and factors cannot \
         outnumber columns; ask for at most {columns}, or add columns"
    )]
    TooManyFactors { factors: usize, columns: usize },
    #[error("the data has no labels; name a label column, or use the runs, time or the calendar")]
    NoLabels,
    #[error("the label “{0}” needs dates, and the time column has none; use bins of time instead")]
    NoCalendar(Auxiliary),
    #[error(
        "too few labels: factors are found by contrasting conditions, and the data has only one; \
         choose a label that varies, or use bins of time"
    )]
    OneLabel,
    #[error(
        "there are {0} labels, and at most {MAX_LABELS} can be told apart; choose a column of \
         categories, or use bins of time"
    )]
    TooManyLabels(usize),
    #[error(
        "too few rows for each label: “{label}” has {rows} usable, and at least two labels need \
         {least} each; choose coarser labels, or record for longer"
    )]
    LabelTooSmall { label: String, rows: usize, least: usize },
    #[error(
        "only {rows} windows of complete, evenly spaced rows span a lag of {lags}, and there must \
         be {least}; record for longer, use fewer lags, or leave out columns with many empty cells"
    )]
    TooFewRows { rows: usize, lags: usize, least: usize },
    #[error("the GPU cannot be used: {0}; choose the back end “auto” or “cpu”")]
    NoGpu(String),
    #[error(
        "training diverged in epoch {0}: the loss is no longer a finite number; try another seed, \
         or look for extreme values in the data"
    )]
    Diverged(usize),
    #[error(
        "the network's loss is not finite; empty the cells with wild values, or try another seed"
    )]
    NeverFinite,
    #[error("{0}; train on the CPU")]
    Lost(#[from] DeviceLost),
}
