//! Any text, read as several types. The reader must not panic, must agree with serde_json on
//! what needs no repair, and must read its own output back unchanged.
#![no_main]

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

use serde::Deserialize;
use structout_core::{LlmSchema, Scalar};

#[derive(Debug, PartialEq, Deserialize, LlmSchema)]
struct Product {
    #[llm(length(max = 20))]
    name: String,
    #[llm(range(min = 0), multiple_of = 0.01)]
    price: f64,
    #[serde(default)]
    tags: BTreeSet<String>,
}

#[derive(Debug, PartialEq, Deserialize, LlmSchema)]
struct Step {
    thought: Option<String>,
    action: Option<Action>,
    next: Option<Box<Step>>,
    a: Option<Any>,
}

#[derive(Debug, PartialEq, Deserialize, LlmSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Action {
    Search {
        query: String,
        limit: u8,
    },
    Reply {
        text: String,
    },
    #[serde(other)]
    Escalate,
}

#[derive(Debug, PartialEq, Deserialize, LlmSchema)]
#[serde(untagged)]
enum Any {
    Number(i64),
    Mode(Mode),
    List(Vec<Any>),
    Pair { x: Box<Any>, y: Option<f32> },
    Flag { z: bool },
}

#[derive(Debug, PartialEq, Deserialize, LlmSchema)]
enum Mode {
    On,
    None,
}

#[derive(Debug, PartialEq, Deserialize, LlmSchema)]
struct Params(#[llm(entries)] BTreeMap<String, Scalar>);

/// `as_serde` says that serde_json reads the same JSON as `T`, with no envelope in the way.
fn check<T: LlmSchema + PartialEq + Debug>(reply: &str, as_serde: bool) {
    let schema = T::schema();
    let lenient = schema.parse(reply);
    let is_clean = lenient.as_ref().is_ok_and(|parsed| parsed.repairs.is_empty());
    assert_eq!(schema.exact().parse(reply).is_ok(), is_clean);
    match lenient {
        Ok(parsed) => {
            let again = schema.max_depth(200).parse(&parsed.json()).unwrap();
            assert_eq!(again.value, parsed.value);
            if let Ok(cut) = schema.parse_cut_off(reply) {
                assert_eq!(cut.value, parsed.value);
            }
            // Serde_json stops one level of nesting earlier.
            if is_clean && reply.len() < 256 {
                serde_json::from_str::<serde::de::IgnoredAny>(reply).unwrap();
            }
            if as_serde
                && reply.starts_with('{')
                && is_clean
                && let Ok(value) = serde_json::from_str::<T>(reply)
            {
                assert_eq!(value, parsed.value);
            }
        }
        Err(error) => assert!(!error.feedback().is_empty() && !error.to_string().is_empty()),
    }
}

libfuzzer_sys::fuzz_target!(|reply: &str| {
    check::<Product>(reply, true);
    check::<Step>(reply, true);
    check::<Vec<Product>>(reply, false);
    check::<Any>(reply, false);
    check::<Params>(reply, false);
    check::<Option<String>>(reply, false);
});
