//! The short way through plain values agrees with the long one, which a comment forces.

use std::fmt::Debug;

use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Debug, Deserialize, LlmSchema)]
#[allow(dead_code, reason = "values are compared by `Debug`")]
struct Edges {
    #[llm(range(exclusive_min = 0.1, exclusive_max = 16_777_217.0))]
    single: Option<f32>,
    #[llm(range(exclusive_min = 0.0, max = 0.3))]
    double: Option<f64>,
    #[llm(multiple_of = 0.01)]
    cents: Option<f64>,
    #[llm(range(min = -1))]
    small: Option<i8>,
    large: Option<u64>,
    signed: Option<i64>,
    #[llm(length(min = 2, max = 3))]
    short: Option<String>,
    flag: Option<bool>,
    #[serde(rename = "it's a long name for a key")]
    choice: Option<Name>,
}

#[derive(Debug, Deserialize, LlmSchema)]
enum Name {
    #[serde(alias = "Alias")]
    A,
    Ab,
    ThirteenBytes,
    FourteenBytes1,
    FourteenBytes12,
    #[serde(rename = "it's")]
    Quoted,
}

#[rustfmt::skip]
const VALUES: &[&str] = &[
    "0", "-0", "-0.0", "00", "01", "-1", "-2", "127", "128", "1.0", "1.", ".5", "1e2", "-", "1 2",
    "0.1", "0.10000000149", "0.10000001", "0.3", "0.30000000000000004", "0.010", "0.015", "12.34",
    "16777215", "16777216", "1234567", "12345678.12345678", "0.000000000000000000000000001",
    "9223372036854775807", "9223372036854775808", "-9223372036854775808", "-9223372036854775809",
    "18446744073709551615", "18446744073709551616", "9007199254740993",
    "true", "false", "ftrue", "alse", "truer", "null", "nul", "nullable",
    r#""""#, r#""a""#, r#""ab""#, r#""abcd""#, r#""💩""#, r#""💩a""#, r#""ééé""#, r#""\n\u00e9""#,
    r#""A""#, r#""Ab""#, r#""Alias""#, r#""\u0041""#, r#""ThirteenBytes""#, r#""FourteenBytes1""#,
    r#""FourteenBytes12""#, r#""FourteenBytes13""#, r#""it's""#, "'Ab'", "'ab'", r"'it\'s'",
];

/// The value and the repairs other than of syntax, or the violations.
fn outcome<T: LlmSchema + Debug>(reply: &str) -> String {
    match T::schema().parse(reply) {
        Ok(parsed) => {
            let repairs: Vec<_> = parsed.repairs.iter().filter(|r| r.path().is_some()).collect();
            format!("{:?} {repairs:?}", parsed.value)
        }
        Err(error) => {
            format!(
                "{:?}",
                error.violations().iter().map(structout_core::Violation::rule).collect::<Vec<_>>()
            )
        }
    }
}

#[test]
fn a_value_reads_the_same_after_a_comment() {
    let keys = ["single", "double", "cents", "small", "large", "signed", "short", "flag"];
    let quoted = keys.iter().flat_map(|key| [format!("\"{key}\""), format!("'{key}'")]);
    let mut accepted = 0;
    for key in quoted.chain([r#""it's a long name for a key""#.into()]) {
        for value in VALUES {
            // Near the end of a reply, no whole word or block is left to read.
            for padding in ["", &" ".repeat(40)] {
                let [short, long] = ["", "/**/"].map(|comment| {
                    outcome::<Edges>(&format!("{{{key}: {comment}{value}}}{padding}"))
                });
                assert_eq!(short, long, "{key}: {value}");
                accepted += usize::from(short.starts_with("Edges"));
            }
        }
    }
    assert!(accepted > 300, "only {accepted} values were valid");
}
