use causeway_core::choice;
use causeway_engine::Outcome;

use super::{Row, dynamics, factors};

choice! {
    /// A table that can be measured.
    #[derive(strum::EnumMessage)]
    pub enum Table {
        /// CaDyT on ten systems, sampled irregularly.
        #[default]
        Systems,
        /// CaDyT and the lagged methods on the same ten, sampled irregularly.
        Baselines,
        /// The CaDyT paper's four systems on a regular grid, by every method.
        Regular,
        /// The same four, sampled irregularly.
        Irregular,
        /// The order of CaDyT's integration rule.
        Order,
        /// CaDyT's kernel.
        Kernel,
        /// More and more noise of measurement.
        Noise,
        /// The iCReN paper's Table 2: five hidden factors, by every method.
        Factors,
        /// The iCReN paper's Table 9: a mixing of one layer and of three, by every method.
        Mixing,
        /// iCReN on other graphs.
        Graphs,
        /// iCReN on 4 to 16 factors.
        Dimension,
        /// iCReN on fewer and more rows.
        Samples,
        /// iCReN on shallower and deeper laws and mixings.
        Depth,
        /// iCReN with the paper's training, less each penalty.
        Ablations,
    }
}

/// What one run scored, in the order of its table's columns.
pub type Figures = Vec<Option<f64>>;

impl Table {
    /// Its name, for a menu.
    pub fn title(self) -> &'static str {
        match self {
            Self::Systems => "CaDyT: ten systems",
            Self::Baselines => "CaDyT: against the lagged methods",
            Self::Regular => "CaDyT: the paper’s systems, regular",
            Self::Irregular => "CaDyT: the paper’s systems, irregular",
            Self::Order => "CaDyT: integrator order",
            Self::Kernel => "CaDyT: kernel",
            Self::Noise => "CaDyT: noise",
            Self::Factors => "iCReN: Table 2",
            Self::Mixing => "iCReN: Table 9",
            Self::Graphs => "iCReN: graphs",
            Self::Dimension => "iCReN: dimension",
            Self::Samples => "iCReN: sample size",
            Self::Depth => "iCReN: depth",
            Self::Ablations => "iCReN: ablations",
        }
    }

    /// What it shows, in a sentence.
    pub fn about(self) -> &'static str {
        strum::EnumMessage::get_documentation(&self).unwrap_or_default()
    }

    /// Its rows.
    pub fn rows(self) -> Vec<Row> {
        match self {
            Self::Systems => dynamics::systems(),
            Self::Baselines => dynamics::baselines(),
            Self::Regular => dynamics::published(0.0),
            Self::Irregular => dynamics::published(0.5),
            Self::Order => dynamics::orders(),
            Self::Kernel => dynamics::kernels(),
            Self::Noise => dynamics::noises(),
            Self::Factors => factors::methods(),
            Self::Mixing => factors::mixings(),
            Self::Graphs => factors::graphs(),
            Self::Dimension => factors::dimensions(),
            Self::Samples => factors::sample_sizes(),
            Self::Depth => factors::depths(),
            Self::Ablations => factors::ablations(),
        }
    }

    /// Whether it is of hidden factors, and not of differential equations.
    fn is_of_factors(self) -> bool {
        self as u8 >= Self::Factors as u8
    }

    /// How many seeds it runs unless told otherwise.
    pub fn seeds(self) -> u32 {
        match self {
            Self::Systems => 20,
            Self::Ablations => 1,
            _ if self.is_of_factors() => 3,
            _ => 10,
        }
    }

    /// What is measured.
    pub(super) fn columns(self) -> &'static [&'static str] {
        if self.is_of_factors() {
            &[
                "MCC",
                "same-time F1",
                "lagged F1",
                "blind same-time F1",
                "blind lagged F1",
                "seconds",
            ]
        } else {
            &["nSHD", "AUPRC", "F1", "average precision", "seconds"]
        }
    }

    /// The first few of those, which the paper also prints.
    pub(super) fn printed_columns(self) -> &'static [&'static str] {
        &self.columns()[..if self.is_of_factors() { 3 } else { 2 }]
    }

    /// The score of one of its jobs.
    pub fn figures(outcome: &Outcome) -> Figures {
        let mut figures = match (&outcome.recovery, outcome.metrics) {
            (Some(it), _) => {
                let seeks = |lag| outcome.graph.candidates.iter().any(|edge| edge.lag == Some(lag));
                let f1 = [it.paper_f1, it.blind_f1].into_iter().flat_map(|f1| {
                    [seeks(0).then_some(f1.same_time), seeks(1).then_some(f1.lagged)]
                });
                [Some(it.mcc)].into_iter().chain(f1).collect()
            }
            (_, Some(it)) => vec![Some(it.nshd), it.auprc, Some(it.f1), it.average_precision],
            _ => return vec![],
        };
        figures.push(Some(outcome.seconds));
        figures
    }
}
