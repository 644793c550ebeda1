//! From findings to the nodes and arrows of a picture.

use causeway_core::description::Unit;
use causeway_core::digits::chance;
use causeway_core::finding::{Grade, Lag};
use causeway_core::{Edge, Finding};

use super::{Arrow, Form, Node, NodeKind, Picture, Standing};
use crate::graph::ShownGraph;
use crate::wording;

/// Of an arrow that has no strength to show.
const PLAIN_THICKNESS: f64 = 1.8;

impl Picture {
    /// The findings of `graph`, and its unrecorded drivers.
    pub fn found(graph: &ShownGraph, form: Form) -> Self {
        let style = |finding: &Finding, arrow: Arrow| {
            let strength = finding.size.strength.unwrap_or(match graph.unit {
                Unit::Coefficient => finding.score,
                _ => 0.0,
            });
            let strength = if finding.is_loop() && form != Form::Unrolled { 0.0 } else { strength };
            Arrow {
                thickness: 1.2 + 2.2 * strength.clamp(0.0, 1.0).sqrt(),
                label: if graph.is_of_laws { String::new() } else { arrow.label },
                wrong: finding.edges().any(|edge| graph.is_false(&edge)),
                ..arrow
            }
        };
        let mut picture = Self::empty(graph.nodes.clone(), form, graph.step.clone());
        for (number, driver) in (1..).zip(&graph.drivers) {
            picture.add_driver((graph.drivers.len() > 1).then_some(number), &driver.variables);
        }
        let unroll = |finding: &Finding| match graph.is_of_laws {
            true => vec![(graph.law_lag(finding), finding.clone())],
            false => by_lag(finding),
        };
        picture.add_findings(&graph.findings, unroll, style);
        picture
    }

    /// A simulation's true graph. It is unrolled only if it has lags of its own.
    pub fn truth(graph: &ShownGraph, form: Form) -> Self {
        let found: Vec<Edge> =
            graph.findings.iter().flat_map(causeway_core::Finding::edges).collect();
        let is_missed = |known: Edge| {
            let is_sought = !(graph.is_of_laws && known.is_loop());
            graph.is_done && is_sought && !found.iter().any(|it| it.answers_to(&known))
        };
        let style = |known: &Finding, arrow| Arrow { wrong: known.edges().any(is_missed), ..arrow };
        let has_lags = graph.true_edges().iter().any(|edge| edge.lag.is_some());
        let form = if form == Form::Unrolled && !has_lags { Form::Collapsed } else { form };
        let nodes = graph.names().into_iter().map(Node::plain).collect();
        let mut picture = Self::empty(nodes, form, graph.step.clone());
        picture.add_findings(&Finding::of_edges(graph.true_edges()), by_lag, style);
        picture
    }

    /// The `findings` between different variables, with no lags and all equally thick.
    pub fn plain(variables: &[String], findings: &[Finding], form: Form) -> Self {
        let nodes = variables.iter().cloned().map(Node::plain).collect();
        let mut picture = Self::empty(nodes, form.without_lags(), String::new());
        picture.add_findings(findings, by_lag, |_, arrow| Arrow { label: String::new(), ..arrow });
        picture.arrows.retain(|arrow| arrow.ends.0 != arrow.ends.1);
        picture
    }

    fn empty(nodes: Vec<Node>, form: Form, step: String) -> Self {
        Self { form, nodes, arrows: vec![], step }
    }

    fn add_driver(&mut self, number: Option<usize>, variables: &[String]) {
        let mut name = number.map_or("unrecorded".to_owned(), |it| format!("unrecorded {it}"));
        while self.position(&name).is_some() {
            name.push('′');
        }
        let driver = self.nodes.len();
        for variable in Vec::from_iter(variables.iter().filter_map(|it| self.position(it))) {
            self.arrows.push(Arrow {
                ends: (driver, variable),
                oriented: true,
                thickness: PLAIN_THICKNESS,
                standing: Standing::Unrecorded,
                title: format!("Something unrecorded drives {}", self.nodes[variable].name),
                ..Arrow::default()
            });
        }
        self.nodes.push(Node { name, kind: NodeKind::Unrecorded, timed: false });
    }

