//! Groups side by side: one layout for their graphs, and tables of their effects.

use causeway_analysis::studies::groups::{Contrast, Group, Groups};
use causeway_analysis::studies::{Grouping, Split, Study};
use causeway_core::digits::{count, number};
use causeway_core::{Edge, Finding};
use causeway_engine::Outcome;
use causeway_formats::{Inspection, Role};

use crate::drawing::{Form, Layout, Picture};
use crate::table::Table;
use crate::wording;

/// The most groups that get a column each.
const COLUMNS: usize = 6;

/// What the table of [`effects`] shows.
pub const GAINS: &str = "A group’s cell is of the arrow in its own graph: the settled change of the effect for one unit more \
                         of the cause. An edge near the bar comes and goes by chance, so “Differs” tests the strengths instead.";
/// What the table of [`strengths`] shows.
pub const STRENGTHS: &str = "Here every group has the same terms. A strength is of the first move alone, so its sign need \
                             not be that of the settled effect, which an arrow’s colour shows.";

/// The ways to split a recording that its columns name: by its runs and by its labels.
pub fn named(inspection: &Inspection) -> Vec<Grouping> {
    let way = |(role, by)| {
        let column = inspection.columns.iter().find(|it| it.role == role)?;
        Some(Grouping::new(by).after(&column.name))
    };
    [(Role::Run, Split::Run), (Role::Label, Split::Label)].into_iter().filter_map(way).collect()
}

/// Each of `splits`, as it is `named` if it is.
pub fn offered(splits: &[Split], named: &[Grouping]) -> Vec<Grouping> {
    let way =
        |&by: &Split| named.iter().find(|it| it.by == by).cloned().unwrap_or(Grouping::new(by));
    splits.iter().map(way).collect()
}

/// A way to split, among the choices.
pub fn way(grouping: &Grouping) -> String {
    capital(&grouping.each.clone().unwrap_or_else(|| grouping.by.to_string()))
}

/// What a result is of, if that is more than a graph: "split by season".
pub fn asked(study: &Study) -> Option<String> {
    match study {
        Study::Groups(grouping) => Some(format!("split by {}", way(grouping).to_lowercase())),
        Study::Changes(_) => Some("searched for changes".to_owned()),
        _ => None,
    }
}

/// One layout of this `width` for every group's graph, which suits the edges that several have.
pub fn layout(outcome: &Outcome, form: Form, width: f64) -> Layout {
    let effects = outcome.groups.iter().flat_map(|it| &it.effects);
    let edges = Vec::from_iter(effects.map(|it| Edge::new(&it.cause, &it.effect, 0.0)));
    Layout::new(&Picture::plain(&outcome.graph.variables, &Finding::of_edges(&edges), form), width)
}

/// A row for each effect, with what the arrow of each of a few groups says, or how many say what.
pub fn effects(all: &Groups) -> Option<Table> {
    let Groups { groups, effects, .. } = all;
    let is_few = groups.len() <= COLUMNS;
    let row = |it: &Contrast| {
        let differs = match it.p {
            Some(p) if it.differs && p < 0.001 => "yes, p < 0.001".to_owned(),
            Some(p) if it.differs => format!("yes, p = {p:.3}"),
            Some(_) => "no".to_owned(),
            None => "not tested".to_owned(),
        };
        let pooled = match (it.pooled, it.oriented) {
            (true, true) => "arrow",
            (true, false) => "either way",
            (false, _) => "left out",
        };
        let mut cells = vec![it.cause.clone(), it.effect.clone(), pooled.to_owned()];
        cells.extend([format!("{} of {}", it.found, all.voters()), differs]);
        match is_few {
            true => cells
                .extend(groups.iter().map(|group| own(group, it).map(gain).unwrap_or_default())),
            false => cells.push(ways(groups, it)),
        }
        cells
    };
    let arrows = match is_few {
        true => groups.iter().map(|it| format!("Gain: {}", it.name)).collect(),
        false => vec!["Their arrows".to_owned()],
    };
    let header = ["Cause", "Effect", "Pooled", "Found in", "Differs"].map(String::from);
    (!effects.is_empty())
        .then(|| Table::new(header.into_iter().chain(arrows), effects.iter().map(row)))
}

/// A row for each effect, with the strength that the test gives it in each of a few groups, or its
/// range over many.
pub fn strengths(Groups { groups, effects, .. }: &Groups) -> Option<Table> {
    let is_few = groups.len() <= COLUMNS;
    let row = |it: &Contrast| {
        let mut cells = vec![it.cause.clone(), it.effect.clone()];
        match is_few {
            true => cells.extend(
                it.strengths.iter().map(|it| it.map(|it| it.to_string()).unwrap_or_default()),
            ),
            false => cells.push(middle_half(it).unwrap_or_default()),
        }
        cells
    };
    let strengths = match is_few {
        true => groups.iter().map(|it| format!("Strength: {}", it.name)).collect(),
        false => vec!["Median strength (middle half)".to_owned()],
    };
    let header = ["Cause", "Effect"].map(String::from).into_iter().chain(strengths);
    (!effects.is_empty()).then(|| Table::new(header, effects.iter().map(row)))
}

