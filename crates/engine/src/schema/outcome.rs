//! An answer: the graph, and all that stands behind it.

use std::collections::HashSet;

use causeway_analysis::forecast::Forecast;
use causeway_analysis::questions::Answered;
use causeway_analysis::response::{Check, Ending};
use causeway_analysis::studies::Equations;
use causeway_analysis::studies::changes::Changes;
use causeway_analysis::studies::groups::Groups;
use causeway_analysis::studies::windows::Track;
use causeway_cadyt::Dynamics;
use causeway_core::finding::Driver;
use causeway_core::prepare::Step;
use causeway_core::{Finding, Graph, Knowledge, Metrics, Series, Warning};
use causeway_discover::Laws;
use causeway_factors::Recovery;
use causeway_factors::learning::{Encoding, Trained};
use causeway_lagged::Effects;
use causeway_law::Model;
use serde::{Deserialize, Serialize};

use crate::schema::{Comparison, Factors, Method, ReadError, Sample, Version, stored};

/// More than any method gives.
const MAX_VARIABLES: usize = 256;

/// The result of a job.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The format's version.
    pub version: Version,
    /// The method's name.
    pub method: String,
    /// The answer in a few sentences, if the method words one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub summary: Vec<String>,
    /// The variables, the chosen edges and the candidates.
    #[serde(flatten)]
    pub graph: Graph,
    /// What to tell of each ordered pair that has an edge, self-edges included.
    #[serde(default)]
    pub findings: Vec<Finding>,
    /// The unrecorded things that each drive several variables.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub drivers: Vec<Driver>,
    /// The variables that time itself drives: something unrecorded forces them.
    pub driven_by_time: Vec<TimeEffect>,
    /// The fitted model.
    pub model: Fitted,
    /// How a baseline turns rows into factors. The first release stored none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub encoding: Option<Encoding>,
    /// Difference equations fitted to the graph, where its effects and what-if runs come from those.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub transfer: Option<Model>,
    /// The last rows of the recording, from which a plan for the time after it starts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ending: Option<Ending>,
    /// A free run of the model over the last third of the recording, if some variable has a cause.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub check: Option<Check>,
    /// Each group's graph and what differs between them, if the rows were split.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub groups: Option<Groups>,
    /// Whose law changed and when, if that was asked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub changes: Option<Changes>,
    /// With either of those, each edge's strength through the recording.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tracks: Vec<Track>,
    /// The questions that have been asked of it, with their answers: at most one of each kind.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub answers: Vec<Answered>,
    /// How much data it rests on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sample: Option<Sample>,
    /// What was done to the data before the method saw them. Another recording needs the same.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub preparation: Vec<Step>,
    /// The method with all its settings.
    pub settings: Method,
    /// What the user knew of the graph beforehand, which it obeys.
    #[serde(default, skip_serializing_if = "Knowledge::is_empty")]
    pub knowledge: Knowledge,
    /// What the method dealt with, a line each. None of it needs the user to act.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// What the user should know before trusting the graph.
    pub warnings: Vec<Warning>,
    /// How the graph compares with the true one, for a simulation of measured variables.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub metrics: Option<Metrics>,
    /// How the factors and their graph compare with the true ones, for a simulation of hidden factors.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recovery: Option<Recovery>,
    /// Tells the job file that it was run from, if any, from every other.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub job_digest: Option<String>,
    /// How long the fit took on the clock.
    pub seconds: f64,
}

/// Time as the cause of a variable.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimeEffect {
    /// The variable.
    pub effect: String,
    /// The support, on the scale of the edges' scores.
    pub score: f64,
}

/// What a method fitted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Fitted {
    /// The kind of law that won for each variable.
    Laws(Box<Laws>),
    /// A differential equation for each variable.
    Dynamics(Box<Dynamics>),
    /// How much each lagged or same-time edge carries.
    Lagged(Effects),
    /// An encoder from the columns to hidden factors.
    Factors(Box<Factors>),
    /// What one of iCReN's baselines learned.
    #[serde(rename = "autoencoder")]
    Baseline(Box<Trained>),
    /// A forecast's errors. Its graph is empty.
    Forecast(Box<Forecast>),
    /// The results of several methods. Its graph has the edges that most of them have.
    Comparison(Box<Comparison>),
    /// No task of the job was done. Its graph is empty.
    Nothing,
    /// No one kind of law: the graph is what the outcome's groups share.
    Pooled,
}

impl Outcome {
    /// The graph and model that `settings` gave; the rest starts empty.
    pub fn new(settings: Method, graph: Graph, model: Fitted) -> Self {
        Self {
            version: Version,
            method: settings.name().to_owned(),
            graph,
            summary: vec![],
            findings: vec![],
            drivers: vec![],
            notes: vec![],
            driven_by_time: vec![],
            model,
            encoding: None,
            transfer: None,
            ending: None,
            check: None,
            groups: None,
            changes: None,
            tracks: vec![],
            answers: vec![],
            sample: None,
            preparation: vec![],
            settings,
            knowledge: Knowledge::default(),
            warnings: vec![],
            metrics: None,
            recovery: None,
            job_digest: None,
            seconds: 0.0,
        }
    }

