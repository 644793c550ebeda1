//! The law that won, made as exact as its numbers need.
//!
//! A contest reads long delays in bins, and offers only white noise. Here the same law, with the same
//! causes and under the same code, may take each delay to the row, a curve of a stepped cause, a
//! slow tail of one cause among several, and a disturbance for its noise.
//!
//! All those predict one row ahead, which stresses quick changes. Where the law is only nearly right,
//! that buys a slow disturbance at the price of the gain. So if the causes alone can explain nearly
//! all, and far more than they do under that law, the weights are fitted to the free run instead.

use causeway_law::noise::Noise;
use causeway_law::stats::mean;
use causeway_law::term::{Bend, Menu, Part, Reading, Shape, Straight, Term};
use causeway_law::{Design, Fit, Gram, Lags, Law, Order, Steps, Transform};

use crate::recording::Recording;
use crate::search::{Found, Prices, Search};

/// The standard deviations of an error in the first rows that show a plant not to have been at rest.
const UNREST: f64 = 3.0;
/// The rows by which a delay may move beyond its bin.
const SHIFT: usize = 10;
/// The share of itself that a variable must keep from one row to the next, for rows to show its rise.
const SLOW: f64 = 0.6;
/// The bits by which a law with a disturbance may be the longer, and be kept.
const BENEFIT: f64 = 3.0;
/// The time constants, in rows, from which a law with a disturbance may start.
const STARTS: [f64; 4] = [2.0, 8.0, 30.0, 120.0];
/// The rows of each mean of a cause's tail.
const TAIL: [usize; 4] = [4, 10, 22, 46];
/// The share of a variable's variance that a close free run misses, at most.
const CLOSE: f64 = 0.04;

/// `law`, which was found on `found`, finished with its shocks. Its last weights are of the values with no blur.
pub fn polished(recording: &Recording, found: &Design, law: Law) -> (Law, Vec<f64>) {
    let (design, fit) = exact(recording, found, law);
    design.finished(&fit)
}

/// The same before it is finished, and the steps that it was fitted to.
pub fn exact<'a>(recording: &'a Recording, found: &Design<'a>, law: Law) -> (Design<'a>, Fit) {
    let (causes, drawn) = (law.causes(), found.refined(law, &[]));
    let mut design = found.on(informed(found, &drawn));
    let is_open = drawn.law.events.is_none()
        && !causes.is_empty()
        && design.can_fit(&drawn.law)
        && 2 * design.rows() >= found.rows();
    let (design, fit) = if is_open {
        let fit = shortest(recording, &mut design, drawn.law);
        (design.over(&recording.exact), between_rows(&design, fit))
    } else {
        (found.over(&recording.exact), drawn)
    };
    let fit = design.reweighed(fit);
    (design, fit)
}

/// The steps on which the forms of noise are compared. The first ones, in which a delay reads what
/// was not recorded, tell much if the plant was at rest before. They are left out if `fit` shows that it was not.
fn informed(design: &Design, fit: &Fit) -> Steps {
    let reach = fit.law.readings().filter(|it| it.variable != design.effect).map(|it| it.lags.last);
    let later =
        design.steps.clone().informed(&design.table.timeline, reach.max().map_or(0, |it| it + 2));
    let mut errors = design.by_row(&fit.errors);
    let usual = mean(
        later.all.iter().map(|step| std::mem::replace(&mut errors[step.to], f64::NAN).powi(2)),
    );
    let is_at_rest =
        errors.iter().all(|error| error.is_nan() || error.powi(2) < UNREST.powi(2) * usual);
    let mut steps = if is_at_rest { design.steps.clone() } else { later };
    // A disturbance and a speed each take the first steps to be told.
    let is_long = steps.lead > 3;
    steps.all.iter_mut().for_each(|step| step.scored &= !is_long || step.linked >= 3);
    steps
}

