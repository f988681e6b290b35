//! Whole schemas and prompts, for a person to read. `STRUCTOUT_BLESS=1` writes them anew.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use crate::catalog;
use crate::shape::DIALECTS;

fn compare(file: &str, actual: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/shapes/snapshots").join(file);
    if env::var_os("STRUCTOUT_BLESS").is_some() {
        fs::write(&path, actual).unwrap();
    }
    let expected = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(actual == expected, "{file} has changed to:\n{actual}");
}

#[test]
fn prompts() {
    let mut text = String::new();
    for shape in catalog::all() {
        writeln!(text, "# {}\n{}\n", shape.name, (shape.prompt)()).unwrap();
    }
    compare("prompts.txt", &text);
}

#[test]
fn schemas() {
    let names = ["Ticket", "Step", "Twice", "Tree", "Scores", "External", "RewrittenPatterns"];
    let mut text = String::new();
    for shape in catalog::all().iter().filter(|shape| names.contains(&shape.name.as_str())) {
        for dialect in DIALECTS {
            writeln!(text, "# {}, {dialect:?}", shape.name).unwrap();
            match (shape.json_schema)(dialect) {
                Ok(schema) => writeln!(text, "{schema}\n").unwrap(),
                Err(_) => text += "refused\n\n",
            }
        }
    }
    compare("schemas.txt", &text);
}
