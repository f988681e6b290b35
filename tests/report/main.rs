//! Statistics, the failure log, evaluation and voting, and the examples that use them.

mod bulk;
mod cases;
mod evaluate;
mod evaluation;
mod fixtures;
mod log;
mod page;
mod scoring;
mod stats;
mod vote;
