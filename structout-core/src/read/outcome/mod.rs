//! What a reading gives back: a value with its repairs, or an error with its violations.

mod error;
mod expectation;
mod parsed;
mod path;
mod quoting;
mod repair;
mod syntax;
mod violation;
mod wire;

pub use error::{ParseError, ParseErrorKind};
pub use parsed::{Flag, Parsed};
pub use path::Path;
pub(crate) use path::Segment;
pub use repair::{Repair, RepairKind};
pub(super) use violation::Rule;
pub use violation::Violation;
pub(crate) use wire::Wire;
