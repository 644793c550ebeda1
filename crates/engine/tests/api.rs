//! The engine as another program uses it, and misuses it.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use causeway_engine::files::Reader;
use causeway_engine::finding::{Figure, Remark, Sign};
use causeway_engine::*;

fn plan(system: System, name: &str) -> Plan {
    Plan::new(Job::new(Data::Simulation(Simulation::new(system, 1)), name.parse().unwrap()))
        .unwrap()
}

/// `b` rises with `a` of one row before, and falls with `a` of two rows before by half as much.
fn two_lags() -> Series {
    let noise = |row: i32, k: f64| (43_758.545 * (k * f64::from(row)).sin()).rem_euclid(1.0);
    let a = |row| noise(row, 1.1);
    let rows = (0..600).map(|t| [a(t), 20.0 * a(t - 1) - 10.0 * a(t - 2) + 9.0 * noise(t, 2.3)]);
    Series::from_rows((0..600).map(f64::from), ["a", "b"], rows).unwrap()
}

fn fit(series: Series, name: &str, knowledge: Knowledge) -> Outcome {
    let mut job = Job::new(Data::Recording(series), name.parse().unwrap());
    job.knowledge = knowledge;
    Plan::new(job).unwrap().finish(&|_| ()).unwrap()
}

#[test]
fn a_matrix_goes_through_a_file_to_one_finding_with_both_its_lags() {
    let csv = export::series_csv(&two_lags());
    let (series, _) = Reader::new().parse([("rig.csv", csv)]).unwrap();
    let outcome = fit(series, "varlingam", Knowledge::default());
    let [finding] = &outcome.findings[..] else { panic!("{:?}", outcome.findings) };
    assert_eq!(
        finding.sentence,
        "0.1 units more a raises b by 0.98 (0.89 to 1.07) in the end, starting 1 time unit later."
    );
    assert_eq!(finding.size.sign, Some(Sign::Positive));
    for (lag, truth) in [(1, 20.0), (2, -10.0)] {
        assert!((finding.size_at(Some(lag)).coefficient.unwrap() - truth).abs() < 1.0);
    }
    let figures = Figure::all_in(&outcome.findings, outcome.settings.description().unit);
    assert_eq!(
        figures,
        [Figure::Gain, Figure::Delay, Figure::When, Figure::Strength, Figure::Coefficient]
    );
    assert_eq!(Outcome::from_json(&outcome.to_json()).unwrap(), outcome);
}

#[test]
fn a_higher_bar_keeps_what_is_required_and_a_lower_one_marks_what_was_not_chosen() {
    let knowledge = Knowledge { required: [Pair::new("b", "a")].into(), ..Knowledge::default() };
    let outcome = fit(two_lags(), "granger", knowledge);
    let remarks = |least| {
        let told = |it: &Finding| (format!("{}{}", it.cause, it.effect), it.remarks().next());
        Vec::from_iter(outcome.findings_from(least).iter().map(told))
    };
    let pair = |ends: &str, remark| (ends.to_owned(), remark);
    assert_eq!(remarks(f64::INFINITY), [pair("ba", Some(Remark::Required))]);
    assert_eq!(remarks(0.0)[1..3], [pair("ab", None), pair("aa", Some(Remark::Rejected))]);
}

/// `a` and `b` are unrelated, and `c` is their sum and this much `noise`.
fn collider(noise: f64) -> Series {
    let chance = |row: i32, k: f64| (43_758.545 * (k * f64::from(row)).sin()).rem_euclid(1.0);
    let row = |t| {
        [chance(t, 1.1), chance(t, 2.3), chance(t, 1.1) + chance(t, 2.3) + noise * chance(t, 3.7)]
    };
    Series::from_rows((0..600).map(f64::from), ["a", "b", "c"], (0..600).map(row)).unwrap()
}

#[test]
fn a_lagged_method_names_a_column_that_is_a_sum() {
    let named = |noise| {
        let warnings = fit(collider(noise), "varlingam", Knowledge::default()).warnings;
        warnings.into_iter().find(|it| it.kind() == Some(WarningKind::DerivedColumn))
    };
    assert!(named(0.0).unwrap().message.starts_with("“c” is a weighted sum of “a” and “b”"));
    assert_eq!(named(1.0), None);
}

