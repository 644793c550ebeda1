//! The key to a picture, with an entry for each kind of mark that it has.

use causeway_core::finding::Sign;
use causeway_formats::export::markup;

use super::route::Route;
use super::svg::{self, INK};
use super::{Arrow, Form, NodeKind, Picture, Point, Standing, matrix, text};
use crate::wording;

const SAMPLE: Point = Point::new(34.0, 20.0);
const SPACE: f64 = 6.0;

/// One entry of a legend.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key {
    /// A mark as the picture has it, unless the words need none.
    sample: Option<String>,
    /// What it means.
    pub meaning: String,
}

impl Key {
    /// The mark as an SVG of its own. It holds none of a user's text.
    pub fn icon(&self) -> Option<String> {
        self.sample.as_ref().map(|it| svg::document(SAMPLE, r#"aria-hidden="true""#, it))
    }
}

impl From<String> for Key {
    fn from(meaning: String) -> Self {
        Self { sample: None, meaning }
    }
}

impl Picture {
    /// Its legend. `wrong` says what a cross on an arrow means.
    pub fn legend(&self, wrong: &str) -> Vec<Key> {
        let plain = Arrow { oriented: true, thickness: 2.0, ..Arrow::default() };
        let any = |test: &dyn Fn(&Arrow) -> bool| self.arrows.iter().any(test);
        let signed = |sign| {
            let occurs = any(&|it| it.sign == sign && it.standing != Standing::Unrecorded);
            (occurs, Arrow { sign, ..plain.clone() }, wording::way(sign))
        };
        let standing = |standing, meaning| {
            (any(&|it| it.standing == standing), Arrow { standing, ..plain.clone() }, meaning)
        };
        let samples = [
            signed(Some(Sign::Positive)),
            signed(Some(Sign::Negative)),
            signed(Some(Sign::Mixed)),
            signed(None),
            standing(Standing::Firm, "firm"),
            standing(Standing::Doubtful, "not firm"),
            standing(Standing::Weak, "weak evidence"),
            standing(Standing::Rejected, "not chosen"),
            standing(Standing::Unrecorded, "from something unrecorded"),
            (
                any(&|it| !it.oriented),
                Arrow { oriented: false, ..plain.clone() },
                "linked, either way",
            ),
        ];
        let mut keys =
            Vec::from_iter(samples.into_iter().filter(|it| it.0).map(|(_, arrow, meaning)| Key {
                sample: Some(self.sample(&arrow)),
                meaning: meaning.to_owned(),
            }));
        let has_lines = self.form != Form::Matrix;
        keys.extend((has_lines && self.nodes.iter().any(|node| node.timed)).then(|| Key {
            sample: Some(svg::clock(SAMPLE * 0.5)),
            meaning: "driven by time, or by something unrecorded".to_owned(),
        }));
        let has_past = self.nodes.iter().any(|node| matches!(node.kind, NodeKind::Past(_)));
        let notes = [
            (any(&|it| it.wrong), format!("✕ {wrong}")),
            (any(&|it| it.standing == Standing::Required), "✓ required by you".into()),
            (
                any(&|it| it.probability.is_some()),
                match has_lines {
                    true => "paler is less likely; firm is 90% or more".into(),
                    false => "fuller is likelier; firm is 90% or more".into(),
                },
            ),
            (
                has_lines && any(&|it| it.thickness != self.arrows[0].thickness),
                "thicker is stronger".into(),
            ),
            (
                has_lines && any(&|it| !it.label.is_empty()),
                format!("a number is a lag, in steps of {}", self.step),
            ),
            (has_past, format!("t−1 is its band’s variable, {} earlier", self.step)),
        ];
        keys.extend(notes.into_iter().filter(|it| it.0).map(|(_, meaning)| meaning.into()));
        keys
    }

    fn sample(&self, arrow: &Arrow) -> String {
        let ends = [0.0, SAMPLE.x].map(|x| Point::new(x, SAMPLE.y / 2.0));
        let mark = match self.form {
            Form::Matrix => matrix::cell(arrow, Point::new(14.0, 0.0)),
            _ => svg::stroke(arrow, &Route::new(ends.into(), arrow)),
        };
        format!(r#"<g class="{}">{mark}</g>"#, svg::classes(arrow))
    }
}

/// `keys` in lines below a drawing of this `size`, and the size of the two together.
pub fn below(keys: &[Key], size: Point) -> (String, Point) {
    let indent = |key: &Key| if key.sample.is_some() { SAMPLE.x + SPACE } else { 0.0 };
    let width = |key: &Key| indent(key) + text::width(&key.meaning) + 3.0 * SPACE;
    let room = keys.iter().map(|key| width(key) + 2.0 * SPACE).fold(size.x, f64::max);
    let (mut at, mut drawn) = (Point::new(room, size.y - SAMPLE.y + SPACE), String::new());
    for key in keys {
        if at.x + width(key) > room {
            at = Point::new(2.0 * SPACE, at.y + SAMPLE.y + 2.0);
        }
        drawn += &format!(
            r#"<g class="key" transform="translate({at})">{}<text x="{}" y="{}" dy="0.35em" text-anchor="start" fill="{INK}">{}</text></g>
"#,
            key.sample.as_deref().unwrap_or_default(),
            indent(key),
            SAMPLE.y / 2.0,
            markup(&key.meaning)
        );
        at.x += width(key);
    }
    (drawn, Point::new(room, at.y + SAMPLE.y + SPACE))
}
