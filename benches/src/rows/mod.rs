//! The rows of the table, by subject.

mod building;
mod calls;
mod memory;
mod reading;
pub mod rendering;
mod tokens;

use anyhow::Result;

use crate::figure::Run;

pub const ALL: [fn(&mut Run) -> Result<()>; 6] = [
    reading::measure,
    rendering::measure,
    calls::measure,
    memory::measure,
    tokens::measure,
    building::measure,
];
