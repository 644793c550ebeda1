//! A system's laws, linearised about a guess at its trajectory.
//!
//! From the guess `x̄_n` the laws lead to `Φ(x̄_n)` a row later. A departure `δ` from the guess then obeys
//!
//! `δ_{n+1} = A_n·δ_n + Φ(x̄_n) − x̄_{n+1} + ∫ M(t)·δf(x(t)) dt`,
//!
//! where `δf` is a change of the laws, `M(t)` carries a departure from time t to the end of the step,
//! and `A_n = M(t_n)`.

use std::ops::Range;

use super::term::{Feature, Term};
use super::track::{MOST_VARIABLES, Point, Square, State, Track};

/// The most that the Jacobian's norm times a Runge–Kutta step may be.
const STRIDE: f64 = 0.25;
/// The most pairs of such steps from one row to the next.
const MOST_PAIRS: f64 = 8.0;
/// A step that ends this many standard deviations from the guess has run away.
const RUNAWAY: f64 = 100.0;

pub struct Flow {
    /// For each row, the step from it. One that ends a stretch has no nodes.
    pub steps: Vec<Step>,
    nodes: Vec<Node>,
}

pub struct Step {
    /// A
    pub transition: Square,
    /// `Φ(x̄_n) − x̄_{n+1}`
    pub defect: State,
    nodes: Range<usize>,
}

/// A node of Simpson's rule for the integral.
struct Node {
    point: Point,
    /// M, times the rule's weight.
    reach: Square,
}

struct Field<'a> {
    track: &'a Track,
    laws: &'a [Vec<Term>],
}

impl Flow {
    /// `None` if the `laws` run away within a step of `path`.
    pub fn new(track: &Track, laws: &[Vec<Term>], path: &[State]) -> Option<Self> {
        let field = Field { track, laws };
        let mut flow = Self { steps: Vec::with_capacity(path.len()), nodes: vec![] };
        for (n, row) in track.rows.iter().enumerate() {
            let step = match row.step {
                Some(duration) => flow.follow(&field, [path[n], path[n + 1]], row.time, duration),
                None => Step { transition: Square::zeros(), defect: State::zeros(), nodes: 0..0 },
            };
            step.defect.iter().all(|it| it.abs() < RUNAWAY).then(|| flow.steps.push(step))?;
        }
        Some(flow)
    }

    /// The points at which the laws were read: a measure of work.
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    /// `∫ M(t)·δf dt` over each step, where `δf` is a `feature` of `term` in the law of `target`.
    pub fn pushes(&self, target: usize, term: &Term, feature: Feature) -> Vec<State> {
        let of_step = |step: &Step| {
            let mut push = [0.0; MOST_VARIABLES];
            for node in &self.nodes[step.nodes.clone()] {
                // Spelled out, because a build for size unrolls no loop.
                let (reach, size) =
                    (&node.reach.data.0[target], term.feature(feature, &node.point));
                let at = |i: usize| push[i] + reach[i] * size;
                push = [at(0), at(1), at(2), at(3), at(4), at(5)];
            }
            State::from(push)
        };
        self.steps.iter().map(of_step).collect()
    }

    /// The root mean square of `term` along the way, at a weight of 1.
    pub fn magnitude(&self, term: &Term) -> f64 {
        let points = self.nodes.iter().step_by(3).map(|node| &node.point);
        let count = points.len() as f64;
        (points.map(|it| term.feature(Feature::Weight, it).powi(2)).sum::<f64>() / count).sqrt()
    }

    fn follow(&mut self, field: &Field, [from, to]: [State; 2], time: f64, duration: f64) -> Step {
        let (first, mut state) = (self.nodes.len(), from);
        let mut jacobian = field.jacobian(&state, time);
        let pairs = (jacobian.norm() * duration / (2.0 * STRIDE)).ceil().clamp(1.0, MOST_PAIRS);
        let (count, h) = (2 * pairs as usize, duration / (2.0 * pairs));
        // At first each node's `reach` is only as far as the next node.
        for k in 0..count {
            let now = time + k as f64 * h;
            let point = field.track.point(&state, now);
            state = field.runge_kutta(&state, now, h);
            let next = field.jacobian(&state, now + h);
            self.nodes.push(Node { point, reach: exponential((jacobian + next) * (h / 2.0)) });
            jacobian = next;
        }
        let point = field.track.point(&state, time + duration);
        self.nodes.push(Node { point, reach: Square::identity() });

        let (defect, mut transition) = (state - to, Square::identity());
        for (k, node) in self.nodes[first..].iter_mut().enumerate().rev() {
            transition *= node.reach;
            let weight = if k == 0 || k == count { 1.0 } else { [2.0, 4.0][k % 2] };
            node.reach = transition * (weight * h / 3.0);
            // Bent to meet the next row, the way is about right even under laws that are not.
            let bend = defect * (k as f64 / count as f64);
            (0..field.track.variables).for_each(|j| node.point[j] -= bend[j]);
        }
        Step { transition, defect, nodes: first..self.nodes.len() }
    }
}

impl Field<'_> {
    fn rate(&self, state: &State, time: f64) -> State {
        let (point, mut rate) = (self.track.point(state, time), State::zeros());
        for (rate, law) in rate.iter_mut().zip(self.laws) {
            *rate = law.iter().map(|it| it.weight * it.feature(Feature::Weight, &point)).sum();
        }
        rate
    }

    fn jacobian(&self, state: &State, time: f64) -> Square {
        let (point, mut jacobian) = (self.track.point(state, time), Square::zeros());
        for (i, law) in self.laws.iter().enumerate() {
            let mut gradient = [0.0; MOST_VARIABLES + 1];
            law.iter().for_each(|term| term.add_gradient(&point, &mut gradient));
            (0..self.laws.len()).for_each(|j| jacobian[(i, j)] = gradient[j]);
        }
        jacobian
    }

    /// `x + h·(k1 + 2·k2 + 2·k3 + k4)/6`
    fn runge_kutta(&self, x: &State, t: f64, h: f64) -> State {
        let k1 = self.rate(x, t);
        let k2 = self.rate(&(x + k1 * (h / 2.0)), t + h / 2.0);
        let k3 = self.rate(&(x + k2 * (h / 2.0)), t + h / 2.0);
        let k4 = self.rate(&(x + k3 * h), t + h);
        x + (k1 + (k2 + k3) * 2.0 + k4) * (h / 6.0)
    }
}

/// `I + B + B²/2 + B³/6`
fn exponential(b: Square) -> Square {
    let square = b * b;
    Square::identity() + b + square / 2.0 + square * b / 6.0
}
