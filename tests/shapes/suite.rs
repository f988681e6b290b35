//! The cases of the JSON Schema Test Suite that bear on our constraints.
//!
//! The suite is at <https://github.com/json-schema-org/JSON-Schema-Test-Suite>, and is read from
//! `$STRUCTOUT_SHARED/suites/json-schema`.

use std::path::Path;
use std::{env, fs};

use serde::Deserialize;
use serde_json::{Value, json};
use structout_core::LlmSchema;

#[derive(Deserialize)]
struct Group {
    description: String,
    schema: serde_json::Map<String, Value>,
    tests: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    data: Value,
    valid: bool,
}

/// A type with one of the suite's keywords on its one field.
struct Subject {
    keyword: &'static str,
    argument: Value,
    accepts: fn(&Value) -> bool,
}

macro_rules! subject {
    ($keyword:literal, $argument:expr, $type:ty, $($constraint:tt)*) => {{
        #[derive(Deserialize, LlmSchema)]
        struct Holder {
            #[llm($($constraint)*)]
            #[serde(rename = "data")]
            _data: $type,
        }
        let accepts = |data: &Value| {
            Holder::schema().exact().parse(&json!({ "data": data }).to_string()).is_ok()
        };
        Subject { keyword: $keyword, argument: json!($argument), accepts }
    }};
}

macro_rules! formats {
    ($($name:literal)*) => { [$(subject!("format", $name, String, format = $name)),*] };
}

macro_rules! patterns {
    ($($source:literal)*) => { [$(subject!("pattern", $source, String, pattern = $source)),*] };
}

fn subjects() -> Vec<Subject> {
    let formats = formats!["date-time" "time" "date" "duration" "email" "hostname" "ipv4" "ipv6" "uuid" "uri"];
    let patterns = patterns![
        "^abc$" r"^\t$" r"^\d$" r"^\D$" r"^\w$" r"^\W$" r"^\s$" r"^\S$" r"\wcole" "[a-z]cole"
        r"^\d+$" "^a*$" "a+"
    ];
    let bounds = [
        subject!("minimum", 1.1, f64, range(min = 1.1)),
        subject!("minimum", -2, f64, range(min = -2.0)),
        subject!("maximum", 3, f64, range(max = 3.0)),
        subject!("maximum", 300, f64, range(max = 300.0)),
        subject!("exclusiveMinimum", 1.1, f64, range(exclusive_min = 1.1)),
        subject!("exclusiveMaximum", 3, f64, range(exclusive_max = 3.0)),
        subject!("multipleOf", 2, i64, multiple_of = 2),
        subject!("multipleOf", 1.5, f64, multiple_of = 1.5),
        subject!("multipleOf", 0.0001, f64, multiple_of = 0.0001),
        subject!("multipleOf", 0.123_456_789, f64, multiple_of = 0.123_456_789),
        subject!("multipleOf", 1e-8, f64, multiple_of = 1e-8),
        subject!("minLength", 2, String, length(min = 2)),
        subject!("maxLength", 2, String, length(max = 2)),
        subject!("minItems", 1, Vec<u8>, length(min = 1)),
        subject!("maxItems", 2, Vec<u8>, length(max = 2)),
    ];
    formats.into_iter().chain(patterns).chain(bounds).collect()
}

impl Subject {
    fn is_for(&self, group: &Group) -> bool {
        group.schema.get(self.keyword).is_some_and(|argument| match argument.as_f64() {
            Some(number) => self.argument.as_f64() == Some(number),
            None => *argument == self.argument,
        })
    }

    /// A keyword passes over values of any other type, which a Rust field cannot hold.
    fn constrains(&self, data: &Value) -> bool {
        match self.keyword {
            "format" | "pattern" | "minLength" | "maxLength" => data.is_string(),
            "minItems" | "maxItems" => data.is_array(),
            _ => data.is_number(),
        }
    }
}

/// We have no `patternProperties`, do not decode punycode, and refuse `\p` and `\c` in a pattern.
fn applies(group: &Group) -> bool {
    let pattern = group.schema.get("pattern").and_then(Value::as_str).unwrap_or_default();
    !group.schema.contains_key("patternProperties")
        && !group.description.contains("punycode")
        && !pattern.contains(r"\p")
        && !pattern.contains(r"\c")
}

#[test]
fn the_applicable_cases_pass() {
    let Some(shared) = env::var_os("STRUCTOUT_SHARED") else {
        eprintln!("skipped: STRUCTOUT_SHARED is not set");
        return;
    };
    let subjects = subjects();
    let (mut count, mut wrong) = (0, Vec::new());
    for entry in fs::read_dir(Path::new(&shared).join("suites/json-schema")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "json") {
            continue;
        }
        let groups: Vec<Group> = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
        for group in groups.iter().filter(|group| applies(group)) {
            let subject = subjects.iter().find(|it| it.is_for(group)).expect(&group.description);
            for case in group.tests.iter().filter(|case| subject.constrains(&case.data)) {
                count += 1;
                if (subject.accepts)(&case.data) != case.valid {
                    wrong.push(format!("{}: {}", group.description, case.data));
                }
            }
        }
    }
    println!("{count} cases");
    assert!(wrong.is_empty() && count > 400, "of {count} cases: {wrong:#?}");
}
