//! The markup of nodes and arrows, the same on the page as in a file. Its colours are plain
//! attributes that any editor reads; the page's style sheet overrides them by class.

use causeway_core::Finding;
use causeway_core::digits::chance;
use causeway_core::finding::Sign;
use causeway_formats::export::markup;

use super::route::Route;
use super::shape::Shape;
use super::{Arrow, Node, NodeKind, Picture, Point, Standing, text};
use crate::view::Pick;
use crate::wording;

pub const INK: &str = "#18212b";
pub const PAPER: &str = "#ffffff";
pub const WASH: &str = "#eef1f4";
const GREY: &str = "#6d7a88";
/// Blue and vermilion stay apart under every common colour blindness.
const RAISES: &str = "#0b6aa8";
const LOWERS: &str = "#b54700";
const CLOCK: &str = r#"<circle r="7"/><path d="M0 -4V0L2.5 2"/>"#;

/// What stands out, and by which attributes the page finds what was pointed at.
pub struct Marks<'a>(pub Option<&'a Pick>);

impl Marks<'_> {
    /// The attributes of the group of the node at `index`.
    pub fn node(&self, picture: &Picture, index: usize) -> String {
        let Node { name, kind, .. } = &picture.nodes[index];
        let is_neighbour = |picked: &String| {
            let mut pairs = picture.arrows.iter().map(|arrow| picture.pair(arrow));
            pairs.any(|it| [(name, picked), (picked, name)].contains(&(&it.cause, &it.effect)))
        };
        let state = match self.0 {
            Some(Pick::Variable(picked)) if picked == name => " selected",
            Some(Pick::Variable(picked)) if !is_neighbour(picked) => " faded",
            _ => "",
        };
        format!(r#"class="node {}{state}" data-node="{index}""#, <&str>::from(kind))
    }

    /// The attributes of the group of the arrow at `index`.
    pub fn arrow(&self, picture: &Picture, index: usize) -> String {
        let arrow = &picture.arrows[index];
        let edge = if arrow.standing == Standing::Unrecorded { "" } else { "edge " };
        let state = self.state(picture, arrow);
        format!(r#"class="{edge}{}{state}" data-arrow="{index}""#, classes(arrow))
    }

    pub fn state(&self, picture: &Picture, arrow: &Arrow) -> &'static str {
        let pair = picture.pair(arrow);
        match self.0 {
            Some(Pick::Edge(picked)) if *picked == pair => " selected",
            Some(Pick::Variable(it)) if ![&pair.cause, &pair.effect].contains(&it) => " faded",
            _ => "",
        }
    }
}

pub fn classes(arrow: &Arrow) -> String {
    let (sign, wrong) =
        (arrow.sign.map_or("unsigned", Into::into), if arrow.wrong { " wrong" } else { "" });
    format!("arrow {sign} {}{wrong}", <&str>::from(arrow.standing))
}

pub fn colour(arrow: &Arrow) -> &'static str {
    match arrow.sign {
        Some(Sign::Positive) => RAISES,
        Some(Sign::Negative) => LOWERS,
        _ => GREY,
    }
}

pub fn dashes(standing: Standing) -> Option<&'static str> {
    match standing {
        Standing::Chosen | Standing::Firm | Standing::Required => None,
        Standing::Doubtful | Standing::Weak => Some("7 4"),
        Standing::Rejected => Some("2 4"),
        Standing::Unrecorded => Some("9 3 2 3"),
    }
}

/// What is written on `arrow`, if anything.
pub fn label(arrow: &Arrow) -> Option<String> {
    let likely = arrow.probability.map(chance).unwrap_or_default();
    let marks = [
        (arrow.wrong, "✕"),
        (arrow.standing == Standing::Required, "✓"),
        (!likely.is_empty(), &likely),
        (!arrow.label.is_empty(), &arrow.label),
    ];
    let marks = Vec::from_iter(marks.into_iter().filter_map(|(has, mark)| has.then_some(mark)));
    (!marks.is_empty()).then(|| marks.join(" "))
}

