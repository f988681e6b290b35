//! Finding the one answer among prose, reasoning and other JSON.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::json;
use structout_core::LlmSchema;
use structout_core::ParseErrorKind::{Conflict, Invalid, NoAnswer, Syntax, Truncated};

use crate::types::{Action, Category, Invoice, Product, Step};
use crate::{gives, refuses, violations};

const MUG: &str = r#"{"name": "Mug", "price": 4.5, "tags": ["tea"]}"#;
const CUP: &str = r#"{"name": "Cup", "price": 3, "tags": []}"#;

fn fill(templates: &[&str]) -> Vec<String> {
    templates.iter().map(|text| text.replace("MUG", MUG).replace("CUP", CUP)).collect()
}

#[track_caller]
fn gives_mug(templates: &[&str]) {
    let replies = fill(templates);
    let replies: Vec<_> = replies.iter().map(String::as_str).collect();
    gives::<Product>(&serde_json::from_str(MUG).unwrap(), &replies);
}

#[track_caller]
fn refuses_mug(kind: Option<structout_core::ParseErrorKind>, templates: &[&str]) {
    let replies = fill(templates);
    refuses::<Product>(kind, &replies.iter().map(String::as_str).collect::<Vec<_>>());
}

#[test]
fn prose_may_hold_anything_that_is_no_attempt() {
    gives_mug(&[
        "~~~JSON5\nMUG\n~~~",
        "````\nMUG\n````",
        "```jsonMUG```",
        "`MUG`",
        "\"MUG\"",
        "See [1], [the docs](https://example.com) and [#2]: MUG",
        "It's {not} that :-} or [this\n\nMUG",
        "MUG\n\nNote: the price is in euros. Use \"}\" to close, or :-]",
        "MUG\n\nName: as on the label.",
        "MUG, as you asked.",
        "Not {'this} but MUG",
        "MUG Use \"{\" or '[' to open.",
        "Open with \"{\": MUG",
        "{\"id\": 1, \"user\": {\"name\": \"bob\"}, \"example\": CUP} MUG",
        "MUG\n# Notes\n- [x] done\n- {a, b}",
        "An empty one is {} or [], and {\"status\": 404} is an error. MUG",
        "\"Mug\" is the product: MUG",
        "Here is the \"product\": MUG",
        "The log said \"{\\\"status\\\": 404}\", so: MUG",
        "{\"id\": 7, \"role\": \"admin\", \"name\": \"bob\"} asked for it.\nMUG",
        "[TOOL_CALLS] MUG</s>",
        "MUG\nAgain: {'tags': ['tea'], 'price': '4.5', 'name': 'Mug'}",
    ]);
}

#[test]
fn drafts_in_reasoning_are_ignored() {
    gives_mug(&[
        "<THINK>CUP</Think>MUG",
        "<think>CUP</think><thinking>CUP</thinking>MUG",
        "CUP or {\"name\": \"Bo... no.\n</think>\nMUG",
        "CUP, or MUG?</think>MUG",
        "<think>a </think> tag, then CUP</think>MUG",
        "MUG<think>or CUP?</think>",
        "<|channel|>analysis<|message|>CUP<|channel|>final<|message|>MUG",
    ]);
    refuses_mug(
        Some(NoAnswer),
        &[
            "<think>MUG</think>",
            "MUG</think> I cannot say.",
            "<think>MUG",
            "MUG<think>Wait,",
            "<|channel|>analysis<|message|>MUG<|end|>",
        ],
    );
}

#[test]
fn each_family_of_models_has_its_own_tags() {
    for (opening, closing) in [
        ("[THINK]", "[/THINK]"),
        ("◁think▷", "◁/think▷"),
        ("<seed:think>", "</seed:think>"),
        ("<|channel>thought\n", "<channel|>"),
        ("<|begin_of_thought|>", "<|end_of_thought|>"),
    ] {
        gives_mug(&[&format!("{opening}CUP{closing}MUG"), &format!("So… CUP?{closing}MUG")]);
        refuses_mug(
            Some(NoAnswer),
            &[&format!("{opening}MUG{closing} I cannot."), &format!("{opening}So MUG")],
        );
    }
}

