//! What a fit has found so far, as the views read it.

use causeway_cadyt::{Dynamics, Influence, Law};
use causeway_core::{Clock, Edge, Graph, Truth};
use causeway_icren::Matching;
use causeway_lagged::Effect;
use causeway_schema::{Factors, Fitted};
use leptos::prelude::*;

use super::Fit;
use crate::wording;

impl Fit {
    /// Reads the graph so far: the outcome's, or else that of the model in training.
    pub fn with_graph<T>(self, read: impl FnOnce(&Graph) -> T) -> Option<T> {
        match &*self.outcome.read() {
            Some(outcome) => Some(read(&outcome.graph)),
            None => self.live.read().as_ref().map(|live| read(&live.view.graph)),
        }
    }

    /// The graph's nodes, which are the recording's variables until a method says otherwise.
    pub fn variables(self) -> Vec<String> {
        let of_data = || {
            self.overview
                .read()
                .iter()
                .flat_map(|it| &it.sketch.traces)
                .map(|(name, _)| name.clone())
                .collect()
        };
        self.with_graph(|graph| graph.variables.clone()).unwrap_or_else(of_data)
    }

    /// What a rate of change is per.
    pub fn time_unit(self) -> &'static str {
        wording::time_unit(
            self.overview.read().as_ref().map_or(Clock::Number, |it| it.sketch.clock),
        )
    }

    /// The edges to show, strongest first.
    pub fn edges(self) -> Vec<Edge> {
        let shown = |graph: &Graph| match self.threshold.get() {
            Some(least) => {
                graph.candidates.iter().filter(|edge| edge.score >= least).cloned().collect()
            }
            None => graph.edges.clone(),
        };
        let mut edges = self.with_graph(shown).unwrap_or_default();
        edges.sort_by(|a, b| b.score.total_cmp(&a.score));
        edges
    }

    /// The edge that the user picked, or else the strongest between two variables.
    pub fn selected(self) -> Option<Edge> {
        self.picked.get().or_else(|| self.edges().into_iter().min_by_key(Edge::is_loop))
    }

    /// How the learned factors pair off with a simulation's true ones.
    pub fn matching(self) -> Option<Matching> {
        match &*self.outcome.read() {
            Some(outcome) => Some(outcome.recovery.as_ref()?.matching.clone()),
            None => self.live.read().as_ref()?.view.matching.clone(),
        }
    }

    /// A simulation's true graph. A true factor goes by the name of the learned one that it pairs with.
    pub fn truth(self) -> Option<Truth> {
        let truth = self.overview.read().as_ref()?.truth.clone()?;
        let (Some(matching), names) = (self.matching(), self.variables()) else {
            return Some(truth);
        };
        let partner = |name: &String| {
            let learned =
                matching.learned.get(truth.variables.iter().position(|it| it == name)?)?;
            names.get((*learned)?).cloned()
        };
        let renamed = |edge: &Edge| {
            Some(Edge { cause: partner(&edge.cause)?, effect: partner(&edge.effect)?, ..*edge })
        };
        Some(Truth { edges: truth.edges.iter().filter_map(renamed).collect(), variables: names })
    }

    /// Reads what stands behind a graph of hidden factors, once there is one.
    pub fn with_factors<T>(self, read: impl FnOnce(&Factors) -> T) -> Option<T> {
        self.outcome.with(|outcome| match &outcome.as_ref()?.model {
            Fitted::Factors(factors) => Some(read(factors)),
            _ => None,
        })
    }

    /// Reads the differential equations so far.
    pub fn with_dynamics<T>(self, read: impl FnOnce(&Dynamics) -> T) -> Option<T> {
        self.outcome.with(|outcome| outcome.as_ref()?.dynamics().map(read))
    }

    /// Reads the law of `effect`, once it is fitted.
    pub fn with_law<T>(self, effect: &str, read: impl FnOnce(&Law) -> T) -> Option<T> {
        self.with_dynamics(|dynamics| dynamics.law(effect).map(read))?
    }

    /// What stands behind an edge of a differential equation.
    pub fn influence(self, edge: &Edge) -> Option<Influence> {
        self.with_law(&edge.effect, |law| law.influence(&edge.cause).cloned())?
    }

    /// The edge's place among those that the method chose, if it is one.
    pub fn place(self, edge: &Edge) -> Option<usize> {
        self.with_graph(|graph| graph.edges.iter().position(|it| it.key() == edge.key()))?
    }

    /// The size and sign of an edge that a lagged method chose.
    pub fn effect(self, edge: &Edge) -> Option<Effect> {
        match &self.outcome.read().as_ref()?.model {
            Fitted::Lagged(lagged) => lagged.effects.get(self.place(edge)?).copied(),
            _ => None,
        }
    }
}
