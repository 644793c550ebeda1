//! What only a browser can show: messages survive the crossing, and a broken worker is reported.
#![cfg(target_arch = "wasm32")]

use causeway_bridge::calls::Run;
use causeway_bridge::{Failure, Opaque, PackedJob, Worker};
use causeway_engine::{Data, Job, Method, Piece, Plan, Simulation, System};
use causeway_formats::{Files, Reading, export};
use js_sys::encode_uri_component;
use wasm_bindgen::prelude::*;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = structuredClone)]
    fn structured_clone(value: &JsValue) -> JsValue;
}

/// What arrives when `message` is posted.
fn posted<T: serde::Serialize + serde::de::DeserializeOwned>(message: &T) -> T {
    Opaque(structured_clone(&Opaque::new(message).0)).open().unwrap()
}

async fn spawn(script: &str) -> Result<Worker, Failure> {
    Worker::spawn(&format!("data:text/javascript,{}", encode_uri_component(script))).await
}

#[wasm_bindgen_test]
fn a_recording_keeps_its_gaps_runs_labels_and_order() {
    let text = b"t,x,y,run,label\n0,1,,a,hot\n0,2,5,b,cold\n1,3,6,a,cold\n1,4,7,b,hot\n";
    let mut files = Files::default();
    files.add_text("a", text.to_vec(), |_| unreachable!()).unwrap();
    let series = files.read(&Reading::default()).unwrap().series().unwrap();
    let sent =
        PackedJob::new(Job::new(Data::Recording(series.clone()), Method::default())).unwrap();
    let Data::Recording(arrived) = posted(&sent).unpack().unwrap().data else { panic!() };
    assert_eq!(export::series_csv(&arrived), export::series_csv(&series));
    assert_eq!(arrived.input_rows, Some(vec![0, 2, 1, 3]));
}

#[wasm_bindgen_test]
fn the_springs_graph_is_found_and_its_pieces_and_outcome_cross_unchanged() {
    let data = Data::Simulation(Simulation::new(System::Spring, 1));
    let plan = Plan::new(Job::new(data, Method::auto())).unwrap();
    let pieces: Vec<Piece> =
        (0..plan.tasks()).map(|task| plan.run(task, &|_| ()).unwrap()).collect();
    let outcome = plan.assemble(&pieces);
    assert_eq!(outcome.metrics.unwrap().shd, 0);
    assert_eq!(posted(&plan.assemble(&posted(&pieces))), outcome);
}

#[wasm_bindgen_test]
async fn a_worker_that_does_not_start_is_reported() {
    assert_eq!(spawn("throw new Error()").await.err(), Some(Failure::NotLoaded));
}

#[wasm_bindgen_test]
async fn a_worker_that_breaks_off_is_reported() {
    let script = "onmessage = () => { throw new Error('trapped') }; postMessage('Ready')";
    let failure = spawn(script).await.unwrap().call(Run(0)).await.unwrap_err();
    assert!(matches!(&failure, Failure::Crashed(why) if why.contains("trapped")), "{failure}");
}
