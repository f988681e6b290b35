//! Knowing how a task behaves: which fields fail, how often, and at what cost.
//!
//! | Type | Answers |
//! |---|---|
//! | [`Stats`] | How are the calls going? It holds no text |
//! | [`FailureLog`], [`Replay`] | What did the model write, and would today's type accept it? |
//! | [`Evaluation`] | Which prompt, mode or model is right more often on these [`Cases`]? |
//! | [`Panel`] | What do several samples or models agree on? |

mod evaluation;
mod invisible;
mod latency;
mod lines;
mod log;
mod place;
mod rate;
mod stats;
mod summary;
mod table;
mod vote;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use evaluation::{
    Bin, Case, Cases, Confusion, Distribution, Evaluation, FieldScore, Miss, Report, Shortfall,
    TaskReport, Threshold,
};
pub use latency::Latency;
pub use log::{Change, FailureLog, Replay};
pub use rate::Rate;
pub use stats::Stats;
pub use summary::{FieldFault, Summary};
pub use vote::{Dispute, Panel, Vote};

/// A panic elsewhere should not stop the counting.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[expect(clippy::cast_precision_loss, reason = "counts stay far below 2^53")]
fn real(count: u64) -> f64 {
    count as f64
}

fn ratio(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| real(part) / real(whole))
}
