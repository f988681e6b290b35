//! The edges of what counts as an answer, as markup, and as the rest of a value.

use serde::{Deserialize, Serialize};
use serde_json::json;
use structout_core::LlmSchema;
use structout_core::ParseErrorKind::{Conflict, NoAnswer, Syntax, Truncated};

use crate::{gives, refuses, violations};

#[derive(Debug, Serialize, Deserialize, LlmSchema)]
struct Point {
    x: u8,
    y: u8,
}

const POINT: &str = r#"{"x": 1, "y": 2}"#;

#[track_caller]
fn gives_point(templates: &[&str]) {
    for template in templates {
        gives::<Point>(&json!({"x": 1, "y": 2}), &[&template.replace("POINT", POINT)]);
    }
}

#[track_caller]
fn refuses_point(kind: structout_core::ParseErrorKind, templates: &[&str]) {
    for template in templates {
        refuses::<Point>(Some(kind), &[&template.replace("POINT", POINT)]);
    }
}

#[test]
fn json_with_none_of_the_keys_is_no_rival() {
    for foreign in [r#"{"status": 404}"#, r#"{"status": 404, "path": "/"}"#] {
        let reply = format!("The log had:\n[{foreign}]\nSo:\n[{POINT}]");
        gives::<Vec<Point>>(&json!([{"x": 1, "y": 2}]), &[&reply]);
    }
    assert_eq!(violations::<Point>(r#"{"log": {"status": 404}}"#), ["/x required", "/y required"]);
    gives_point(&["{}\nPOINT", "[]\nPOINT", "[1]\nPOINT"]);
}

#[test]
fn one_known_key_makes_a_rival_unless_it_is_among_many() {
    refuses_point(
        Conflict,
        &[
            r#"POINT or {"a": 0, "x": 3}"#,
            r#"POINT or {"a": 0, "b": 0, "x": 3, "y": 4}"#,
            "POINT or {x: 3, a: 0, b: 0}",
        ],
    );
    gives_point(&[r#"POINT from {"a": 0, "b": 0, "x": 3}"#]);
}

#[test]
fn one_number_in_brackets_is_an_answer_only_when_it_is_set_apart() {
    gives::<Vec<u8>>(
        &json!([5]),
        &[
            "It is: [5].",
            "答案：[5]。",
            "It is\n**[5]**\nas asked",
            "So ```json [5] ```",
            "<answer>[5]</answer>",
        ],
    );
    refuses::<Vec<u8>>(
        Some(NoAnswer),
        &["It is [5].", "See: [5] for more", "See: [5]. It has more"],
    );
    gives::<Vec<u8>>(&json!([5, 6]), &["It is [5, 6], I think.", "As [1] says:\n[5, 6]"]);
}

#[test]
fn markup_is_told_from_prose() {
    for (reply, kinds) in [
        ("```json-5\nPOINT\n```", &["fence"][..]),
        ("~~~\nPOINT\n~~~", &["fence"]),
        ("``POINT``", &["prose"]),
        ("<|im_start|>assistant\nPOINT<|im_end|>", &["special_token"]),
        ("POINT<｜end▁of▁sentence｜>", &["special_token"]),
        ("<b>Here POINT", &["special_token", "prose"]),
        ("\u{feff}POINT", &["invisible"]),
        ("Hm.</think>POINT", &["think"]),
        ("POINT}}", &["extra_brace", "extra_brace"]),
    ] {
        let parsed = Point::schema().parse(&reply.replace("POINT", POINT)).unwrap();
        let reported: Vec<_> = parsed.repairs.iter().map(|repair| repair.kind().name()).collect();
        assert_eq!(reported, kinds, "{reply}");
    }
    gives::<bool>(&json!(true), &["```true```", "true</s>"]);
    gives::<f64>(&json!(1.5), &["```1.5```"]);
}

#[test]
fn each_sign_of_more_data_refuses_a_closed_value() {
    refuses_point(
        Syntax,
        &[
            "POINT, -3",
            "POINT，3",
            "POINT, x: 3",
            "POINT, and more}",
            "POINT \"x\": 3",
            "POINT \"z\": three}",
            "POINT x: three}",
            "POINT and more\"}",
            "POINT 3, 4}",
            "POINT and \"z\": three}",
        ],
    );
    gives_point(&["POINT x: the first", "POINT \"z\": none", "POINT 3 of them :}"]);
}

#[test]
fn a_second_value_that_is_cut_too_soon_to_judge_is_a_rival() {
    refuses::<Vec<f64>>(Some(Conflict), &["[1, 2] or [", "[1, 2] or [3."]);
    refuses_point(Truncated, &["Here: {", "Here: {\"x", "Here: {x_"]);
    gives_point(&["POINT see [the", "POINT see {\"status\": \"o"]);
}

#[test]
fn a_brace_is_not_supplied_when_one_follows() {
    #[derive(Debug, Serialize, Deserialize, LlmSchema)]
    struct Nest {
        inner: Option<Box<Nest>>,
    }

    let open = "{\"inner\": {\"inner\": null\n";
    let nest = json!({"inner": {"inner": null}});
    gives::<Nest>(&nest, &[&format!("{open}Done."), &format!("{open}See {{this}} too.")]);
    refuses::<Nest>(None, &[&format!("{open}and more}}"), &format!("{open}See {{this}} too}}")]);
}

#[test]
fn a_surplus_brace_is_refused_when_an_inner_object_may_have_closed_early() {
    #[derive(Debug, Serialize, Deserialize, LlmSchema)]
    struct Address {
        city: String,
        zip: Option<String>,
    }

    #[derive(Debug, Serialize, Deserialize, LlmSchema)]
    struct Customer {
        address: Address,
    }

    refuses::<Customer>(Some(Syntax), &[r#"{"address": {"city": "Oslo"}, "zip": "0150"}}"#]);
    gives::<Customer>(
        &json!({"address": {"city": "Oslo", "zip": null}}),
        &[r#"{"address": {"city": "Oslo"}, "mood": "calm"}}"#],
    );
}
