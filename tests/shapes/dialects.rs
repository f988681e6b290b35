//! The JSON Schema of each dialect.

use serde_json::{Value, json};
use structout_core::Dialect::{Anthropic, Gemini, Local, OpenAi};
use structout_core::{Dialect, LlmSchema};

use crate::catalog::constraints::{KeptLocal, LoneBounds, NumberRanges};
use crate::catalog::structs::{Point, Twice};
use crate::catalog::support::Ticket;
use crate::shape::DIALECTS;
use crate::{catalog, strict};

fn properties<T: LlmSchema>(dialect: Dialect) -> Value {
    let schema = T::schema().json_schema(dialect).unwrap();
    serde_json::from_str::<Value>(schema.as_str()).unwrap()["properties"].take()
}

#[test]
fn every_shape_passes_every_strict_mode_that_can_take_it() {
    let shapes = catalog::all();
    assert!(shapes.len() >= 60);
    let mut wrong = Vec::new();
    for (shape, dialect) in shapes.iter().flat_map(|shape| DIALECTS.map(|it| (shape, it))) {
        let faults = match ((shape.json_schema)(dialect), shape.refused_by.contains(&dialect)) {
            (Ok(schema), false) => {
                let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_-".contains(&byte);
                let name = schema.name();
                assert!((1..=64).contains(&name.len()) && name.bytes().all(is_allowed), "{name}");
                strict::faults(schema.as_str(), dialect)
            }
            (Ok(_), true) => vec!["it was not refused".into()],
            (Err(error), false) => vec![error.to_string()],
            (Err(_), true) => Vec::new(),
        };
        wrong.extend(faults.iter().map(|fault| format!("{}, {dialect:?}: {fault}", shape.name)));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_bound_that_a_dialect_lacks_moves_into_the_description() {
    let described = json!({"type": "number", "description": "above 0, below 1"});
    assert_eq!(
        properties::<NumberRanges>(OpenAi)["open"],
        json!({"type": "number", "exclusiveMinimum": 0, "exclusiveMaximum": 1})
    );
    for dialect in [Anthropic, Gemini, Local] {
        assert_eq!(properties::<NumberRanges>(dialect)["open"], described);
    }
    assert_eq!(properties::<NumberRanges>(Gemini)["closed"]["minimum"], -1.5);
    assert_eq!(properties::<NumberRanges>(Local)["closed"]["description"], "-1.5..1.5");
}

#[test]
fn a_grammar_gets_a_large_bound_only_with_its_partner() {
    assert_eq!(
        properties::<LoneBounds>(Local),
        json!({
            "large": {"type": "integer", "description": "min 115"},
            "open_ended": {"type": "integer", "description": "115..18446744073709551615"},
            "small": {"type": "integer", "minimum": 18},
            "paired": {"type": "integer", "minimum": 115, "maximum": 2000},
        })
    );
    assert_eq!(properties::<LoneBounds>(OpenAi)["large"]["minimum"], 115);
}

#[test]
fn string_lengths_and_local_constraints_are_always_described() {
    for dialect in DIALECTS {
        assert_eq!(
            properties::<Ticket>(dialect)["summary"],
            json!({"type": "string", "description": "One sentence, no personal data. max 80 chars"})
        );
        assert_eq!(
            properties::<KeptLocal>(dialect),
            json!({
                "amount": {"type": "number", "description": "0..500"},
                "code": {"type": "string", "description": "/^[A-Z]/"},
                "flags": {"type": "array", "items": {"type": "boolean"}, "description": "max 2 items"},
            })
        );
    }
}

#[test]
fn a_reference_keeps_the_description_of_its_field() {
    let reference = json!({"$ref": "#/$defs/Party"});
    assert_eq!(properties::<Twice>(OpenAi)["to"], reference);
    assert_eq!(
        properties::<Twice>(OpenAi)["from"],
        json!({"description": "Who sends it.", "anyOf": [reference]})
    );
    assert_eq!(
        properties::<Twice>(Anthropic)["from"],
        json!({"description": "Who sends it.", "$ref": "#/$defs/Party"})
    );
}

#[test]
fn serializing_keeps_the_order_of_the_fields() {
    let schema = Ticket::schema().json_schema(OpenAi).unwrap();
    assert_eq!(serde_json::to_string(&schema).unwrap(), schema.to_string());
    let pretty = serde_json::to_string_pretty(&schema).unwrap();
    let places = ["\"priority\": {", "\"order_id\": {", "\"confidence\": {"];
    assert!(places.map(|key| pretty.find(key).unwrap()).is_sorted(), "{pretty}");
}

#[test]
fn to_value_keeps_the_order_or_fails() {
    let schema = Point::schema().json_schema(OpenAi).unwrap();
    let value_keeps_order = json!({"b": 0, "a": 0}).to_string().starts_with(r#"{"b""#);
    assert_eq!(schema.to_value().is_ok(), value_keeps_order);
    match schema.to_value() {
        Ok(value) => assert_eq!(value.to_string(), schema.as_str()),
        Err(error) => assert!(error.to_string().contains("`preserve_order`")),
    }
}

#[test]
fn only_the_first_call_allocates() {
    let render = || {
        let schema = Ticket::schema();
        (DIALECTS.map(|it| schema.json_schema(it).unwrap()), schema.prompt(), schema.instructions())
    };
    let first = render();
    let mut second = None;
    assert_eq!(allocation_counter::measure(|| second = Some(render())).count_total, 0);
    assert_eq!(second, Some(first));
}
