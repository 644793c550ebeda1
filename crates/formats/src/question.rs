//! What a file leaves open, and only its user can settle.

use serde::{Deserialize, Serialize};

use crate::{DateOrder, Decimal, Reading};

/// An ambiguity in a column that is in use. Its text is the question.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum Question {
    #[error("“{column}” holds “{cell}”: is that a decimal mark or a thousands mark?")]
    Decimal { column: String, cell: String },
    #[error("“{column}” holds “{cell}”: which part of the date comes first?")]
    DateOrder { column: String, cell: String, orders: Vec<DateOrder> },
    #[error("“{column}” holds {cell}, far from its other values: does that mean “missing”?")]
    Sentinel { column: String, cell: String },
}

impl Question {
    /// The flags that answer it in the command.
    pub fn flags(&self) -> String {
        match self {
            Self::Decimal { .. } => "--decimal point or --decimal comma".to_owned(),
            Self::DateOrder { orders, .. } => orders
                .iter()
                .map(|order| format!("--dates {}", <&str>::from(order)))
                .collect::<Vec<_>>()
                .join(" or "),
            Self::Sentinel { cell, .. } => format!("--missing {cell} or --keep {cell}"),
        }
    }

    /// Each answer in words, with what it makes of `reading`.
    pub fn answers(&self, reading: &Reading) -> Vec<(String, Reading)> {
        let with = |words: String, change: &dyn Fn(&mut Reading)| {
            let mut reading = reading.clone();
            change(&mut reading);
            (words, reading)
        };
        match self {
            Self::Decimal { cell, .. } => {
                Vec::from([Decimal::Point, Decimal::Comma].map(|decimal| {
                    let role =
                        if cell.contains(decimal.marks().0) { "decimals" } else { "thousands" };
                    with(format!("It marks {role}"), &|reading| reading.decimal = Some(decimal))
                }))
            }
            Self::DateOrder { orders, .. } => {
                let words = |order| format!("The {}", <&str>::from(order).replace('-', " comes "));
                orders
                    .iter()
                    .map(|&order| with(words(order), &|reading| reading.dates = Some(order)))
                    .collect()
            }
            Self::Sentinel { cell, .. } => vec![
                with(format!("{cell} means missing"), &|reading| {
                    reading.missing.push(cell.clone())
                }),
                with(format!("{cell} is a value"), &|reading| reading.keep.push(cell.clone())),
            ],
        }
    }
}
