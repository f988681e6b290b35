//! Turns a folder of invoices into JSON Lines. Stop it at any moment, and the same command goes on
//! from there: every file ends up once in `invoices.jsonl` or in `failures.jsonl`.
//!
//! `cargo run --example bulk -- [INVOICES [OUTPUT]]` names the two folders. By default it reads
//! the samples into a new temporary one.

mod invoice;
mod ledger;
#[path = "../support/mod.rs"]
mod support;

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use futures_util::StreamExt;
use indicatif::ProgressBar;
use serde_json::json;
use structout_core::report::Stats;
use structout_core::{Messages, Part};

use crate::invoice::Invoice;
use crate::ledger::Ledger;

const CONCURRENCY: usize = 8;
const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/bulk/invoices");

#[tokio::main]
async fn main() -> ExitCode {
    convert().await.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

async fn convert() -> support::Result {
    let mut arguments = env::args_os().skip(1).map(PathBuf::from);
    let source = arguments.next().unwrap_or_else(|| SAMPLES.into());
    let output =
        arguments.next().map_or_else(|| tempfile::tempdir().map(tempfile::TempDir::keep), Ok)?;
    fs::create_dir_all(&output)?;
    let mut files = files(&source).map_err(|error| format!("{}: {error}", source.display()))?;
    if source.canonicalize()? == output.canonicalize()? {
        return Err("the output needs a folder of its own".into());
    }

    let mut done = HashSet::new();
    let invoices = Ledger::open(&output.join("invoices.jsonl"), &mut done)?;
    let failures = Ledger::open(&output.join("failures.jsonl"), &mut done)?;
    let total = files.len();
    files.retain(|(name, _)| !done.contains(name));
    let mut left = files.len();
    println!("{left} of {total} files to do, into {}\n", output.display());

    let stats = Stats::new();
    let extractor = support::extractor("scripted", invoice::scripted_model())?;
    let task = extractor.observe(stats.clone()).task::<Invoice>();
    let progress = ProgressBar::new(total as u64).with_position((total - left) as u64);

    // A file is read only when its call can start. One that cannot be read is an empty input,
    // which fails without a request.
    let inputs = files.into_iter().map(|(name, path)| match read(&name, &path) {
        Ok(input) => ((name, None), input),
        Err(error) => ((name, Some(error)), Messages::new()),
    });
    let mut results = task.run_all(inputs, CONCURRENCY);
    let mut obstacle = None;
    while let Some(((file, unreadable), result)) = results.next().await {
        match result {
            Ok(done) => invoices.append(&json!({"file": file, "invoice": done.to_value()}))?,
            // It says nothing about this file, which the next run tries again.
            Err(error) if error.is_transient() || error.affects_every_call() => {
                obstacle = Some(error);
                continue;
            }
            Err(error) => {
                let why = unreadable.map_or_else(|| error.to_string(), |cause| cause.to_string());
                let (kind, reply) = (error.kind(), error.reply());
                failures
                    .append(&json!({"file": file, "kind": kind, "error": why, "reply": reply}))?;
            }
        }
        left -= 1;
        progress.inc(1);
    }
    progress.finish_and_clear();

    if stats.summary().calls > 0 {
        write!(io::stdout(), "{stats}")?;
    }
    match results.stopped().or(obstacle.as_ref()) {
        Some(error) => Err(format!("{error}\nfiles left for the next run: {left}").into()),
        None => Ok(()),
    }
}

/// The names and paths of the files in `folder`, without the hidden ones.
fn files(folder: &Path) -> io::Result<Vec<(String, PathBuf)>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        // Escaped where it is not Unicode, so that no two files share a name.
        let name = (entry.file_name().into_string())
            .unwrap_or_else(|name| name.as_encoded_bytes().escape_ascii().to_string());
        if !name.starts_with('.') && !entry.path().is_dir() {
            files.push((name, entry.path()));
        }
    }
    files.sort();
    Ok(files)
}

fn read(name: &str, path: &Path) -> io::Result<Messages> {
    Ok(if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pdf")) {
        Part::pdf(name, fs::read(path)?).into()
    } else {
        fs::read_to_string(path)?.into()
    })
}
