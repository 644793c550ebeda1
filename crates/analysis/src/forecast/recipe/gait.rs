//! The legs' markers about the pelvis, labelled by the phase of the stride.

use causeway_core::{Clock, Labels, Run, Series, SeriesParts, SortFew, Variable};

use super::prepared::{Prepared, Sizes, bare};
use crate::forecast::error::Error;
use crate::forecast::measure::Measure;
use crate::forecast::reach::Reach;

/// Seconds between the frames that are kept.
const STEP: f64 = 0.08;
const PHASES: u32 = 12;

/// Each landmark of a leg, in its usual spellings. The first marks the pelvis.
const LANDMARKS: [&[&str]; 6] = [
    &["ASIS", "ASI", "IAS"],
    &["GTR", "FTC", "Hip", "THI"],
    &["Knee", "KNE", "FLE"],
    &["Ankle", "ANK", "FAL"],
    &["Heel", "HEE", "FCC"],
    &["MT1", "Toe", "FM1"],
];

type Marker<'a> = [&'a Variable; 3];

/// The markers of the legs, and each row's phase of its stride.
pub fn read(series: &Series) -> Result<(Vec<Marker<'_>>, Vec<u32>), Error> {
    if series.clock == Clock::Rows || series.usual_step() > 1.01 * STEP {
        return Err(Error::SlowFrames);
    }
    let sides =
        LANDMARKS.iter().flat_map(|names| ["R", "L"].map(|side| marker(series, side, names)));
    Ok((sides.collect::<Result<_, _>>()?, phases(series)?))
}

pub fn prepare(series: &Series) -> Result<Prepared, Error> {
    let (markers, phases) = read(series)?;
    let (mut rows, mut runs, mut to_millimetres) = (vec![], vec![], vec![]);
    for run in &series.runs {
        let first = rows.len();
        rows.extend(thinned(&series.time, run));
        runs.push(Run { name: run.name.clone(), rows: first..rows.len() });
        to_millimetres.resize(rows.len(), unit(markers[0], markers[1], run));
    }
    let centred = |marker: &Marker, axis: usize| {
        let pelvis =
            |row: usize| markers[0][axis].values[row].midpoint(markers[1][axis].values[row]);
        let value = |(&row, unit): (&usize, &f64)| unit * (marker[axis].values[row] - pelvis(row));
        let values = rows.iter().zip(&to_millimetres).map(value).collect();
        Variable { name: marker[axis].name.clone(), values }
    };
    let targets: Vec<Variable> =
        markers.iter().flat_map(|marker| [0, 1, 2].map(|axis| centred(marker, axis))).collect();

    let names = (1..=PHASES).map(|phase| format!("phase {phase}")).chain([String::new()]).collect();
    let parts = SeriesParts {
        clock: Clock::Number,
        time_unit: None,
        time: rows.iter().map(|&row| series.time[row]).collect(),
        variables: targets.clone(),
        runs,
        labels: Some(Labels { names, of_row: rows.iter().map(|&row| phases[row]).collect() }),
        words: Default::default(),
        input_rows: None,
        offsets: vec![],
    };
    let sizes = Sizes {
        reach: Reach { history: 12, horizon: 24 },
        lags: 1,
        reconstruction: 1000.0,
        hidden: 64,
        dropout: 0.0,
        measure: Measure::Millimetres,
        unit: Some("mm from the middle of the pelvis"),
    };
    Ok(Prepared { inputs: Series::new(parts)?, labelled: true, targets, sizes, warnings: vec![] })
}

fn marker<'a>(series: &'a Series, side: &str, names: &[&str]) -> Result<Marker<'a>, Error> {
    let axis = |name: &str, axis: &str| {
        let sought = bare(&format!("{side}{name}{axis}"));
        // Some systems put the subject first, as in `Anna:RASI X`.
        let is_it = |own: &str| bare(own) == sought;
        series.variables.iter().find(|column| column.name.rsplit(':').next().is_some_and(is_it))
    };
    let whole = |name: &&str| Some([axis(name, "X")?, axis(name, "Y")?, axis(name, "Z")?]);
    names.iter().find_map(whole).ok_or_else(|| Error::NoMarker(format!("{side}.{}", names[0])))
}

/// The rows of a run that are nearest to a grid of [`STEP`].
fn thinned(time: &[f64], run: &Run) -> Vec<usize> {
    let place = |row: usize| (time[row] - time[run.rows.start]) / STEP;
    let rows = Vec::from_iter(run.rows.clone());
    let miss = |row: usize| (place(row) - place(row).round()).abs();
    let cells = rows.chunk_by(|&a, &b| place(a).round() == place(b).round());
    let nearest =
        cells.filter_map(|cell| cell.iter().copied().min_by(|&a, &b| miss(a).total_cmp(&miss(b))));
    nearest.filter(|&row| miss(row) < 0.4).collect()
}