    /// Opens a saved result.
    pub fn from_json(json: &str) -> Result<Self, ReadError> {
        let mut outcome: Self = stored::from_json(json)?;
        outcome.open().map(|()| outcome)
    }

    /// Checks a result that was read, and gives it findings if it was stored without them.
    pub(crate) fn open(&mut self) -> Result<(), ReadError> {
        if let Fitted::Comparison(comparison) = &mut self.model {
            comparison.results.iter_mut().try_for_each(Self::open)?;
        }
        self.check_parts().map(|()| self.fill_findings())
    }

    /// Checks what readers rely on: that every edge joins two of the variables, and that the
    /// model's lists have an entry for each thing that they describe.
    fn check_parts(&self) -> Result<(), ReadError> {
        let Graph { variables, edges, candidates } = &self.graph;
        let known: HashSet<&String> = variables.iter().collect();
        let mut ends = edges.iter().chain(candidates).flat_map(|edge| [&edge.cause, &edge.effect]);
        let named = self.findings.iter().flat_map(|it| [&it.cause, &it.effect]);
        let of_groups = self.groups.iter().flat_map(|it| &it.groups).flat_map(|it| &it.findings);
        let named = named.chain(of_groups.flat_map(|it| [&it.cause, &it.effect]));
        let mut named = named.chain(self.drivers.iter().flat_map(|it| &it.variables));
        let fault = match &self.model {
            _ if variables.len() > MAX_VARIABLES || known.len() != variables.len() => {
                "its variables repeat or are too many"
            }
            _ if !ends.all(|name| known.contains(name)) => {
                "an edge joins a variable that the result does not have"
            }
            _ if !named.all(|name| known.contains(name)) => {
                "a finding names a variable that the result does not have"
            }
            _ if self.transfer.as_ref().is_some_and(|it| !it.is_whole()) => {
                "its difference equations do not match their variables"
            }
            _ if self.encoding.iter().any(|it| !it.is_of(variables.len())) => {
                "its encoder does not match its factors and columns"
            }
            _ if self.check.as_ref().is_some_and(|it| !it.is_whole()) => {
                "its free run does not match its times"
            }
            _ if !(self.groups.iter().all(Groups::is_whole)
                && self.tracks.iter().all(Track::is_whole)) =>
            {
                "its strengths do not match its groups or windows"
            }
            _ if !self.answers.iter().all(Answered::is_whole) => {
                "an answer does not match its question or its times"
            }
            Fitted::Comparison(comparison) if !comparison.is_whole() => {
                "its votes do not match its methods"
            }
            Fitted::Factors(factors) if !factors.describes(&self.graph) => {
                "its loadings or rulings do not match its factors and columns"
            }
            Fitted::Dynamics(dynamics)
                if !dynamics.variables.iter().map(|(name, _)| name).eq(variables)
                    || !dynamics.laws.iter().map(|law| &law.effect).eq(variables
                        .iter()
                        .filter(|&name| !self.knowledge.inputs.contains(name))) =>
            {
                "its laws do not match its variables"
            }
            Fitted::Laws(laws) if !laws.names().all(|name| known.contains(name)) => {
                "its laws do not match its variables"
            }
            Fitted::Lagged(lagged) if lagged.effects.len() != edges.len() => {
                "its effects do not match its edges"
            }
            Fitted::Forecast(forecast) if !forecast.is_whole() => {
                "its forecasts do not match its targets"
            }
            _ => return Ok(()),
        };
        Err(ReadError::Damaged(fault.to_owned()))
    }

    /// The differential equations, if the method gives any.
    pub fn dynamics(&self) -> Option<&Dynamics> {
        match &self.model {
            Fitted::Dynamics(dynamics) => Some(dynamics),
            Fitted::Laws(laws) => laws.dynamics.as_ref(),
            _ => None,
        }
    }

    /// The terms of its laws, to be tried on any part of `series`.
    #[doc(hidden)]
    pub fn equations<'a>(&self, series: &'a Series) -> Equations<'a> {
        let mut inputs = self.knowledge.inputs.clone();
        inputs.extend(series.names().into_iter().filter(|it| !self.graph.variables.contains(it)));
        Equations::new(series, self.transfer.as_ref(), &self.findings, &inputs)
            .with_cycles(self.periods())
    }

    /// The periods of the cycles in its laws, each once for every law that has it.
    #[doc(hidden)]
    pub fn periods(&self) -> Vec<f64> {
        let laws = if let Fitted::Laws(it) = &self.model { &it.laws[..] } else { &[] };
        laws.iter().flat_map(|law| law.periods.clone()).collect()
    }

    /// The text of a saved result.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("an outcome has only string keys")
    }
}
