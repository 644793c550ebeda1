//! A row for each cause and a column for each effect, for a graph with too many arrows to follow.

use causeway_core::finding::Sign;
use causeway_formats::export::markup;

use super::svg::{self, INK, Marks, PAPER, WASH};
use super::{Arrow, Picture, Point, Standing, text};

const CELL: f64 = 19.0;
const NAME_WIDTH: f64 = 170.0;
const CORNER: [&str; 2] = ["effect →", "cause ↓"];

/// The names along the two sides of a picture's matrix.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    names: Vec<String>,
    /// The room that they take.
    side: f64,
}

impl Matrix {
    pub fn new(picture: &Picture) -> Self {
        let names =
            Vec::from_iter(text::fit(&picture.names(), NAME_WIDTH, 1).iter().map(|it| it.concat()));
        let all = names.iter().map(String::as_str).chain(CORNER);
        Self { side: all.map(text::width).fold(0.0, f64::max).ceil() + 12.0, names }
    }

    pub fn size(&self) -> Point {
        Point::new(1.0, 1.0) * self.start(self.names.len())
    }

    /// The names are groups of their own, which the page keeps in view while the cells scroll.
    pub fn draw(&self, picture: &Picture, marks: &Marks) -> String {
        let (side, end) = (self.side, self.size().x);
        let stripe = |i| {
            let at = self.start(i);
            format!(
                r#"<path class="band" d="M{side} {at}H{end}v{CELL}H{side}ZM{at} {side}V{end}h{CELL}V{side}Z" fill="{WASH}" fill-opacity="0.6"/>"#
            )
        };
        let name = |i: usize, place: String| {
            let (opening, name) = (marks.node(picture, i), markup(&self.names[i]));
            format!(
                r#"<g {opening}>{}<text {place} dy="0.35em" fill="{INK}">{name}</text></g>"#,
                svg::title(picture, i)
            )
        };
        let (all, middle) = (0..self.names.len(), |i| self.start(i) + CELL / 2.0);
        let near = side - 6.0;
        let stripes: String = all.clone().step_by(2).map(stripe).collect();
        let cells: String =
            (0..picture.arrows.len()).map(|i| self.cells(picture, i, marks)).collect();
        let causes = all
            .clone()
            .map(|i| name(i, format!(r#"x="{near}" y="{}" text-anchor="end""#, middle(i))));
        let effects = all.map(|i| {
            name(
                i,
                format!(
                    r#"transform="translate({} {near}) rotate(-90)" text-anchor="start""#,
                    middle(i)
                ),
            )
        });
        let corner = CORNER.iter().zip([near - text::LINE, near]).map(|(words, y)| {
            format!(r#"<text x="{near}" y="{y}" text-anchor="end" fill="{INK}">{words}</text>"#)
        });
        let header = |class: &str, (width, height): (f64, f64), content: String| {
            format!(
                r#"<g class="{class}"><rect class="paper" width="{width}" height="{height}" fill="{PAPER}"/>{content}</g>"#
            )
        };
        stripes
            + &cells
            + &header("causes", (side, end), causes.collect())
            + &header("effects", (end, side), effects.collect())
            + &header("corner", (side, side), corner.collect())
    }

    fn start(&self, node: usize) -> f64 {
        self.side + node as f64 * CELL
    }

    /// A link with no direction has a round cell on either side of the diagonal.
    fn cells(&self, picture: &Picture, index: usize, marks: &Marks) -> String {
        let arrow = &picture.arrows[index];
        let (from, to) = arrow.ends;
        let is_free = !arrow.oriented && picture.arrows.iter().all(|it| it.ends != (to, from));
        let places = [(from, to)].into_iter().chain(is_free.then_some((to, from)));
        let cells = places
            .map(|(row, column)| cell(arrow, Point::new(self.start(column), self.start(row))));
        svg::group(&marks.arrow(picture, index), &arrow.title, &cells.collect::<String>())
    }
}

/// The cell of `arrow` with its top left at `corner`: filled, or hollow if its line would be broken.
/// A hollow one is tinted as far up as it is likely.
pub fn cell(arrow: &Arrow, corner: Point) -> String {
    let (colour, size) = (svg::colour(arrow), CELL - 4.0);
    let (class, fill, ink) = match svg::dashes(arrow.standing) {
        Some(_) => ("hollow", PAPER, colour),
        None => ("full", colour, PAPER),
    };
    let mark = match arrow.sign {
        _ if arrow.wrong => "M4 4L11 11M11 4L4 11",
        _ if arrow.standing == Standing::Required => "M3.5 8L6.5 11M6.5 11L11.5 4",
        Some(Sign::Positive) => "M3.5 7.5H11.5M7.5 3.5V11.5",
        Some(Sign::Negative) => "M3.5 7.5H11.5",
        _ => "M7.5 7.5",
    };
    let tint = arrow.probability.map(|it| {
        let (top, height) = (size * (1.0 - it), size * it);
        format!(r#"<rect class="tint" y="{top:.1}" width="{size}" height="{height:.1}" fill="{colour}" fill-opacity="0.35"/>"#)
    });
    format!(
        r#"<g class="cell {class}" transform="translate({})" stroke-width="1.5"><rect width="{size}" height="{size}" rx="{}" fill="{fill}" stroke="{colour}"/>{}<path d="{mark}" stroke="{ink}"/></g>"#,
        corner + Point::new(2.0, 2.0),
        if arrow.oriented { 2.0 } else { size / 2.0 },
        tint.unwrap_or_default(),
    )
}
