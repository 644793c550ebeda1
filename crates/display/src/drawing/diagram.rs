//! A picture with everything in its place.

use std::ops::Range;

use causeway_formats::export::markup;

use super::matrix::Matrix;
use super::route::Route;
use super::shape::Shape;
use super::svg::{self, Marks, PAPER, WASH};
use super::{
    Form, Layout, NodeKind, Picture, Places, Point, Standing, collapsed, legend, unrolled,
};
use crate::view::Pick;

/// Where along its arrow a label may sit, from the most to the least preferred.
const LABEL_SHARES: [f64; 9] = [0.5, 0.4, 0.6, 0.3, 0.7, 0.22, 0.78, 0.14, 0.86];

/// A drawing that is ready to be shown. No arrow passes behind a node, and nothing leaves the frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagram {
    /// What it shows.
    pub picture: Picture,
    body: Body,
}

#[derive(Clone, Debug, PartialEq)]
enum Body {
    Arrows(Geometry),
    Matrix(Matrix),
}

/// Where the nodes and arrows of a picture are.
#[derive(Clone, Debug, PartialEq)]
pub struct Geometry {
    pub size: Point,
    /// The lines of each node's text.
    pub captions: Vec<Vec<String>>,
    pub shapes: Vec<Shape>,
    pub routes: Vec<Route>,
    /// The heights between which everything is of one variable.
    pub bands: Vec<Range<f64>>,
}

impl Diagram {
    /// `picture` in `layout`, whose frame grows if the nodes need more room.
    pub fn new(picture: Picture, layout: &Layout) -> Self {
        let body = match picture.form {
            Form::Collapsed => Body::Arrows(collapsed::arrange(&picture, layout)),
            Form::Unrolled => Body::Arrows(unrolled::arrange(&picture, layout.size.x)),
            Form::Matrix => Body::Matrix(Matrix::new(&picture)),
        };
        Self { picture, body }
    }

    /// Its width and height.
    pub fn size(&self) -> Point {
        match &self.body {
            Body::Arrows(geometry) => geometry.size,
            Body::Matrix(matrix) => matrix.size(),
        }
    }

    /// The centre of the node at `index`, if it can be moved.
    pub fn movable(&self, index: usize) -> Option<Point> {
        Some(self.free()?.shapes.get(index)?.centre)
    }

    /// Every node's place once the one at `index` is moved `to` a point, unless another is in the way.
    pub fn moved(&self, index: usize, to: Point) -> Option<Places> {
        let Geometry { size, shapes, .. } = self.free()?;
        let shape = collapsed::inside(*shapes.get(index)?, to, *size);
        let (before, after) = (&shapes[..index], &shapes[index + 1..]);
        let mut places = self.places();
        let shares = [shape.centre.x / size.x, shape.centre.y / size.y];
        places.insert(self.picture.nodes[index].name.clone(), shares);
        (!collapsed::collides(shape, before.iter().chain(after))).then_some(places)
    }

    /// Every node's place, if they can be moved.
    pub fn places(&self) -> Places {
        let Some(Geometry { size, shapes, .. }) = self.free() else { return Places::new() };
        let shares = shapes.iter().map(|it| [it.centre.x / size.x, it.centre.y / size.y]);
        self.picture.names().into_iter().map(String::from).zip(shares).collect()
    }

    /// What selecting the node at `index` picks.
    pub fn pick_node(&self, index: usize) -> Option<Pick> {
        let node = self.picture.nodes.get(index).filter(|it| it.kind != NodeKind::Unrecorded)?;
        Some(Pick::Variable(node.name.clone()))
    }

    /// What selecting the arrow at `index` picks.
    pub fn pick_arrow(&self, index: usize) -> Option<Pick> {
        let arrow =
            self.picture.arrows.get(index).filter(|it| it.standing != Standing::Unrecorded)?;
        Some(Pick::Edge(self.picture.pair(arrow)))
    }

