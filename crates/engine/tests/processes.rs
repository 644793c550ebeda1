//! `auto` on the evenly sampled processes.

use causeway_engine::*;

#[test]
fn auto_recovers_the_graph_of_each_process_from_its_link() {
    use Process::{Alarms, Lags, Loop, Masses, Plant, Seasons};
    for process in [Plant, Masses, Seasons, Lags, Loop, Alarms] {
        let data = Data::ProcessSimulation(ProcessSimulation::new(process, 1));
        let link = Job::new(data, Method::auto()).to_fragment().unwrap();
        let plan = Plan::new(Job::from_fragment(&link).unwrap()).unwrap();
        let Outcome { findings, metrics, .. } = plan.finish(&|_| ()).unwrap();
        let (metrics, firm) = (metrics.unwrap(), findings.iter().filter(|it| it.firm).count());
        assert!(metrics.missed == 0 && metrics.correct == firm, "{process}: {metrics:?}");
        assert_eq!(metrics.average_precision, Some(1.0), "{process}");
    }
}
