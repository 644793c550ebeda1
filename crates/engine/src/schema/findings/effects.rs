//! How much and how late: the numbers of a finding, and its sentence with them.

use causeway_analysis::response::{Effect, Extent, Likelier, ScenarioError, System};
use causeway_core::digits::{duration, number, time_unit};
use causeway_core::finding::{Control, Estimate, Sign};
use causeway_core::{Finding, Timing};

use crate::schema::{Method, Outcome};

/// The greatest change of a logarithm that a sentence speaks of.
const COMPOUNDED: f64 = 0.6;
/// The ratio beyond which its digits only tell how long the recording is.
const VAST: f64 = 1000.0;

impl Outcome {
    /// For each arrow between two variables that has a sign, and has no numbers yet.
    pub(super) fn add_effects(&mut self) {
        let (mut findings, clock) = (std::mem::take(&mut self.findings), self.timing());
        let before = findings.clone();
        let is_auto = matches!(self.settings, Method::Auto(_));
        let own_step = self.sample.map(|sample| sample.step).filter(|_| is_auto);
        let is_open = |it: &&mut Finding| {
            matches!(it.control, None | Some(Control::Plant))
                && it.oriented
                && !it.is_loop()
                && it.clock.is_none()
                && it.size.sign != Some(Sign::Mixed)
        };
        // With no model to run, the findings stay as they are.
        let _ = self.with_system(|system| {
            findings
                .iter_mut()
                .filter(is_open)
                .for_each(|finding| _ = add(finding, system, clock, own_step));
            Ok::<_, ScenarioError>(())
        });
        if is_auto && findings != before {
            self.graph.edges = findings.iter().flat_map(Finding::edges).collect();
        }
        self.findings = findings;
    }
}

/// Where the lags are the model's own, and not a test's, `own_step` is the time from one row to the next.
fn add(
    finding: &mut Finding,
    system: &dyn System,
    clock: Timing,
    own_step: Option<f64>,
) -> Result<(), ScenarioError> {
    let frame = system.frame();
    let [cause, effect] = [frame.place(&finding.cause)?, frame.place(&finding.effect)?];
    let Effect {
        gain,
        relative_gain,
        rate,
        delay,
        time_constant,
        is_prompt,
        dips,
        onset,
        likelier,
    } = system.effect(cause, effect);
    (finding.gain, finding.relative_gain, finding.rate) = (gain, relative_gain, rate);
    (finding.delay, finding.time_constant) = (delay, time_constant);
    (finding.clock, finding.time_unit) = (Some(clock.clock), clock.unit);
    if let Some(gain) = gain.filter(|_| rate.is_none()) {
        let is_clear = gain.low * gain.high > 0.0;
        finding.size.sign = Some(if is_clear { Sign::of(gain.value) } else { Sign::Mixed });
    }
    if let Some((row, step)) = onset.zip(own_step) {
        retime(finding, row, frame.step / step);
    }
    finding.ratio =
        likelier.map(|it| it.ratio).filter(|it| (VAST.recip()..VAST).contains(&it.value));
    let wording = Wording {
        finding,
        clock,
        is_prompt,
        dips,
        step: frame.step,
        amount: amount(frame.variables[cause].1, relative_gain),
    };
    if let Some(sentence) = likelier.map(|it| wording.of_events(it)).or_else(|| wording.sentence())
    {
        finding.sentence = sentence;
    }
    Ok(())
}

/// Makes the lag of `finding` that of the step in which its effect is first seen to move. A step is so many `rows`.
fn retime(finding: &mut Finding, onset: usize, rows: f64) {
    let size = finding.size;
    finding.lags.iter_mut().for_each(|lag| lag.size = size);
    if let [only] = &mut finding.lags[..]
        && only.lag > 0
    {
        only.lag = onset.max(1) * (rows.round() as usize).max(1);
        let delay = finding.delay.filter(|it| it.value > 0.0);
        if let Some((clock, delay)) = finding.timing().zip(delay) {
            let when = format!("{} later", duration(delay.value, clock));
            if let Some(earlier) = finding.when.replace(when.clone()) {
                finding.sentence = finding.sentence.replace(&earlier, &when);
            }
        }
    }
}

/// How much more of a cause a sentence speaks of: one unit, unless that is far from its range. A
/// change in per cent compounds, so it is also kept small enough to agree with the gain.
fn amount(extent: Extent, relative_gain: Option<Estimate>) -> f64 {
    let usual = match extent.width() {
        1.0..=300.0 => 1.0,
        width => 10_f64.powf((width / 3.0).log10().floor()),
    };
    let most = relative_gain.map_or(f64::INFINITY, |it| COMPOUNDED / it.value.abs());
    usual.min(10_f64.powf(most.log10().floor()))
}

struct Wording<'a> {
    finding: &'a Finding,
    clock: Timing,
    is_prompt: bool,
    dips: bool,
    /// The time from one row to the next.
    step: f64,
    amount: f64,
}

