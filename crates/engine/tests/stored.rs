//! What users have stored must keep opening.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use causeway_cadyt::{Kernel, Order, Settings};
use causeway_engine::files::Reader;
use causeway_engine::response::Scenario;
use causeway_engine::study::{Changes, Track};
use causeway_engine::{Data, Fitted, Job, Method, Outcome, Project, ReadError, Warning};
use causeway_simulate::{Simulation, System};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;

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

/// A file of the fixtures, in which a folder is named after the commit that wrote its files.
fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn text(name: &str) -> String {
    fs::read_to_string(path(name)).unwrap()
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn result(name: &str) -> Outcome {
    Project::from_json(&text(name)).unwrap().result.unwrap()
}

/// What `causeway changes` printed, which is no job, result or project.
const CHANGES: &str = "019837c/changes.json";

/// Every job, result and project.
fn stored() -> Vec<String> {
    let names = ["", "b58d696/", "019837c/"].into_iter().flat_map(|folder| {
        let files = path(folder).read_dir().unwrap();
        files.map(move |file| format!("{folder}{}", file.unwrap().file_name().display()))
    });
    names.filter(|name| name.ends_with(".json") && name != CHANGES).collect()
}

/// Checks that `written` has all that `stored` has, in the same place. It may have more fields,
/// and may leave out an empty list.
fn assert_holds(written: &Value, stored: &Value, place: &str) {
    match stored {
        Value::Object(fields) => {
            for (key, field) in fields {
                assert_holds(&written[key], field, &format!("{place}/{key}"));
            }
        }
        Value::Array(items) => {
            assert_eq!(written.as_array().map_or(0, Vec::len), items.len(), "{place}");
            for (index, item) in items.iter().enumerate() {
                assert_holds(&written[index], item, &format!("{place}/{index}"));
            }
        }
        _ => assert_eq!(written, stored, "{place}"),
    }
}

/// Checks the parts of a `stored` forecast that are `written` elsewhere, and takes them out.
fn assert_moved(written: &mut Value, stored: &mut Value) {
    let take = |from: &mut Value, key| from.as_object_mut().and_then(|it| it.remove(key));
    let last = written["contest"]["outlooks"].as_array().unwrap().last().unwrap();
    assert_holds(last, &take(stored, "outlook").unwrap(), "outlook");
    if let Some(excerpt) = stored.get_mut("contest").and_then(|it| take(it, "excerpt")) {
        let mut scores = written["scores"].as_array().unwrap().iter();
        let winner = scores.find(|it| it["forecaster"] == stored["contest"]["winner"]).unwrap();
        assert_eq!(winner["excerpt"], excerpt);
    }
    written["scores"].as_array_mut().unwrap().truncate(stored["scores"].as_array().unwrap().len());
}

#[test]
fn every_stored_file_opens_whole_and_what_is_then_written_opens_the_same() {
    assert!(stored().len() >= 16);
    for name in stored() {
        let (project, mut stored) = (Project::from_json(&text(&name)).unwrap(), json(&text(&name)));
        let again = project.to_json();
        assert_eq!(Project::from_json(&again).unwrap().to_json(), again, "{name}");
        let part = [("data", "/job"), ("edges", "/result")]
            .into_iter()
            .find(|it| stored.get(it.0).is_some());
        let mut written = json(&again).pointer_mut(part.map_or("", |it| it.1)).unwrap().take();
        // Difference equations may be written in another form, and are tested by running them.
        stored.as_object_mut().unwrap().remove("transfer");
        if let Some(forecast) = stored.pointer_mut("/model/forecast") {
            assert_moved(&mut written["model"]["forecast"], forecast);
        }
        assert_holds(&written, &stored, &name);
    }
}

#[test]
fn every_stored_link_opens_as_the_work_that_it_was_made_from() {
    for (link, file) in
        [("link-1.txt", "project-1.json"), ("b58d696/project-link.txt", "b58d696/project.json")]
    {
        let linked = Project::from_fragment(text(link).trim()).unwrap();
        assert_eq!(linked.to_json(), Project::from_json(&text(file)).unwrap().to_json());
    }
    let link = text("b58d696/simulation-link.txt");
    assert_eq!(Job::from_fragment(link.trim()).unwrap().to_fragment().unwrap(), link.trim());
}

#[test]
fn stored_changes_are_read_whole() {
    let mut stored = json(&text(CHANGES));
    stored.as_object_mut().unwrap().remove("warnings");
    let tracks: Vec<Track> = serde_json::from_value(stored["tracks"].clone()).unwrap();
    let changes: Changes = serde_json::from_value(stored.clone()).unwrap();
    let mut written = json(&serde_json::to_string(&changes).unwrap());
    written["tracks"] = json(&serde_json::to_string(&tracks).unwrap());
    assert_holds(&written, &stored, CHANGES);
}

#[test]
fn a_stored_model_still_follows_its_recording_also_once_it_is_written_again() {
    for (name, recording, until) in [
        ("b58d696/cadyt.json", "b58d696/spring.csv", 1.0),
        ("019837c/auto.json", "019837c/plant.csv", 600.0),
        ("019837c/granger.json", "019837c/plant.csv", 600.0),
    ] {
        let (series, _) = Reader::new().read([path(recording)]).unwrap();
        for outcome in [result(name), Outcome::from_json(&result(name).to_json()).unwrap()] {
            let prediction = outcome.predict(&Scenario::lasting(until)).unwrap();
            assert_eq!(prediction.courses.len(), outcome.graph.variables.len(), "{name}");
            assert!(prediction.courses.iter().flat_map(|it| &it.values).all(|it| it.is_finite()));
            let check = outcome.validate(&series, &[]).unwrap();
            assert!(check.traces.iter().any(|trace| trace.fit > 50.0), "{name}");
        }
    }
}

#[test]
fn a_stored_forecast_gives_its_outlook_with_any_band_that_it_had() {
    for (name, columns) in [("b58d696/forecast.json", 1), ("019837c/forecast.json", 3)] {
        let Fitted::Forecast(forecast) = result(name).model else { panic!("{name}") };
        let outlook = forecast.outlook_series().unwrap();
        assert_eq!(outlook.variables.len(), columns * forecast.targets.len(), "{name}");
    }
}

#[test]
fn a_forecast_under_its_second_name_keeps_its_encoder() {
    let link = "version=1&data.source=simulation&method.name=forecast-baseline";
    let encoder = |method: Method| method.get("encoder").unwrap().to_string();
    let of_link = |link: &str| encoder(Job::from_fragment(link).unwrap().method);
    assert_eq!([of_link(link), encoder("forecast-baseline".parse().unwrap())], ["idol"; 2]);
    assert_eq!(of_link(&format!("{link}&method.encoder=leap")), "leap");

    let mut stored = json(&text("019837c/forecast.json"));
    stored["settings"]["name"] = "forecast-baseline".into();
    stored["settings"]["encoder"] = "ivae".into();
    assert_eq!(encoder(Outcome::from_json(&stored.to_string()).unwrap().settings), "ivae");
}

#[test]
fn a_warning_that_is_no_longer_given_is_kept() {
    let mut stored = json(&text("b58d696/pcmci.json"));
    stored["warnings"] =
        serde_json::json!([{ "code": "shared-cycle", "message": "A shared cycle." }]);
    let warnings = Outcome::from_json(&stored.to_string()).unwrap().warnings;
    assert_eq!(warnings, [Warning::new("shared-cycle", "A shared cycle.")]);
}

#[test]
fn a_link_that_names_no_method_means_cadyt() {
    let job = Job::from_fragment("version=1&data.source=simulation").unwrap();
    assert_eq!(job.method.name(), "cadyt");
}

#[test]
fn a_result_that_was_stored_without_findings_gains_one_for_each_pair() {
    for name in stored().iter().filter(|it| !it.starts_with("019837c") && !it.ends_with("job.json"))
    {
        let Outcome { graph, findings, .. } = result(name);
        let pairs = BTreeSet::from_iter(graph.edges.iter().map(|it| (&it.cause, &it.effect)));
        assert_eq!(BTreeSet::from_iter(findings.iter().map(|it| (&it.cause, &it.effect))), pairs);
        assert_eq!(findings.len(), pairs.len(), "{name}");
        for finding in &findings {
            assert!(finding.size.strength.is_some() && !finding.firm, "{name}: {finding:?}");
        }
    }
}

#[test]
fn a_newer_or_inconsistent_project_is_refused() {
    let changed = |pointer: &str, to: Value| {
        let mut project = json(PROJECT);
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
