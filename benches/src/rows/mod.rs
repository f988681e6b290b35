//! The rows of the table, by subject.

mod building;
mod calls;
mod memory;
mod reading;
pub mod rendering;
pub mod streaming;
mod tokens;

use anyhow::Result;

use crate::figure::Run;

pub const ALL: [fn(&mut Run) -> Result<()>; 7] = [
    reading::measure,
    streaming::measure,
    rendering::measure,
    calls::measure,
    memory::measure,
    tokens::measure,
    building::measure,
];
