//! What errors and repairs say, and to whom.

use std::collections::BTreeMap;
use std::error::Error;

use serde::Deserialize;
use serde_json::json;
use structout_core::{LlmSchema, ParseErrorKind, Reject};

use crate::types::{Invoice, Product, Ticket};
use crate::violations;

#[test]
fn feedback_says_what_was_expected_and_found() {
    let reply = json!({
        "category": "shipping", "summary": "x".repeat(90), "order_id": [], "needs_human": true,
        "confidence": 85, "priority": "low",
    });
    let error = Ticket::schema().parse_value(&reply).unwrap_err();
    let mut lines: Vec<_> = error.feedback().lines().map(str::to_owned).collect();
    lines.sort();
    assert_eq!(
        lines[..4],
        [
            r#"- /category: expected one of "billing", "technical", "refund", "other"; found "shipping""#,
            "- /confidence: expected a number from 0 to 1; found 85",
            "- /order_id: expected a string, or null; found []",
            &format!(
                "- /summary: expected a string of at most 80 characters, not 90; found \"{}…",
                "x".repeat(79)
            ),
        ]
    );
}

#[test]
fn messages_list_ten_violations_and_count_the_rest() {
    let error = Vec::<u8>::schema().parse(&json!(vec![-1; 25]).to_string()).unwrap_err();
    assert_eq!(error.violations().len(), 25);
    assert_eq!(error.feedback().matches("expected").count(), 10);
    assert!(error.feedback().contains("and 15 more") && error.to_string().ends_with("and 15 more"));
}

#[test]
fn a_syntax_error_has_its_line_its_column_and_its_invisible_character() {
    let error = Product::schema().parse("{\r\n  \"name\": \"茶\", \"price\" \u{1} 4}").unwrap_err();
    assert_eq!((error.kind(), error.position()), (ParseErrorKind::Syntax, Some((2, 24))));
    assert_eq!(
        error.to_string(),
        "expected `:` at line 2, column 24, which has the invisible U+0001"
    );
    let error = Product::schema().exact().parse("\u{feff}{}").unwrap_err();
    assert!(error.to_string().contains("U+FEFF"), "{error}");
    let error = Product::schema().parse("{\"price\": 4\u{200b}5, \"name\": \"\", \"tags\": []}");
    assert_eq!(error.unwrap_err().violations()[0].found(), Some(r"4\u{200b}5"));
}

#[test]
fn repairs_have_an_offset_or_a_path() {
    let reply = "Sure: {'number': 7, \"total\": 1, \"lines\": [{\"Description\": \"\", \
                 \"quantity\": 1.0, \"unit_price\": 1},]}";
    let parsed = Invoice::schema().parse(reply).unwrap();
    assert_eq!(
        parsed.repairs.iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "prose at byte 0",
            "quote_style at byte 7",
            "trailing_comma at byte 95",
            "number_for_string at /number",
            "key_case at /lines/0/description",
            "scalar_type at /lines/0/quantity",
            "missing_option at /note",
        ]
    );
    assert_eq!(
        parsed.json(),
        r#"{"number":"7","total":1.0,"lines":[{"description":"","quantity":1,"unit_price":1.0}],"note":null}"#
    );
}

#[test]
fn exact_reading_reports_each_repair_as_a_violation() {
    let reply = r#"{"Number": "1", "total": "2", "lines": [], "paid": true}"#;
    let error = Invoice::schema().exact().parse(reply).unwrap_err();
    let found: Vec<_> =
        error.violations().iter().map(|v| (v.path().to_string(), v.rule())).collect();
    let expected = [
        ("/number", "misspelled_key"),
        ("/total", "type"),
        ("/paid", "unknown_key"),
        ("/note", "required"),
    ];
    assert_eq!(found, expected.map(|(path, rule)| (path.to_owned(), rule)));
}

#[derive(Debug, Deserialize, LlmSchema)]
#[serde(try_from = "String")]
struct Code;

impl TryFrom<String> for Code {
    type Error = String;

    fn try_from(code: String) -> Result<Self, String> {
        if code.starts_with('C') { Ok(Self) } else { Err(format!("{code:?} is no code")) }
    }
}

#[derive(Debug, Deserialize, LlmSchema)]
#[llm(validate = ordered)]
struct Span {
    from: u32,
    to: u32,
}

fn ordered(span: &Span) -> Result<(), Reject> {
    match (span.from, span.to) {
        (0, 0) => Err(Reject::abort("the calendar is down")),
        (from, to) if from == to => Err(Reject::flag("/to", "the span is empty")),
        (from, to) if from > to => Err(Reject::retry("/to", format!("{to} is before {from}"))),
        _ => Ok(()),
    }
}

#[derive(Debug, Deserialize, LlmSchema)]
#[serde(deny_unknown_fields)]
#[allow(dead_code)]
struct Plan {
    code: Code,
    #[llm(entries)]
    spans: BTreeMap<String, Span>,
    urgent: bool,
}

#[test]
fn only_feedback_and_found_quote_the_reply() {
    let reply = r#"{"code": "secret-a", "spans": {"secret-b": {"from": 77002, "to": 77001}},
                    "urgent": "secret-c", "secret-d": 1}"#;
    let error = Plan::schema().parse(reply).unwrap_err();
    let mut logged = format!("{error} {error:?} {:?}", error.violations());
    logged.extend(error.violations().iter().map(|v| format!("{v} {}", v.expected())));
    assert!(!logged.contains("secret") && !logged.contains("7700"), "{logged}");
    assert!(logged.contains("/spans/*/to: … is before …"), "{logged}");
    for quoted in ["secret-a", "/spans/secret-b/to: 77001 is before 77002", "secret-c", "secret-d"]
    {
        assert!(error.feedback().contains(quoted), "{}", error.feedback());
    }
    let broken = Plan::schema().parse(r#"{"code" "secret"}"#).unwrap_err();
    assert!(!format!("{broken} {broken:?}").contains("secret"));
}

#[derive(Debug, Deserialize, LlmSchema)]
#[allow(dead_code)]
struct Booking {
    guests: u8,
    #[serde(flatten)]
    span: Span,
}

#[test]
fn a_rule_runs_unless_its_own_value_is_bad() {
    let reply = r#"{"from": 2, "guests": -1, "to": 1}"#;
    assert_eq!(violations::<Booking>(reply), ["/guests range", "/to validate"]);
    assert_eq!(violations::<Booking>(r#"{"from": 2, "guests": 1}"#), ["/to required"]);
    assert_eq!(violations::<Booking>(r#"{"from": -2, "guests": 1, "to": 1}"#), ["/from range"]);
}

#[test]
fn a_rule_can_flag_or_abort() {
    let parsed = Vec::<Span>::schema().parse(r#"[{"from": 1, "to": 2}, {"from": 3, "to": 3}]"#);
    assert_eq!(parsed.unwrap().flags[0].to_string(), "/1/to: the span is empty");

    let error = Span::schema().parse(r#"{"from": 0, "to": 0}"#).unwrap_err();
    assert_eq!(error.kind(), ParseErrorKind::Aborted);
    assert_eq!(error.source().unwrap().to_string(), "the calendar is down");
    assert!(!error.feedback().contains("calendar"));
}
