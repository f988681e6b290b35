//! Each example, run as its reader would run it.

mod extraction;
mod streaming;

use std::collections::HashMap;
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

/// Each example's program. Cargo does not build them for `cargo test --test examples`.
static PROGRAMS: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    let build = ["build", "--examples", "--message-format=json-render-diagnostics"];
    let output = Command::new(env!("CARGO")).args(build).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let programs = messages.map(Result::unwrap).filter_map(|built| {
        Some((built["target"]["name"].as_str()?.into(), built["executable"].as_str()?.into()))
    });
    programs.collect()
});

/// What an example printed.
struct Printed {
    out: String,
    err: String,
    succeeded: bool,
}

/// Runs an example with these `STRUCTOUT_` variables, and no others.
fn run(name: &str, variables: &[(&str, &str)]) -> Printed {
    let mut example = Command::new(&PROGRAMS[name]);
    for name in ["STRUCTOUT_MODEL", "STRUCTOUT_BASE_URL", "STRUCTOUT_RECORD"] {
        example.env_remove(name);
    }
    let output = example.envs(variables.iter().copied()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Printed {
        out: text(output.stdout),
        err: text(output.stderr),
        succeeded: output.status.success(),
    }
}

/// The example succeeds offline, says where its replies come from, and prints `pieces` in order.
#[track_caller]
fn prints(name: &str, origin: &str, pieces: &[&str]) {
    let Printed { out, err, succeeded } = run(name, &[]);
    assert!(succeeded && err.contains(origin), "{err}");
    let mut rest = &*out;
    for piece in pieces {
        rest = rest
            .split_once(piece)
            .unwrap_or_else(|| panic!("no {piece:?} in its place in:\n{out}"))
            .1;
    }
}
