//! The `evaluate` example.

use std::fs;

use crate::fixtures::example;

#[test]
fn the_manual_shows_what_it_prints() {
    let output = example("evaluate").output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success() && err.contains("replayed from a real run"), "{err}");

    let folder = err.trim().rsplit_once("report.html in ").unwrap().1;
    let read = |name| fs::read_to_string(format!("{folder}/{name}")).unwrap();
    let (json, page) = (read("report.json"), read("report.html"));
    fs::remove_dir_all(folder).unwrap();
    assert!(json.contains("\"cases\": 30") && page.contains("Advice on"));

    let manual = include_str!("../../docs/evaluation.md");
    let (_, section) = manual.split_once("## A small model, measured").unwrap();
    let (shown, _) = section.split_once("```text\n").unwrap().1.split_once("```").unwrap();
    assert!(shown.len() > 1000 && out.starts_with(shown), "the example now prints:\n{out}");
}
