//! What users have stored must keep opening.

use causeway_cadyt::{Kernel, Order, Settings};
use causeway_schema::{Data, Job, Method, ReadError};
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

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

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
