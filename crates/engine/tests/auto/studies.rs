//! Groups and changes, from a job to its stored result.

use causeway_engine::study::{Aspect, Error as StudyError, Grouping, Split, Study, Watch};

use super::*;

/// a → b → c beside d, in two runs of 500 rows. In the second, a weighs `weight` and b is pushed by `push`.
fn halves(seed: u64, weight: f64, push: f64) -> SeriesParts {
    let [a, own_b, own_c, d] = [0, 1, 2, 3].map(|k| wander(4 * seed + k, 1000, 0.0));
    let a = lagging(&a, 0.5);
    let law = |row: usize| if row < 500 { (0.6, 0.0) } else { (weight, push) };
    let drive =
        (0..1000).map(|row| law(row).0 * a[row.saturating_sub(2)] + law(row).1 + own_b[row]);
    let b = lagging(&Vec::from_iter(drive), 0.4);
    let c = after(&b, 1, |b| 0.7 * b, &own_c);
    let runs = [("early", 0..500), ("late", 500..1000)]
        .map(|(name, rows)| Run { name: name.into(), rows });
    SeriesParts { runs: runs.into(), ..table([a, b, c, d]) }
}

fn asking(study: Study, parts: SeriesParts, method: &str) -> Job {
    let mut job = job(parts, method.parse().unwrap());
    job.study = study;
    job
}

fn by_run() -> Study {
    Study::Groups(Grouping::new(Split::Run))
}

#[test]
fn an_effect_that_one_run_lacks_is_named_by_every_family_of_methods() {
    for method in ["auto", "granger"] {
        let outcome = done(asking(by_run(), halves(1, 0.0, 0.0), method));
        let effects = &outcome.groups.as_ref().unwrap().effects;
        let told =
            Vec::from_iter(effects.iter().take(2).map(|it| (it.title(), it.found, it.differs)));
        assert_eq!(told, [("a → b".into(), 1, true), ("b → c".into(), 2, false)], "{method}");
        assert!(finding(&outcome, "b", "c").sentence.ends_with("Found in 2 of 2 runs."));
    }
}

#[test]
fn a_pooled_result_has_a_model_that_gives_its_numbers() {
    for method in ["auto", "granger"] {
        let outcome = done(asking(by_run(), halves(6, 0.6, 0.0), method));
        let gain = finding(&outcome, "a", "b").gain.unwrap().value;
        let response = outcome.step_responses("a", Some(40.0)).unwrap().remove(0);
        assert!(
            (gain - 1.0).abs() < 0.15 && (response.direct.unwrap().values[40] - gain).abs() < 1e-6
        );
    }
}

#[test]
fn an_effect_that_turns_round_is_named_though_all_rows_together_lack_it() {
    let groups = done(asking(by_run(), halves(2, -0.6, 0.0), "auto")).groups.unwrap();
    let first = &groups.effects[0];
    let [early, late] = [0, 1].map(|group| first.strengths[group].unwrap());
    assert!(first.title() == "a → b" && first.differs && late.high < 0.0 && 0.0 < early.low);
}

#[test]
fn a_loop_and_a_cascade_of_alarms_that_hold_show_no_change_and_a_cut_link_does() {
    let watched = |parts| {
        done(asking(Study::Changes(Watch::new(None)), parts, "auto")).changes.unwrap().changes
    };
    let [control, mut alarms] = [Process::Loop, Process::Alarms]
        .map(|it| ProcessSimulation::new(it, 2).run().unwrap().0.into_parts());
    assert!(watched(control).is_empty() && watched(alarms.clone()).is_empty());
    alarms.variables[3].values[4000..].rotate_left(700);
    let changes = watched(alarms);
    assert!(matches!(&changes[..], [only] if only.variable == "high_pressure"), "{changes:?}");
}

#[test]
fn a_switch_that_never_moved_in_the_normal_period_is_the_origin_of_what_follows() {
    let [a, b, c, _] =
        <[Variable; 4]>::try_from(halves(3, 0.6, 1.5).variables).unwrap().map(|it| it.values);
    let tripped = (0..1000).map(|row| f64::from(row >= 498)).collect();
    let parts = table([a, b, c, tripped]);
    let found =
        done(asking(Study::Changes(Watch::new(Some(400.0))), parts, "auto")).changes.unwrap();
    let first = &found.changes[0];
    assert_eq!((&*first.variable, &first.aspect, first.time), ("d", &Aspect::Range, 498.0));
    assert!(found.untested.is_empty() && found.changes[1].variable == "b");
}