#[test]
fn a_same_time_arrow_says_that_its_p_is_not_of_its_direction() {
    let says_so = |series| {
        let findings = fit(series, "pcmci+", Knowledge::default()).findings;
        findings
            .iter()
            .find(|it| it.cause == "a" && it.effect != "a")
            .unwrap()
            .support
            .contains("of the link alone")
    };
    assert!(says_so(collider(1.0)) && !says_so(two_lags()));
}

#[test]
fn a_file_that_is_not_there_is_named() {
    let refusal = |paths: &[&str]| Reader::new().read(paths).unwrap_err().to_string();
    assert!(refusal(&["absent.csv"]).starts_with("absent.csv: cannot read it"));
    assert!(refusal(&[]).contains("no file was given"));
}

#[test]
fn a_cancelled_job_stops_within_its_task_and_can_be_run_again() {
    for name in ["cadyt", "pcmci+", "compare"] {
        let (plan, reports) = (plan(System::Er5, name), AtomicUsize::new(0));
        let (cancelled, furthest) = (AtomicBool::new(false), std::sync::Mutex::new(0.0_f64));
        let result = plan.finish_unless(&cancelled, &|share| {
            cancelled.store(true, Ordering::Relaxed);
            reports.fetch_add(1, Ordering::Relaxed);
            *furthest.lock().unwrap() = share;
        });
        assert_eq!(result, Err(Error::Cancelled), "{name}");
        assert!(reports.into_inner() <= plan.tasks() && furthest.into_inner().unwrap() < 1.0);
        let fresh = self::plan(System::Er5, name).finish(&|_| ()).unwrap();
        assert_eq!(plan.finish(&|_| ()).unwrap().graph, fresh.graph, "{name}");
    }
}

#[test]
fn no_piece_or_a_foreign_one_gives_an_empty_result_that_says_so() {
    let foreign = plan(System::Lorenz, "cadyt").run(0, &|_| ()).unwrap();
    for name in ["cadyt", "pcmci+", "icren-t", "compare"] {
        let data = LatentSimulation { conditions: 8, samples: Some(1024), ..Default::default() };
        let plan =
            Plan::new(Job::new(Data::LatentSimulation(data), name.parse().unwrap())).unwrap();
        for pieces in [vec![], vec![foreign.clone()]] {
            let outcome = plan.assemble(&pieces);
            let last = outcome.warnings.last().and_then(Warning::kind);
            assert_eq!((outcome.model, last), (Fitted::Nothing, Some(WarningKind::MissingPieces)));
        }
        assert!(matches!(plan.run(plan.tasks(), &|_| ()), Err(Error::NoSuchTask { .. })));
    }
}

#[test]
fn a_piece_counts_once() {
    let plan = plan(System::Lorenz, "cadyt");
    let piece = plan.run(1, &|_| ()).unwrap();
    assert_eq!(plan.assemble(&[piece.clone(), piece.clone()]), plan.assemble(&[piece]));
}

#[test]
fn a_comparison_holds_what_each_method_finds_alone_and_draws_the_majoritys_edges() {
    let outcome = plan(System::Lorenz, "compare").finish(&|_| ()).unwrap();
    let Comparison { results, ballots, .. } = outcome.comparison().unwrap();
    assert_eq!(results.len(), 4);
    for (result, method) in results.iter().zip(Method::panel()) {
        let alone = plan(System::Lorenz, method.name()).finish(&|_| ()).unwrap();
        assert_eq!((&result.findings, &result.warnings), (&alone.findings, &alone.warnings));
    }
    let agreed = ballots.iter().filter(|ballot| ballot.agreeing() >= 3).count();
    assert!((1..ballots.len()).contains(&agreed) && outcome.findings.len() == agreed);
    assert_eq!(Outcome::from_json(&outcome.to_json()).unwrap(), outcome);
}
