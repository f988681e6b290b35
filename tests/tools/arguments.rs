//! Whatever the arguments hold, the enum gets the value that serde would give it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::json;
use structout_core::{LlmSchema, ParseErrorKind};

#[derive(Debug, PartialEq, Serialize, Deserialize, LlmSchema)]
struct Page {
    size: u16,
}

#[derive(Debug, PartialEq, Serialize, Deserialize, LlmSchema)]
struct Search {
    value: String,
    after: Option<String>,
    #[serde(default)]
    exact: bool,
    #[llm(entries)]
    weights: BTreeMap<String, f64>,
    #[serde(flatten)]
    page: Page,
}

fn text(random: &mut fastrand::Rng) -> String {
    let pieces = ["\"", "\\", "}", "{\"value\":1}", "\n", "九", "```", "null", "Stop", "<think>"];
    (0..random.usize(..4)).map(|_| pieces[random.usize(..pieces.len())]).collect()
}

fn search(random: &mut fastrand::Rng) -> Search {
    Search {
        value: text(random),
        after: random.bool().then(|| format!("a{}", text(random))),
        exact: random.bool(),
        weights: (0..random.u8(..3)).map(|_| (text(random), random.f64())).collect(),
        page: Page { size: random.u16(..) },
    }
}

macro_rules! round_trip {
    ($name:ident, $(#[$tagging:meta])?) => {
        #[test]
        fn $name() {
            #[derive(Debug, PartialEq, Deserialize, LlmSchema)]
            $(#[$tagging])?
            enum Tool {
                Search(Search),
                Say { words: String },
            }
            let (tools, mut random) = (Tool::schema().tools().unwrap(), fastrand::Rng::with_seed(5));
            for _ in 0..200 {
                let (search, words) = (search(&mut random), text(&mut random));
                let parsed = tools.parse("Search", &serde_json::to_string(&search).unwrap());
                assert_eq!(parsed.unwrap().value, Tool::Search(search));
                let parsed = tools.parse("Say", &json!({"words": words}).to_string());
                assert_eq!(parsed.unwrap().value, Tool::Say { words });
            }
        }
    };
}

round_trip!(externally_tagged,);
round_trip!(internally_tagged, #[serde(tag = "tool")]);
round_trip!(adjacently_tagged, #[serde(tag = "tool", content = "with")]);
round_trip!(untagged, #[serde(untagged)]);

#[test]
fn a_bare_string_stays_the_string_that_it_was() {
    #[derive(Debug, PartialEq, Deserialize, LlmSchema)]
    #[serde(untagged)]
    enum Tool {
        Count(u8),
        Say(String),
    }
    let (tools, mut random) = (Tool::schema().tools().unwrap(), fastrand::Rng::with_seed(5));
    for words in (0..200).map(|_| text(&mut random)).chain(["7".into()]) {
        let parsed = tools.parse("Say", &json!({"value": words}).to_string());
        assert_eq!(parsed.unwrap().value, Tool::Say(words));
    }
    assert_eq!(tools.parse("Count", r#"{"value":"7"}"#).unwrap().value, Tool::Count(7));
}

#[test]
fn the_schemas_options_hold_for_the_arguments_as_written() {
    let arguments = r#"{"cents":5}"#;
    let schema = crate::Tool::schema();
    let tools = schema.exact().max_bytes(arguments.len()).max_depth(1).tools().unwrap();
    assert_eq!(tools.parse("refund", arguments).unwrap().value, crate::Tool::Refund { cents: 5 });
    assert_eq!(tools.parse("escalate", "").unwrap().value, crate::Tool::Escalate);
    tools.parse("refund", "{cents: 5}").unwrap_err();
    let error = tools.parse("refund", r#"{"cents":50}"#).unwrap_err();
    assert_eq!(error.kind(), ParseErrorKind::TooLarge);
}
