//! Numbers, keys, enums, sets and maps.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::json;
use structout_core::ParseErrorKind::{Invalid, Syntax};
use structout_core::{LlmSchema, RepairKind, Scalar};

use crate::types::{Action, Line, Product};
use crate::{gives, refuses, violations};

#[derive(Debug, Serialize, Deserialize, LlmSchema)]
struct One<T> {
    it: T,
}

#[track_caller]
fn reads<T: LlmSchema + Serialize + std::fmt::Debug>(value: &serde_json::Value, texts: &[&str]) {
    for text in texts {
        gives::<One<T>>(&json!({ "it": value }), &[&format!("{{\"it\": {text}}}")]);
    }
}

#[track_caller]
fn breaks<T: LlmSchema + std::fmt::Debug>(violation: &str, texts: &[&str]) {
    for text in texts {
        assert_eq!(violations::<One<T>>(&format!("{{\"it\": {text}}}")), [violation], "{text}");
    }
}

#[test]
fn integers_are_exact() {
    reads::<u64>(&json!(u64::MAX), &["18446744073709551615", "18446744073709551615.000"]);
    reads::<i64>(&json!(i64::MIN), &["-9223372036854775808", "\"-9223372036854775808\""]);
    reads::<u64>(
        &json!(9_007_199_254_740_993_u64),
        &["9007199254740993.0", "9.007199254740993e15"],
    );
    reads::<u8>(&json!(0), &["-0", "0e999999999999", "0.0"]);
    reads::<u8>(&json!(100), &["1e2", "1000e-1", "\"100.0\""]);
    breaks::<u64>("/it range", &["18446744073709551616", "-1", "1e20", "1e999999999999"]);
    breaks::<u64>("/it type", &["1.0000000000000000000000001", "1e-400", "2.5", "true", "\"\""]);
}

#[test]
fn what_is_not_plainly_a_number_is_refused_at_its_path() {
    let unclear = ["1,234", "1 234", "$5", "85%", "2 * 3", "10/3", "5 kg", "1_000", "0x10", "1."];
    breaks::<f64>("/it type", &unclear);
    breaks::<f64>("/it type", &["NaN", "-Infinity", "\"NaN\"", "\"inf\"", "007", ".5", "+5"]);
    breaks::<f64>("/it range", &["1e999", "\"1e999\""]);
    breaks::<f32>("/it range", &["1e39"]);
    breaks::<Scalar>("/it range", &["123456789012345678901234567890"]);
    breaks::<String>("/it type", &["true", "null", "hello", "007"]);
    breaks::<Vec<u32>>("/it/1 type", &["[1,000]", "[1, 2 3]"]);
}

