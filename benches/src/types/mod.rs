//! The types that are measured. Each has the same constraints for structout and for its peers.

pub mod plain;
pub mod shapes;
pub mod unseen;
pub mod yardstick;
