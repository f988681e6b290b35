//! Typed, validated values from language models.

mod graph;
mod reject;
mod tape;
mod text;

pub use reject::Reject;