    /// Every picture's arrows get their colour and dashes here. `unroll` gives a finding's lags, each
    /// with the part of it that acts then.
    fn add_findings(
        &mut self,
        findings: &[Finding],
        unroll: impl Fn(&Finding) -> Vec<(usize, Finding)>,
        style: impl Fn(&Finding, Arrow) -> Arrow,
    ) {
        let is_unrolled = self.form == Form::Unrolled;
        let parts = |it: &Finding| if is_unrolled { unroll(it) } else { vec![(0, it.clone())] };
        for (lag, finding) in findings.iter().flat_map(parts) {
            let ends = self.position(&finding.cause).zip(self.position(&finding.effect));
            let Some((cause, effect)) = ends else { continue };
            let from = if lag > 0 { self.past(cause, lag) } else { cause };
            let is_labelled = !is_unrolled && !finding.is_loop();
            let arrow = Arrow {
                ends: (from, effect),
                oriented: finding.oriented,
                label: if is_labelled { label(&finding) } else { String::new() },
                thickness: PLAIN_THICKNESS,
                sign: finding.sign(),
                standing: Standing::of(&finding),
                probability: finding.probability.filter(|_| !finding.firm && !finding.required),
                wrong: false,
                title: match finding.probability {
                    Some(it) => format!("{}, {} likely", wording::arrow(&finding), chance(it)),
                    None => wording::arrow(&finding),
                },
            };
            self.arrows.push(style(&finding, arrow));
        }
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.nodes.iter().position(|node| node.name == name)
    }

    /// The position of `variable` at `lag` rows earlier, which is added if it is new.
    fn past(&mut self, variable: usize, lag: usize) -> usize {
        let name = self.nodes[variable].name.clone();
        let node = Node { name, kind: NodeKind::Past(lag), timed: false };
        self.nodes.iter().position(|it| *it == node).unwrap_or_else(|| {
            self.nodes.push(node);
            self.nodes.len() - 1
        })
    }
}

impl Standing {
    fn of(finding: &Finding) -> Self {
        match finding {
            Finding { rejected: true, .. } => Self::Rejected,
            Finding { required: true, .. } => Self::Required,
            Finding { firm: true, .. } => Self::Firm,
            Finding { doubt: Some(_), .. } => Self::Doubtful,
            Finding { grade: Some(Grade::Weak), .. } => Self::Weak,
            _ => Self::Chosen,
        }
    }
}

/// Each lag of `finding`, and the finding as it would be with that alone. A lag keeps the sign of the
/// whole, unless they pull opposite ways.
fn by_lag(finding: &Finding) -> Vec<(usize, Finding)> {
    let alone = |&lag: &Lag| {
        let mut alone = finding.clone();
        (alone.oriented, alone.score, alone.size) = (lag.oriented, lag.score, lag.size);
        let is_alike = |other: &Lag| other.size.sign == lag.size.sign;
        if lag.oriented == finding.oriented && finding.telling_lags().all(is_alike) {
            alone.size.sign = finding.size.sign;
        } else {
            (alone.gain, alone.relative_gain, alone.rate) = (None, None, None);
        }
        alone.lags = vec![lag];
        (lag.lag, alone)
    };
    match &finding.lags[..] {
        [] => vec![(0, finding.clone())],
        lags => lags.iter().map(alone).collect(),
    }
}

/// Its lags, with those that follow each other as a range: "0–2, 5".
fn label(finding: &Finding) -> String {
    let lags = Vec::from_iter(finding.telling_lags().map(|it| it.lag));
    let range = |run: &[usize]| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    };
    Vec::from_iter(lags.chunk_by(|a, b| a + 1 == *b).map(range)).join(", ")
}

#[cfg(test)]
mod tests {
    use causeway_core::Truth;
    use causeway_core::finding::{Driver, Estimate, Sign};

    use super::*;
    use crate::fixtures::graph_of;

    fn edge(cause: &str, effect: &str, lag: usize) -> Edge {
        Edge { lag: Some(lag), oriented: lag > 0, ..Edge::new(cause, effect, 0.5) }
    }

    /// Each arrow's two nodes, with `?` if it is wrong.
    fn arrows(picture: &Picture) -> Vec<String> {
        let node = |at: usize| match &picture.nodes[at] {
            Node { name, kind: NodeKind::Past(lag), .. } => format!("{name}{lag}"),
            node => node.name.clone(),
        };
        let text = |&Arrow { ends: (from, to), oriented, wrong, .. }: &Arrow| {
            let (line, mark) = (if oriented { '>' } else { '-' }, if wrong { "?" } else { "" });
            format!("{}{line}{}{mark}", node(from), node(to))
        };
        picture.arrows.iter().map(text).collect()
    }

    #[test]
    fn the_lags_of_a_pair_are_one_arrow_which_keeps_its_direction() {
        let found = [10, 0, 2, 3, 4].map(|lag| edge("a", "b", lag));
        let picture = Picture::found(&graph_of(&["a", "b"], &found), Form::Collapsed);
        assert_eq!((arrows(&picture), &*picture.arrows[0].label), (vec!["a>b".into()], "2–4, 10"));
    }

