//! The catalogue of processes.

use std::f64::consts::TAU;

use causeway_core::Clock;
use rand::RngExt;
use rand::seq::index;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::recurrence::Recurrence;
use crate::random::{normal, signed};

/// A kind of evenly sampled recording, pushed by chance, of which a seed picks one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[derive(strum::Display, strum::EnumString, strum::IntoStaticStr, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Process {
    /// A heated tank: two stepped inputs, and four first-order stages with dead times.
    Plant,
    /// Four buffeted masses in a chain of springs, seen by position only.
    Masses,
    /// Six daily series that share cycles and trends, with two true links.
    Seasons,
    /// A sparse linear network of six variables, with lags of up to three rows.
    Lags,
    /// An oven under PI control, with steps of its set point and an unrecorded draught.
    Loop,
    /// Six alarms, of which some set others off.
    Alarms,
    /// The heated tank, which loses heat in the last third of its rows.
    Upset,
}

/// The rows that a process has, unless others are asked for.
pub struct Sampling {
    pub rows: usize,
    pub clock: Clock,
    pub start: f64,
    pub step: f64,
}

const DAY: f64 = 86_400.0;
const NEW_YEAR_2020: f64 = 18_262.0 * DAY;

impl Process {
    /// The number of rows, unless another is asked for.
    pub fn samples(self) -> usize {
        self.sampling().rows
    }

    pub(super) fn sampling(self) -> Sampling {
        let (rows, clock, start, step) = match self {
            Self::Plant | Self::Upset => (1200, Clock::Number, 0.0, 5.0),
            Self::Masses => (1000, Clock::Number, 0.0, 0.1),
            Self::Seasons => (1461, Clock::Calendar, NEW_YEAR_2020, DAY),
            Self::Lags => (1000, Clock::Number, 0.0, 1.0),
            Self::Loop => (2000, Clock::Number, 0.0, 5.0),
            Self::Alarms => (6000, Clock::Calendar, NEW_YEAR_2020, 10.0),
        };
        Sampling { rows, clock, start, step }
    }

    /// The `law` draws the coefficients, and `chance` the drives of `rows` rows.
    pub(super) fn draw(
        self,
        rows: usize,
        law: &mut ChaCha8Rng,
        chance: &mut ChaCha8Rng,
    ) -> Recurrence {
        let step = self.sampling().step;
        match self {
            Self::Plant => plant(rows, step, law, chance),
            Self::Upset => upset(plant(rows, step, law, chance)),
            Self::Masses => masses(rows, step, law, chance),
            Self::Seasons => seasons(rows, law, chance),
            Self::Lags => lags(rows, law, chance),
            Self::Loop => control_loop(rows, law, chance),
            Self::Alarms => alarms(rows, law, chance),
        }
    }
}

/// Each stage is `τ·y' = −y + Σ gain·u(t − delay)`, with its causes held over a step `h`:
/// `y[t] = a·y[t − 1] + (1 − a)·Σ gain·u[t − 1 − delay/h]`, where `a = exp(−h/τ)`.
fn plant(rows: usize, h: f64, law: &mut ChaCha8Rng, chance: &mut ChaCha8Rng) -> Recurrence {
    let mut plant = Recurrence::default();
    let [steam, feed] =
        ["steam_valve", "feed_pump"].map(|name| plant.channel(name, 50.0, steps(rows, chance)));
    plant.inputs = vec![steam, feed];
    let mut stage = |name, level, time_constant: f64, causes: &[(usize, f64, f64)]| {
        let stage = plant.channel(name, level, normal(rows, 0.15, chance));
        let a = libm::exp(-h / (time_constant * law.random_range(0.8..1.2)));
        plant.couple(stage, stage, 1, a);
        for &(cause, gain, delay) in causes {
            let weight = (1.0 - a) * gain * law.random_range(0.8..1.2);
            plant.couple(cause, stage, 1 + (delay / h) as usize, weight);
        }
        stage
    };
    let jacket = stage("jacket_temp", 110.0, 30.0, &[(steam, 0.8, 10.0)]);
    let tank = stage("tank_temp", 65.0, 70.0, &[(jacket, 0.6, 15.0), (feed, -0.3, 25.0)]);
    stage("outlet_temp", 58.0, 20.0, &[(tank, 0.9, 45.0)]);
    stage("tank_level", 120.0, 100.0, &[(feed, 1.1, 5.0)]);
    plant
}

fn upset(mut plant: Recurrence) -> Recurrence {
    for tank in plant.channels.iter_mut().filter(|it| it.name == "tank_temp") {
        let recorded = tank.drive.len().saturating_sub(super::WARM_UP);
        tank.drive.iter_mut().rev().take(recorded / 3).for_each(|push| *push -= 0.6);
    }
    plant
}

/// The controller is `Δvalve = gain·(Δe + e/integral)`, where e is the last row's error.
fn control_loop(rows: usize, law: &mut ChaCha8Rng, chance: &mut ChaCha8Rng) -> Recurrence {
    let (mut oven, held) = (Recurrence::default(), steps(rows.div_ceil(4), chance));
    let wanted = oven.channel(
        "set_point",
        180.0,
        (0..rows).map(|row| (held[row / 4] / 2.0).round()).collect(),
    );
    let valve = oven.channel("gas_valve", 50.0, vec![0.0; rows]);
    let air = oven.channel("oven_temp", 180.0, normal(rows, 0.25, chance));
    let load = oven.channel("product_temp", 150.0, normal(rows, 0.1, chance));
    oven.inputs = vec![wanted];

    let (gain, integral, kept) = (0.9, 15.0, libm::exp(-1.0 / law.random_range(12.0..18.0)));
    oven.couple(valve, valve, 1, 1.0);
    for (input, sign) in [(wanted, 1.0), (air, -1.0)] {
        oven.couple(input, valve, 1, sign * gain * (1.0 + 1.0 / integral));
        oven.couple(input, valve, 2, -sign * gain);
    }
    oven.couple(air, air, 1, kept);
    oven.couple(valve, air, 4, (1.0 - kept) * law.random_range(1.2..1.8));
    oven.couple(load, load, 1, 0.92);
    oven.couple(air, load, 3, 0.06);
    oven
}

