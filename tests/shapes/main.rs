//! The schema, the prompt and the validator of many types, held against independent judges.

mod advice;
mod agreement;
mod catalog;
mod dialects;
mod document;
mod generate;
mod prompt;
mod servers;
mod shape;
mod snapshot;
mod strict;
mod suite;
