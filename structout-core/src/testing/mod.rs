//! A stand-in for a model, for testing your own code offline.
//!
//! ```
//! # use structout_core::{Extractor, LlmSchema, testing::Scripted};
//! # use futures_util::FutureExt;
//! #[derive(serde::Deserialize, LlmSchema)]
//! struct Rating {
//!     #[llm(range(min = 1, max = 5))]
//!     stars: u8,
//! }
//!
//! # async {
//! let model = Scripted::new([r#"{"stars": 9}"#, r#"{"stars": 5}"#]);
//! let done = Extractor::new(model.clone()).extract::<Rating>("Superb!").await.unwrap();
//! assert_eq!(done.value.stars, 5);
//! assert_eq!(model.requests().len(), 2);
//! # }.now_or_never().unwrap();
//! ```

mod clock;
mod scripted;
mod step;

pub use scripted::Scripted;
pub use step::Step;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A test that panicked should not make the others fail too.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