/// The best law with the causes of `law`, under any form of noise. If that is a free run's, `design` stops weighing outliers down.
fn shortest(recording: &Recording, design: &mut Design, law: Law) -> Fit {
    let has_past =
        law.terms().any(|term| term.as_straight().is_some_and(|it| it.variable == law.effect));
    let is_slow = has_past || law.noise != Noise::Process || 1.0 - law.leak() > SLOW;
    let (causes, prices) = (law.causes(), Prices::new(recording, design));
    let polish = Polish { design, prices, causes: &causes, is_free_run: false };
    let drawn = polish.curved(polish.settled(design.refined(law, &[])));
    if !is_slow || design.steps.lead <= 3 {
        return drawn.fit;
    }
    let disturbed = polish.disturbed(&drawn.fit);
    let (missed, start) = (polish.missed(&disturbed.fit.law), disturbed.fit.law.clone());
    // It holds the other forms, so its intervals are the safer where the two are close.
    let best = if disturbed.bits() < drawn.bits() + BENEFIT { disturbed } else { drawn };

    let was_robust = std::mem::replace(&mut design.is_robust, false);
    let polish = Polish { design, prices, causes: &causes, is_free_run: false };
    let free = (missed > CLOSE / 100.0).then(|| polish.free(start)).flatten();
    let free = free.filter(|it| polish.missed(&it.fit.law) < CLOSE.min(missed / 2.0));
    design.is_robust = was_robust && free.is_none();
    free.unwrap_or(best).fit
}

struct Polish<'a> {
    design: &'a Design<'a>,
    prices: Prices<'a>,
    causes: &'a [usize],
    /// Whether the errors are those of a free run, which has few independent turns.
    is_free_run: bool,
}

