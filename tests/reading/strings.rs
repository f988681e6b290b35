//! Quotes and escapes inside strings.

use serde::{Deserialize, Serialize};
use serde_json::json;
use structout_core::LlmSchema;

use crate::{gives, refuses};

#[derive(Debug, Serialize, Deserialize, LlmSchema)]
struct Note {
    text: String,
    author: Option<String>,
}

/// The string, unescaped between `quotes`, as the first and as the last member.
fn replies(raw: &str, (open, close): (char, char)) -> [String; 3] {
    let string = format!("{open}{raw}{close}");
    [
        format!("{{\"text\": {string}, \"author\": \"me\"}}"),
        format!("{{\"author\": \"me\", \"text\": {string}}}"),
        format!("{{\n  \"text\": {string},\n  \"author\": \"me\"\n}}"),
    ]
}

#[track_caller]
fn reads(raw: &str, quotes: (char, char), text: &str) {
    let replies = replies(raw, quotes);
    gives::<Note>(&json!({"text": text, "author": "me"}), &replies.each_ref().map(String::as_str));
}

#[test]
fn inner_quotes_with_one_reading_are_kept() {
    for raw in [
        r#"She said "hi""#,
        r#""Hi", she said"#,
        r#"They chose "red", "blue" and gold"#,
        r#"A 9" x 13" pan"#,
        r#"A pan of 9""#,
        r#"Press "+" now"#,
        r##"The colour "#fff" is white"##,
        r##"颜色"#fff"是白色"##,
        r#"Open "https://example.com" // or not"#,
        r#"The error "timeout": try again"#,
        r#"Send {"a": "b", "c": [1]} to it"#,
        r#"Pick from ["a", "b"] only"#,
        r#"<a href="x">link</a>"#,
        "He said \"stop\"\nand left",
        r#"(see "notes")"#,
    ] {
        reads(raw, ('"', '"'), raw);
    }
    for raw in ["it's fine", "the users' list", "say 'hi' now", "rock 'n' roll's \"best\""] {
        reads(raw, ('\'', '\''), raw);
    }
    for raw in ["他说“好”，然后走了", "a \"plain\" pair"] {
        reads(raw, ('“', '”'), raw);
    }
}

#[test]
fn quotes_with_two_readings_are_refused() {
    refuses::<Note>(
        None,
        &[
            r#"{"text": "hello, "author": "me"}"#,
            r#"{"text": "hello, "lang": "en"}"#,
            r#"{"text": "hello, "lang": "en", "author": "me"}"#,
            r#"{"text": "He said "stop", "author": "me"}"#,
            r#"{"text": "a" + "b"}"#,
            r#"{"text": "a" "b"}"#,
            r#"{"text": "a""b"}"#,
            r#"{"text": """a"""}"#,
            r#"{"text": "hello”, "author": "me"}"#,
            r#"{"text": "C:\Work\", "author": "me"}"#,
            "{\"text\": \"Pipe 5\" # 40\",\n\"author\": \"me\"}",
            r#"{"author": null, "text": "He said "hi" to ""#,
            r#"{"text": "a" (a guess), "author": "me"}"#,
        ],
    );
    refuses::<Vec<String>>(
        None,
        &[
            r#"["a" "b"]"#,
            "[\"a\"\n\"b\"]",
            r#"["size 5" "size 6"]"#,
            r#"["a"; "b"]"#,
            r#"["好"、"坏"]"#,
            r#"["a, "b"]"#,
            r#"["a, " b"]"#,
            r#"["a" or "b"]"#,
            "['cats' 'dogs']",
        ],
    );
}

#[test]
fn escapes_are_decoded_or_kept() {
    for (raw, text) in [
        (r"\u00e9\ud83c\udf89\/\b\f", "é🎉/\u{8}\u{c}"),
        (r"\d+\.\d+", r"\d+\.\d+"),
        (r"C:\users\Me", r"C:\users\Me"),
        (r"it\'s\n", "it's\n"),
        (r"\é", r"\é"),
        ("a\r\n\tb\\n", "a\r\n\tb\n"),
    ] {
        reads(raw, ('"', '"'), text);
    }
    for raw in [r"\udf89", r"\ud83c\u0041", r"\u00e", r"\u{e9}", r"\t\W", "a\\\nb"] {
        refuses::<Note>(None, &replies(raw, ('"', '"')).each_ref().map(String::as_str));
    }
}

#[test]
fn a_string_ends_before_a_comment_or_a_member() {
    gives::<Note>(
        &json!({"text": "a", "author": "me"}),
        &[
            "{\"text\": \"a\" // not \"b\"\n, \"author\": \"me\"}",
            "{\"text\": \"a\", # it's \"a\", \"b\": 1\n \"author\": \"me\"}",
            r#"{"text": "a"/* first */"author": "me"}"#,
            r#"{"text": "a""author": "me"}"#,
            r#"{text: "a" author: "me"}"#,
            r#"{"note": {text: "a" author: "me"}}"#,
            "{\"text\": \"a\"\n \"lang\": \"en\"\n \"author\": \"me\"}",
            r#"{"text": "a", lang: "en", "author": "me"}"#,
            "{\"url\": http://example.com/#top, \"text\": \"a\", \"author\": \"me\"\n}",
            "｛\"text\"：\"a\"，\"author\"：\"me\"｝",
        ],
    );
}
