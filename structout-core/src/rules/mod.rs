//! What each provider's strict mode takes.
//!
//! The checks are `const fn`s over a shape. The derive calls them at compile time, and the same
//! code answers at run time for generic roots and for dialects that were not asked for.
#![allow(clippy::result_large_err, reason = "const code cannot box a message")]

mod constraint;
mod error;
mod fault;
mod field;
mod flatten;
mod form;
mod keys;
pub(crate) mod keywords;
mod limits;
mod overlap;
mod site;
mod survey;

pub use error::SchemaError;
pub(crate) use site::check_root;
pub use site::{Site, verify};
pub(crate) use survey::{EnumSize, at_run_time as check_whole};