impl Polish<'_> {
    fn found(&self, fit: Fit) -> Found {
        Found::new(fit, self.prices)
    }

    /// `fit`, or a shorter law whose delays lie nearby.
    fn settled(&self, fit: Fit) -> Found {
        let mut best = self.found(fit);
        for _ in 0..4 {
            let Some(law) = self.proposal(&best.fit) else { break };
            let next = self.found(self.design.refined(law, &best.fit.trust));
            if next.bits() >= best.bits() {
                break;
            }
            best = next;
        }
        best
    }

    /// `best`, or a shorter law in which a cause that steps acts through a curve, as a valve does. A
    /// contest offers none of those, and may have bent the effect's own value instead.
    fn curved(&self, mut best: Found) -> Found {
        let (law, table) = (best.fit.law.clone(), self.design.table);
        for &cause in
            self.causes.iter().filter(|&&j| table.channels.get(j).is_some_and(|it| it.is_stepped))
        {
            let straight = law
                .weighted()
                .filter_map(|(term, weight)| Some((term.as_straight()?, weight.abs())));
            let plain = straight.filter(|it| it.0.variable == cause && it.0.transform.is_plain());
            let Some((reading, _)) = plain.max_by(|a, b| a.1.total_cmp(&b.1)) else { continue };
            let (bends, mut start) = (Bend::all(table, reading), best.fit.law.clone());
            start.retain(|term| !(matches!(term.shape, Shape::Bend(_)) && term.reads(law.effect)));
            for count in Bend::COUNTS {
                let mut law = start.clone();
                law.parts
                    .push(Part { terms: bends[..count].to_vec(), naming: self.prices.column() });
                let next = self.found(self.design.refined(law, &best.fit.trust));
                best = if next.bits() < best.bits() { next } else { best };
            }
        }
        best
    }

    /// The law that is shortest on the tangent of `fit`, if that is another.
    fn proposal(&self, fit: &Fit) -> Option<Law> {
        let law = &fit.law;
        let mut menus: Vec<Menu> = vec![];
        for part in &law.parts {
            let ends = [&part.terms[0], &part.terms[part.terms.len() - 1]];
            match (delayed(law, part), ends[1].as_straight(), ends[0].shape) {
                (Some(first), Some(last), _) => {
                    let last = if is_tail(first, last) { first } else { last };
                    let lags =
                        first.lags.first.saturating_sub(SHIFT).max(1)..=last.lags.last + SHIFT;
                    let mut menu = Straight::menu(
                        first.variable,
                        first.transform,
                        &Vec::from_iter(lags.map(Lags::at)),
                    );
                    let widths: &[usize] = match law.noise {
                        _ if self.is_free_run => &[1],
                        Noise::Disturbance(_) => &[1, 2, 3],
                        _ => menu.choices[0].widths,
                    };
                    menu.choices.iter_mut().for_each(|it| (it.naming, it.widths) = (0.0, widths));
                    menus.push(menu);
                    if matches!(law.noise, Noise::Disturbance(_)) && self.causes.len() > 1 {
                        let near = first.lags.first.saturating_sub(2).max(1)..=last.lags.first + 2;
                        menus.extend(near.map(|lag| tail(first, lag)));
                    }
                }
                (_, _, Shape::Trend(_)) => {
                    menus.push(Menu::nested(part.terms.clone(), &[1, 2, 4, 8]))
                }
                _ => {}
            }
        }
        let picks = Search::picks(law, &mut menus);
        let gram = Gram::new(self.design.tangent(fit, Search::terms(&menus)), &menus);
        let search = Search {
            prices: self.prices,
            required: self.causes,
            menus: &menus,
            given: 0,
            gram,
            steps: self.design.rows(),
        };
        // A bin gives way to single rows only if the search starts without it.
        let is_binned = |part: &Part| delayed(law, part).is_some_and(|it| it.lags.count() > 1);
        let kept =
            picks.iter().zip(&law.parts).filter(|it| !is_binned(it.1)).map(|it| it.0.clone());
        let [near, fresh] =
            [picks.clone(), kept.collect()].map(|start| search.improved(start, None));
        let best = if search.bits(&fresh) < search.bits(&near) { fresh } else { near };
        let proposal = search.law(law, &best);
        (!proposal.terms().eq(law.terms())).then_some(proposal)
    }

    /// The best law with the causes of `fit` whose noise is a disturbance.
    fn disturbed(&self, fit: &Fit) -> Found {
        let mut law = fit.law.clone();
        let effect = law.effect;
        law.retain(|term| term.readings.is_empty() || term.variables().any(|it| it != effect));
        let mut law = narrowed(law, 2);
        (law.order, law.noise) = (Order::First, Noise::Disturbance([0.9, -0.3]));
        let start = |rows: f64| {
            self.design.projected(Law { weights: vec![(-1.0 / rows).exp_m1()], ..law.clone() }, &[])
        };
        let start = STARTS.into_iter().map(start).min_by(|a, b| a.bits.total_cmp(&b.bits));
        let found = self.of_either_order(start.map_or(law, |it| it.law));
        // Its two numbers cancel where it is white, and then nothing holds them.
        let white = self
            .found(self.design.refined(Law { noise: Noise::FREE, ..found.fit.law.clone() }, &[]));
        if white.bits() < found.bits() + self.prices.column() {
            self.settled(white.fit)
        } else {
            found
        }
    }

    /// The best law near `law` in the free run. What that misses is smooth, so it counts as the few
    /// independent turns that it has.
    fn free(&self, law: Law) -> Option<Found> {
        let mut law = narrowed(law, 1);
        law.retain(|term| !is_trend(term));
        let fit = self.design.refined(Law { noise: Noise::FREE, ..law }, &[]);
        (self.missed(&fit.law) < 5.0 * CLOSE).then_some(())?;
        let memory = causeway_law::stats::autocorrelation(&fit.errors, 1).max(0.0);
        let turns = (self.prices.weight * (1.0 - memory) / (1.0 + memory)).max(12.0);
        Some(
            Self { prices: Prices { weight: turns, ..self.prices }, is_free_run: true, ..*self }
                .of_either_order(fit.law),
        )
    }

    /// The shorter of `law` and the like law with a second, quicker stage, each with its delays settled.
    fn of_either_order(&self, law: Law) -> Found {
        let first = self.settled(self.design.refined(law, &[]));
        if first.fit.law.order == Order::Second {
            return first;
        }
        let slow = first.fit.law.recurrence()[0];
        let start = |share: f64| {
            let (slow, quick) =
                (slow.abs().powf(share.min(0.5) + 0.5), slow.abs().powf(1.0 / share));
            let weights = vec![-(1.0 - slow) * (1.0 - quick), slow * quick - 1.0];
            self.design.projected(
                Law { order: Order::Second, weights, ..first.fit.law.clone() },
                &first.fit.trust,
            )
        };
        let [quick, slow] = [0.03, 0.3].map(start);
        let start = if quick.bits < slow.bits { quick } else { slow };
        let second = self.settled(self.design.refined(start.law, &start.trust));
        // Any other roots only serve to take up a flaw of the first rows.
        let ([near, far], leaks) =
            (second.fit.law.recurrence(), [&first, &second].map(|it| it.fit.law.leak() > 1e-9));
        let is_stage = near > 0.0 && (-0.9999..0.0).contains(&far) && leaks[0] <= leaks[1];
        if is_stage && second.bits() < first.bits() { second } else { first }
    }

    /// The share of the variable's variance that a free run of `law` misses without its trend.
    fn missed(&self, law: &Law) -> f64 {
        let mut free = Law { noise: Noise::FREE, ..law.clone() };
        let weights = free.weights[law.order as usize..].iter_mut().zip(law.terms());
        weights.filter(|it| is_trend(it.1)).for_each(|it| *it.0 = 0.0);
        let (errors, ends) = (self.design.errors(&free), self.design.ends(law));
        let centre = mean(ends.iter().copied());
        mean(errors.iter().map(|it| it * it)) / mean(ends.iter().map(|it| (it - centre).powi(2)))
    }
}