    /// The markup for the page, in which `picked` stands out. A user's names stay text.
    pub fn to_svg(&self, description: &str, picked: Option<&Pick>) -> String {
        let class = if self.free().is_some() { "network free" } else { "network" };
        let attributes =
            format!(r#"class="{class}" role="img" aria-label="{}""#, markup(description));
        svg::document(self.size(), &attributes, &self.draw(&Marks(picked)))
    }

    /// The text of an SVG file, with the legend and any more `remarks` below the drawing.
    pub fn to_figure(&self, remarks: impl IntoIterator<Item = String>) -> String {
        let mut keys = self.picture.legend("not in the true graph");
        keys.extend(remarks.into_iter().map(Into::into));
        let (legend, size) = legend::below(&keys, self.size());
        let paper = format!(r#"<rect width="100%" height="100%" fill="{PAPER}"/>"#);
        svg::document(size, r#"role="img""#, &(paper + &self.draw(&Marks(None)) + &legend))
    }

    fn free(&self) -> Option<&Geometry> {
        match &self.body {
            Body::Arrows(geometry) if self.picture.form == Form::Collapsed => Some(geometry),
            _ => None,
        }
    }

    fn draw(&self, marks: &Marks) -> String {
        match &self.body {
            Body::Arrows(geometry) => geometry.draw(&self.picture, marks),
            Body::Matrix(matrix) => matrix.draw(&self.picture, marks),
        }
    }
}

impl Geometry {
    /// Puts each arrow's label where it covers no node and no other label, and if it can no other arrow.
    pub fn with_labels(mut self, picture: &Picture, padding: Point) -> Self {
        let mut taken = self.shapes.clone();
        for (index, arrow) in picture.arrows.iter().enumerate() {
            let Some(label) = svg::label(arrow) else { continue };
            let (shape, route) = (Shape::holding(&[label], padding), &self.routes[index]);
            let places =
                LABEL_SHARES.map(|share| shape.at(route.at(share)).within(Shape::frame(self.size)));
            let is_free = |it: &Shape| !taken.iter().any(|other| other.overlaps(*it));
            let covered = |it: &Shape| {
                let is_under =
                    |route: &&Route| route.line.windows(2).any(|ends| it.blocks(ends[0], ends[1]));
                self.routes.iter().filter(is_under).count()
            };
            self.routes[index].label = places.into_iter().filter(is_free).min_by_key(covered);
            taken.extend(self.routes[index].label);
        }
        self
    }

    fn draw(&self, picture: &Picture, marks: &Marks) -> String {
        let bands = self.bands.iter().step_by(2).map(|Range { start, end }| {
            format!(r#"<rect class="band" y="{start}" width="{:.1}" height="{}" rx="6" fill="{WASH}" fill-opacity="0.6"/>"#, self.size.x, end - start)
        });
        let arrows = || picture.arrows.iter().zip(&self.routes).enumerate();
        let lines = arrows().map(|(index, (arrow, route))| {
            svg::group(&marks.arrow(picture, index), &arrow.title, &svg::stroke(arrow, route))
        });
        let labels = arrows().filter_map(|(index, (arrow, route))| {
            let (shape, state) = (route.label?, marks.state(picture, arrow));
            let text = svg::boxed(shape, &format!(r#"class="paper" fill="{PAPER}""#), &[svg::label(arrow)?]);
            Some(format!(r#"<g class="label{state}" data-arrow="{index}" transform="translate({})">{text}</g>"#, shape.centre))
        });
        let nodes =
            picture.nodes.iter().zip(&self.shapes).enumerate().map(|(index, (node, &shape))| {
                let (marks, title) = (marks.node(picture, index), svg::title(picture, index));
                let outline = svg::outline(node, shape, &self.captions[index]);
                format!(
                    "<g {marks} transform=\"translate({})\">{title}{outline}</g>\n",
                    shape.centre
                )
            });
        bands.chain(lines).chain(labels).chain(nodes).collect()
    }
}

#[cfg(test)]
mod tests {
    use causeway_core::Edge;

    use super::*;
    use crate::fixtures::graph_of;

    /// `count` variables with long and short names, and `degree` edges into each at lags from 0 to 3.
    fn tangle(count: usize, degree: usize, form: Form) -> Picture {
        let names =
            Vec::from_iter((0..count).map(|i| format!("{}{i}", "gauge_level ".repeat(i % 4))));
        let edge = |k: usize| {
            let (cause, effect) = ((k * k + 3 * k / 2) % count, k % count);
            let lag = if cause == effect { 1 } else { k / count % 4 };
            Edge {
                lag: Some(lag),
                oriented: k % 5 + lag > 0,
                ..Edge::new(&names[cause], &names[effect], 0.5)
            }
        };
        Picture::found(&graph_of(&names, &Vec::from_iter((0..count * degree).map(edge))), form)
    }

    fn assert_readable(Diagram { picture, body }: &Diagram) {
        let Body::Arrows(Geometry { size, shapes, routes, .. }) = body else { panic!() };
        let frame = Shape::frame(*size).grown(0.01);
        let boxes =
            Vec::from_iter(shapes.iter().copied().chain(routes.iter().filter_map(|it| it.label)));
        for (i, shape) in boxes.iter().enumerate() {
            assert!(shape.corners().iter().all(|&corner| frame.contains(corner)));
            assert!(!boxes[..i].iter().any(|other| other.overlaps(*shape)));
        }
        for (arrow, Route { line, head, .. }) in picture.arrows.iter().zip(routes) {
            let is_hit = |shape: &Shape| line.windows(2).any(|ends| shape.blocks(ends[0], ends[1]));
            assert!(!shapes.iter().any(is_hit), "{} among {} nodes", arrow.title, shapes.len());
            assert!(line.iter().all(|&point| frame.contains(point)));
            assert!(shapes[arrow.ends.0].grown(4.0).contains(line[0]));
            assert_eq!(
                head.is_some_and(|it| shapes[arrow.ends.1].grown(4.0).contains(it[0])),
                arrow.oriented
            );
        }
    }

    #[test]
    fn no_arrow_passes_behind_a_node_and_nothing_leaves_the_frame() {
        for (count, degree) in [(1, 1), (2, 3), (5, 0), (5, 6), (8, 4), (20, 2), (42, 4)] {
            for (form, width) in
                [Form::Collapsed, Form::Unrolled].map(|it| [(it, 280.0), (it, 900.0)]).concat()
            {
                let picture = tangle(count, degree, form);
                let layout = Layout::new(&picture, width);
                let diagram = Diagram::new(picture, &layout);
                assert_readable(&diagram);
                assert!(diagram.size().x <= width.max(360.0), "{form:?}: {:?}", diagram.size());
            }
        }
    }

    #[test]
    fn that_holds_wherever_nodes_are_dragged_and_in_a_narrower_frame() {
        let picture = tangle(8, 4, Form::Collapsed);
        let layout = Layout::new(&picture, 800.0);
        let (mut diagram, mut moves) = (Diagram::new(picture.clone(), &layout), 0);
        for k in 0..200 {
            let to = Point::new((k * 137 % 900) as f64 - 50.0, (k * 71 % 700) as f64 - 50.0);
            let Some(places) = diagram.moved(k % 8, to) else { continue };
            diagram = Diagram::new(picture.clone(), &layout.clone().with(&places));
            assert_readable(&diagram);
            assert_readable(&Diagram::new(
                picture.clone(),
                &layout.clone().with(&places).resized(300.0),
            ));
            moves += 1;
        }
        assert!((20..200).contains(&moves), "{moves}");
    }

    #[test]
    fn places_that_cannot_be_kept_give_way_to_a_fresh_layout() {
        let picture = tangle(5, 2, Form::Collapsed);
        let layout = Layout::new(&picture, 600.0);
        let heaped = layout.places.keys().map(|name| (name.clone(), [-5.0, f64::MAX])).collect();
        assert_eq!(
            Diagram::new(picture.clone(), &layout.clone().with(&heaped)),
            Diagram::new(picture, &layout)
        );
    }

    #[test]
    fn a_matrix_of_two_hundred_has_every_arrow_and_both_sides_named() {
        let picture = tangle(200, 3, Form::Matrix);
        let svg = Diagram::new(picture.clone(), &Layout::new(&picture, 300.0)).to_svg("", None);
        assert_eq!(svg.matches("data-arrow").count(), picture.arrows.len());
        assert_eq!(svg.matches("data-node").count(), 400);
    }
}
