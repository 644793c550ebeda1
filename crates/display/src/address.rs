//! Where the user is: what fills the page, and how it is looked at. As text it is a link's fragment,
//! or an entry of the browser's history.

use std::borrow::Cow;

use serde_json::{Map, Value};

use crate::benchmark::{self, UnknownTable};
use crate::view::ViewState;

const VIEW: &str = "view.";
const COLUMNS: &str = "columns=";
const WORK: &str = "work=";

/// A subject, then a `view.NAME=JSON` for each part of the view that is not as it starts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Address {
    /// What fills the page.
    pub subject: Subject,
    /// How a result is shown.
    pub view: ViewState,
}

/// What fills the page.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Subject {
    /// Whatever the page opens on.
    #[default]
    Start,
    /// A table of the papers.
    Benchmarks(benchmark::Link),
    /// The job or the project that this fragment spells out.
    Link(String),
    /// The files of the recording with this key, which only this browser has.
    Columns(String),
    /// The result with this key, which only this browser has.
    Work(String),
}

/// Why a link cannot be followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum BadLink {
    #[error(transparent)]
    Table(#[from] UnknownTable),
    #[error("This link was cut short or changed. Copy it again, whole.")]
    Cut,
}

/// What changes from one address to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Only the edge slider.
    Threshold,
    /// Only the scenario, or a question.
    Scenario,
    /// Anything else.
    Jump,
}

impl Address {
    /// Reads a fragment, with or without its `#`.
    pub fn parse(text: &str) -> Result<Self, BadLink> {
        let text = text.trim_start_matches('#');
        let (subject, view) = text.split_at(text.find(&format!("&{VIEW}")).unwrap_or(text.len()));
        let field = |(name, text): (Cow<str>, Cow<str>)| {
            let value = serde_json::from_str(&text).unwrap_or_else(|_| Value::from(&*text));
            (name.trim_start_matches(VIEW).to_owned(), value)
        };
        let fields: Map<_, _> = form_urlencoded::parse(view.as_bytes()).map(field).collect();
        let view =
            serde_json::from_str(&Value::Object(fields).to_string()).or(Err(BadLink::Cut))?;
        Ok(Self { subject: Subject::parse(subject)?, view })
    }

    /// The fragment, without its `#`.
    pub fn to_text(&self) -> String {
        let subject = match &self.subject {
            Subject::Start => String::new(),
            Subject::Benchmarks(link) => link.to_fragment(),
            Subject::Link(fragment) => fragment.clone(),
            Subject::Columns(key) => format!("{COLUMNS}{key}"),
            Subject::Work(key) => format!("{WORK}{key}"),
        };
        let [view, start] = [&self.view, &ViewState::default()].map(|it| serde_json::json!(it));
        let changed =
            view.as_object().into_iter().flatten().filter(|(name, value)| start[name] != **value);
        let fields = changed.map(|(name, value)| {
            (
                format!("{VIEW}{name}"),
                value.as_str().map_or_else(|| value.to_string(), String::from),
            )
        });
        form_urlencoded::Serializer::for_suffix(subject, 0).extend_pairs(fields).finish()
    }

    /// Whether it means nothing to another browser, and so stays out of the address bar.
    pub fn is_private(&self) -> bool {
        matches!(self.subject, Subject::Columns(_) | Subject::Work(_))
    }

    /// What leads from here to `next`.
    pub fn move_to(&self, next: &Self) -> Move {
        let (view, ViewState { scenario, questions, .. }) = (self.view.clone(), next.view.clone());
        if self.subject != next.subject {
            Move::Jump
        } else if next.view == (ViewState { scenario, questions, ..view.clone() }) {
            Move::Scenario
        } else if next.view == (ViewState { threshold: next.view.threshold, ..view }) {
            Move::Threshold
        } else {
            Move::Jump
        }
    }
}

impl Subject {
    fn parse(text: &str) -> Result<Self, BadLink> {
        if let Some(link) = benchmark::Link::from_fragment(text) {
            Ok(Self::Benchmarks(link?))
        } else if let Some(key) = text.strip_prefix(COLUMNS) {
            Ok(Self::Columns(key.to_owned()))
        } else if let Some(key) = text.strip_prefix(WORK) {
            Ok(Self::Work(key.to_owned()))
        } else if text.is_empty() {
            Ok(Self::Start)
        } else if text.contains("data.source=") && !text.contains("method.name=") {
            Err(BadLink::Cut)
        } else {
            Ok(Self::Link(text.to_owned()))
        }
    }
}

impl Move {
    /// Whether it only carries on the `last` one, so that dragging a slider is one step back.
    pub fn continues(self, last: Self) -> bool {
        self == last && self != Self::Jump
    }
}

/// Whether pasted `text` is a link, and so no table.
pub fn is_link(text: &str) -> bool {
    let text = text.trim();
    ["http://", "https://"].iter().any(|it| text.starts_with(it))
        && !text.contains(char::is_whitespace)
}

#[cfg(test)]
mod tests {
    use causeway_analysis::questions::{Action, Question, Turn};
    use causeway_analysis::response::Scenario;
    use causeway_core::Pair;

    use super::*;
    use crate::drawing::Form;
    use crate::responses::Paths;
    use crate::view::{Pick, Tab};

    const JOB: &str = "version=1&data.source=simulation&data.system=spring&method.name=auto";

    #[test]
    fn every_part_of_a_view_comes_back_whatever_the_names() {
        let mut scenario = Scenario::lasting(0.1 + 0.2);
        scenario.hold.insert("a&view.tab=#".into(), -1.5);
        scenario.follow.insert("b".into(), causeway_analysis::response::Profile::level(2.0));
        let view = ViewState {
            tab: Tab::WhatIf,
            form: Some(Form::Matrix),
            threshold: Some(crate::threshold::Threshold::Probability { probability: 1.0 / 3.0 }),
            picked: Some(Pick::Edge(Pair::new("12", "null"))),
            paths: Paths::Direct,
            scenario: Some(scenario),
            questions: vec![Question::Impact(Action::new(Turn::new("a=b", 0.1), vec!["c".into()]))],
        };
        for subject in [Subject::Link(JOB.into()), Subject::Work("17-4".into())] {
            let address = Address { subject, view: view.clone() };
            assert_eq!(Address::parse(&address.to_text()), Ok(address));
        }
    }

    #[test]
    fn a_view_as_it_starts_adds_nothing_to_a_link() {
        assert_eq!(Address::parse(JOB).unwrap().to_text(), JOB);
    }

    #[test]
    fn a_link_that_is_cut_says_so() {
        for link in [JOB.split("&method").next().unwrap(), &format!("{JOB}&view.tab=wha")] {
            assert_eq!(Address::parse(link), Err(BadLink::Cut));
        }
    }

    #[test]
    fn only_a_slider_that_keeps_moving_continues_a_step() {
        let [a, b, c] = ["", "&view.threshold=2", "&view.threshold=2&view.tab=compare"]
            .map(|view| Address::parse(&format!("{JOB}{view}")).unwrap());
        assert!(b.move_to(&a).continues(a.move_to(&b)));
        assert!(!c.move_to(&b).continues(b.move_to(&c)) && !a.move_to(&b).continues(Move::Jump));
    }
}
