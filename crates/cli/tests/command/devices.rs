//! Training on a GPU. `scripts/test` installs a software adapter, for machines that have no other.

use super::*;

#[test]
#[cfg_attr(not(feature = "gpu"), ignore = "needs the `gpu` feature")]
fn the_gpu_finds_what_the_cpu_finds_and_a_software_one_is_taken_only_when_asked_for() {
    let folder = TempDir::new().unwrap();
    let line = "simulate factors --factors 3 --conditions 32 --samples 4096 --seed 3 --out .";
    assert_eq!(causeway(&folder, line).status, 0);
    let [cpu, gpu, auto] = ["cpu", "gpu", "auto"].map(|backend| {
        let flags = format!("--latent-dim 3 --restarts 1 --epochs 4 --backend {backend}");
        causeway(&folder, &format!("discover data.csv --method icren-t {flags} --format json"))
            .json()
    });
    assert!(!edges(&cpu).is_empty() && edges(&gpu) == edges(&cpu));

    let [cpu, gpu, auto] = [cpu, gpu, auto].map(|mut it| it["model"]["factors"].take());
    assert_eq!([&cpu, &gpu].map(|it| &it["device"]["gpu"]), [false, true], "{}", gpu["device"]);
    let [on_cpu, on_gpu] = [&cpu, &gpu].map(|it| it["verdict"]["gain"].as_f64().unwrap());
    assert!((on_gpu / on_cpu - 1.0).abs() < 0.02, "{on_gpu} for {on_cpu}");
    let is_real = !gpu["device"]["name"].as_str().unwrap().ends_with("(software)");
    assert_eq!(auto["device"]["gpu"], is_real);
}
