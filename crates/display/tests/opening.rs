//! The result that comes with the page is the one that its first sample gives.

use std::path::Path;
use std::{env, fs};

use causeway_display::gallery::{GALLERY, OPENING, Simulated};
use causeway_engine::{Data, Job, Outcome, Plan};

#[test]
fn the_opening_result_is_not_stale() {
    let sample = GALLERY[0].sample;
    let Simulated::System(simulation) = sample.simulated(None) else { panic!("{sample:?}") };
    let job = Job::new(Data::Simulation(simulation), sample.method());
    let mut fresh = Plan::new(job).unwrap().finish(&|_| ()).unwrap();
    // It is half of the file, and the graph does not need it.
    fresh.check = None;
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../www").join(OPENING);
    if env::var_os("CAUSEWAY_RENEW").is_some() {
        fs::write(&path, fresh.to_json()).unwrap();
    }
    let stored = Outcome::from_json(&fs::read_to_string(path).unwrap()).unwrap();
    let said = |it: Outcome| {
        (it.summary, Vec::from_iter(it.findings.into_iter().map(|it| (it.sentence, it.firm))))
    };
    assert_eq!(said(stored), said(fresh), "run this test with CAUSEWAY_RENEW=1");
}
