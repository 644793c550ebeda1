//! Which of the methods' assumptions a recording seems to break, and what to do about each.

use causeway_core::digits::count;
use causeway_core::screening::{COPY, least_jump, likenesses, neighbours};
use causeway_core::statistics::correlation;
use causeway_core::{Series, Variable, Warning, WarningKind};

use crate::dataset::silence;

/// Rows for each variable, below which true edges are often missed.
const ROWS_PER_VARIABLE: usize = 25;
/// The correlation from which two columns are hard to tell apart.
const COLLINEAR: f64 = 0.999;
/// The correlation of one sample with the next, below which sampling is coarse. A sine wave has it
/// at nine samples a period.
const COARSE: f64 = 0.77;

#[derive(PartialEq)]
enum Jumps {
    None,
    /// At most two spikes, each a jump out and a jump back, or one step in a thousand.
    Few,
    Many,
}

/// What may be amiss with `series`, without fitting it: columns that say nothing or the
/// same, coarse sampling, outliers, heavy tails and too little data. A plan's warnings include these.
pub fn check(series: &Series) -> Vec<Warning> {
    check_except(series, &[])
}

/// The same, less what `auto` deals with by itself.
pub fn check_for_auto(series: &Series) -> Vec<Warning> {
    use WarningKind::{CoarseSampling, DuplicateColumns, HeavyTails, Outliers};
    check_except(series, &[CoarseSampling, DuplicateColumns, HeavyTails, Outliers])
}

/// The same, for a method that is not troubled by the `welcome` kinds.
pub fn check_except(series: &Series, welcome: &[WarningKind]) -> Vec<Warning> {
    let each = |is_wanted: &dyn Fn(usize) -> bool| -> Vec<String> {
        let wanted = series.variables.iter().enumerate().filter(|&(i, _)| is_wanted(i));
        wanted.map(|(_, variable)| format!("“{}”", variable.name)).collect()
    };
    let (duplicates, collinear) = alike_pairs(series);
    let jumps: Vec<Jumps> = series.variables.iter().map(|it| jumps(series, it)).collect();
    let faults = [
        (
            WarningKind::DuplicateColumns,
            duplicates,
            "are copies of each other, so either may get the other's edges. Leave one out.",
        ),
        (
            WarningKind::CollinearColumns,
            collinear,
            "move almost alike, so one may get the other's edges. Leave one out, or add a run in which they differ.",
        ),
        (
            WarningKind::CoarseSampling,
            each(&|i| correlation(|| neighbours(series, &series.variables[i])) < COARSE),
            "changes much from one sample to the next, through coarse sampling or noise. A continuous-time \
             model may then miss edges or reverse them. Sample faster if you can; otherwise use the method auto.",
        ),
        (
            WarningKind::Outliers,
            each(&|i| jumps[i] == Jumps::Few),
            "has a few jumps far larger than its other steps, and they can decide an edge. If they are \
             faults, empty those cells.",
        ),
        (
            WarningKind::HeavyTails,
            each(&|i| jumps[i] == Jumps::Many),
            "moves in bursts (heavy tails), and the fit assumes Gaussian noise. If it is always positive, \
             try its logarithm.",
        ),
    ];
    let troubling = faults.into_iter().filter(|(kind, ..)| !welcome.contains(kind));
    let worded = troubling.filter_map(|(kind, subjects, text)| {
        let (first, others) = subjects.split_first()?;
        Some(kind.saying(format!("{first} {text}{}", also(others))))
    });
    series.variables.iter().filter_map(silence).chain(worded).chain(little_data(series)).collect()
}

fn jumps(series: &Series, variable: &Variable) -> Jumps {
    let least = least_jump(series, variable).unwrap_or(0.0);
    let sizes = || neighbours(series, variable).map(|(a, b)| (b - a).abs());
    match sizes().filter(|&size| size > least).count() {
        0 => Jumps::None,
        count if count <= (sizes().count() / 1000).max(4) => Jumps::Few,
        _ => Jumps::Many,
    }
}

fn also(others: &[String]) -> String {
    const NAMED: usize = 5;
    match others.len() {
        0 => String::new(),
        1..=NAMED => format!(" The same holds for {}.", others.join("; ")),
        count => format!(
            " The same holds for {} and {} more.",
            others[..NAMED].join("; "),
            count - NAMED
        ),
    }
}

fn little_data(series: &Series) -> Option<Warning> {
    let (rows, variables) = (series.rows(), series.variables.len());
    let message = format!(
        "With {} for {}, only strong edges can be sure. Bring more rows or runs, or choose fewer columns.",
        count(rows, "row"),
        count(variables, "variable")
    );
    (rows < ROWS_PER_VARIABLE * variables).then(|| WarningKind::LittleData.saying(message))
}

/// The pairs of variables that are copies, and those that nearly are.
fn alike_pairs(series: &Series) -> (Vec<String>, Vec<String>) {
    let (mut duplicates, mut collinear) = (vec![], vec![]);
    for (a, b, likeness) in likenesses(series) {
        let list = match likeness {
            COPY.. => &mut duplicates,
            COLLINEAR.. => &mut collinear,
            _ => continue,
        };
        list.push(format!("“{}” and “{}”", a.name, b.name));
    }
    (duplicates, collinear)
}

#[cfg(test)]
mod tests {
    use causeway_core::{SeriesParts, Variable};

    use super::*;

    /// The codes for a slow sine wave beside `other`.
    fn codes(rows: u32, other: impl Fn(f64) -> f64) -> Vec<String> {
        let time: Vec<f64> = (0..rows).map(f64::from).collect();
        let variable = |name: &str, shape: &dyn Fn(f64) -> f64| Variable {
            name: name.into(),
            values: time.iter().map(|&t| shape(t)).collect(),
        };
        let variables = vec![variable("a", &|t| (0.1 * t).sin()), variable("b", &other)];
        check(&Series::new(SeriesParts::single_run(time, variables)).unwrap())
            .into_iter()
            .map(|w| w.code)
            .collect()
    }

    #[test]
    fn each_fault_gets_its_own_warning() {
        let wave = |t: f64| (0.07 * t).cos();
        assert_eq!(codes(500, wave), [""; 0]);
        assert_eq!(codes(30, |t| (0.3 * t).cos()), ["little-data"]);
        assert_eq!(codes(500, |t| 5.0 - (0.1 * t).sin()), ["duplicate-columns"]);
        assert_eq!(codes(500, |t| (0.1 * t).sin() + 0.01 * wave(t)), ["collinear-columns"]);
        assert_eq!(codes(500, f64::sin), ["coarse-sampling"]);
        assert_eq!(codes(500, |t| wave(t) + 2.0 * f64::from(t == 99.0)), ["outliers"]);
        assert_eq!(codes(500, |t| wave(t) + f64::from(t % 50.0 == 9.0)), ["heavy-tails"]);
    }
}