pub fn group(attributes: &str, title: &str, content: &str) -> String {
    format!("<g {attributes}><title>{}</title>{content}</g>\n", markup(title))
}

/// The full name of the node at `index`.
pub fn title(picture: &Picture, index: usize) -> String {
    let Node { name, kind, .. } = &picture.nodes[index];
    let moment = if let NodeKind::Past(lag) = *kind {
        format!(" {}", wording::moment(lag))
    } else {
        String::new()
    };
    format!("<title>{}{moment}</title>", markup(name))
}

/// An arrow's line and head. The halo is unseen, and makes it easier to point at.
pub fn stroke(arrow: &Arrow, Route { line, head, .. }: &Route) -> String {
    let (line, colour, dashes) =
        (path(line), colour(arrow), dashes(arrow.standing).unwrap_or("none"));
    let pale = |it: f64| format!(r#" opacity="{:.2}""#, 0.25 + 0.75 * it / Finding::FIRM);
    let pale = arrow.probability.map(pale).unwrap_or_default();
    let head = head.map(|corners| {
        format!(r#"<path class="head" d="{}Z" fill="{colour}"{pale}/>"#, path(&corners))
    });
    format!(
        r#"<path class="halo" d="{line}" fill="none"/><path class="line" d="{line}" fill="none" stroke="{colour}" stroke-width="{:.2}" stroke-dasharray="{dashes}"{pale}/>{}"#,
        arrow.thickness,
        head.unwrap_or_default()
    )
}

/// A node's outline and name, about the origin.
pub fn outline(node: &Node, shape: Shape, lines: &[String]) -> String {
    let (fill, dashes) = match node.kind {
        NodeKind::Variable => (WASH, "none"),
        NodeKind::Past(_) => (PAPER, "none"),
        NodeKind::Pending | NodeKind::Unrecorded => (PAPER, "4 3"),
    };
    let paint =
        format!(r#"fill="{fill}" stroke="{GREY}" stroke-width="1.2" stroke-dasharray="{dashes}""#);
    let corner = Point::new(shape.half.x - 3.0, 1.0 - shape.half.y);
    let badge = if node.timed { clock(corner) } else { String::new() };
    boxed(shape, &paint, lines) + &badge
}

/// The mark of a variable that time drives.
pub fn clock(at: Point) -> String {
    format!(
        r#"<g class="clock" transform="translate({at})" fill="{PAPER}" stroke="{INK}" stroke-width="1.3">{CLOCK}</g>"#
    )
}

/// `lines` in the middle of a rounded rectangle about the origin.
pub fn boxed(Shape { half, .. }: Shape, paint: &str, lines: &[String]) -> String {
    let line = |(i, line): (usize, &String)| {
        let y = (i as f64 - (lines.len() as f64 - 1.0) / 2.0) * text::LINE;
        format!(r#"<text y="{y}" dy="0.35em" fill="{INK}">{}</text>"#, markup(line.trim_end()))
    };
    format!(
        r#"<rect x="{:.1}" y="{:.1}" width="{:.1}" height="{:.1}" rx="8" {paint}/>{}"#,
        -half.x,
        -half.y,
        2.0 * half.x,
        2.0 * half.y,
        lines.iter().enumerate().map(line).collect::<String>()
    )
}

/// An `<svg>` of this `size`, with more `attributes`.
pub fn document(size: Point, attributes: &str, content: &str) -> String {
    let (width, height) = (size.x.ceil(), size.y.ceil());
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" {attributes} width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Inter, Arial, sans-serif" font-size="{}" text-anchor="middle">
{content}</svg>
"#,
        text::SIZE
    )
}

fn path(points: &[Point]) -> String {
    format!("M{}", Vec::from_iter(points.iter().map(Point::to_string)).join("L"))
}