fn is_trend(term: &Term) -> bool {
    matches!(term.shape, Shape::Trend(_))
}

/// The cause of `reading` at this `lag`, and then its means over ever longer times before. With
/// those one cause may be slower than another.
fn tail(reading: Reading, lag: usize) -> Menu {
    let means = TAIL.map(|rows| Lags { first: lag + 1, last: lag + rows });
    let terms = [Lags::at(lag)]
        .into_iter()
        .chain(means)
        .map(|lags| Term::straight(Reading { lags, ..reading }));
    Menu::nested(terms, &[3, 4, 5])
}

/// Whether the `first` and the `last` reading of a part are those of a [`tail`].
fn is_tail(first: Reading, last: Reading) -> bool {
    first.lags.count() == 1
        && last.lags.count() > TAIL[0]
        && last.lags.first == first.lags.first + 1
}

/// Whether `part` is a broken line of a cause.
fn is_curve(law: &Law, part: &Part) -> bool {
    part.terms.iter().any(|it| matches!(it.shape, Shape::Bend(_)) && !it.reads(law.effect))
}

/// `law` with one run of at most so many `weights` for each delayed cause, beside any curve of it.
fn narrowed(mut law: Law, weights: usize) -> Law {
    let mut seen = vec![];
    for mut part in std::mem::take(&mut law.parts) {
        if let Some(Reading { variable, .. }) =
            delayed(&law, &part).filter(|_| !is_curve(&law, &part))
        {
            part.terms.truncate(if seen.contains(&variable) { 0 } else { weights });
            seen.push(variable);
        }
        law.parts.extend((!part.terms.is_empty()).then_some(part));
    }
    law
}

/// The first reading of `part`, if that is a cause in a straight line after a delay.
fn delayed(law: &Law, part: &Part) -> Option<Reading> {
    let is_delayed = |it: &Reading| {
        it.variable != law.effect && it.lags.first > 0 && it.transform != Transform::Switch
    };
    part.terms[0].as_straight().filter(is_delayed)
}

/// A dead time seldom is a whole number of rows. So in a slow law, a cause that has one weight gets
/// another on whichever side fits better, and its delay then has an interval of its own.
fn between_rows(design: &Design, mut fit: Fit) -> Fit {
    let law = fit.law.clone();
    let mut wider = law.clone();
    for (k, part) in law.parts.iter().enumerate().filter(|_| 1.0 - law.leak() > SLOW) {
        let is_only = |it: &Reading| {
            it.lags.count() == 1
                && law.readings().filter(|other| other.variable == it.variable).count() == 1
        };
        let Some(reading) = delayed(&law, part).filter(is_only) else { continue };
        let at = |lag: usize| Term::straight(Reading { lags: Lags::at(lag), ..reading });
        let lag = reading.lags.first;
        let side = |lag: usize| {
            let mut law = law.clone();
            law.parts[k].terms.push(at(lag));
            design.projected(law, &fit.trust).bits
        };
        match lag > 1 && side(lag - 1) < side(lag + 1) {
            true => wider.parts[k].terms.insert(0, at(lag - 1)),
            false => wider.parts[k].terms.push(at(lag + 1)),
        }
    }
    if wider != law && design.can_fit(&wider) {
        fit = design.refined(wider, &fit.trust);
    }
    fit
}
