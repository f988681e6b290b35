//! Measures structout beside its peers. `docs/performance.md` has the method and the figures.

#![allow(clippy::missing_errors_doc, clippy::missing_panics_doc, clippy::must_use_candidate)]

pub mod documents;
pub mod figure;
pub mod page;
mod plot;
pub mod race;
pub mod rows;
mod scratch;
pub mod types;
