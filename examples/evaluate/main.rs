//! Compares five ways of asking for one type, on thirty model-labelled support messages.
//!
//! Offline, it replays what a small local model really answered, with the tokens and the time that
//! it took: see `replies.jsonl`. `STRUCTOUT_RECORD` names a file for such a recording, and
//! `STRUCTOUT_MAX_TOKENS` caps each reply.
//!
//! `cargo run --example evaluate -- [CASES [FOLDER]]` reads other cases, and puts the JSON and the
//! page in that folder.

mod recording;
#[path = "../support/mod.rs"]
mod support;
mod ticket;

use std::env;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use structout_core::Extractor;
use structout_core::report::{Cases, Evaluation};

#[tokio::main]
async fn main() -> ExitCode {
    evaluate().await.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

async fn evaluate() -> support::Result {
    let mut arguments = env::args_os().skip(1).map(PathBuf::from);
    let cases =
        arguments.next().map_or_else(|| include_str!("cases.jsonl").parse(), Cases::read)?;
    let folder =
        arguments.next().map_or_else(|| tempfile::tempdir().map(tempfile::TempDir::keep), Ok)?;
    fs::create_dir_all(&folder)?;

    let mut evaluation = Evaluation::new(cases).distribution("/confidence");
    for (name, extractor) in ticket::TASKS.into_iter().zip(extractors()?) {
        evaluation = evaluation.task(name, ticket::task(name, &extractor)?);
    }
    let report = evaluation.run().await?;

    fs::write(folder.join("report.json"), report.json())?;
    fs::write(folder.join("report.html"), report.html())?;
    write!(io::stdout(), "{report}")?;
    eprintln!("\nSaved report.json and report.html in {}", folder.display());
    // Even with no thresholds, a task that stopped early fails.
    Ok(report.require(&[])?)
}

/// One for each task, since each task has its own part of a recording.
fn extractors() -> support::Result<Vec<Extractor>> {
    let Some(mut client) = support::client()? else {
        eprintln!(
            "Offline: the replies are replayed from a real run of smollm2-360m. Set \
             STRUCTOUT_MODEL to call a real model.\n"
        );
        let player = |name| recording::player(name, include_str!("replies.jsonl"));
        return ticket::TASKS.iter().map(|name| player(name).map(Extractor::new)).collect();
    };
    if let Ok(tokens) = env::var("STRUCTOUT_MAX_TOKENS") {
        client = client.max_tokens(tokens.parse().or(Err("STRUCTOUT_MAX_TOKENS is no number"))?);
    }
    let file = env::var_os("STRUCTOUT_RECORD").map(File::create).transpose()?;
    let extractor = |name| {
        let extractor = Extractor::new(client.clone());
        Ok(match &file {
            Some(file) => extractor.observe(recording::recorder(name, file.try_clone()?)),
            None => extractor,
        })
    };
    ticket::TASKS.into_iter().map(extractor).collect()
}
