//! Peak memory and allocations. The `allocations` program counts them, because its allocator
//! would slow every timed row.

use std::process::Command;

use anyhow::Result;

use crate::figure::{Row, Run, Unit};
use crate::race::Outcome;
use crate::scratch::{HOME, output};

pub fn measure(run: &mut Run) -> Result<()> {
    for (work, peer) in [
        ("order", "serde_json + garde"),
        ("numbers", "serde_json + garde"),
        ("messy", "jsonrepair + serde_json"),
        ("streaming", "jiter, one parse"),
    ] {
        for (size, bytes) in [("64 KB", "64000"), ("6 MB", "6000000")] {
            let row = Row::cost(format!("Peak memory: {work}, reply of {size}"), peer, Unit::Bytes);
            run.add(row, None, &mut || count(&[work, bytes]))?;
        }
    }
    let row = Row::cost("Allocations: schema and prompt text", "schemars", Unit::Count);
    run.add(row.at_most(None, 0.0), None, &mut || count(&["rendering"]))
}

fn count(arguments: &[&str]) -> Result<Outcome> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--release", "--bin", "allocations", "--"]).args(arguments);
    let [ours, theirs] = serde_json::from_str(&output(cargo.current_dir(HOME))?)?;
    Ok(Outcome::exact(ours, theirs))
}