impl Wording<'_> {
    /// "1 m/s more wind lowers PM2.5 by 39% (31 to 47%), within 1 day."
    fn sentence(&self) -> Option<String> {
        let Self { finding, amount, .. } = *self;
        let [(cause, cause_unit), (effect, unit)] =
            [&finding.cause, &finding.effect].map(|it| split_unit(it));
        let more = match cause_unit {
            "" => format!(
                "{} unit{} more {cause}",
                number(amount),
                if amount == 1.0 { "" } else { "s" }
            ),
            "%" if amount == 1.0 => format!("1 percentage point more {cause}"),
            _ => format!("{}{} more {cause}", number(amount), spaced(cause_unit)),
        };
        let percent =
            finding.relative_gain.and_then(|it| it.map(|log| 100.0 * (amount * log).exp_m1()));
        let change = match (percent, finding.gain) {
            (Some(percent), _) => moves(effect, percent, "%"),
            (None, Some(gain)) => moves(effect, gain.map(|it| it * amount)?, &spaced(unit)),
            (None, None) => {
                let (per, length) = time_unit(10.0 * self.step, self.clock);
                let rate = finding.rate?.map(|it| it * amount * length)?;
                moves(
                    &format!("the rate of {effect}"),
                    rate,
                    &format!("{} per {per}", spaced(unit)),
                )
            }
        };
        let dip = if self.dips { " At first it moves the other way." } else { "" };
        let sentence = format!("{more} {change}{}.{dip}", self.timing());
        Some(if finding.rate.is_some() {
            format!("{}: {sentence}", finding.claim())
        } else {
            sentence
        })
    }

    /// "Each trip makes alarm 12 times as likely (8 to 17), 10 to 30 seconds later."
    fn of_events(
        &self,
        Likelier { ratio, window: [first, last], is_of_pulse, is_rate, is_turned }: Likelier,
    ) -> String {
        let Finding { cause, effect, .. } = self.finding;
        let cause = if is_of_pulse {
            format!("Each event of {cause}")
        } else {
            format!("1 unit more {cause}")
        };
        let how = match ratio.value {
            VAST.. => "far likelier".to_owned(),
            value if value < VAST.recip() => "far less likely".to_owned(),
            _ => ratio.with(if is_rate { " times as frequent" } else { " times as likely" }),
        };
        let span = |time: f64| duration(time, self.clock);
        let when = match first <= self.step {
            true => format!("within {}", span(last.max(self.step))),
            false if first == last => format!("{} later", span(last)),
            false => format!("between {} and {} later", span(first), span(last)),
        };
        format!("{cause} makes {}{effect} {how}, {when}.", if is_turned { "a low " } else { "" })
    }

    fn timing(&self) -> String {
        let Finding { delay, time_constant, .. } = self.finding;
        let Some(constant) = time_constant else {
            let when = delay.map(|delay| match delay.value {
                0.0 => format!("within {}", duration(self.step, self.clock)),
                later => format!("{} later", duration(later, self.clock)),
            });
            let start = if self.is_prompt { "," } else { " in the end, starting" };
            return when.map(|when| format!("{start} {when}")).unwrap_or_default();
        };
        let delay = delay.filter(|delay| delay.value > self.step / 2.0);
        let delay = delay.map(|delay| format!("a delay of {} and ", delay.as_time(self.clock)));
        format!(
            " in the end, with {}a time constant of {}",
            delay.unwrap_or_default(),
            constant.as_time(self.clock)
        )
    }
}

/// "raises y by 2 (1 to 3)", or "changes" where the interval has both signs.
fn moves(what: &str, change: Estimate, unit: &str) -> String {
    let (verb, size) = match change {
        Estimate { low: 0.0.., .. } => ("raises", change),
        Estimate { high: ..=0.0, .. } => ("lowers", change.map(f64::abs).unwrap_or(change)),
        _ => ("changes", change),
    };
    format!("{verb} {what} by {}", size.with(unit))
}

/// A name, and the unit that ends it in brackets: "wind (m/s)".
fn split_unit(name: &str) -> (&str, &str) {
    const LONGEST: usize = 10;
    let split = |(open, close): (char, char)| name.strip_suffix(close)?.rsplit_once(open);
    let is_unit = |&(name, unit): &(&str, &str)| {
        !name.trim().is_empty()
            && unit.chars().count() <= LONGEST
            && unit.contains(|c: char| !c.is_ascii_digit() && c != ' ')
    };
    let found = [('(', ')'), ('[', ']')].into_iter().filter_map(split).find(is_unit);
    found.map_or((name, ""), |(name, unit)| (name.trim_end_matches([' ', '_']), unit.trim()))
}

/// A unit as it follows a number. A change of a share is in points, and no per cent of it.
fn spaced(unit: &str) -> String {
    match unit {
        "" => String::new(),
        "%" => " percentage points".to_owned(),
        _ => format!(" {unit}"),
    }
}

#[test]
fn a_sentence_has_the_columns_units_and_times_in_words() {
    let mut finding = Finding::default();
    (finding.cause, finding.effect) = ("wind (m/s)".to_owned(), "PM2.5 [µg/m³]".to_owned());
    (finding.gain, finding.delay) =
        (Estimate::new(-20.0, -26.0, -14.0), Estimate::new(0.0, 0.0, 1800.0));
    let sentence = |finding: &Finding| {
        Wording {
            finding,
            clock: causeway_core::Clock::Calendar.into(),
            is_prompt: true,
            dips: false,
            step: 3600.0,
            amount: 1.0,
        }
        .sentence()
        .unwrap()
    };
    assert_eq!(
        sentence(&finding),
        "1 m/s more wind lowers PM2.5 by 20 µg/m³ (14 to 26), within 1 hour."
    );

    finding.relative_gain = Estimate::new(0.61_f64.ln(), 0.53_f64.ln(), 0.69_f64.ln());
    finding.delay = Estimate::new(7200.0, 5400.0, 9000.0);
    finding.time_constant = Estimate::new(172_800.0, 129_600.0, 216_000.0);
    assert_eq!(
        sentence(&finding),
        "1 m/s more wind lowers PM2.5 by 39% (31 to 47%) in the end, with a delay of 2 hours (1.5 to 2.5) \
         and a time constant of 2 days (1.5 to 2.5)."
    );
}
