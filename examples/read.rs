//! Reads a model's reply from a file, and prints the value or the feedback. No model is called.
//!
//! `cargo run --example read -- reply.txt`. With no file, it reads a messy reply of its own.

use std::process::ExitCode;
use std::{env, fs};

use serde::Deserialize;
use structout_core::LlmSchema;

const MESSY: &str = "<think>Two lines, so 2 × 15 + 8.</think> Here it is:
```json
{'Number': 93, total: '38.00', 'lines': [
  {'description': 'Paper, \"A4\"', 'quantity': 2.0, 'unitPrice': 15}
  {'description': 'Tape', 'quantity': 1, 'unitPrice': 8},  // on offer
]}
```";

#[derive(Debug, Deserialize, LlmSchema)]
#[allow(dead_code)]
struct Invoice {
    number: String,
    total: f64,
    lines: Vec<Line>,
    note: Option<String>,
}

#[derive(Debug, Deserialize, LlmSchema)]
#[allow(dead_code)]
struct Line {
    description: String,
    #[llm(range(min = 1))]
    quantity: u32,
    unit_price: f64,
}

fn main() -> ExitCode {
    let reply = match env::args_os().nth(1).map(fs::read_to_string) {
        None => MESSY.into(),
        Some(Ok(reply)) => reply,
        Some(Err(error)) => {
            eprintln!("cannot read the file: {error}");
            return ExitCode::FAILURE;
        }
    };
    match Invoice::schema().parse(&reply) {
        Ok(parsed) => {
            for repair in &parsed.repairs {
                eprintln!("repaired: {repair}");
            }
            println!("{:#?}", parsed.value);
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{}", error.feedback());
            ExitCode::FAILURE
        }
    }
}
