//! Tools without a backend.

use serde::Deserialize;
use serde_json::json;
use structout_core::{Dialect, LlmSchema};

use crate::{LOOK_UP, Tool};

#[test]
fn each_variant_is_a_strict_tool_with_its_doc_comment() {
    let definitions = Tool::schema().tools().unwrap().definitions(Dialect::OpenAi).unwrap();
    let tool = |name, description, properties: serde_json::Value| {
        let required: Vec<_> = properties.as_object().unwrap().keys().cloned().collect();
        json!({"name": name, "description": description, "parameters": {
            "type": "object", "properties": properties, "required": required,
            "additionalProperties": false,
        }})
    };
    let order_id = json!({"type": "string", "description": "As printed on the receipt."});
    let expected = json!([
        tool("look_up", "Finds an order.", json!({"order_id": order_id})),
        tool("refund", "Pays money back.", json!({"cents": {"type": "integer", "minimum": 1}})),
        tool("escalate", "Calls a person.", json!({})),
    ]);
    assert_eq!(serde_json::to_value(definitions).unwrap(), expected);
}

#[test]
fn arguments_get_the_readers_repairs_and_violations() {
    let tools = Tool::schema().tools().unwrap();
    let parsed = tools.parse("look_up", "{order_id: 'A-1',}").unwrap();
    assert_eq!(parsed.value, Tool::LookUp { order_id: "A-1".into() });
    assert_eq!((&*parsed.json(), parsed.repairs.is_empty()), (LOOK_UP, false));

    let error = tools.parse("refund", r#"{"cents":0}"#).unwrap_err();
    assert_eq!(error.violations()[0].path().to_string(), "/cents");
}

#[test]
fn only_a_tool_without_arguments_may_leave_them_out() {
    let tools = Tool::schema().tools().unwrap();
    for nothing in ["", " ", "null", "{}"] {
        assert_eq!(tools.parse("escalate", nothing).unwrap().value, Tool::Escalate);
        let error = tools.parse("refund", nothing).unwrap_err();
        assert_eq!(error.violations()[0].path().to_string(), "/cents");
    }
}

#[test]
fn an_unknown_tool_is_answered_with_the_known_ones() {
    #[derive(Debug, PartialEq, Deserialize, LlmSchema)]
    #[serde(tag = "tool")]
    enum Open {
        #[serde(alias = "hello")]
        Greet,
        #[serde(other)]
        Unknown,
    }
    let tools = Open::schema().tools().unwrap();
    assert_eq!(tools.parse("hello", "{}").unwrap().value, Open::Greet);
    assert_eq!(tools.definitions(Dialect::Local).unwrap().len(), 1);
    let error = tools.parse("Unknown", "{}").unwrap_err();
    assert_eq!(error.violations()[0].rule(), "unknown_tool");
    assert!(error.feedback().contains("Greet"), "{}", error.feedback());
}

#[test]
fn what_cannot_be_a_tool_set_says_why() {
    #[derive(Deserialize, LlmSchema)]
    enum Spaced {
        #[serde(rename = "look up")]
        LookUp,
    }
    let error = Spaced::schema().tools().unwrap_err();
    assert!(error.to_string().contains("`look up`"), "{error}");
    let error = Vec::<Tool>::schema().tools().unwrap_err();
    assert!(error.to_string().contains("enum"), "{error}");
}
