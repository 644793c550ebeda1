//! Edges' strengths through a recording, as plots.

use causeway_analysis::response::Band;
use causeway_analysis::studies::moment;
use causeway_analysis::studies::windows::Track;
use causeway_core::digits::{count, time_unit};
use causeway_core::{Clock, Pair, SortFew};

use crate::charts::{self, Plot};

/// The most that are shown at once.
const SHOWN: usize = 6;

/// What a strength is, for wherever one is shown.
pub const MEANING: &str = "A strength is how far the effect moves in one row, in its standard deviations, for one \
                           standard deviation of the cause. Intervals and bands are of 90%.";

/// "a → b"
pub fn title(track: &Track) -> String {
    format!("{} → {}", track.cause, track.effect)
}

/// The plot of the `picked` edge, or else those of the few that vary most beyond their bands.
pub fn plots(tracks: &[Track], picked: Option<&Pair>) -> Vec<Plot> {
    let is_picked = |it: &&Track| picked == Some(&Pair::new(&it.cause, &it.effect));
    let mut shown = Vec::from_iter(tracks.iter().filter(is_picked));
    if shown.is_empty() {
        shown.extend(tracks);
        shown.sort_few_by(|a, b| unrest(&b.strength).total_cmp(&unrest(&a.strength)));
    }
    shown.into_iter().take(SHOWN).filter_map(plot).collect()
}

/// The range of the values, in mean widths of the band.
fn unrest(Band { values, low, high, .. }: &Band) -> f64 {
    let width = high.iter().zip(low).map(|(high, low)| high - low).sum::<f64>() / low.len() as f64;
    let [least, most] = [f64::min, f64::max].map(|end| values.iter().copied().fold(f64::NAN, end));
    ((most - least) / width).max(0.0)
}

fn plot(track: &Track) -> Option<Plot> {
    const DAY: f64 = 86_400.0;
    let Track { width, clock, middles, strength, .. } = track;
    let (first, last) = (middles.first()?, middles.last()?);
    let (zero, size, axis) = match clock {
        Clock::Calendar => {
            let (unit, size) = time_unit((last - first) / 8.0, *clock);
            let zero = (first / size.min(DAY)).floor() * size.min(DAY);
            (zero, size, format!("{unit}s since {}", moment(zero, *clock)))
        }
        Clock::Rows => (-1.0, 1.0, "row".to_owned()),
        Clock::Number => (0.0, 1.0, "time".to_owned()),
    };
    let xs = Vec::from_iter(middles.iter().map(|time| (time - zero) / size));
    let caption = format!("{}, in windows of {}", title(track), count(*width, "row"));
    Some(charts::banded(caption, &xs, axis, strength))
}

#[test]
fn the_edge_that_varies_most_comes_first_unless_another_is_picked() {
    let track = |cause: &str, last: f64| {
        let strength = serde_json::json!({"values": [0.0, last], "low": [-0.1, last - 0.1], "high": [0.1, last + 0.1]});
        let track = serde_json::json!({"cause": cause, "effect": "y", "width": 50, "clock": "calendar", "middles": [90_000.0, 2e6], "strength": strength});
        serde_json::from_value(track).unwrap()
    };
    let tracks = [track("calm", 0.1), track("wild", 1.0)];
    let captions = |picked| Vec::from_iter(plots(&tracks, picked).into_iter().map(|it| it.caption));
    assert_eq!(
        captions(None),
        ["wild → y, in windows of 50 rows", "calm → y, in windows of 50 rows"]
    );
    assert_eq!(captions(Some(&Pair::new("calm", "y"))).len(), 1);
    assert_eq!(plots(&tracks, None)[0].axis, "days since 1970-01-02");
}