/// Each goes off by itself now and then. A cause adds to its chance in each row of a window.
fn alarms(rows: usize, law: &mut ChaCha8Rng, chance: &mut ChaCha8Rng) -> Recurrence {
    let mut plant = Recurrence { is_of_alarms: true, ..Recurrence::default() };
    let names =
        ["pump_trip", "low_flow", "high_temp", "high_pressure", "filter_blocked", "door_open"];
    let [pump, flow, heat, pressure, filter, _] = names.map(|name| {
        plant.channel(name, 0.0, (0..rows).map(|_| 0.008 - chance.random::<f64>()).collect())
    });
    for (cause, effect, lags) in
        [(pump, flow, 1..4), (filter, flow, 4..9), (flow, heat, 3..7), (heat, pressure, 1..3)]
    {
        let weight = law.random_range(0.6..0.9) / lags.len() as f64;
        lags.for_each(|lag| plant.couple(cause, effect, lag, weight));
    }
    plant
}

/// Whole settings within 25 of rest, each held for 15 to 60 rows.
fn steps(rows: usize, rng: &mut ChaCha8Rng) -> Vec<f64> {
    let hold =
        || std::iter::repeat_n(f64::from(rng.random_range(-25..=25)), rng.random_range(15..=60));
    std::iter::repeat_with(hold).flatten().take(rows).collect()
}

/// `x_i'' = k_i·(x_{i−1} − x_i) + k_{i+1}·(x_{i+1} − x_i) − c·x_i' + force` between two walls, by
/// Störmer's rule: `x'' ≈ (x[t + 1] − 2·x[t] + x[t − 1])/h²`.
fn masses(rows: usize, h: f64, law: &mut ChaCha8Rng, chance: &mut ChaCha8Rng) -> Recurrence {
    const COUNT: usize = 4;
    let springs = [(); COUNT + 1].map(|()| h * h * law.random_range(4.0..10.0));
    let damping = 0.15 * h;
    let mut chain = Recurrence::default();
    for i in 0..COUNT {
        chain.channel(format!("mass{}", i + 1), 20.0 * (i + 1) as f64, normal(rows, 0.05, chance));
        chain.couple(i, i, 1, 2.0 - damping - springs[i] - springs[i + 1]);
        chain.couple(i, i, 2, damping - 1.0);
        if i > 0 {
            chain.couple(i - 1, i, 1, springs[i]);
            chain.couple(i, i - 1, 1, springs[i]);
        }
    }
    chain
}

/// Each series remembers its last day, and is pushed by the year, the week, a trend and chance.
fn seasons(rows: usize, law: &mut ChaCha8Rng, chance: &mut ChaCha8Rng) -> Recurrence {
    let mut town = Recurrence::default();
    // The sizes of the year, the week and a year's growth are in deviations of a day's chance.
    let mut series =
        |name, level, deviation: f64, peak_day: f64, [year, week, growth]: [f64; 3]| {
            let push = |(day, chance): (usize, f64)| {
                let day = day as f64 - super::WARM_UP as f64;
                let cycles = year * libm::cos(TAU * (day - peak_day) / 365.25)
                    + week * libm::cos(TAU * (day - 3.5) / 7.0);
                deviation * (chance + cycles + growth * day / 365.25)
            };
            let drive = normal(rows, 1.0, chance).into_iter().enumerate().map(push).collect();
            let series = town.channel(name, level, drive);
            town.couple(series, series, 1, law.random_range(0.3..0.6));
            series
        };
    let air = series("temperature", 12.0, 1.6, 200.0, [3.0, 0.0, 0.0]);
    let ices = series("ice_cream_sales", 900.0, 30.0, 185.0, [1.5, 2.0, 0.6]);
    series("museum_visits", 1500.0, 60.0, 215.0, [2.5, 3.0, 0.8]);
    series("flu_cases", 160.0, 6.0, 25.0, [4.0, 0.0, 0.3]);
    let damp = series("soil_moisture", 30.0, 1.5, 40.0, [2.0, 0.0, 0.0]);
    let river = series("river_level", 180.0, 5.0, 75.0, [1.5, 0.0, -0.4]);
    town.couple(air, ices, 1, 9.0);
    town.couple(damp, river, 2, 1.6);
    town
}

/// Each variable remembers its last row, and all but the first have one or two earlier ones as
/// causes. With no feedback between variables, any such network is stable.
fn lags(rows: usize, law: &mut ChaCha8Rng, chance: &mut ChaCha8Rng) -> Recurrence {
    let mut network = Recurrence::default();
    for i in 0..6 {
        network.channel(format!("x{}", i + 1), 0.0, normal(rows, 1.0, chance));
        network.couple(i, i, 1, law.random_range(0.2..0.7));
        let count = law.random_range(1..=2_u32) as usize;
        for cause in index::sample(law, i, count.min(i)) {
            network.couple(cause, i, law.random_range(1..=3), signed(0.25, 0.5, law));
        }
    }
    network
}
