use std::fs;

use serde_json::json;
use structout_core::report::Cases;
use structout_core::{Message, Messages};

const CLEAN: &str = "{\"id\": \"a\", \"input\": \"café\", \"expected\": {\"n\": 1}}\n\
                     {\"id\": 2, \"input\": \"two\", \"version\": 1, \"note\": \"why\"}\n";

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let read = |text: &str| -> Vec<_> {
        let cases: Cases = text.parse().unwrap();
        cases
            .iter()
            .map(|it| (it.id.clone(), it.input[0].text().to_owned(), it.expected.clone()))
            .collect()
    };
    let clean =
        [("a".into(), "café".into(), Some(json!({"n": 1}))), ("2".into(), "two".into(), None)];
    for text in [
        CLEAN.into(),
        CLEAN.trim().into(),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        format!("\n \t\n{}", CLEAN.replace('\n', "  \n\r\n\u{feff}")),
    ] {
        assert_eq!(read(&text), clean, "{text:?}");
    }
}

#[test]
fn an_input_may_be_a_stored_conversation() {
    let mut input = Messages::from("Hello");
    input.extend([Message::assistant("Yes?"), Message::user("My parcel is late.")]);
    let cases: Cases = format!("\n{}", json!({"input": input})).parse().unwrap();
    assert_eq!((&*cases[0].id, &cases[0].input), ("line 2", &input));
}

#[test]
fn a_bad_line_is_named_by_its_number() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cases.jsonl");
    let lines: [(&[u8], &str); 14] = [
        (br#"{"input": "x", "expected": {"n": 1, "n": 2}}"#, r#"the key "n" is repeated"#),
        (br#"{"input": "x", "expected": [{"a": {"n": 1, "\u006e": 1}}]}"#, r#""n" is repeated"#),
        (b"{\"input\": \"x\"}\r{\"input\": \"y\"}", "not CR alone"),
        (br#"{"input": "x",}"#, "trailing comma at column 15"),
        (b"{", "each object must end on its own line"),
        (br#"[{"input": "x"}]"#, "expected one JSON object on each line"),
        (br#"{"input": "x", "expect": {}}"#, "unknown field `expect`"),
        (br#"{"expected": {}}"#, "missing field `input`"),
        (br#"{"input": " "}"#, "`input` is blank"),
        (br#"{"input": 5}"#, "`input` is neither a string nor `Messages`"),
        (br#"{"id": "a", "input": "x"}"#, "line 1 has the same `id`"),
        (br#"{"version": 2, "prompt": "x"}"#, "the format has version 2"),
        (b"{\"input\": \"caf\xe9\"}", "save the file as UTF-8"),
        (b"\xff\xfe{\0", "the file is UTF-16"),
    ];
    for (line, why) in lines {
        fs::write(&path, [CLEAN.as_bytes(), b"\n", line].concat()).unwrap();
        let error = Cases::read(&path).unwrap_err().to_string();
        assert!(error.contains("cases.jsonl: line 4: ") && error.contains(why), "{error}");
    }
}
