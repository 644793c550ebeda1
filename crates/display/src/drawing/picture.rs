//! What a drawn graph shows, apart from where.

use causeway_core::Pair;
use causeway_core::finding::Sign;
use serde::{Deserialize, Serialize};

use super::shape::Shape;
use super::{Point, text};

/// The room for a name on its node.
const NAME_WIDTH: f64 = 112.0;
const NAME_LINES: usize = 4;
const PADDING: Point = Point::new(10.0, 9.0);

/// What to draw.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    /// How.
    pub form: Form,
    /// The variables, then any unrecorded drivers, then any earlier moments.
    pub nodes: Vec<Node>,
    /// At most one from any node to any other.
    pub arrows: Vec<Arrow>,
    /// The time that a lag of one stands for, such as "1 hour".
    pub step: String,
}

/// A way to draw a graph.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// A node for each variable, and an arrow for each finding. Causes lie above their effects.
    #[default]
    Collapsed,
    /// An arrow for each lag, from the moment of its cause.
    Unrolled,
    /// A row for each cause, and a column for each effect.
    Matrix,
}

impl Form {
    /// The nearest form in which graphs with different lags can share a layout.
    pub fn without_lags(self) -> Self {
        if self == Self::Unrolled { Self::Collapsed } else { self }
    }
}

/// A variable, or one moment of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    /// In full.
    pub name: String,
    /// What it stands for.
    pub kind: NodeKind,
    /// Time itself drives it.
    pub timed: bool,
}

/// What a [`Node`] stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum NodeKind {
    /// A variable.
    #[default]
    Variable,
    /// One whose causes are not known yet.
    Pending,
    /// A variable, so many rows earlier.
    Past(usize),
    /// Something that drives several variables, and is not among them.
    Unrecorded,
}

/// A finding, one lag of it, or the reach of an unrecorded driver.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Arrow {
    /// The positions of the nodes that it joins.
    pub ends: (usize, usize),
    /// Whether it has a head.
    pub oriented: bool,
    /// Written on it.
    pub label: String,
    /// The width of its line.
    pub thickness: f64,
    /// Its colour.
    pub sign: Option<Sign>,
    /// Its dashes.
    pub standing: Standing,
    /// Its probability, if it has one and is not firm. That is written on it, and it pales as that falls.
    pub probability: Option<f64>,
    /// It is false, or in a true graph it was missed.
    pub wrong: bool,
    /// What pointing at it shows.
    pub title: String,
}

/// How far an [`Arrow`] may be trusted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Standing {
    /// The method chose it, and says no more.
    #[default]
    Chosen,
    /// A user may build on it.
    Firm,
    /// The method says why it is not firm.
    Doubtful,
    /// Its evidence is weak.
    Weak,
    /// The user required it.
    Required,
    /// Only the slider shows it.
    Rejected,
    /// It comes from an unrecorded driver, and is no finding.
    Unrecorded,
}

impl Picture {
    /// The names of the two ends of `arrow`.
    pub fn pair(&self, arrow: &Arrow) -> Pair {
        Pair::new(&self.nodes[arrow.ends.0].name, &self.nodes[arrow.ends.1].name)
    }

    /// The names of the nodes, but for earlier moments.
    pub fn names(&self) -> Vec<&str> {
        let present = self.nodes.iter().filter(|node| !matches!(node.kind, NodeKind::Past(_)));
        present.map(|node| node.name.as_str()).collect()
    }

    /// The lines of each of [`Self::names`], and the shape that holds them.
    pub(super) fn captions(&self) -> (Vec<Vec<String>>, Vec<Shape>) {
        let captions = text::fit(&self.names(), NAME_WIDTH, NAME_LINES);
        let shapes = captions.iter().map(|lines| Shape::holding(lines, PADDING)).collect();
        (captions, shapes)
    }
}

impl Node {
    /// A variable with no mark.
    pub fn plain(name: String) -> Self {
        Self { name, ..Self::default() }
    }
}