#[test]
fn abandoned_drafts_are_not_searched_without_end() {
    let draft = "{\"name\": /*\n</think>\n";
    gives_mug(&[&(draft.repeat(3) + "MUG")]);
    refuses_mug(Some(Truncated), &[&(draft.repeat(1000) + "MUG")]);
}

#[test]
fn a_second_answer_conflicts_even_if_it_is_bad() {
    refuses_mug(
        Some(Conflict),
        &[
            "MUG CUP",
            "{\"name\": \"Mug\"} Sorry: MUG",
            "MUG or {\"price\": 2}",
            "MUG or {\"product\": CUP}",
            "MUG or [CUP]",
            "MUG Sorry: {\"na",
            "MUG Sorry: {",
            "MUG Sorry: {'na",
            "MUG Sorry: {na",
            "MUG Sorry: {\"id\": 1, \"sku\": 2, \"name\": \"Cu",
            "MUG Sorry: {\"status\": \"ok\", \"data\": CUP}",
            "MUG or {name: Cup price}",
        ],
    );
    refuses::<Vec<u32>>(
        Some(Conflict),
        &["[3, 4] or maybe [5]", "[1, 2]\n\n[]", "[5]\nOr:\n[2.5]", "[5]\nOr:\n[6"],
    );
}

#[test]
fn a_subscript_or_a_link_is_no_list() {
    let prose = [r#"Try row["name"] instead."#, r#"See ["Dune"](https://example.com)."#];
    refuses::<Vec<String>>(Some(NoAnswer), &prose);
    gives::<Vec<String>>(
        &json!(["a"]),
        &["From row[\"name\"]:\n[\"a\"]", r#"```json["a"]```"#, r#"结果是["a"]"#],
    );
}

#[test]
fn a_value_that_closes_early_is_refused() {
    refuses_mug(
        Some(Syntax),
        &["MUG, CUP]", "MUG]", "MUG\n\"price\": 5}", "MUG}, price: 5", "MUG,\n..."],
    );
    refuses::<Invoice>(
        Some(Syntax),
        &[
            r#"{"number": "1", "total": 0, "lines": []} "note": "paid"}"#,
            r#"{"number": "1", "total": 0, "lines": []} note: "paid"}"#,
            r#"{"number": "1", "total": 0, "lines": [], "note": "use "}" to close"}"#,
            r#"{"number": "1", "total": 0, "lines": [], "note": "5"} wide"}"#,
            r#"{"number": "1", "total": 0, "lines": [], "note": "type "} and [more] text"}"#,
        ],
    );
    refuses::<Vec<u32>>(Some(Syntax), &["[1, 2], 3]", "[1, 2] 3]"]);
}

#[derive(Debug, Serialize, Deserialize, LlmSchema)]
struct Chain {
    value: u8,
    next: Option<Box<Chain>>,
}

#[test]
fn a_part_is_never_taken_for_the_whole() {
    refuses::<Chain>(
        None,
        &[
            r#""value": 1, "next": {"value": 2, "next": null}}"#,
            r#"{"value": 1, oops "next": {"value": 2, "next": null}"#,
            r#"{"next": {"value": 2, "next": null}}"#,
            r#"{"nxt": {"value": 2, "next": null}}"#,
            r#"{"nxt": [{"value": 2, "next": null}]}"#,
            r#"{"nxt": "#,
            r#"So: {'log': 'it sent {"value": 2} twice' oops}"#,
            "So: {'log': 'it sent {\"value\": 2}', 'at': 1\n```",
            "value: 1\nnext: {\"value\": 2, \"next\": null}",
            r#"{error: {"value": 2, "next": null}, "code" 3}"#,
            r#"{"value": 1, "next": {"value": 2, "next": null}, "#,
        ],
    );
    refuses::<Vec<Product>>(
        None,
        &[CUP, r#"{"tags": []}"#, r#"{"name": "Cup", "items": []}"#, r#"{"error": []}"#],
    );
}

#[test]
fn carriers_are_unpacked_in_any_combination() {
    gives_mug(&[
        r#"{"a": {"b": [{"c": MUG}]}}"#,
        r#"{"name": MUG}"#,
        r#"[{"name": "save", "type": "function", "parameters": MUG}]"#,
        r#"{"arguments": {"product": MUG}, "name": "save"}"#,
        r#"{"Name": "save", "index": 0, "Arguments": MUG}"#,
        r#"{"tool_calls": [{"id": "1", "function": {"name": "save", "arguments": MUG}}]}"#,
        r#"{"product": MUG"#,
        r#"{{"product": {MUG}}}"#,
        r#"{"name": "save", "arguments": "{\"name\":\"Mug\",\"price\":4.5,\"tags\":[\"tea\"]}"}"#,
        r#"Here: "{\"name\":\"Mug\",\"price\":4.5,\"tags\":\"[\\\"tea\\\"]\"}"."#,
        r#""```json\n{\"name\":\"Mug\",\"price\":4.5,\"tags\":[\"tea\"]}\n```""#,
        r#"{"name": "Mug", "price": 4.5, "tags": {"items": ["tea"]}}"#,
    ]);
    gives::<Step>(
        &json!({"thought": "t", "action": {"kind": "escalate"}}),
        &[
            r#"{"action": {"thought": "t", "action": {"kind": "escalate"}}}"#,
            r#"{"thought": "t", "action": [{"next": {"kind": "escalate"}}]}"#,
        ],
    );
}

#[test]
fn what_is_not_the_answer_is_not_unwrapped() {
    refuses_mug(
        Some(Invalid),
        &[
            r#"{"error": MUG}"#,
            r#"{"Example": MUG}"#,
            r#"{"invalid_outputs": [MUG]}"#,
            r#"{"示例": MUG}"#,
            r#"{"result": {"json_schema": MUG}}"#,
            r#"{"status": "ok", "data": MUG}"#,
            "[MUG, MUG]",
            r#"{"name": "Mug", "price": {"cents": 450}, "tags": []}"#,
        ],
    );
}

#[derive(Debug, Serialize, Deserialize, LlmSchema)]
struct Page {
    title: Option<String>,
    description: Option<String>,
}

#[test]
fn optional_fields_do_not_make_everything_an_answer() {
    refuses::<Page>(
        None,
        &[
            r#"{"error": "cannot read the page"}"#,
            r#"{"title": "Page", "type": "object", "properties": {"title": {"type": "string"}}}"#,
            "I would send {} if I could.",
        ],
    );
    gives::<Page>(&json!({"title": null, "description": null}), &["{}", "```json\n{}\n```"]);
}

#[derive(Debug, Serialize, Deserialize, LlmSchema)]
struct Person {
    name: String,
    email: Option<String>,
}

#[test]
fn an_object_with_none_of_the_keys_is_refused_at_any_depth() {
    assert_eq!(violations::<Vec<Page>>(r#"[{}, {"标题": "首页"}]"#), ["/1 type"]);
}

#[test]
fn a_plural_suggests_its_singular() {
    let reply = r#"{"name": "Ann", "work_emails": ["a@example.com"]}"#;
    assert_eq!(violations::<Person>(reply), ["/email misspelled_key"]);
}

#[test]
fn the_name_of_a_tool_is_never_taken_for_a_field() {
    refuses::<Person>(
        Some(Invalid),
        &[
            r#"{"name": "save", "arguments": {"姓名": "张三"}}"#,
            r#"{"name": "save", "args": {"name": "Ann"}}"#,
            r#"{"type": "tool_use", "id": "1", "name": "save", "input": {"name": "Ann"}}"#,
            r#"{"name": "save", "why": "asked", "arguments": "{\"name\": \"Ann\"}"}"#,
            r#"{"name": "Person", "strict": true, "schema": {"type": "object"}}"#,
        ],
    );
    gives::<Person>(
        &json!({"name": "Ann", "email": null}),
        &[
            r#"{"name": "Ann", "input": "Ann wrote"}"#,
            r#"{"name": "Ann", "function": "manager"}"#,
            r#"{"name": "save", "arguments": {"name": "Ann"}, "index": 0}"#,
        ],
    );
}

#[test]
fn roots_are_read_bare_or_in_their_envelope() {
    gives::<Category>(
        &json!("billing"),
        &[
            r#"{"value": "billing"}"#,
            r#""billing""#,
            "Billing\n",
            "<think>hm</think>\n```\nbilling\n```",
            r#"{"category": "billing"}"#,
            r#"It is {"value": "billing", "why": "money"}."#,
            r#""{\"value\": \"billing\"}""#,
        ],
    );
    refuses::<Category>(
        None,
        &["It is not billing", "billing or refund", r#"{"error": "billing"}"#],
    );
    gives::<Option<Product>>(&json!(null), &[r#"{"value": null}"#, "null", r#"{"product": None}"#]);
    refuses::<Option<Product>>(None, &["", "{}", "No product.", r#"{"error": null}"#]);
    gives::<Vec<Product>>(&json!([]), &["[]", "None found:\n[]", r#"{"products": []}"#]);
    refuses::<Vec<Product>>(Some(NoAnswer), &["I would say [] but cannot.", "See [1]."]);
    gives::<String>(&json!("say {'value': 'x'}"), &[r#""say {'value': 'x'}""#]);
    refuses::<String>(Some(NoAnswer), &["I cannot help with that."]);
    gives::<Action>(
        &json!({"kind": "escalate"}),
        &[r#"{"value": {"kind": "escalate"}}"#, "{kind: escalate}"],
    );
    refuses::<u32>(None, &["1,234", "5 or 6", "5, maybe"]);
}

#[derive(Debug, Serialize, Deserialize, LlmSchema)]
struct Measure {
    value: f64,
    unit: Option<String>,
}

#[derive(Debug, Serialize, Deserialize, LlmSchema)]
struct Counts(#[llm(entries)] BTreeMap<String, u32>);

#[test]
fn a_root_may_have_a_key_named_like_its_envelope() {
    gives::<Option<Measure>>(
        &json!({"value": 2.0, "unit": null}),
        &[
            r#"{"value": {"value": 2, "unit": null}}"#,
            r#"{"value": 2}"#,
            r#"{"value": 2, "unit": null}"#,
        ],
    );
    gives::<Counts>(
        &json!({"items": 2}),
        &[r#"{"items": 2}"#, r#"{"items": [{"key": "items", "value": 2}]}"#],
    );
}

#[test]
fn a_brace_is_supplied_only_when_nothing_can_be_missing() {
    let open = MUG.trim_end_matches('}');
    gives_mug(&[
        &format!("```json\n{open}\n```\nSee {{this}}."),
        &format!("{open}\nAnything else?"),
    ]);
    refuses_mug(
        Some(Truncated),
        &[&format!("{open},"), &format!("[{open}"), &format!("{open}, \"x\": 1")],
    );
    assert_eq!(Product::schema().parse_cut_off(open).unwrap_err().kind(), Truncated);
    assert!(Product::schema().parse_cut_off(MUG).is_ok());
    let holds_another = format!("{{'price': 1, 'tags': [], 'name': '\n</think>{CUP} is it'\n```");
    assert_eq!(Product::schema().parse_cut_off(&holds_another).unwrap_err().kind(), Truncated);
    assert_eq!(u32::schema().parse_cut_off("12").unwrap_err().kind(), Truncated);
    refuses::<Switches>(Some(Truncated), &[r#"{"map": {"a": true"#]);
}

#[derive(Debug, Serialize, Deserialize, LlmSchema)]
struct Switches {
    #[llm(entries)]
    map: BTreeMap<String, bool>,
}