/// The name of `group`, with what it is if that is only a number.
pub fn title(all: &Groups, Group { name, .. }: &Group) -> String {
    if name.parse::<f64>().is_ok() {
        format!("{} {name}", capital(&all.each))
    } else {
        name.clone()
    }
}

/// The label of the button that draws more groups, if any are left after so many.
pub fn more(Groups { each, groups, .. }: &Groups, drawn: usize) -> Option<String> {
    (drawn < groups.len()).then(|| format!("Show more of the {}", count(groups.len(), each)))
}

/// What is said beside the name of `group`.
pub fn size(group: &Group) -> String {
    let edges = group.findings.iter().filter(|it| !it.is_loop()).count();
    format!("{}, {}", count(group.rows, "row"), count(edges, "edge"))
}

fn capital(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The finding that `group` draws for the edge of `contrast`. With no direction it may be either way round.
fn own<'a>(group: &'a Group, contrast: &Contrast) -> Option<&'a Finding> {
    let between = |cause: &str, effect: &str| {
        group.findings.iter().find(|it| it.cause == cause && it.effect == effect)
    };
    let reverse = between(&contrast.effect, &contrast.cause).filter(|it| !it.oriented);
    between(&contrast.cause, &contrast.effect).or(reverse)
}

/// That of `finding`, or else what its arrow shows.
fn gain(finding: &Finding) -> String {
    finding.gain.map_or_else(|| action(finding).to_owned(), |gain| gain.to_string())
}

fn action(finding: &Finding) -> &'static str {
    if finding.oriented { wording::way(finding.sign()) } else { "linked" }
}

/// "lowers in 2, raises in 20"
fn ways(groups: &[Group], contrast: &Contrast) -> String {
    let mut all = Vec::from_iter(groups.iter().filter_map(|it| own(it, contrast)).map(action));
    all.sort_unstable();
    let each = all.chunk_by(|a, b| a == b).map(|same| format!("{} in {}", same[0], same.len()));
    Vec::from_iter(each).join(", ")
}

fn middle_half(contrast: &Contrast) -> Option<String> {
    let mut values = Vec::from_iter(contrast.strengths.iter().flatten().map(|it| it.value));
    values.sort_by(f64::total_cmp);
    let at = |quarters: usize| values.get(quarters * values.len() / 4).map(|&it| number(it));
    Some(format!("{} ({} to {})", at(2)?, at(1)?, at(3)?))
}

#[cfg(test)]
mod tests {
    use causeway_core::{Run, Series, SeriesParts};
    use causeway_engine::{Data, Job, Plan, Process, ProcessSimulation};

    use super::*;
    use crate::drawing::Diagram;
    use crate::publication::{Context, Publication};

    /// A lagged network, cut into so many runs.
    fn split(runs: usize) -> Outcome {
        let parts = ProcessSimulation::new(Process::Lags, 1).run().unwrap().0.into_parts();
        let run =
            |k: usize| Run { name: format!("<{k}>"), rows: k * 1000 / runs..(k + 1) * 1000 / runs };
        let series =
            Series::new(SeriesParts { runs: (0..runs).map(run).collect(), ..parts }).unwrap();
        let mut job = Job::new(Data::Recording(series), "granger".parse().unwrap());
        job.study = Study::Groups(Grouping::new(Split::Run).after("subject"));
        Plan::new(job).unwrap().finish(&|_| ()).unwrap()
    }

    #[test]
    fn a_few_groups_get_a_column_each_and_many_share_one() {
        let [few, many] = [2, 8].map(|runs| split(runs).groups.unwrap());
        assert_eq!(effects(&few).unwrap().header[5..], ["Gain: <0>", "Gain: <1>"]);
        assert_eq!(strengths(&few).unwrap().header[2..], ["Strength: <0>", "Strength: <1>"]);
        assert_eq!(strengths(&many).unwrap().header[2..], ["Median strength (middle half)"]);
        let rows = effects(&many).unwrap().rows;
        assert!(rows.iter().any(|row| row[3] == "8 of 8" && row[5].ends_with(" in 8")), "{rows:?}");
    }

    #[test]
    fn every_group_can_be_drawn_in_the_one_layout_and_the_report_has_their_table() {
        let outcome = split(4);
        let (layout, all) =
            (layout(&outcome, Form::Collapsed, 400.0), outcome.groups.as_ref().unwrap());
        for group in &all.groups {
            let picture =
                Picture::plain(&outcome.graph.variables, &group.findings, Form::Collapsed);
            assert!(!Diagram::new(picture, &layout).picture.arrows.is_empty());
        }
        let report = Publication::new(&outcome).report(&Context::default());
        assert!(
            report.contains("Strength: &#60;3&#62;")
                && report.contains("Found in 4 of 4 subjects.")
        );
        assert_eq!(
            [1, 4].map(|drawn| more(all, drawn)),
            [Some("Show more of the 4 subjects".into()), None]
        );
    }
}
