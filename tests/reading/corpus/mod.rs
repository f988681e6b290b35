//! The labelled replies in `replies.jsonl`.

use std::fmt::Debug;

use serde::Deserialize;
use serde_json::Value;
use structout_core::LlmSchema;

use crate::types::{Invoice, Product, Step, Ticket};

#[derive(Deserialize)]
struct Case {
    id: String,
    kind: String,
    #[serde(rename = "type")]
    target: String,
    reply: String,
    value: Option<Value>,
    error: Option<Refusal>,
}

#[derive(Deserialize)]
struct Refusal {
    paths: Vec<String>,
}

#[test]
fn every_case_gives_its_value_or_its_paths() {
    let cases: Vec<Case> = (include_str!("replies.jsonl").lines())
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(cases.len(), 133);
    let failures: Vec<_> = (cases.iter())
        .filter_map(|case| {
            let failure = match case.target.as_str() {
                "Ticket" => failure::<Ticket>(case),
                "Product" => failure::<Product>(case),
                "Invoice" => failure::<Invoice>(case),
                "Step" => failure::<Step>(case),
                _ => failure::<Vec<Product>>(case),
            };
            Some(format!("{}: {}", case.id, failure?))
        })
        .collect();
    assert!(failures.is_empty(), "{failures:#?}");
}

fn failure<T: LlmSchema + PartialEq + Debug>(case: &Case) -> Option<String> {
    let is_clean = case.kind.starts_with("intact");
    if T::schema().exact().parse(&case.reply).is_ok() != is_clean {
        return Some("exact reading takes only, and all, clean replies".into());
    }
    match (T::schema().parse(&case.reply), &case.value, &case.error) {
        (Ok(parsed), Some(value), _) => {
            let again = T::schema().exact().parse(&parsed.json()).map(|again| again.value).ok();
            let kind = case.kind.replace('-', "_");
            let named = parsed.repairs.iter().any(|repair| repair.kind().name() == kind);
            let reported = match case.id.as_str() {
                _ if is_clean => parsed.repairs.is_empty(),
                // CRLF is JSON's own white space, so only the fence is repaired.
                "invisible-02" => true,
                _ => named || (kind == "combined" && parsed.repairs.len() > 1),
            };
            let right = parsed.value == T::deserialize(value).unwrap();
            (!right || !reported || again.as_ref() != Some(&parsed.value))
                .then(|| format!("{parsed:?}"))
        }
        (Err(error), _, Some(refusal)) => {
            let reported = |path: &String| error.violations().iter().any(|v| v.path() == &**path);
            (!refusal.paths.iter().all(reported)).then(|| error.to_string())
        }
        (outcome, ..) => Some(format!("{outcome:?}")),
    }
}
