//! Writes the figures into `docs/performance.md`, between its two markers.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::documents::Size;
use crate::figure::{Figure, Target, rounded};
use crate::plot;
use crate::scratch::{HOME, output};

const START: &str = "<!-- The benchmark writes from here. -->\n";
const END: &str = "<!-- The benchmark writes up to here. -->\n";
const PEERS: [&str; 8] = [
    "garde",
    "jiter",
    "jsonrepair",
    "jsonschema",
    "reqwest",
    "rstructor",
    "schemars",
    "serde_json",
];

pub fn write(figures: &[Figure]) -> Result<()> {
    let (sized, others): (Vec<_>, Vec<_>) = figures.iter().partition(|f| f.size.is_some());
    let rows: Vec<_> = sized.chunk_by(|a, b| a.row.work == b.row.work).collect();
    let docs = Path::new(HOME).join("../docs");
    fs::write(docs.join("performance.svg"), plot::draw(&rows)?)?;

    let page = fs::read_to_string(docs.join("performance.md"))?;
    let (before, rest) = page.split_once(START).context("the first marker is missing")?;
    let (_, after) = rest.split_once(END).context("the second marker is missing")?;
    let body = [speeds(&rows)?, costs(&others)?, losses(figures), setting()?].join("\n");
    Ok(fs::write(docs.join("performance.md"), format!("{before}{START}\n{body}\n{END}{after}"))?)
}

fn speeds(rows: &[&[&Figure]]) -> Result<String> {
    let sizes = Size::ALL.map(Size::name).join(" | ");
    let mut table = format!("| Work | Peer | {sizes} | Target | Goal |\n");
    table += "|---|---|--:|--:|--:|--:|--:|\n";
    for row in rows {
        write!(table, "| {} | {} |", row[0].row.work, row[0].row.peer)?;
        for size in Size::ALL {
            match row.iter().find(|figure| figure.size == Some(size)) {
                Some(f) => write!(table, " {} ({}) |", ratio(f), f.row.unit.show(f.outcome.ours))?,
                None => table += " |",
            }
        }
        for column in 0..2 {
            let mut values: Vec<_> = row.iter().map(|f| targets(f)[column].clone()).collect();
            values.dedup();
            write!(table, " {} |", values.join(", "))?;
        }
        table += "\n";
    }
    Ok(table)
}

fn costs(figures: &[&Figure]) -> Result<String> {
    let mut table =
        String::from("| Work | Peer | structout | The peer | Ratio | Target | Goal |\n");
    table += "|---|---|--:|--:|--:|--:|--:|\n";
    for figure @ Figure { row, outcome, .. } in figures {
        let [ours, theirs] = [outcome.ours, outcome.theirs].map(|value| row.unit.show(value));
        let (ratio, targets) = (ratio(figure), targets(figure).join(" | "));
        writeln!(
            table,
            "| {} | {} | {ours} | {theirs} | {ratio} | {targets} |",
            row.work, row.peer
        )?;
    }
    Ok(table)
}

fn ratio(figure: &Figure) -> String {
    let times = if matches!(figure.row.target, Target::Speed { .. }) { "x" } else { "" };
    let ratio = rounded(figure.ratio()) + times;
    if figure.falls_short() { format!("**{ratio}**") } else { ratio }
}

fn targets(figure: &Figure) -> [String; 2] {
    match figure.row.target {
        Target::Speed { must, goal } => [must, goal].map(|times| format!("{times}x")),
        Target::Cost { must, goal } => {
            [must, goal].map(|share| share.map_or_else(String::new, |share| format!("≤ {share}")))
        }
    }
}

fn losses(figures: &[Figure]) -> String {
    let lost = figures.iter().filter(|figure| figure.outcome.share > 1.0).map(|figure| {
        let size = figure.size.map_or_else(String::new, |size| format!(" at {}", size.name()));
        format!("- {}{size} ({})\n", figure.row.work, figure.row.peer)
    });
    match lost.collect::<String>() {
        lost if lost.is_empty() => "No peer wins a row.\n".into(),
        lost => format!("A peer wins these rows:\n\n{lost}"),
    }
}

fn setting() -> Result<String> {
    let rustc = output(Command::new("rustc").arg("--version"))?;
    let rustc = rustc.split(" (").next().unwrap_or_default();
    let mut tree = Command::new(env!("CARGO"));
    let tree = output(tree.args(["tree", "--depth", "1", "--prefix", "none"]).current_dir(HOME))?;
    let is_peer = |line: &&str| line.split(' ').next().is_some_and(|name| PEERS.contains(&name));
    let peers = tree.lines().filter(is_peer).collect::<Vec<_>>().join(", ").replace(" v", " ");

    let cpus = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = cpus.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let cpu = model.map_or("an unnamed processor", |(_, name)| name);
    let (cores, arch, os) =
        (std::thread::available_parallelism()?, std::env::consts::ARCH, std::env::consts::OS);
    Ok(format!("Measured on {cores} cores of {cpu} ({arch}, {os}) with {rustc}, beside {peers}.\n"))
}
