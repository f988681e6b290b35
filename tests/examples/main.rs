//! Each example, run as its reader would run it.

mod extraction;

use std::process::Command;

/// What an example printed.
struct Printed {
    out: String,
    err: String,
    succeeded: bool,
}

/// Runs an example with these `STRUCTOUT_` variables, and no others.
fn run(name: &str, variables: &[(&str, &str)]) -> Printed {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--example", name]);
    for name in ["STRUCTOUT_MODEL", "STRUCTOUT_BASE_URL", "STRUCTOUT_RECORD"] {
        cargo.env_remove(name);
    }
    let output = cargo.envs(variables.iter().copied()).output().unwrap();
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
