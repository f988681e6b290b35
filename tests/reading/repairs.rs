//! Each repair with the kinds that it reports, beside the near miss that must be refused.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use structout_core::ParseErrorKind::{Invalid, Syntax, Truncated};
use structout_core::{LlmSchema, Scalar};

use crate::types::{Action, Priority};
use crate::{gives, refuses, violations};

/// Asserts the value that `reply` gives, and the kinds of its repairs in alphabetical order.
#[track_caller]
fn mends<T: LlmSchema + Serialize>(reply: &str, value: &Value, kinds: &[&str]) {
    let parsed = T::schema().parse(reply).unwrap();
    assert_eq!(serde_json::to_value(&parsed.value).unwrap(), *value, "{reply}");
    let reported: BTreeSet<_> = parsed.repairs.iter().map(|repair| repair.kind().name()).collect();
    assert_eq!(Vec::from_iter(reported), kinds, "{reply}");
}

#[derive(Debug, Serialize, Deserialize, LlmSchema)]
struct One<T> {
    it: T,
}

#[derive(Debug, Serialize, Deserialize, LlmSchema)]
struct Point {
    x: u8,
    y: u8,
}

#[derive(Debug, Serialize, Deserialize, LlmSchema)]
struct Table<K: Ord, V>(#[llm(entries)] BTreeMap<K, V>);

#[test]
fn scalars_report_only_what_was_mended() {
    mends::<Vec<String>>(r#"['a', 'b', "c"]"#, &json!(["a", "b", "c"]), &["quote_style"]);
    mends::<Vec<Priority>>("['low', 'high']", &json!(["low", "high"]), &["quote_style"]);
    mends::<Vec<Priority>>("[low, High]", &json!(["low", "high"]), &["bare_enum", "enum_case"]);
    mends::<Vec<Scalar>>(r#"[true, "1", 2]"#, &json!([true, "1", 2]), &[]);
    mends::<Vec<Scalar>>("[False]", &json!([false]), &["python_literal"]);
    mends::<Vec<Option<u8>>>("[None, NULL]", &json!([null, null]), &["python_literal"]);
    mends::<Vec<f64>>(r#"[" 1.5 "]"#, &json!([1.5]), &["scalar_type"]);
    mends::<One<Vec<u8>>>(r#"{"it": " [1] "}"#, &json!({"it": [1]}), &["nested_string"]);
    assert_eq!(violations::<One<Vec<u8>>>(r#"{"it": "[1] or [2]"}"#), ["/it type"]);
    assert_eq!(violations::<One<Priority>>(r#"{"it": null}"#), ["/it type"]);
}

#[test]
fn what_stands_between_tokens_is_passed_over() {
    let point = json!({"x": 1, "y": 2});
    for blank in ['\u{a0}', '\u{ad}', '\u{200d}', '\u{202c}', '\u{2060}', '\u{feff}'] {
        mends::<Point>(&format!("{{\"x\":{blank}1{blank}, \"y\": 2}}"), &point, &["invisible"]);
    }
    for comment in ["// a\r", "# a\n", "/* a */", "/**/", "/* ... */"] {
        mends::<Point>(&format!("{{\"x\": 1{comment}, \"y\": 2}}"), &point, &["comment"]);
    }
    mends::<One<Vec<u8>>>("｛\"it\"：［1，2］｝", &json!({"it": [1, 2]}), &["fullwidth"]);
    mends::<Point>(r#"{{"x": 1, "y": 2}}"#, &point, &["extra_brace"]);
    mends::<Point>("{x: 1 y: 2}", &point, &["missing_comma", "unquoted_key"]);
    mends::<One<Vec<Vec<u8>>>>(
        r#"{"it": [[1] [2]]}"#,
        &json!({"it": [[1], [2]]}),
        &["missing_comma"],
    );
    refuses::<One<Vec<Vec<u8>>>>(Some(Syntax), &[r#"{"it": [1 [2]]}"#]);
}

#[test]
fn a_comma_between_digits_ends_a_number_only_before_an_item_or_a_key() {
    gives::<Point>(&json!({"x": 1, "y": 2}), &[r#"{"x": 1,2nd: 0, "y": 2}"#]);
    for reply in [r#"{"x": 1,2, "y": 2}"#, r#"{"x": 1，2, "y": 2}"#] {
        assert_eq!(violations::<Point>(reply), ["/x type"], "{reply}");
    }
}

#[test]
fn a_brace_is_added_only_after_a_value_that_is_visibly_complete() {
    mends::<One<bool>>(r#"{"it": true"#, &json!({"it": true}), &["missing_brace"]);
    mends::<One<Option<u8>>>(r#"{"it": null"#, &json!({"it": null}), &["missing_brace"]);
    mends::<One<Vec<u8>>>(r#"{"it": [1]"#, &json!({"it": [1]}), &["missing_brace"]);
    refuses::<One<u8>>(Some(Truncated), &[r#"{"it": 1"#, "{\"it\": 1\n```"]);
    refuses::<One<Priority>>(Some(Truncated), &[r#"{"it": low"#]);
    refuses::<One<Table<String, bool>>>(Some(Truncated), &[r#"{"it": {"a": true"#]);
}

#[test]
fn an_escaped_underscore_is_markdown_s_only_in_a_key() {
    #[derive(Debug, Serialize, Deserialize, LlmSchema)]
    struct File {
        file_name: String,
    }

    mends::<File>(r#"{"file\_name": "a\_b"}"#, &json!({"file_name": r"a\_b"}), &["invalid_escape"]);
    gives::<File>(&json!({"file_name": r"C:\ua"}), &[r#"{"file_name": "C:\ua"}"#]);
}

#[test]
fn a_map_s_keys_need_no_repair_to_be_numbers() {
    let table = json!({"1": true, "2": false});
    mends::<One<Table<u8, bool>>>(
        r#"{"it": [{"key": 1, "value": true}]}"#,
        &json!({"it": {"1": true}}),
        &[],
    );
    gives::<Table<u8, bool>>(&table, &[r#"{"1": true, "2": false}"#, "{1: true, 2: false}"]);
    let twice = r#"{"it": {"a": 1, "b": 2, "c": 3, "b": 2}}"#;
    mends::<One<Table<String, u8>>>(twice, &json!({"it": {"a": 1, "b": 2, "c": 3}}), &["repeated"]);
    let long = r#"{"it": {"a": 1, "b": 2, "c": 3, "d": 4, "e": -5}}"#;
    assert_eq!(violations::<One<Table<String, u8>>>(long), ["/it/e range"]);
    let keyless = r#"{"it": [{"key": 1, "value": 1}, {"key": 2, "value": 2}, {"value": 3}]}"#;
    assert_eq!(violations::<One<Table<u8, u8>>>(keyless), ["/it/2/key required"]);
    assert_eq!(
        violations::<One<Table<String, u8>>>(r#"{"it": {"value": 1, "key": 2}}"#),
        ["/it type"]
    );
}

#[test]
fn a_set_finds_its_repeats_at_any_size() {
    for len in [1, 11, 12, 13] {
        let mut items: Vec<_> = (0..len).map(|n| format!("{n:02}")).collect();
        gives::<BTreeSet<String>>(&json!(items), &[&json!(items).to_string()]);
        items.push("00".into());
        let reply = json!(items).to_string();
        assert_eq!(violations::<BTreeSet<String>>(&reply), [format!("/{len} unique")]);
    }
}

#[test]
fn a_tool_call_is_unpacked_only_if_it_holds_nothing_else() {
    let point = json!({"x": 1, "y": 2});
    for call in [
        json!({"name": "plot", "arguments": point}),
        json!({"id": "1", "type": "function", "Name": "plot", "parameters": point}),
        json!({"type": "function", "function": {"name": "plot", "arguments": point}}),
    ] {
        mends::<Point>(&call.to_string(), &point, &["tool_envelope"]);
    }
    for other in [
        json!({"name": "plot", "arguments": point, "status": "failed"}),
        json!({"name": "plot", "arguments": point, "parameters": {"x": 3, "y": 4}}),
        json!({"id": "1", "arguments": point}),
        json!({"wrong_answer": point}),
    ] {
        refuses::<Point>(None, &[&other.to_string()]);
    }
}

#[test]
fn a_wrapper_is_dropped_unless_it_may_mean_something() {
    #[derive(Debug, Serialize, Deserialize, LlmSchema)]
    struct ErrorReport {
        code: u8,
    }

    #[derive(Debug, Serialize, Deserialize, LlmSchema)]
    struct Link {
        value: Option<u8>,
        next: Option<Box<Link>>,
    }

    mends::<ErrorReport>(r#"{"error": {"code": 1}}"#, &json!({"code": 1}), &["wrapper"]);
    mends::<Link>(
        r#"{"link": {"value": 1, "next": null}}"#,
        &json!({"value": 1, "next": null}),
        &["wrapper"],
    );
    refuses::<Link>(None, &[r#"{"nexts": {"value": 1}}"#]);
    let escalate = json!({"it": {"kind": "escalate"}});
    mends::<One<Action>>(r#"{"it": {"action": {"kind": "escalate"}}}"#, &escalate, &["wrapper"]);
    mends::<One<Action>>(r#"{"it": [{"kind": "escalate"}]}"#, &escalate, &["singleton_array"]);
    refuses::<One<Point>>(
        Some(Invalid),
        &[r#"{"it": []}"#, r#"{"it": [{"x": 1, "y": 2}, {"x": 1, "y": 3}]}"#],
    );
    refuses::<One<u32>>(Some(Invalid), &[r#"{"it": {"cents": 500}}"#, r#"{"it": [500]}"#]);
}

#[test]
fn a_schema_or_a_call_is_no_answer_even_when_every_field_is_optional() {
    #[derive(Debug, Serialize, Deserialize, LlmSchema)]
    struct Page {
        name: Option<String>,
        title: Option<String>,
    }

    for sign in [r#""type": "object""#, r#""required": []"#, r#""additionalProperties": false"#] {
        let echo = format!(r#"{{"title": "Page", "properties": {{}}, {sign}}}"#);
        refuses::<Page>(None, &[&echo]);
    }
    refuses::<Page>(
        None,
        &[r#"{"name": "save", "args": {"size": 1}}"#, r#"{"size": 1, "age": 2}"#],
    );
    gives::<Page>(
        &json!({"name": "a", "title": null}),
        &[
            r#"{"name": "a", "properties": {}, "type": "house", "required": true}"#,
            r#"{"name": "a", "type": "object"}"#,
            r#"{"name": "a", "input": "keyboard"}"#,
        ],
    );
    gives::<Page>(&json!({"name": null, "title": "a"}), &[r#"{"title": "a", "args": [1]}"#]);
}

#[test]
fn a_union_prefers_the_branch_that_needs_no_repair() {
    #[derive(Debug, PartialEq, Deserialize, LlmSchema)]
    #[serde(untagged)]
    enum Level {
        Known(Priority),
        Free(#[llm(length(max = 3))] String),
    }

    let read = |text: &str| One::<Level>::schema().parse(&json!({ "it": text }).to_string());
    assert_eq!(read("low").unwrap().value.it, Level::Known(Priority::Low));
    assert_eq!(read("LOW").unwrap().value.it, Level::Free("LOW".into()));
    assert_eq!(read("[1]").unwrap().value.it, Level::Free("[1]".into()));
    assert_eq!(read("HIGH").unwrap().value.it, Level::Known(Priority::High));
    assert_eq!(read("grave").unwrap_err().violations()[0].rule(), "enum");
}

#[test]
fn a_uuid_repeats_in_either_letter_case() {
    #[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, LlmSchema)]
    struct Id(#[llm(format = "uuid")] String);

    let [a, b] = ["a", "b"].map(|last| format!("00000000-0000-4000-8000-00000000000{last}"));
    gives::<BTreeSet<Id>>(&json!([a, b]), &[&json!([a, b]).to_string()]);
    let again = json!([a, b, a.to_uppercase()]).to_string();
    assert_eq!(violations::<BTreeSet<Id>>(&again), ["/2 unique"]);
    let keys = format!(r#"{{"it": {{"{a}": 1, "{b}": 2, "{}": 3}}}}"#, b.to_uppercase());
    let repeated = format!("/it/{} duplicate_key", b.to_uppercase());
    assert_eq!(violations::<One<Table<Id, u8>>>(&keys), [repeated]);
}

#[test]
fn a_map_is_counted_after_its_repeats_are_dropped() {
    #[derive(Debug, Serialize, Deserialize, LlmSchema)]
    struct Pair(#[llm(entries, length(min = 2, max = 2))] BTreeMap<String, u8>);

    gives::<Pair>(&json!({"a": 1, "b": 2}), &[r#"{"a": 1, "b": 2, "a": 1}"#]);
    for reply in [r#"{"it": {"a": 1, "a": 1}}"#, r#"{"it": {"a": 1, "b": 2, "c": 3}}"#] {
        assert_eq!(violations::<One<Pair>>(reply), ["/it length"], "{reply}");
    }
}
