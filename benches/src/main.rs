//! With no arguments, measures every row and rewrites the figures in `docs/`. With arguments,
//! prints only the rows whose name contains one of them: `messy "order 4 KB"`.

use anyhow::{Result, ensure};
use structout_benches::figure::Run;
use structout_benches::{page, rows};

fn main() -> Result<()> {
    ensure!(!cfg!(debug_assertions), "run this with `--release`");
    let mut run = Run { filters: std::env::args().skip(1).collect(), figures: Vec::new() };
    for measure in rows::ALL {
        measure(&mut run)?;
    }
    ensure!(!run.figures.is_empty(), "no row's name contains any of {:?}", run.filters);
    if run.filters.is_empty() {
        page::write(&run.figures)?;
    }
    Ok(())
}
