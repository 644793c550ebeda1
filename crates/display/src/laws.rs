//! Each variable's law in words and as a formula.

use causeway_cadyt::{Law, Model, Summand};
use causeway_engine::{Fitted, Outcome};

use crate::time::TimeUnit;

/// A variable's law in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Worded {
    /// The kind that won.
    pub kind: String,
    /// What the variable follows.
    pub sentence: String,
}

/// The law that won for each variable, if several kinds competed.
pub fn worded(outcome: &Outcome) -> Vec<Worded> {
    let Fitted::Laws(laws) = &outcome.model else { return vec![] };
    laws.laws
        .iter()
        .map(|it| Worded { kind: it.kind.to_string(), sentence: it.sentence.clone() })
        .collect()
}

/// The formula of `law`, as a rate per `unit` unless it reads the time stamps themselves.
pub fn formula(law: &Law, unit: TimeUnit) -> Option<String> {
    let rescale = |term: &mut Summand| match term {
        Summand::Monomial { weight, inputs, .. } if inputs.iter().all(Option::is_some) => {
            *weight *= unit.length;
            true
        }
        Summand::Wave { amplitude, input: Some(_), .. } => {
            *amplitude *= unit.length;
            true
        }
        other => matches!(other, Summand::Smooth { .. }),
    };
    let mut rescaled = law.clone();
    let Model::Sum(equation) = &mut rescaled.model else { return None };
    match equation.terms.iter_mut().all(rescale) {
        _ if unit.length == 1.0 => law.formula(),
        true => Some(format!("{}, per {}", rescaled.formula()?, unit.name)),
        false => Some(format!("{}, with t in seconds", law.formula()?)),
    }
}

/// How much of its variable's changes `law` explains.
pub fn explained(law: &Law) -> String {
    match (100.0 * law.explained).floor() {
        percent @ 1.0.. => format!("explains {percent:.0}% of its changes"),
        _ => "explains none of its changes".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use causeway_core::Clock;
    use causeway_engine::Method;

    use super::*;
    use crate::fixtures::springs;

    #[test]
    fn a_rate_per_hour_is_3600_times_that_per_second() {
        let mut law = springs(Method::default()).dynamics().unwrap().law("x1").unwrap().clone();
        let Model::Sum(equation) = &mut law.model else { panic!() };
        equation.terms = vec![Summand::Monomial {
            weight: 0.001,
            inputs: vec![Some("v1".into())],
            centres: vec![0.0],
        }];
        let hour = TimeUnit::suiting(3600.0, Clock::Calendar);
        assert_eq!(formula(&law, hour).unwrap(), "dx1/dt = 3.6·v1, per hour");
        law.explained = -0.2;
        assert_eq!(explained(&law), "explains none of its changes");
    }
}
