//! The words that a model is given for each kind of fault, and what logs leave out of them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

use serde::Deserialize;
use serde_json::json;
use structout_core::{LlmSchema, ParseError, Reject, Scalar};

use crate::types::{Action, Product};

#[track_caller]
fn error<T: LlmSchema + Debug>(reply: &str) -> ParseError {
    T::schema().parse(reply).unwrap_err()
}

/// Asserts what a field of this type, with these constraints, is said to expect instead of `$text`.
macro_rules! expects {
    ($(#[$attr:meta])* $type:ty, $text:expr, $expected:expr) => {{
        #[derive(Debug, Deserialize, LlmSchema)]
        #[allow(dead_code)]
        struct Holder {
            $(#[$attr])*
            it: $type,
        }
        let error = error::<Holder>(&format!("{{\"it\": {}}}", $text));
        assert_eq!(error.violations()[0].expected(), $expected);
    }};
}

#[test]
#[rustfmt::skip]
fn numbers_are_described_by_their_limits() {
    expects!(i8, "200", "an integer from -128 to 127");
    expects!(#[llm(range(min = 2), multiple_of = 2)] u8, "3", "an integer from 2 to 255, a multiple of 2");
    expects!(f64, "true", "a finite number");
    expects!(#[llm(range(min = 1.5))] f64, "1", "a number of at least 1.5");
    expects!(#[llm(range(max = 1.5))] f64, "2", "a number of at most 1.5");
    expects!(#[llm(range(exclusive_min = 0, max = 1))] f64, "0", "a number above 0 and of at most 1");
    expects!(#[llm(range(min = 0, exclusive_max = 1))] f64, "1", "a number of at least 0 and below 1");
    expects!(#[llm(multiple_of = 0.5)] f64, "0.2", "a finite number, a multiple of 0.5");
}

#[test]
#[rustfmt::skip]
fn strings_and_lists_are_described_by_their_limits() {
    expects!(#[llm(length(min = 1))] String, "true", "a string of at least 1 character");
    expects!(#[llm(length(min = 1, max = 3))] String, "true", "a string of 1 to 3 characters");
    expects!(#[llm(pattern = "^a$")] String, "\"b\"", "a string that matches /^a$/");
    expects!(#[llm(length(max = 1), pattern = "^a")] String, "\"ab\"", "a string of at most 1 character");
    expects!([u8; 2], "true", "a list of exactly 2 items");
    expects!(#[llm(length(max = 1))] Option<Vec<u8>>, "true", "a list of at most 1 item, or null");
    expects!(#[llm(length(max = 1))] Option<Vec<u8>>, "[1, 2]", "a list of at most 1 item");
    expects!(BTreeSet<u8>, "[1, 1]", "an item that is not already in the list");
    expects!(#[llm(entries)] BTreeMap<u8, u8>, "true", r#"a list of {"key": .., "value": ..}"#);
    expects!(#[llm(entries)] BTreeMap<u8, u8>, "[1]", r#"an object with the keys "key", "value""#);
    expects!(#[llm(entries)] BTreeMap<u8, u8>, r#"{"1": 1, "1": 2}"#, "this key only once");
}

#[test]
fn objects_and_enums_are_described_by_their_names() {
    #[derive(Debug, Deserialize, LlmSchema)]
    struct Empty {}

    #[derive(Debug, Deserialize, LlmSchema)]
    #[serde(deny_unknown_fields)]
    struct Closed {}

    #[derive(Debug, Deserialize, LlmSchema)]
    #[allow(dead_code)]
    enum Command {
        Stop,
        Say(String),
    }

    let tags = r#"one of "search", "reply", "escalate""#;
    expects!(bool, "2", "true or false");
    expects!(Scalar, "[]", "a boolean, a string or a number that fits 64 bits");
    expects!(Empty, "1", "an empty object");
    expects!(Closed, r#"{"a": 1}"#, "none");
    expects!(Product, "1", r#"an object with the keys "name", "price", "tags""#);
    expects!(Action, "1", format!(r#"an object whose "kind" is {tags}"#));
    expects!(Action, r#"{"kind": "wait"}"#, tags);
    expects!(Command, "1", r#""Stop"; or an object with the key "Say""#);
}

#[test]
fn a_long_enum_is_cut_short() {
    #[derive(Debug, Deserialize, LlmSchema)]
    #[allow(dead_code)]
    struct Sku(String);

    let expected = |count: u8| {
        let schema = Vec::<Sku>::schema().choices::<Sku>((1..=count).map(|n| n.to_string()));
        schema.unwrap().parse(r#"["x"]"#).unwrap_err().violations()[0].expected()
    };
    assert!(expected(50).ends_with(r#""49", "50""#));
    assert!(expected(51).ends_with(r#""49", "50" and 1 more"#));
}

#[test]
fn what_was_found_is_shown_on_one_short_line() {
    let found = |text: &str| {
        let error = error::<Vec<bool>>(&format!("[{text}]"));
        error.violations()[0].found().unwrap().to_owned()
    };
    assert_eq!(found("[1,\r\n\t  2]"), "[1, 2]");
    assert_eq!(found(&"x".repeat(80)), "x".repeat(80));
    assert_eq!(found(&"é".repeat(80)), "é".repeat(80));
    assert_eq!(found(&"é".repeat(81)), "é".repeat(80) + "…");
    assert_eq!(found(&format!("a   {}", "x".repeat(90))), format!("a {}…", "x".repeat(76)));
}

#[test]
fn a_reply_that_cannot_be_read_says_why() {
    for (reply, says) in [
        (" \n", "the reply is empty"),
        ("No idea.", "the reply has no JSON of the type asked for"),
        ("<think>Hm.</think>", "the reply has no answer after its reasoning"),
        ("<think>Hm.", "the reply's reasoning never closes"),
        (r#"{"name": "a", "price": 1; "#, "the reply ends before its value does"),
        (r#"{"name": "a", "price": }"#, "expected a value at line 1, column 24"),
        (r#"{"name": "a", "price": 1, : 2}"#, "expected a key at line 1, column 27"),
        (r#"{"name": "a", "tags": [[] 1]}"#, "expected `,` or `]` at line 1, column 27"),
        (r#"{"name": "a", "tags": [] 1}"#, "expected `,` or `}` at line 1, column 26"),
        (r#"{"name": "a\u00e"}"#, "its escape is broken at line 1, column 12"),
        (r#"{"name": "a", "tags": [...]}"#, "must be written out at line 1, column 24"),
    ] {
        let error = error::<Product>(reply).to_string();
        assert!(error.contains(says), "{reply}: {error}");
    }
}

#[derive(Debug, Deserialize, LlmSchema)]
#[llm(validate = always_objects)]
#[allow(dead_code)]
struct Remark {
    value: Scalar,
}

fn always_objects(remark: &Remark) -> Result<(), Reject> {
    let value = serde_json::to_value(&remark.value).unwrap();
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    Err(Reject::retry("", format!("{text} is not x{text} or {text}x")))
}

#[test]
fn a_rule_s_message_is_logged_without_the_reply_s_values() {
    for (value, logged) in [
        (json!("to"), "to is not xto or tox"),
        (json!("Ann"), "… is not xAnn or Annx"),
        (json!("Annelise"), "… is not xAnnelise or Annelisex"),
        (json!("Anneliese"), "… is not x… or …x"),
        (json!(-42), "… is not x-42 or -42x"),
        (json!(12.5), "… is not x12.5 or 12.5x"),
    ] {
        let error = error::<Remark>(&json!({ "value": value }).to_string()).to_string();
        assert!(error.ends_with(logged), "{error}");
    }
}
