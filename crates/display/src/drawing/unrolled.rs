//! A band for each variable, with its earlier moments to the left of its node.
//!
//! Every earlier moment has a level of its own, along which its arrows leave. They turn only in the
//! gap before the present, and same-time links only beyond it, so none can pass behind a node.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use causeway_core::SortFew;

use super::diagram::Geometry;
use super::route::{GAP, Route, curve};
use super::shape::Shape;
use super::{Arrow, NodeKind, Picture, Point};
use crate::wording;

const MARGIN: f64 = 8.0;
/// From one earlier moment's level to the next.
const LEVEL: f64 = 24.0;
const PADDING: Point = Point::new(5.0, 2.0);
/// The least and the most width of the gap, and of the room for same-time links.
const TURNS: [f64; 2] = [58.0, 260.0];
const ARCS: [f64; 2] = [50.0, 140.0];
/// The most by which a longer lag lies further left.
const STAGGER: f64 = 56.0;
/// The straight end of an arrow, which holds its head.
const NECK: f64 = 12.0;

pub fn arrange(picture: &Picture, width: f64) -> Geometry {
    let (mut captions, mut shapes) = picture.captions();
    let present = shapes.len();
    let lag =
        |node: usize| if let NodeKind::Past(lag) = picture.nodes[node].kind { lag } else { 0 };
    let past = present..picture.nodes.len();
    captions.extend(past.clone().map(|node| vec![wording::moment(lag(node))]));
    shapes.extend(captions[present..].iter().map(|lines| Shape::holding(lines, PADDING)));
    let [now, then] = [&shapes[..present], &shapes[present..]]
        .map(|shapes| shapes.iter().map(|it| it.half.x).fold(0.0, f64::max));

    let lags = BTreeSet::from_iter(past.clone().map(lag));
    let spare = width - 2.0 * (MARGIN + now + then);
    let has_arcs = picture.arrows.iter().any(|arrow| arrow.ends.0 < present);
    let arcs = if has_arcs { (0.28 * spare).clamp(ARCS[0], ARCS[1]) } else { 0.0 };
    let gap = (0.55 * (spare - arcs)).clamp(TURNS[0], TURNS[1]);
    let steps = lags.len().saturating_sub(1) as f64;
    let stagger = ((spare - arcs - gap) / steps.max(1.0)).clamp(0.0, STAGGER);
    let indent = (spare - arcs - gap - steps * stagger).max(0.0) / 2.0;
    let turn = MARGIN + indent + steps * stagger + 2.0 * then;

    let (mut top, mut bands) = (0.0, vec![]);
    for variable in 0..present {
        let is_own = |&node: &usize| picture.nodes[node].name == picture.nodes[variable].name;
        let mut own = Vec::from_iter(past.clone().filter(is_own));
        own.sort_few_by_key(|&node| Reverse(lag(node)));
        let height = (own.len() as f64 * LEVEL).max(2.0 * shapes[variable].half.y) + 2.0 * MARGIN;
        let middle = top + height / 2.0;
        shapes[variable].half.x = now;
        shapes[variable].centre = Point::new(turn + gap + now, middle);
        for (level, &node) in own.iter().enumerate() {
            let x = turn - then - lags.range(..lag(node)).count() as f64 * stagger;
            shapes[node].centre = Point::new(x, middle + centred(level, own.len()) * LEVEL);
        }
        bands.push(top..top + height);
        top += height;
    }

    let route = |arrow: &Arrow| {
        let (from, to) = (shapes[arrow.ends.0].grown(GAP), shapes[arrow.ends.1].grown(GAP));
        let line = if arrow.ends.0 < present {
            let (a, b) = arrow.ends;
            let span = a.abs_diff(b) as f64;
            arc(
                from.side(1.0, port(picture, &shapes, arrow, a)),
                to.side(1.0, port(picture, &shapes, arrow, b)),
                (arcs - GAP - NECK) * span / (span + 1.5),
            )
        } else {
            across(from, turn + GAP, to.side(-1.0, entry(picture, &shapes, arrow)))
        };
        Route::new(line, arrow)
    };
    let routes = picture.arrows.iter().map(route).collect();
    let size = Point::new(width.max(turn + gap + 2.0 * now + arcs + MARGIN), top);
    Geometry { size, captions, shapes, routes, bands }.with_labels(picture, PADDING)
}

/// The distance of one of `count` places from their middle.
fn centred(place: usize, count: usize) -> f64 {
    place as f64 - (count as f64 - 1.0) / 2.0
}

/// How far below its effect's middle a lagged arrow ends. Those from higher up end higher.
fn entry(picture: &Picture, shapes: &[Shape], arrow: &Arrow) -> f64 {
    let is_lagged = |it: &&Arrow| matches!(picture.nodes[it.ends.0].kind, NodeKind::Past(_));
    let all = picture.arrows.iter().filter(|it| it.ends.1 == arrow.ends.1).filter(is_lagged);
    let level = |it: &Arrow| shapes[it.ends.0].centre.y;
    let (above, count) = (all.clone().filter(|it| level(it) < level(arrow)).count(), all.count());
    spaced(above, count, shapes[arrow.ends.1])
}

/// How far below the middle of `node` a same-time link meets it. Longer ones lie inside shorter ones
/// there, and so enclose them without a crossing.
fn port(picture: &Picture, shapes: &[Shape], arrow: &Arrow, node: usize) -> f64 {
    let is_at_node = |it: &&Arrow| {
        !matches!(picture.nodes[it.ends.0].kind, NodeKind::Past(_))
            && [it.ends.0, it.ends.1].contains(&node)
    };
    let rank = |it: &Arrow| {
        let other = it.ends.0 + it.ends.1 - node;
        (other > node, Reverse(other), (it.ends.0 < it.ends.1) == (other > node))
    };
    let all = picture.arrows.iter().filter(is_at_node);
    spaced(all.clone().filter(|it| rank(it) < rank(arrow)).count(), all.count(), shapes[node])
}

/// One of `count` places along the side of `shape`, from its middle.
fn spaced(place: usize, count: usize, shape: Shape) -> f64 {
    centred(place, count) * (2.0 * shape.half.y / count as f64).min(10.0)
}

/// Level until `turn`, and then in an S to `end`.
fn across(from: Shape, turn: f64, end: Point) -> Vec<Point> {
    let start = from.side(1.0, 0.0);
    let (first, last) = (Point::new(turn, start.y), end - Point::new(NECK, 0.0));
    let pull = Point::new(0.4 * (last.x - first.x), 0.0);
    [start]
        .into_iter()
        .chain(curve([first, first + pull, last - pull, last]))
        .chain([end])
        .collect()
}

/// Out to the right by `reach`, and back.
fn arc(start: Point, end: Point, reach: f64) -> Vec<Point> {
    let (neck, out) = (Point::new(NECK, 0.0), Point::new(NECK + reach * 4.0 / 3.0, 0.0));
    let bend = curve([start + neck, start + out, end + out, end + neck]);
    [start].into_iter().chain(bend).chain([end]).collect()
}