#[test]
fn a_step_is_traced_to_its_origin_with_or_without_a_normal_period() {
    for until in [None, Some(400.0)] {
        let parts = SeriesParts::single_run(
            (0..1000).map(f64::from).collect(),
            halves(3, 0.6, 1.5).variables,
        );
        let found = done(asking(Study::Changes(Watch::new(until)), parts, "auto")).changes.unwrap();
        let [change] = &found.changes[..] else { panic!("{found:?}") };
        assert_eq!(
            (&*change.variable, &change.aspect, &change.after),
            ("b", &Aspect::Level, &None)
        );
        assert!((change.time - 500.0).abs() < 10.0, "{change:?}");
        assert_eq!(Vec::from_iter(found.followers.iter().map(|it| &*it.variable)), ["c"]);
    }
}

#[test]
fn seasons_and_trends_are_no_change() {
    for (parts, until) in [(seasons(), None), (seasons(), Some(450.0)), (trends(), None)] {
        let found = done(asking(Study::Changes(Watch::new(until)), parts, "auto")).changes.unwrap();
        assert!(found.changes.is_empty() && found.untested.is_empty(), "{found:?}");
    }
}

#[test]
fn a_group_that_is_too_small_has_no_vote_and_one_group_is_no_comparison() {
    let cut = |ends: &[usize]| {
        let runs = ends.windows(2).map(|it| Run { name: it[0].to_string(), rows: it[0]..it[1] });
        asking(by_run(), SeriesParts { runs: runs.collect(), ..halves(4, 0.6, 0.0) }, "auto")
    };
    let groups = done(cut(&[0, 4, 500, 1000])).groups.unwrap();
    assert!(groups.groups[0].refusal.is_some() && groups.voters() == 2);
    let refused = Plan::new(cut(&[0, 4, 1000])).err();
    assert!(matches!(refused, Some(Error::Study(StudyError::SmallGroups { .. }))), "{refused:?}");
}

#[test]
fn a_method_with_no_one_graph_of_the_columns_takes_no_study() {
    let is_built = |it: &Method| cfg!(feature = "neural") || it.family() != Family::Networks;
    let has_graph = |it: &Method| is_built(it) && it.description().answer.has_graph();
    for method in Method::all().filter(|it| has_graph(it) && !it.takes_studies()) {
        let refused = Plan::new(asking(by_run(), halves(5, 0.6, 0.0), method.name())).err();
        assert_eq!(refused, Some(Error::Study(StudyError::Method(method.name()))));
    }
}

#[test]
fn a_study_survives_a_link_and_any_share_of_its_tasks_has_an_outcome() {
    let mut job = Job::new(
        Data::ProcessSimulation(ProcessSimulation::new(Process::Seasons, 1)),
        "granger".parse().unwrap(),
    );
    for study in
        [Study::Changes(Watch::new(Some(0.1 + 0.2))), Study::Groups(Grouping::new(Split::Season))]
    {
        job.study = study;
        assert_eq!(Job::from_fragment(&job.to_fragment().unwrap()).unwrap().study, job.study);
    }
    let plan = Plan::new(job).unwrap();
    let pieces = Vec::from_iter((0..plan.tasks()).map(|task| plan.run(task, &|_| ()).unwrap()));
    for some in [&pieces[..1], &pieces[1..], &pieces] {
        let outcome = plan.assemble(some);
        assert_eq!((outcome.graph.variables.len(), outcome.groups.is_some()), (6, some.len() == 5));
    }
}

#[test]
#[ignore = "needs CAUSEWAY_DATA"]
fn fifty_subjects_pool_to_their_true_links_and_no_firm_arrow_is_reversed() {
    let path =
        |name| format!("{}/wide/subjects_50{name}.csv", std::env::var("CAUSEWAY_DATA").unwrap());
    let (series, _) = files::Reader::new().read([path("")]).unwrap();
    let truth = std::fs::read_to_string(path(".truth")).unwrap();
    let truth = Vec::from_iter(truth.lines().skip(1).filter_map(|line| line.split_once(',')));
    let Outcome { findings, .. } = done(asking(by_run(), series.into_parts(), "auto"));
    let is_along = |it: &Finding| truth.contains(&(&it.cause, &it.effect));
    let is_reversed = |it: &Finding| truth.contains(&(&it.effect, &it.cause));
    let right = findings.iter().filter(|it| is_along(it) || is_reversed(it)).count();
    assert!(20 * right >= 9 * (findings.len() + truth.len()), "{right} of {}", findings.len());
    assert!(!findings.iter().any(|it| it.firm && is_reversed(it)));
}
