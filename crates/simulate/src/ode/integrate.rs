//! The classical Runge–Kutta rule. Its steps are fixed, because an adaptive solver's choices hang
//! on the platform's `pow`, and a chaotic system would then differ from one machine to the next.

use super::equations::Equations;

/// Short enough that every system's error is far below the least noise of interest.
const MAX_STEP: f64 = 0.004;
/// A state past this has diverged.
const BOUND: f64 = 1e3;

/// Each variable's values at `times`, or `None` if the system diverges.
pub fn trajectory(equations: &Equations, times: &[f64]) -> Option<Vec<Vec<f64>>> {
    let (mut now, mut x) = (-equations.warm_up, equations.start.clone());
    let mut columns = vec![Vec::with_capacity(times.len()); x.len()];
    for &time in times {
        let steps = ((time - now) / MAX_STEP).ceil();
        let h = (time - now) / steps;
        for i in 0..steps as usize {
            x = step(equations, now + i as f64 * h, &x, h);
        }
        if !x.iter().all(|value| value.abs() < BOUND) {
            return None;
        }
        now = time;
        columns.iter_mut().zip(&x).for_each(|(column, &value)| column.push(value));
    }
    Some(columns)
}

/// `x + h·(k1 + 2·k2 + 2·k3 + k4)/6`
fn step(equations: &Equations, t: f64, x: &[f64], h: f64) -> Vec<f64> {
    let rate_after = |dt: f64, k: &[f64]| {
        let moved: Vec<f64> = x.iter().zip(k).map(|(x, k)| x + dt * k).collect();
        equations.rate(t + dt, &moved)
    };
    let k1 = equations.rate(t, x);
    let k2 = rate_after(h / 2.0, &k1);
    let k3 = rate_after(h / 2.0, &k2);
    let k4 = rate_after(h, &k3);
    (0..x.len()).map(|i| x[i] + h * (k1[i] + 2.0 * (k2[i] + k3[i]) + k4[i]) / 6.0).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ode::equations::Term::{Forcing, Linear};

    /// `x' = −x + sin t` from −½, which is `(sin t − cos t)/2`.
    fn forced_decay() -> (Equations, impl Fn(f64) -> f64) {
        let rates = vec![vec![Linear(-1.0, 0), Forcing(1.0, 1.0, 0.0)]];
        (Equations::new(rates, vec![-0.5]), |t: f64| (t.sin() - t.cos()) / 2.0)
    }

    #[test]
    fn the_rule_converges_at_fourth_order() {
        let (equations, exact) = forced_decay();
        let error = |steps: usize| {
            let h = 1.0 / steps as f64;
            let end = (0..steps).fold(vec![-0.5], |x, i| step(&equations, i as f64 * h, &x, h));
            (end[0] - exact(1.0)).abs()
        };
        let order = (error(64) / error(128)).log2();
        assert!((order - 4.0).abs() < 0.1, "{order}");
    }

    #[test]
    fn a_trajectory_lands_on_the_times_asked_for() {
        let (equations, exact) = forced_decay();
        let times = [0.0, 0.013, 1.7, 9.0];
        let columns = trajectory(&equations, &times).unwrap();
        assert!(times.iter().zip(&columns[0]).all(|(&t, x)| (x - exact(t)).abs() < 1e-10));
    }

    #[test]
    fn growth_past_the_bound_is_divergence() {
        let growth = Equations::new(vec![vec![Linear(1.0, 0)]], vec![1.0]);
        assert!(trajectory(&growth, &[0.0, 10.0]).is_none());
    }
}