/// The millimetres in a run's unit of length, told by the pelvis, which is 100 to 400 mm wide.
fn unit(right: Marker, left: Marker, run: &Run) -> f64 {
    let width = |row: usize| {
        let squares = right.iter().zip(left).map(|(r, l)| (r.values[row] - l.values[row]).powi(2));
        squares.sum::<f64>().sqrt()
    };
    match run.rows.clone().map(width).find(|&width| width > 0.0) {
        Some(..1.0) => 1000.0,
        Some(..60.0) => 10.0,
        _ => 1.0,
    }
}

/// Each row's phase between two strikes of the right heel, or [`PHASES`] where that is unknown.
fn phases(series: &Series) -> Result<Vec<u32>, Error> {
    let Labels { names, of_row } = series.labels.as_ref().ok_or(Error::NoHeelStrikes)?;
    let is_strike = |event: &str| {
        let event = bare(event);
        ["rhs", "rfs"].contains(&event.as_str())
            || event.contains("right") && event.contains("strike")
    };
    let marks: Vec<bool> = names.iter().map(|name| name.split(" + ").any(is_strike)).collect();
    let length = |&[start, end]: &[usize; 2]| series.time[end] - series.time[start];

    let mut phases = vec![PHASES; series.rows()];
    for run in &series.runs {
        let strikes = Vec::from_iter(run.rows.clone().filter(|&row| marks[of_row[row] as usize]));
        let mut strides: Vec<[usize; 2]> = strikes.array_windows().copied().collect();
        strides.sort_few_by(|a, b| length(a).total_cmp(&length(b)));
        let Some(usual) = strides.get(strides.len() / 2).map(length) else { continue };
        // A stride much longer than the usual one is two, with a strike missing.
        for stride @ &[start, end] in strides.iter().filter(|stride| length(stride) < 1.5 * usual) {
            for (phase, time) in phases[start..end].iter_mut().zip(&series.time[start..]) {
                *phase = (f64::from(PHASES) * (time - series.time[start]) / length(stride)) as u32;
            }
        }
    }
    phases.iter().any(|&phase| phase < PHASES).then_some(phases).ok_or(Error::NoHeelStrikes)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Six seconds at 100 Hz, drifting along X. The strike at 2.4 s is missing.
    fn walk(millimetre: f64) -> Series {
        let time: Vec<f64> = (0..600).map(|row| f64::from(row) / 100.0).collect();
        let mut variables = vec![];
        for (height, names) in (0..).zip(LANDMARKS) {
            for (side, y) in [("R", -120.0), ("L", 120.0)] {
                for (axis, at, speed) in
                    [("X", 0.0, 900.0), ("Y", y, 0.0), ("Z", -150.0 * f64::from(height), 0.0)]
                {
                    let values = time.iter().map(|t| millimetre * (at + speed * t)).collect();
                    variables.push(Variable { name: format!("{side}{} {axis}", names[1]), values });
                }
            }
        }
        let of_row = (0..600).map(|row| u32::from(row % 120 == 0 && row != 240)).collect();
        let labels = Some(Labels { names: vec![String::new(), "LTO + RHS".into()], of_row });
        Series::new(SeriesParts { labels, ..SeriesParts::single_run(time, variables) }).unwrap()
    }

    #[test]
    fn markers_are_in_millimetres_about_the_pelvis_whatever_the_unit() {
        for millimetre in [1.0, 0.1, 0.001] {
            let Prepared { inputs, targets, .. } = prepare(&walk(millimetre)).unwrap();
            assert!(inputs.steps().all(|step| (step - STEP).abs() < 0.011));
            let toe: Vec<f64> = targets[33..].iter().map(|axis| axis.values[40].round()).collect();
            assert_eq!(toe, [0.0, 120.0, -750.0]);
        }
    }

    #[test]
    fn a_stride_with_a_missing_strike_has_no_phase() {
        let mut series = walk(1.0).into_parts();
        series.labels.as_mut().unwrap().of_row[599] = 1;
        let phases = phases(&Series::new(series).unwrap()).unwrap();
        assert_eq!(
            [phases[0], phases[65], phases[119], phases[200], phases[365]],
            [0, 6, 11, PHASES, 0]
        );
    }
}
