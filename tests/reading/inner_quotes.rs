//! What may follow an unescaped quote for the string to go on, or to end there.

use serde::{Deserialize, Serialize};
use serde_json::json;
use structout_core::ParseErrorKind::Syntax;
use structout_core::{LlmSchema, Scalar};

use crate::{gives, refuses};

#[derive(Debug, Serialize, Deserialize, LlmSchema)]
struct Note {
    text: String,
    author: Option<String>,
}

#[test]
fn in_a_list_a_comma_ends_a_string_only_before_an_item() {
    for text in [
        r#"He said "hi", 5 times"#,
        r#"He said "hi", twice, and left"#,
        r#"He said "hi", [sic] and left"#,
        r#"A pan of 9", made of steel"#,
    ] {
        gives::<Vec<String>>(&json!([text, "b"]), &[&format!(r#"["{text}", "b"]"#)]);
    }
    gives::<Vec<Scalar>>(&json!(["a", -1]), &[r#"["a", -1]"#, "[\"a\", // one\n -1]"]);
    gives::<Vec<Scalar>>(&json!(["a", true, "b"]), &[r#"["a", True, "b"]"#]);
    gives::<Vec<Scalar>>(&json!(["a", true]), &[r#"["a", true ]"#, r#"["a"，true]"#]);
}

#[test]
fn in_an_object_a_comma_ends_a_string_only_before_a_key() {
    for text in [
        r#"He said "hi", then: nothing"#,
        r#"He said "hi", ... and left"#,
        r#"He said "hi", #1 of many"#,
        r#"A pan of 9", made of steel"#,
        r#"He said "hi" then: nothing"#,
    ] {
        let reply = format!(r#"{{"text": "{text}", "author": "me"}}"#);
        gives::<Note>(&json!({"text": text, "author": "me"}), &[&reply]);
    }
    gives::<Note>(
        &json!({"text": "a", "author": null}),
        &["{\"text\": \"a\"\n lang: \"en\"}", r#"{"text": "a" "lang": "en"}"#],
    );
}

#[test]
fn a_quotation_that_could_be_a_member_is_refused() {
    refuses::<Note>(
        Some(Syntax),
        &[
            r#"{"text": "hello, "count": 3}"#,
            r#"{"text": "hello, "count": -3, "author": "me"}"#,
            r#"{"text": "hello, "seen": true, "author": "me"}"#,
            r#"{"text": "hello, "author": me, "lang": "en"}"#,
            r#"{"text": "He said "hi", author: "me"}"#,
            r#"{"text": "a", ...}"#,
        ],
    );
}

#[test]
fn one_stray_quote_is_believed_but_not_two() {
    gives::<Note>(&json!({"text": r#"a" b"#, "author": null}), &[r#"{"text": "a" b"}"#]);
    refuses::<Note>(
        Some(Syntax),
        &[r#"{"text": "a" b" c"}"#, r#"{"text": "a"b"}"#, r#"{"text": "a "b" c" d"}"#],
    );
}
