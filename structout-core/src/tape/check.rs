//! User code that judges one value on a tape.

use super::{Replay, ReplayError};
use crate::Reject;

/// The value did not deserialize, or it did and this is what its rule said.
pub type Outcome = Result<Result<(), Reject>, ReplayError>;

/// A function that deserializes one checked value, so that its failure gets that value's path.
#[derive(Debug, Clone, Copy)]
pub enum Check {
    /// A `validate` rule. It runs on every value that is otherwise valid.
    Rule(fn(Replay<'_>) -> Outcome),
    /// A step of `Deserialize` that can fail, such as `try_from`. Deserializing the whole reply
    /// takes that step anyway, so this runs only when something is wrong.
    Conversion(fn(Replay<'_>) -> Result<(), ReplayError>),
}
