//! What users have stored must keep opening.

use std::collections::BTreeSet;

use causeway_cadyt::{Kernel, Order, Settings};
use causeway_engine::{Data, Job, Method, Outcome, Project, ReadError};
use causeway_simulate::{Simulation, System};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const LINK: &str = "version=1&data.source=simulation&data.system=er5&data.seed=7&data.noise=0.02\
    &data.irregularity=0.0&method.name=cadyt-paper&method.kernel=polynomial&method.order=ab2";

#[test]
fn a_version_1_link_opens_and_names_every_setting() {
    let simulation =
        Simulation { noise: 0.02, irregularity: 0.0, ..Simulation::new(System::Er5, 7) };
    let method = Method::CadytPaper(Settings { kernel: Kernel::Polynomial, order: Order::Two });
    let job = Job::new(Data::Simulation(simulation), method);
    assert_eq!(job.to_fragment().unwrap(), LINK);
    assert_eq!(Job::from_fragment(&format!("#{LINK}")).unwrap().to_json(), job.to_json());
}

#[test]
fn a_newer_or_damaged_link_says_which_it_is() {
    let error = |link: &str| Job::from_fragment(link).unwrap_err();
    assert_eq!(error("version=2&anything=else"), ReadError::Version(2));
    for damaged in [
        &LINK[..40],
        &LINK.replace("seed", "sead"),
        &format!("{LINK}&data.seed=8"),
        "version=1&version.x=1",
    ] {
        assert!(matches!(error(damaged), ReadError::Damaged(_)), "{damaged}");
    }
}

/// A project that version 1 wrote.
const PROJECT: &str = include_str!("fixtures/project-1.json");
/// Results that the first release wrote.
const RESULTS: [&str; 7] = [
    include_str!("fixtures/result-cadyt-paper-1.json"),
    include_str!("fixtures/result-pcmci-1.json"),
    include_str!("fixtures/result-varlingam-1.json"),
    include_str!("fixtures/result-dynotears-1.json"),
    include_str!("fixtures/result-icren-1.json"),
    include_str!("fixtures/result-ivae-1.json"),
    include_str!("fixtures/result-forecast-1.json"),
];

/// `json` without the findings, which version 1 did not always store.
fn without_findings(json: &str) -> serde_json::Value {
    let mut value: serde_json::Value = serde_json::from_str(json).unwrap();
    for result in ["", "/result"] {
        if let Some(fields) = value.pointer_mut(result).and_then(|it| it.as_object_mut()) {
            fields.remove("findings");
        }
    }
    value
}

#[test]
fn each_stored_example_of_version_1_opens_whole() {
    let project = Project::from_json(PROJECT).unwrap();
    assert_eq!(without_findings(&project.to_json()), without_findings(PROJECT));
    let linked = Project::from_fragment(include_str!("fixtures/link-1.txt").trim()).unwrap();
    assert_eq!(linked.to_json(), project.to_json());

    let job = include_str!("fixtures/job-1.json");
    let opened = Project::from_json(job).unwrap().job.unwrap();
    assert_eq!(without_findings(&opened.to_json()), without_findings(job));
    for result in RESULTS {
        let opened = Project::from_json(result).unwrap().result.unwrap();
        assert_eq!(without_findings(&opened.to_json()), without_findings(result));
    }
}

#[test]
fn a_result_that_was_stored_without_findings_gains_one_for_each_pair() {
    for json in RESULTS.into_iter().chain([PROJECT]) {
        let Outcome { graph, findings, method, .. } =
            Project::from_json(json).unwrap().result.unwrap();
        let pairs = BTreeSet::from_iter(graph.edges.iter().map(|it| (&it.cause, &it.effect)));
        assert_eq!(BTreeSet::from_iter(findings.iter().map(|it| (&it.cause, &it.effect))), pairs);
        assert_eq!(findings.len(), pairs.len(), "{method}");
        for finding in &findings {
            assert!(finding.size.strength.is_some() && !finding.firm, "{method}: {finding:?}");
        }
    }
}

#[test]
fn a_newer_or_inconsistent_project_is_refused() {
    let changed = |pointer: &str, to: serde_json::Value| {
        let mut project: serde_json::Value = serde_json::from_str(PROJECT).unwrap();
        *project.pointer_mut(pointer).unwrap() = to;
        Project::from_json(&project.to_string()).unwrap_err()
    };
    assert_eq!(changed("/version", 2.into()), ReadError::Version(2));
    assert!(
        changed("/result/edges/0/cause", "nobody".into()).to_string().contains("an edge joins")
    );
    assert!(changed("/job/data/time/3", 0.into()).to_string().contains("time does not advance"));
}

#[test]
fn a_link_is_neither_written_nor_unpacked_past_its_limit() {
    let mut project = Project::from_json(PROJECT).unwrap();
    project.layout.insert("x".repeat(5 << 20), [0.0; 2]);
    assert!(project.to_fragment().is_err());
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(project.to_json().as_bytes(), 6);
    let bomb = format!(
        "project={}",
        base64::Engine::encode(&base64::prelude::BASE64_URL_SAFE_NO_PAD, packed)
    );
    assert!(Project::from_fragment(&bomb).unwrap_err().to_string().contains("unpacks to more"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_project_round_trips_through_a_file_and_a_link(layout in prop::collection::btree_map(".*", [0.0..1.0, 0.0..1.0], 0..5)) {
        let mut project = Project::from_json(PROJECT).unwrap();
        project.layout = layout;
        let json = project.to_json();
        prop_assert_eq!(&Project::from_json(&json).unwrap().to_json(), &json);
        prop_assert_eq!(&Project::from_fragment(&project.to_fragment().unwrap()).unwrap().to_json(), &json);
    }

    #[test]
    fn a_changed_or_cut_link_never_opens_as_other_work(at: prop::sample::Index, junk in ".{0,3}", cut: bool) {
        let link = include_str!("fixtures/link-1.txt").trim();
        let (head, tail) = link.split_at(at.index(link.len()));
        if let Ok(project) = Project::from_fragment(&format!("{head}{junk}{}", if cut { "" } else { &tail[1..] })) {
            prop_assert_eq!(project.to_json(), Project::from_json(PROJECT).unwrap().to_json());
        }
    }

    #[test]
    fn a_link_round_trips(seed: u32, noise in 0.0..1.0, samples in prop::option::of(2..1000_usize)) {
        let job = Job::new(Data::Simulation(Simulation { seed, noise, samples, ..Simulation::default() }), Method::default());
        prop_assert_eq!(Job::from_fragment(&job.to_fragment().unwrap()).unwrap().to_json(), job.to_json());
    }

    #[test]
    fn a_garbled_link_opens_as_a_job_that_round_trips_or_is_refused(at in 0..LINK.len(), junk in "[&=.%{\\[\"a-z0-9]{0,6}") {
        if let Ok(job) = Job::from_fragment(&format!("{}{junk}{}", &LINK[..at], &LINK[at + 1..])) {
            prop_assert_eq!(Job::from_json(&job.to_json()).unwrap().to_json(), job.to_json());
        }
    }
}
