//! What `Schema::stream` shows, and when.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};
use structout_core::{LlmSchema, ParseErrorKind, Partial};

use crate::types::{Action, Category, Invoice, Line, Product, Step, Ticket};
use crate::{after, snapshot};

#[track_caller]
fn shows<T: LlmSchema>(cases: &[(&str, Value)]) {
    for (text, expected) in cases {
        assert_eq!(snapshot(&after::<T>(text)), *expected, "{text}");
    }
}

#[test]
fn text_grows_by_whole_characters() {
    shows::<Product>(&[
        (r#"{"name""#, json!(null)),
        (r#"{"name": ""#, json!({"name": ""})),
        (r#"{"name": "a\"#, json!({"name": "a"})),
        (r#"{"name": "a\n中"#, json!({"name": "a\n中"})),
        (r#"{"name": "a\ud83c\udf8"#, json!({"name": "a"})),
        (r#"{"name": "a\ud83c\udf89"#, json!({"name": "a🎉"})),
    ]);
}

#[test]
fn other_scalars_appear_only_whole_and_valid() {
    shows::<Ticket>(&[
        (r#"{"category": "bill"#, json!({})),
        (r#"{"category": "billing","#, json!({"category": "billing"})),
        (r#"{"category": "bills", "needs_human": tru"#, json!({})),
        (r#"{"confidence": 0.9"#, json!({})),
        (r#"{"confidence": 1.5, "needs_human": true}"#, json!({"needs_human": true})),
        (r#"{"confidence": 1,234}"#, json!({})),
        (r#"{"confidence": 1/2}"#, json!({})),
        (r#"{"confidence": 1 - 0.3}"#, json!({})),
        (
            r#"{"confidence": "0.5", category: Billing}"#,
            json!({"confidence": 0.5, "category": "billing"}),
        ),
    ]);
}

#[test]
fn text_that_breaks_a_constraint_stays_but_is_never_done() {
    let long = "x".repeat(81);
    let stream = after::<Ticket>(&format!(r#"{{"summary": "{long}", "#));
    let summary = stream.partial().get("summary");
    assert_eq!((summary.text(), summary.done()), (Some(&*long), None));
}

#[test]
fn an_item_is_done_before_its_list() {
    let stream = after::<Invoice>(
        r#"{"lines": [{"description": "Tea", "quantity": 2, "unit_price": 4}, {"quantity": -1},
            {"description": "M"#,
    );
    let lines = stream.partial().get("lines").cast::<Vec<Line>>();
    let tea = Line { description: "Tea".into(), quantity: 2, unit_price: 4.0 };
    assert_eq!(lines.iter().map(Partial::done).collect::<Vec<_>>(), [Some(tea), None, None]);
    assert_eq!(lines.item(2).get("description").text(), Some("M"));
    assert!(lines.done().is_none() && !lines.item(3).has_begun());
    assert_eq!(format!("{:?}", lines.item(2)), r#"{"description":"M"}.."#);
}

#[test]
fn rules_hold_for_what_is_done() {
    #[derive(Debug, PartialEq, Deserialize, LlmSchema)]
    #[llm(validate = is_even)]
    struct Even(u8);

    fn is_even(Even(number): &Even) -> Result<(), &'static str> {
        if number % 2 == 0 { Ok(()) } else { Err("must be even") }
    }

    let stream = after::<Vec<Even>>("[2, 3, 4, 6");
    let done: Vec<_> = stream.partial().iter().map(Partial::done).collect();
    assert_eq!(done, [Some(Even(2)), None, Some(Even(4))]);
}

#[test]
fn a_variant_appears_with_its_tag() {
    shows::<Step>(&[
        (
            r#"{"action": {"kind": "reply", "text": "H"#,
            json!({"action": {"kind": "reply", "text": "H"}}),
        ),
        (r#"{"action": {"text": "Hi", "kind": "rep"#, json!({})),
        (
            r#"{"action": {"text": "Hi", "kind": "reply"}"#,
            json!({"action": {"kind": "reply", "text": "Hi"}}),
        ),
        (r#"{"action": {"kind": "dance"}, "thought": "s"#, json!({"action": null, "thought": "s"})),
    ]);
}

#[test]
fn a_root_is_shown_without_its_wrapper() {
    shows::<Vec<String>>(&[(r#"{"items": ["a", "b"#, json!(["a", "b"])), (r#"["a"#, json!(["a"]))]);
    shows::<String>(&[(r#"{"value": "ab"#, json!("ab"))]);
    shows::<Category>(&[(r#"{"value": "other"}"#, json!("other"))]);
    let reply = json!({"kind": "reply", "text": "H"});
    shows::<Action>(&[
        (r#"{"value": {"kind": "reply", "text": "H"#, reply.clone()),
        (r#"{"kind": "reply", "text": "H"#, reply),
    ]);
    assert_eq!(after::<Vec<u8>>("[]").partial().done(), Some(vec![]));
}

#[test]
fn a_map_grows_by_entries_in_either_form() {
    #[derive(Deserialize, LlmSchema)]
    struct Notes {
        #[llm(entries)]
        #[expect(dead_code, reason = "only previewed")]
        pages: BTreeMap<u8, String>,
    }

    for text in [
        r#"{"pages": [{"key": 1, "value": "a"}, {"key": 7, "value": "b"#,
        r#"{"pages": {"1": "a", "7": "b"#,
    ] {
        let stream = after::<Notes>(text);
        let pages = stream.partial().get("pages").cast::<BTreeMap<u8, String>>();
        let entries: Vec<_> =
            pages.entries().map(|(key, page)| (key.done(), page.done())).collect();
        assert_eq!(entries, [(Some(1), Some("a".into())), (Some(7), None)]);
        assert_eq!(pages.get("7").text(), Some("b"));
    }
}

#[test]
fn what_stands_around_the_answer_is_passed_over() {
    for before in [
        "Sure, {as asked} [1], not {\"status\": 404}:\n```json\n",
        "Not {“other”: {\"name\": \"part\"}}, nor :-{ this:\n```\n",
        r#"<THINK>{"name": "draft"} a < b</think>"#,
        r#"[THINK]{"name": "draft"} — [1][/THINK]"#,
        r#"◁think▷{"name": "draft"}◁/think▷"#,
        r#"<|channel|>analysis<|message|>{"name": "draft"}<|end|><|channel|>final<|message|>"#,
    ] {
        let stream = after::<Product>(&format!(r#"{before}{{"name": "</think>"#));
        assert_eq!((snapshot(&stream), stream.resets()), (json!({"name": "</think>"}), 0));
    }
    shows::<Vec<u8>>(&[("As [1] says:\n[2, 3, 4", json!([2, 3]))]);
}

#[test]
fn a_closing_tag_alone_resets_the_preview() {
    let mut stream = after::<Product>(r#"Maybe {"name": "draft"}?"#);
    assert_eq!((snapshot(&stream), stream.resets()), (json!({"name": "draft"}), 0));
    stream.push(r#"</think>{"name": "M"#);
    assert_eq!((snapshot(&stream), stream.resets()), (json!({"name": "M"}), 1));
}

#[test]
fn it_pauses_where_only_the_whole_reply_can_tell() {
    let stream = after::<Product>(r#"{"name": "The "Big" mug", "price": 9, "tags": []}"#);
    assert_eq!(snapshot(&stream), json!({"name": "The "}));
    assert!(!stream.partial().get("name").is_complete());
    assert_eq!(stream.finish().unwrap().value.name, r#"The "Big" mug"#);
}

#[test]
fn a_reply_that_was_cut_off_gets_no_brace() {
    let text = r#"{"name": "Mug", "price": 9, "tags": []"#;
    assert!(after::<Product>(text).finish().is_ok());
    assert_eq!(
        after::<Product>(text).finish_cut_off().unwrap_err().kind(),
        ParseErrorKind::Truncated
    );
}
