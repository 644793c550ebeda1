//! The time that a fit has taken, and has left. Times are in seconds, on the caller's clock.

/// Before this long, an estimate would be mostly of starting the workers.
const SETTLING: f64 = 1.0;

/// Measures the time since its start, less any pauses.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stopwatch {
    /// Each pause moves it on.
    started: f64,
    paused: Option<f64>,
}

impl Stopwatch {
    /// One that starts `now`.
    pub fn start(now: f64) -> Self {
        Self { started: now, paused: None }
    }

    /// Pauses or resumes.
    pub fn set_paused(&mut self, paused: bool, now: f64) {
        *self = Self { started: now - self.elapsed(now), paused: paused.then_some(now) };
    }

    /// How long the rest will take once `share` is done, if that can be told.
    pub fn seconds_left(&self, share: f64, now: f64) -> Option<f64> {
        let elapsed = self.elapsed(now);
        (elapsed > SETTLING && 0.0 < share && share < 1.0).then(|| elapsed / share - elapsed)
    }

    fn elapsed(&self, now: f64) -> f64 {
        self.paused.unwrap_or(now) - self.started
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pause_does_not_lengthen_the_estimate() {
        let mut watch = Stopwatch::start(100.0);
        watch.set_paused(true, 110.0);
        assert_eq!(watch.seconds_left(0.25, 500.0), Some(30.0));
        watch.set_paused(false, 1000.0);
        assert_eq!(watch.seconds_left(0.5, 1010.0), Some(20.0));
    }

    #[test]
    fn nothing_is_estimated_too_early_or_at_the_end() {
        let watch = Stopwatch::start(0.0);
        assert_eq!([watch.seconds_left(0.5, 0.5), watch.seconds_left(0.0, 9.0)], [None, None]);
        assert_eq!(watch.seconds_left(1.0, 9.0), None);
    }
}