#[derive(Debug, Serialize, Deserialize, LlmSchema)]
struct Cents(#[llm(multiple_of = 0.01)] f64);

#[derive(Debug, Serialize, Deserialize, LlmSchema)]
struct Share(#[llm(range(exclusive_min = 0.0, exclusive_max = 1.0))] f32);

#[test]
fn decimals_are_judged_as_decimals() {
    for cents in ["0.07", "19.99", "1e3", "0.300", "12345678901234.56"] {
        reads::<Cents>(&json!(cents.parse::<f64>().unwrap()), &[cents]);
    }
    breaks::<Cents>("/it multiple_of", &["0.001", "19.990000000000002", "1e-300"]);
    breaks::<Share>("/it range", &["0", "1", "0.99999999999", "1e-60"]);
}

#[derive(Debug, Serialize, Deserialize, LlmSchema)]
struct Purchase {
    id: u32,
    #[serde(alias = "reference")]
    order_id: Option<String>,
    #[serde(default)]
    gift_tags: Vec<String>,
}

#[test]
fn an_unknown_key_that_may_hold_an_absent_field_is_a_violation() {
    for key in ["order_number", "orderNo", "order", "ordre_id", "referense", "ORDER NUMBER"] {
        let reply = format!(r#"{{"id": 1, "gift_tags": [], "{key}": "A-1"}}"#);
        assert_eq!(violations::<Purchase>(&reply), ["/order_id misspelled_key"], "{key}");
    }
    assert_eq!(
        violations::<Purchase>(r#"{"id": 1, "tags": ["a"]}"#),
        ["/gift_tags misspelled_key"]
    );
    gives::<Purchase>(
        &json!({"id": 1, "order_id": null, "gift_tags": []}),
        &[
            r#"{"id": 1, "user_id": 7}"#,
            r#"{"id": 1, "order_id": null, "order_number": 7}"#,
            r#"{"id": 1, "gift_tags": null}"#,
            r#"{"id": 1, "ID": "1", "gift_tags": None, "giftTags": null}"#,
        ],
    );
    let twice =
        r#"{"id": 1, "gift_tags": null, "gift_tags": ["a"], "reference": "a", "order_id": "b"}"#;
    assert_eq!(
        violations::<Purchase>(twice),
        ["/gift_tags duplicate_key", "/order_id duplicate_key"]
    );
}

#[derive(Debug, Serialize, Deserialize, LlmSchema)]
#[serde(deny_unknown_fields)]
struct Closed {
    is_open: bool,
}

#[derive(Debug, Serialize, Deserialize, LlmSchema)]
#[serde(rename_all = "snake_case")]
enum Risk {
    None,
    VeryHigh,
    #[serde(other)]
    Unknown,
}

#[derive(Debug, Serialize, Deserialize, LlmSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Event {
    Click {
        x: u8,
    },
    #[serde(other)]
    Unknown,
}

#[test]
fn serde_attributes_win() {
    assert_eq!(violations::<Closed>(r#"{"is_open": true, "a/b": 1}"#), ["/a~1b unknown_key"]);
    gives::<Closed>(&json!({"is_open": true}), &[r#"{"isOpen": "TRUE"}"#]);

    let parsed = One::<Risk>::schema().parse(r#"{"it": "grave"}"#).unwrap();
    assert!(matches!(parsed.value.it, Risk::Unknown));
    assert_eq!(parsed.repairs[0].kind(), RepairKind::OtherVariant);
    reads::<Risk>(&json!("very_high"), &["\"VERY_HIGH\"", "very_high"]);
    reads::<Event>(&json!({"type": "unknown"}), &[r#"{"x": 1, "type": "drag"}"#]);
    breaks::<Event>("/it/type enum", &[r#"{"type": "drag", "x": 1, "type": "click"}"#]);
    refuses::<One<Event>>(Some(Invalid), &[r#"{"it": {"type": "click", "x": 1, "type": "drag"}}"#]);
}

#[test]
fn none_is_refused_where_it_could_be_null_or_a_variant() {
    reads::<Risk>(&json!("none"), &["None"]);
    reads::<Option<Risk>>(&json!(null), &["null"]);
    breaks::<Option<Risk>>("/it enum", &["None"]);
}

#[test]
fn a_tag_may_stand_anywhere() {
    reads::<Action>(
        &json!({"kind": "search", "query": "kind", "limit": 1}),
        &[
            r#"{"query": "kind", "limit": 1, "kind": "search"}"#,
            r#"{"x": {"kind": "reply"}, query: 'kind', KIND: Search, limit: "1"}"#,
        ],
    );
    breaks::<Action>("/it/kind required", &[r#"{"text": "hi"}"#]);
    breaks::<Action>(
        "/it/kind enum",
        &[r#"{"kind": 1}"#, r#"{"kind": "reply", "text": "", "kind": "escalate"}"#],
    );
}

#[derive(Debug, Serialize, Deserialize, LlmSchema)]
#[serde(untagged)]
enum Contact {
    Email { address: String, name: Option<String> },
    Phone { number: String, name: Option<String> },
    Id(u32),
    Known(bool),
}

#[derive(Debug, Serialize, Deserialize, LlmSchema)]
enum Command {
    Stop,
    Move {
        x: i8,
    },
    Say(String),
    #[serde(other)]
    Unknown,
}

#[test]
fn a_union_takes_the_one_branch_that_fits() {
    reads::<Contact>(&json!({"number": "1", "name": "a"}), &[r#"{"name": "a", "Number": 1}"#]);
    reads::<Contact>(&json!(7), &["7", "\"7\"", "7.0"]);
    reads::<Contact>(&json!(true), &["True", "\"true\""]);
    breaks::<Contact>("/it type", &[r#"{"address": "a", "number": "1"}"#, "2.5", "\"x\"", "{}"]);
    breaks::<Contact>("/it/number type", &[r#"{"number": null}"#]);

    breaks::<Command>("/it type", &["\"Say\"", "'move'"]);
    reads::<Command>(&json!("Unknown"), &["\"Jump\""]);
    reads::<Command>(&json!("Stop"), &["\"stop\"", "STOP"]);
    reads::<Command>(
        &json!({"Move": {"x": -1}}),
        &[r#"{"move": {"x": -1}}"#, r#""{\"Move\": {\"x\": -1}}""#],
    );
    refuses::<One<Command>>(Some(Invalid), &[r#"{"it": {"Say": "a", "Move": {"x": 1}}}"#]);
}

#[derive(Debug, Serialize, Deserialize, LlmSchema)]
struct Stock(#[llm(entries)] BTreeMap<u16, Line>);

#[derive(Debug, Serialize, Deserialize, LlmSchema)]
struct Labels(#[llm(entries)] BTreeMap<String, String>);

#[test]
fn maps_and_sets_lose_nothing() {
    reads::<Labels>(
        &json!({"a": "1", "b": "2"}),
        &[
            r#"[{"key": "a", "value": "1"}, {"value": "2", "key": "b"}]"#,
            r#"{"a": "1", b: 2, "\u0061": "1"}"#,
        ],
    );
    breaks::<Labels>("/it/a duplicate_key", &[r#"{"a": "1", "a": "2"}"#]);
    breaks::<Labels>("/it/a required", &[r#"[{"key": "a"}]"#]);
    breaks::<Labels>("/it/0/key required", &[r#"[{"value": "a"}]"#]);
    breaks::<Labels>("/it type", &[r#"{"key": "a", "value": "1"}"#]);
    breaks::<Stock>(
        "/it/7/quantity range",
        &[r#"{"7": {"description": "", "quantity": -1, "unit_price": 1}}"#],
    );
    breaks::<BTreeSet<u8>>("/it/2 unique", &["[1, 2, 1.0]"]);
    refuses::<One<Labels>>(
        Some(Syntax),
        &[r#"{"it": {"a": "1", ...}}"#, "{\"it\": {\"a\": \"1\" // ...\n}}"],
    );
    refuses::<Vec<u8>>(
        Some(Syntax),
        &["[1, 2, …]", "[1, 2 /* ... 40 more */]", "[1, 2, // ...\n]"],
    );
}

#[test]
fn a_full_width_comma_between_digits_is_a_fault_of_that_number() {
    let reply = r#"{"name": "笔", "price": 1，234, "tags": []}"#;
    assert_eq!(violations::<Product>(reply), ["/price type"]);
}
