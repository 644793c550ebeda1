//! The even spans of time in which events are counted.

use causeway_core::Clock;

/// About the most bins.
const BINS: f64 = 200_000.0;
/// A silence of so many longish gaps is a break in the log, and gets no bins.
const SILENCE: f64 = 1000.0;
/// The lengths of a bin in seconds, up to a day. Longer and shorter ones are round numbers of days or seconds.
const LENGTHS: [f64; 15] = [
    1.0, 2.0, 5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 300.0, 600.0, 900.0, 1800.0, 3600.0, 21_600.0,
    86_400.0,
];

pub struct Bins {
    pub length: f64,
    pub starts: Vec<f64>,
    /// The bin of each stamp.
    pub of_stamp: Vec<usize>,
}

impl Bins {
    /// For `ordered` stamps, of which three in four then come in a later bin than the last. Even
    /// stamps are those of a state that was sampled, unless a log `is_given`.
    pub fn new(ordered: &[f64], clock: Clock, is_given: bool) -> Option<Self> {
        let gaps = ordered.windows(2).map(|it| it[1] - it[0]);
        let mut gaps = Vec::from_iter(gaps.filter(|&gap| gap > 0.0));
        gaps.sort_unstable_by(f64::total_cmp);
        let (short, long) = (*gaps.get(gaps.len() / 4)?, gaps[3 * gaps.len() / 4]);
        (is_given || long > 1.5 * short).then_some(())?;

        let stretches = ordered.chunk_by(|a, b| b - a < SILENCE * long);
        let span: f64 = stretches.clone().map(|it| it[it.len() - 1] - it[0]).sum();
        let length = rounded(short.max(2.5 * span / BINS) * (1.0 + 1e-9), clock);
        let mut bins = Self { length, starts: vec![], of_stamp: vec![] };
        for stretch in stretches {
            let (before, start) = (bins.starts.len(), (stretch[0] / length).floor() * length);
            let place = |stamp: &f64| ((stamp - start) / length + 1e-9) as usize;
            bins.of_stamp.extend(stretch.iter().map(|stamp| before + place(stamp)));
            let places = 0..=place(&stretch[stretch.len() - 1]);
            bins.starts.extend(places.map(|place| start + length * place as f64));
        }
        Some(bins)
    }
}

/// The longest round length up to the `wanted` one.
fn rounded(wanted: f64, clock: Clock) -> f64 {
    let round = |x: f64| {
        let power = 10_f64.powf(x.log10().floor());
        power * [5.0, 2.0].into_iter().find(|it| it * power <= x).unwrap_or(1.0)
    };
    match LENGTHS.into_iter().rfind(|&it| it <= wanted).filter(|_| clock == Clock::Calendar) {
        Some(day @ 86_400.0) => day * round(wanted / day),
        length => length.unwrap_or_else(|| round(wanted)),
    }
}
