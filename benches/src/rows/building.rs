//! What the derive adds to a user's build, and how many crates come with it.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::time::Instant;

use anyhow::Result;

use crate::figure::{Row, Run, Unit};
use crate::race::Outcome;
use crate::scratch::{PEERS, SERDE, Scratch, ours};

const STRUCTS: usize = 200;
const ROUNDS: usize = 3;
const PEER: &str = "schemars + garde";

/// Nine of each struct's fields: name, type and constraint. The tenth nests another struct.
const FIELDS: [(&str, &str, Option<&str>); 9] = [
    ("title", "String", Some("length(min = 1, max = 80)")),
    ("note", "Option<String>", Some("length(max = 200)")),
    ("count", "u32", Some("range(min = 1, max = 500)")),
    ("score", "f64", Some("range(min = 0.0, max = 1.0)")),
    ("tags", "Vec<String>", Some("length(max = 5)")),
    ("age", "Option<u8>", Some("range(max = 120)")),
    ("urgent", "bool", None),
    ("body", "String", None),
    ("offset", "i64", None),
];

pub fn measure(run: &mut Run) -> Result<()> {
    let scratch = Scratch::new()?;
    for verb in ["check", "build"] {
        let mut measured = None;
        let mut outcome = |pick: fn([f64; 3]) -> [f64; 2]| {
            if measured.is_none() {
                measured = Some(quickest(&scratch, verb)?);
            }
            let [ours, peers] = pick(measured.unwrap_or_default());
            Ok(Outcome::exact(ours, peers))
        };
        let row = |of| Row::cost(format!("Compile: `cargo {verb}`, {of}"), PEER, Unit::Seconds);
        run.add(row("200 structs").at_most(0.9, None), None, &mut || {
            outcome(|[_, ours, peers]| [ours, peers])
        })?;
        run.add(row("above `Deserialize`").at_most(None, 0.5), None, &mut || {
            outcome(|[serde, ours, peers]| [ours - serde, peers - serde])
        })?;
    }

    let core = ours("structout-core");
    let client = core.clone() + &ours("structout-openai");
    for (name, ours, peer, theirs) in
        [("core", core, PEER, PEERS), ("core and client", client, "rstructor", "rstructor = '0.6'")]
    {
        let row = Row::cost(format!("Crates: {name}"), peer, Unit::Count).at_most(1.0, None);
        run.add(row, None, &mut || {
            Ok(Outcome::exact(count_crates(&scratch, &ours)?, count_crates(&scratch, theirs)?))
        })?;
    }
    Ok(())
}

#[derive(Clone, Copy)]
enum Program {
    Serde,
    Ours,
    Peers,
}

/// Each program's best round. Noise only adds to wall time, and would swamp a difference of two.
fn quickest(scratch: &Scratch, verb: &str) -> Result<[f64; 3]> {
    (0..ROUNDS).try_fold([f64::INFINITY; 3], |best, _| {
        let round = time_round(scratch, verb)?;
        Ok(std::array::from_fn(|program| best[program].min(round[program])))
    })
}

/// The seconds that each program takes once its dependencies are built.
fn time_round(scratch: &Scratch, verb: &str) -> Result<[f64; 3]> {
    let mut seconds = [0.0; 3];
    for (program, name, extra) in [
        (Program::Serde, "with-serde", ""),
        (Program::Ours, "with-ours", &ours("structout-core")),
        (Program::Peers, "with-peers", PEERS),
    ] {
        let dependencies = format!("{SERDE}{extra}");
        scratch.write(name, &dependencies, "fn main() {}")?;
        scratch.cargo(name, &[verb])?;
        scratch.write(name, &dependencies, &program.source()?)?;
        let start = Instant::now();
        scratch.cargo(name, &[verb])?;
        seconds[program as usize] = start.elapsed().as_secs_f64();
    }
    Ok(seconds)
}

impl Program {
    /// The structs, and a `main` that reads each one and asks for its schema.
    fn source(self) -> Result<String> {
        let (derives, uses) = match self {
            Self::Serde => ("", "_ = serde_json::from_str::<T>(text);"),
            Self::Ours => (
                "structout_core::LlmSchema",
                "let schema = <T as structout_core::LlmSchema>::schema();
                 _ = (schema.json_schema(structout_core::Dialect::OpenAi), schema.parse(text));",
            ),
            Self::Peers => (
                "schemars::JsonSchema, garde::Validate",
                "_ = schemars::schema_for!(T);
                 _ = serde_json::from_str::<T>(text).map(|v| garde::Validate::validate(&v));",
            ),
        };
        let (mut types, mut main) = (String::new(), String::new());
        for i in 0..STRUCTS {
            writeln!(types, "/// Record {i}.\n#[derive(serde::Deserialize, {derives})]")?;
            writeln!(types, "struct Record{i} {{")?;
            let nests = i % 4 > 0;
            let inner = if nests { format!("Option<Record{}>", i - 1) } else { "bool".into() };
            for (name, ty, constraint) in FIELDS.into_iter().chain([("inner", &*inner, None)]) {
                let attribute = match (self, constraint) {
                    (Self::Ours, Some(constraint)) => format!("#[llm({constraint})]"),
                    (Self::Peers, Some(constraint)) => format!("#[garde({constraint})]"),
                    (Self::Peers, None) if nests && name == "inner" => "#[garde(dive)]".into(),
                    (Self::Peers, None) => "#[garde(skip)]".into(),
                    _ => String::new(),
                };
                writeln!(types, "/// The {name} of record {i}.\n{attribute} {name}_{i}: {ty},")?;
            }
            writeln!(types, "}}")?;
            writeln!(main, "{{ type T = Record{i}; {uses} }}")?;
        }
        let input = "let text = &std::env::args().collect::<String>();";
        Ok(format!("#![allow(dead_code)]\n{types}fn main() {{ {input}\n{main} }}"))
    }
}

/// The crates that `dependencies` and serde bring into a build, themselves included.
fn count_crates(scratch: &Scratch, dependencies: &str) -> Result<f64> {
    scratch.write("counted", &format!("{SERDE}{dependencies}"), "fn main() {}")?;
    let tree = scratch.cargo("counted", &["tree", "--edges", "normal", "--prefix", "none"])?;
    let crates: BTreeSet<_> =
        tree.lines().skip(1).map(|line| line.trim_end_matches(" (*)")).collect();
    Ok(crates.len() as f64)
}