    #[test]
    fn unrolled_each_lag_is_judged_alone() {
        let mut graph = graph_of(&["a", "b"], &[edge("a", "b", 0), edge("a", "b", 2)]);
        let edges = vec![edge("a", "b", 2), edge("b", "b", 1)];
        graph.truth = Some(Truth { variables: vec![], edges });
        assert_eq!(arrows(&Picture::found(&graph, Form::Unrolled)), ["a-b?", "a2>b"]);
        assert_eq!(arrows(&Picture::truth(&graph, Form::Unrolled)), ["a2>b", "b1>b?"]);
    }

    #[test]
    fn an_arrow_has_the_sign_of_its_gain_unless_unrolled_lags_pull_opposite_ways() {
        let signs = |second: Sign, high: f64| {
            let mut graph = graph_of(&["a", "b"], &[edge("a", "b", 1), edge("a", "b", 2)]);
            let finding = &mut graph.findings[0];
            (finding.lags[0].size.sign, finding.lags[1].size.sign) =
                (Some(Sign::Positive), Some(second));
            (finding.size, finding.gain) = (finding.lags[0].size, Estimate::new(-2.0, -3.0, high));
            let pictures = [Form::Collapsed, Form::Unrolled].map(|it| Picture::found(&graph, it));
            let arrows = pictures.iter().flat_map(|it| &it.arrows);
            String::from_iter(arrows.map(|it| it.sign.unwrap().to_string()))
        };
        assert_eq!([signs(Sign::Negative, -1.0), signs(Sign::Positive, 1.0)], ["−+−", "±±±"]);
    }

    #[test]
    fn unrolled_a_law_has_one_arrow_at_its_delay() {
        let unrolled = |lags: &[usize], delay: f64| {
            let edges = lags.iter().map(|&lag| Edge { oriented: true, ..edge("a", "b", lag) });
            let graph = graph_of(&["a", "b"], &Vec::from_iter(edges));
            let mut graph = ShownGraph { is_of_laws: true, step_length: 10.0, ..graph };
            graph.findings[0].delay = Estimate::new(delay, delay, delay);
            arrows(&Picture::found(&graph, Form::Unrolled)).concat()
        };
        let drawn = [unrolled(&[0, 4], 166.0), unrolled(&[3], 22.0), unrolled(&[2], f64::NAN)];
        assert_eq!(drawn, ["a17>b", "a3>b", "a2>b"]);
    }

    #[test]
    fn a_doubtful_or_required_arrow_is_so_in_every_picture() {
        let mut graph = graph_of(&["a", "b"], &[edge("a", "b", 1), edge("b", "a", 1)]);
        (graph.findings[0].doubt, graph.findings[1].required) = (Some(String::new()), true);
        let plain = Picture::plain(&graph.names(), &graph.findings, Form::Collapsed);
        for picture in [plain, Picture::found(&graph, Form::Matrix)] {
            let standings = picture.arrows.iter().map(|it| it.standing);
            assert!(standings.eq([Standing::Doubtful, Standing::Required]));
            assert!(picture.legend("").iter().any(|key| key.meaning == "✓ required by you"));
        }
    }

    #[test]
    fn every_drawing_shows_the_probability_of_an_arrow_that_is_not_firm() {
        use crate::drawing::{Diagram, Layout};

        let mut graph = graph_of(&["a", "b", "c"], &[edge("a", "b", 1), edge("b", "c", 2)]);
        for (finding, probability) in graph.findings.iter_mut().zip([0.45, 0.97]) {
            (finding.probability, finding.firm) = (Some(probability), probability >= Finding::FIRM);
            finding.doubt = (!finding.firm).then(String::new);
        }
        for form in [Form::Collapsed, Form::Unrolled, Form::Matrix] {
            let plain = Picture::plain(&graph.names(), &graph.findings, form);
            for picture in [plain, Picture::found(&graph, form)] {
                let layout = Layout::new(&picture, 600.0);
                let svg = Diagram::new(picture, &layout).to_svg("", None);
                let mark = if form == Form::Matrix { r#"height="6.8""# } else { ">45%" };
                assert!(svg.contains(mark) && !svg.contains(">97%"), "{svg}");
                assert!(svg.contains("a → b, 45% likely") && svg.contains("b → c, 97% likely"));
            }
        }
    }

    #[test]
    fn an_unrecorded_driver_is_one_node_whose_name_no_variable_has() {
        let mut graph = graph_of(&["a", "unrecorded"], &[]);
        graph.drivers = vec![Driver::new(graph.names(), 50.0)];
        let picture = Picture::found(&graph, Form::Collapsed);
        assert_eq!(arrows(&picture), ["unrecorded′>a", "unrecorded′>unrecorded"]);
    }
}
