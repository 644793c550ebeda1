//! The compiled half of the Python package, `causeway._native`. Whatever is small crosses as the JSON
//! that jobs and results are stored in, and a table's columns as their bytes.

#![cfg(feature = "module")]

mod errors;
mod methods;
mod project;
mod questions;
mod result;
mod simulate;
mod tables;
mod waiting;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::methods::{method, methods};
    #[pymodule_export]
    use crate::project::Project;
    #[pymodule_export]
    use crate::questions::ask;
    #[pymodule_export]
    use crate::result::{export, factors, predict, responses, validate};
    #[pymodule_export]
    use crate::simulate::simulate;
    #[pymodule_export]
    use crate::tables::Tables;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
