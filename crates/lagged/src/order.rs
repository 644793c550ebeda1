//! How many lags the data call for.

use crate::moments::{Moments, block, factor, inverse};
use crate::table::{MAX_CAUSES, Table};

const LONGEST: usize = 6;
/// An order is tried only if it leaves this many windows for each coefficient of a variable.
/// So many beyond the coefficients always suffice.
const WINDOWS_PER_COEFFICIENT: usize = 5;
const AMPLE: usize = 2000;
/// Among more variables than this nearly all of a lag's d² coefficients are 0, and the criterion
/// would never pay for them. A lag is then also taken if one variable in so many has a clear cause at it.
const MANY: usize = 30;
const CLEAR: usize = 10;

/// The order of the vector autoregression with the least Bayesian information criterion,
/// `n·ln det Σ + p·d²·ln n`, and the reason in words. The method has so many `windows` for each order.
pub fn choose(table: &Table, windows: impl Fn(usize) -> usize) -> (usize, String) {
    let d = table.width();
    let is_affordable = |&lags: &usize| {
        let coefficients = d * (lags + 1);
        d * lags <= MAX_CAUSES
            && windows(lags).min(table.windows(lags).len())
                >= (WINDOWS_PER_COEFFICIENT * coefficients).min(coefficients + AMPLE)
    };
    let Some(longest) = (2..=LONGEST).take_while(is_affordable).last() else {
        return (1, "as the rows are too few for more".to_owned());
    };
    let moments = Moments::new(table, longest, table.windows(longest));
    let n = moments.rows.len() as f64;
    let log_det = |columns: Vec<usize>| {
        factor(block(&moments.covariance, &columns, &columns)).ln_determinant()
    };
    let criterion = |lags: usize| {
        let end = d * (lags + 1);
        n * (log_det((0..end).collect()) - log_det((d..end).collect()))
            + (lags * d * d) as f64 * n.ln()
    };
    let (lags, _) = (1..=longest)
        .map(|lags| (lags, criterion(lags)))
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .expect("an order");
    match (d > MANY).then(|| last_clear(&moments, d)).flatten().filter(|&last| last > lags) {
        Some(last) => {
            (last, format!("the last of 1 to {longest} at which many variables have a clear cause"))
        }
        None => (lags, format!("the best of 1 to {longest} for a linear autoregression, by BIC")),
    }
}

/// The longest lag of the autoregression at which many coefficients pass Bonferroni's bound, `t² > 2 ln m`.
fn last_clear(moments: &Moments, d: usize) -> Option<usize> {
    let covariance = &moments.covariance;
    let [present, past] = [0..d, d..covariance.nrows()].map(Vec::from_iter);
    let (precision, products) =
        (inverse(block(covariance, &past, &past)), block(covariance, &past, &present));
    let (b, freedom) = (&precision * &products, (moments.rows.len() - past.len()) as f64);
    let has_cause = |lag: usize, effect: usize| {
        let left = covariance[(effect, effect)] - b.column(effect).dot(&products.column(effect));
        let bound = 2.0 * (b.len() as f64).ln() * left / freedom;
        ((lag - 1) * d..lag * d).any(|k| b[(k, effect)].powi(2) > bound * precision[(k, k)])
    };
    (1..=past.len() / d).rfind(|&lag| CLEAR * (0..d).filter(|&it| has_cause(lag, it)).count() >= d)
}
