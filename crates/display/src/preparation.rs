//! What the controls of a recording's preparation mean.

use causeway_core::digits::{count, list};
use causeway_core::prepare::Step;
use causeway_core::{Series, SortFew};
use causeway_formats::Reading;

/// How many variables are named.
const NAMED: usize = 16;

/// The steps that get a button: those that are `offered` or `chosen`, in the order in which they are taken.
pub fn buttons(offered: &[Step], chosen: &[Step]) -> Vec<Step> {
    let mut steps = offered.to_vec();
    steps.extend(chosen.iter().filter(|step| !offered.contains(step)).cloned());
    steps.sort_few_by_key(Step::rank);
    steps
}

/// `reading` without `step` if it has that, and otherwise with it.
pub fn toggled(mut reading: Reading, step: Step) -> Reading {
    match reading.preparation.iter().position(|it| *it == step) {
        Some(place) => drop(reading.preparation.remove(place)),
        None => step.add_to(&mut reading.preparation),
    }
    reading
}

/// The step that keeps the months in a typed list, such as `6-8` or `12, 1, 2`.
pub fn months(text: &str) -> Result<Step, &'static str> {
    let month = |text: &str| text.trim().parse().ok().filter(|month| (1..=12).contains(month));
    let span = |item: &str| {
        let (first, last) = item.split_once(['-', '–']).unwrap_or((item, item));
        let (first, last): (u32, u32) = (month(first)?, month(last)?);
        Some((0..=(last + 12 - first) % 12).map(move |i| (first - 1 + i) % 12 + 1))
    };
    let spans = text.split([',', ';']).map(span).collect::<Option<Vec<_>>>();
    spans
        .map(|it| Step::months(it.into_iter().flatten()))
        .ok_or("type months from 1 to 12, such as 6-8 or 12, 1, 2")
}

/// What the steps have made of a recording.
pub fn result(prepared: &Series) -> String {
    let names = prepared.names();
    let more = names.len().checked_sub(NAMED).filter(|&it| it > 0).map(|it| format!("{it} more"));
    format!(
        "Once prepared, it has {} of {}.",
        count(prepared.rows(), "row"),
        list(names.into_iter().take(NAMED).chain(more))
    )
}

#[cfg(test)]
mod tests {
    use causeway_core::prepare::Period;

    use super::*;

    #[test]
    fn steps_fall_into_their_order_and_one_average_displaces_another() {
        let (wind, daily) = (Step::components("wd", Some("ws")), Step::average(Period::Day));
        let yearly = Step::anomalies(Period::Year, &[]);
        let presses = [&yearly, &Step::average(Period::Hour), &daily, &wind].map(Step::clone);
        let reading = presses.into_iter().fold(Reading::default(), toggled);
        assert_eq!(reading.preparation, [wind.clone(), daily.clone(), yearly.clone()]);
        assert_eq!(toggled(reading, daily).preparation, [wind, yearly]);
    }

    #[test]
    fn a_span_of_months_may_pass_the_new_year() {
        assert_eq!(months("11-2; 6"), Ok(Step::months([11, 12, 1, 2, 6])));
        assert!(months("13").is_err());
    }
}
