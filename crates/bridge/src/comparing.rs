//! Running a comparison, whose methods are each in a worker of their own kind.

use causeway_engine::{Outcome, Panel, Refusal};

use crate::{Cost, Event, Failure, PackedJob, Pool, now};

impl Pool {
    /// Puts the data of `job` to each method of `panel` in turn, but for one whose result is `known`.
    /// It fails only if every method does.
    pub(crate) async fn compare(
        &self,
        job: &PackedJob,
        panel: &Panel,
        mut known: Option<Outcome>,
        report: &dyn Fn(Event),
    ) -> Result<(Outcome, Cost), Failure> {
        panel.check().map_err(Failure::refused)?;
        let (started, mut answers, mut cost) = (now(), vec![], Cost::default());
        for method in &panel.methods {
            report(Event::Partial(Box::new(panel.outcome(answers.clone()))));
            report(Event::Progress(answers.len() as f64 / panel.methods.len() as f64));
            let member = PackedJob { method: method.clone(), ..job.clone() };
            let answer = match known.take_if(|it| it.method == method.name()) {
                Some(result) => Ok(result),
                None => self.fit_on(self.size, &member, None).await.map(|(result, its)| {
                    cost.workers = cost.workers.max(its.workers);
                    cost.worker_bytes = cost.worker_bytes.max(its.worker_bytes);
                    result
                }),
            };
            answers.push(answer.map_err(|failure| Refusal::new(member.method, failure)));
        }
        if let [Err(first), ..] = &answers[..]
            && answers.iter().all(Result::is_err)
        {
            return Err(Failure::refused(&first.reason));
        }
        let mut outcome = panel.outcome(answers);
        outcome.seconds = now() - started;
        Ok((outcome, cost))
    }
}
