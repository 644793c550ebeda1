//! The Causeway web page and its workers.
