//! `auto` on the evenly sampled processes.

use causeway_engine::*;

#[test]
fn auto_recovers_the_graph_of_each_process_from_its_link() {
    use Process::{Alarms, Lags, Loop, Masses, Plant, Seasons};
    for process in [Plant, Masses, Seasons, Lags, Loop, Alarms] {
        let data = Data::ProcessSimulation(ProcessSimulation::new(process, 1));
        let link = Job::new(data, Method::auto()).to_fragment().unwrap();
        let plan = Plan::new(Job::from_fragment(&link).unwrap()).unwrap();
        let metrics = plan.finish(&|_| ()).unwrap().metrics.unwrap();
        assert!(metrics.correct > 0 && metrics.shd == 0, "{process}: {metrics:?}");
    }
}
