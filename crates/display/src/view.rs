//! How a result is being looked at.

use causeway_analysis::questions::{Kind, Question};
use causeway_analysis::response::Scenario;
use causeway_core::{Answer, Description, Pair};
use causeway_engine::Outcome;
use serde::{Deserialize, Serialize};

use crate::drawing::Form;
use crate::responses::Paths;
use crate::threshold::Threshold;

/// All that the user has chosen of a result's display, apart from where its nodes are. The screen,
/// the exports, the link and the browser's history all follow it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ViewState {
    /// The tab that was last asked for.
    pub tab: Tab,
    /// How the graph is drawn, where the user has overruled what suits it.
    pub form: Option<Form>,
    /// The least that is drawn, where the user has overruled the method's choice.
    pub threshold: Option<Threshold>,
    /// What the user selected.
    pub picked: Option<Pick>,
    /// Which step responses are shown.
    pub paths: Paths,
    /// What the user set in What if.
    pub scenario: Option<Scenario>,
    /// What the user asked: at most one question of each kind.
    pub questions: Vec<Question>,
}

/// A part of a graph.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pick {
    /// One finding.
    Edge(Pair),
    /// A variable, with its causes and effects.
    Variable(String),
}

/// One side of a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
pub enum Tab {
    /// The graph and its table.
    #[default]
    Graph,
    /// What a step of each cause does.
    Responses,
    /// Each variable's law.
    Equations,
    /// The model, run forward.
    WhatIf,
    /// The model, run free against measurements.
    Check,
    /// Other methods on the same data.
    Compare,
    /// The same method on each group of rows.
    Groups,
    /// Whose law changed, and when.
    Changes,
    /// Why a variable differs between two periods.
    Explain,
    /// What an action did.
    Impact,
    /// What to set.
    Target,
    /// The outlook under a plan.
    Plan,
}

/// The user's questions, each with the sides of a result that answer it.
pub const TOPICS: [(&str, &[Tab]); 4] = [
    ("What drives what", &[Tab::Graph, Tab::Responses, Tab::Equations, Tab::Groups]),
    ("What happened", &[Tab::Changes, Tab::Explain, Tab::Impact]),
    ("What to do", &[Tab::Target, Tab::Plan, Tab::WhatIf]),
    ("Does it hold", &[Tab::Check, Tab::Compare]),
];

impl ViewState {
    /// Forgets what referred to the last fit's edges, and keeps the rest.
    pub fn forget_edges(&mut self) {
        (self.threshold, self.picked) = (None, None);
    }
}

impl Tab {
    /// Its name on the page.
    pub fn title(self) -> &'static str {
        match self {
            Self::Graph => "Graph",
            Self::Responses => "Responses",
            Self::Check => "Model check",
            Self::Equations => "Equations",
            Self::WhatIf => "What if",
            Self::Compare => "Compare",
            Self::Groups => "Groups",
            Self::Changes => "Where it began",
            Self::Explain => "Why it differs",
            Self::Impact => "What an action did",
            Self::Target => "Reach a target",
            Self::Plan => "Under a plan",
        }
    }

    /// Those that have anything to show of the `result` of a `method`, which may have come without
    /// its data; or until there is one, those that may have.
    pub fn offered(method: &Description, result: Option<&Outcome>, has_data: bool) -> Vec<Self> {
        let has_equations = result.map_or(method.has_equations, |it| it.dynamics().is_some());
        let has_model = result
            .map_or(method.has_equations || method.answer == Answer::Lagged, Outcome::can_predict);
        let answers = |kind: Kind| {
            result.is_some_and(|it| it.answers.iter().any(|it| it.question.kind() == kind))
        };
        let is_offered = |tab: &Self| match tab {
            Self::Graph => true,
            Self::Equations => has_equations,
            Self::Responses | Self::WhatIf | Self::Check | Self::Target => has_model,
            Self::Explain => has_data || answers(Kind::Explain),
            Self::Impact => has_data || answers(Kind::Impact),
            Self::Plan => has_data || answers(Kind::Plan),
            Self::Compare => has_data,
            Self::Groups => has_data || result.is_some_and(|it| it.groups.is_some()),
            Self::Changes => has_data || result.is_some_and(|it| it.changes.is_some()),
        };
        <Self as strum::VariantArray>::VARIANTS.iter().copied().filter(is_offered).collect()
    }
}
