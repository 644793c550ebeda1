//! The engine's messages as the exceptions of `causeway._errors`.

use causeway_engine::{Error, auto, cadyt, lagged};
use pyo3::{PyErr, PyResult, import_exception};
use serde::de::DeserializeOwned;
use serde_json::Value;

import_exception!(causeway._errors, DataError);
import_exception!(causeway._errors, FitError);
import_exception!(causeway._errors, InternalError);
import_exception!(causeway._errors, ModelError);
import_exception!(causeway._errors, SettingError);

pub fn of_data(error: impl ToString) -> PyErr {
    DataError::new_err(error.to_string())
}

pub fn of_setting(error: impl ToString) -> PyErr {
    SettingError::new_err(error.to_string())
}

pub fn of_model(error: impl ToString) -> PyErr {
    ModelError::new_err(error.to_string())
}

pub fn internal(error: impl ToString) -> PyErr {
    InternalError::new_err(error.to_string())
}

pub fn of_job(error: Error) -> PyErr {
    match error {
        Error::Setting(_)
        | Error::Knowledge(_)
        | Error::Auto(auto::Error::Knowledge(_))
        | Error::Cadyt(cadyt::Error::Knowledge(_))
        | Error::Lagged(lagged::Error::Knowledge(_))
        | Error::KnowledgeOfFactors
        | Error::Panel(_) => of_setting(error),
        Error::Preparation(_) => of_data(error),
        Error::NeedsBurn(baseline) => of_setting(format!(
            "{baseline} trains with burn; install the package again with MATURIN_PEP517_ARGS='--features neural'"
        )),
        _ => FitError::new_err(error.to_string()),
    }
}

/// Reads a caller's options. By way of a `Value`, a fault has no line and column, which would be of
/// a text that the caller never saw.
pub fn options<T: DeserializeOwned>(json: &str) -> PyResult<T> {
    serde_json::from_str::<Value>(json)
        .and_then(serde_json::from_value)
        .map_err(|fault| of_setting(format!("an option cannot be used: {fault}")))
}
