//! The reader: what it recovers, what it refuses, and what it says.

mod corpus;
mod types;
