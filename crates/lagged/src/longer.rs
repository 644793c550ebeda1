//! A look past the lags that a method tried.
//!
//! What an autoregression leaves of each variable is news. If one variable's news foretells
//! another's many rows later, there is an effect that slow.

use causeway_core::digits::count;
use causeway_core::{Warning, WarningKind};

use crate::link::{Link, Node};
use crate::moments::Moments;
use crate::prior::Prior;
use crate::table::{MAX_LAGS, Table};

/// The most windows that are read, and the most pairs of a variable and a lag.
const ROWS: usize = 10_000;
const CAUSES: usize = 300;
/// About the chance of a hint where there is no such effect.
const LEVEL: f64 = 0.001;

/// Names the clearest effect beyond `lags` of one variable on another, if any is clear.
pub fn hint(table: &Table, lags: usize, prior: &Prior) -> Option<Warning> {
    let (d, mut rows) = (table.width(), table.windows(lags));
    rows.truncate(ROWS);
    let longest = (CAUSES / d).min(MAX_LAGS).min(rows.len() / 10);
    if longest <= lags {
        return None;
    }
    let moments = Moments::new(table, lags, rows);
    let (rows, residuals) = (&moments.rows, moments.residuals(&moments.rows));
    let mut news = vec![vec![0.0; rows.last()? + 1]; d];
    for (j, column) in residuals.column_iter().enumerate() {
        let measured =
            rows.iter().zip(&column).filter(|it| !table.at(*it.0, Node::now(j)).is_nan());
        measured.for_each(|(&row, &residual)| news[j][row] = residual);
    }

    // `(Σ p)²/Σ p²` over the products p is a squared standard score, however heavy their tails.
    let surprise = |Link { cause, effect }: Link| {
        let rows = table.all_windows(cause.lag).take_while(|&row| row < news[effect].len());
        let products = rows.map(|row| news[effect][row] * news[cause.variable][row - cause.lag]);
        let (sum, squares) =
            products.fold((0.0, f64::MIN_POSITIVE), |(a, b), p| (a + p, b + p * p));
        sum * sum / squares
    };
    let is_open = |&link: &Link| {
        link.cause.lag > lags && link.cause.variable != link.effect && prior.reports(link)
    };
    let links = Vec::from_iter(Link::all(d, longest).filter(is_open));
    let (score, link) =
        links.iter().map(|&it| (surprise(it), it)).max_by(|a, b| a.0.total_cmp(&b.0))?;
    let message = format!(
        "“{}” may act on “{}” {} later, and lags were tried only up to {lags}. Set the lags to {lag} \
         or more, or use the method auto.",
        table.names[link.cause.variable],
        table.names[link.effect],
        count(link.cause.lag, "row"),
        lag = link.cause.lag,
    );
    (score > 2.0 * (links.len() as f64 / LEVEL).ln())
        .then(|| WarningKind::LongerLag.saying(message))
}
