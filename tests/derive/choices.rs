//! Values that are known only at run time.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};
use structout_core::{Dialect, LlmSchema, Schema};

use crate::faults_in;

/// A product's code.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, LlmSchema)]
#[llm(pattern = "^[A-Z]-", validate = Self::is_sold)]
struct Sku(String);

impl Sku {
    fn is_sold(&self) -> Result<(), &str> {
        if self.0 == "X-0" { Err("is not sold") } else { Ok(()) }
    }
}

#[derive(Debug, Deserialize, LlmSchema)]
#[serde(transparent)]
struct Depot {
    name: String,
}

#[derive(Debug, Deserialize, LlmSchema)]
struct Order {
    #[llm(entries)]
    counts: BTreeMap<Sku, u8>,
    gift: Option<Sku>,
    depot: Depot,
}

fn rendered<T>(schema: &Schema<T>, dialect: Dialect) -> Value {
    serde_json::from_str(&schema.json_schema(dialect).unwrap().to_string()).unwrap()
}

#[test]
fn choices_reach_the_schema_the_prompt_and_the_validator() {
    let schema = Order::schema().choices::<Sku>(["A-1", "B-2", "A-1"]).unwrap();
    let schema = schema.choices::<Depot>(vec![String::from("Oslo")]).unwrap();

    for &dialect in Dialect::ALL {
        let json = rendered(&schema, dialect);
        assert_eq!(json["$defs"]["Sku"]["enum"], json!(["A-1", "B-2"]));
        assert_eq!(json["properties"]["depot"]["enum"], json!(["Oslo"]));
    }
    assert!(schema.prompt().to_string().contains(r#""A-1"|"B-2""#));

    let good = r#"{"counts": [{"key": "B-2", "value": 3}], "gift": "A-1", "depot": "Oslo"}"#;
    let order = schema.parse(good).unwrap().value;
    assert_eq!((order.counts[&Sku("B-2".into())], order.gift), (3, Some(Sku("A-1".into()))));

    let bad = r#"{"counts": [{"key": "C-3", "value": 3}], "gift": "D-4", "depot": "Rome"}"#;
    assert_eq!(faults_in(&schema, bad), ["/counts/0/key", "/depot", "/gift"]);
    assert!(schema.parse(bad).unwrap_err().feedback().contains("B-2"));
    assert!(Order::schema().parse(bad).is_ok(), "the type's own schema is as it was");
}

#[test]
fn later_choices_replace_earlier_ones() {
    let first = Order::schema().choices::<Sku>(["A-1"]).unwrap();
    let second = first.choices::<Sku>(["B-2"]).unwrap();
    assert_eq!(rendered(&first, Dialect::OpenAi)["$defs"]["Sku"]["enum"], json!(["A-1"]));
    assert_eq!(rendered(&second, Dialect::OpenAi)["$defs"]["Sku"]["enum"], json!(["B-2"]));
}

#[test]
fn a_field_is_offered_the_values_that_meet_its_constraints() {
    #[derive(Debug, Deserialize, LlmSchema)]
    struct Label {
        #[llm(length(max = 3))]
        short: Sku,
    }

    let schema = Label::schema().choices::<Sku>(["A-1", "B-22"]).unwrap();
    assert_eq!(rendered(&schema, Dialect::OpenAi)["properties"]["short"]["enum"], json!(["A-1"]));
    assert_eq!(faults_in(&schema, r#"{"short": "B-22"}"#), ["/short"]);
    assert!(Label::schema().choices::<Sku>(["B-22"]).unwrap_err().reason().contains("none of"));
}

#[test]
fn choices_that_cannot_work_are_refused() {
    let order = Order::schema();
    for (result, reason) in [
        (order.choices::<Sku>([""; 0]), "at least one value"),
        (order.choices::<Sku>(["A-1", "a1"]), "\"a1\" cannot be a choice for `Sku`"),
        (order.choices::<Sku>(["X-0"]), "is not sold"),
        (order.choices::<Depot>(["Bay \"7\""]), "a quote or a line break"),
        (order.choices::<String>(["a"]), "not a newtype around a string"),
        (order.choices::<Order>(["a"]), "not a newtype around a string"),
    ] {
        let error = result.unwrap_err();
        assert!(error.reason().contains(reason), "{error}");
    }
    assert!(Sku::schema().choices::<Depot>(["a"]).unwrap_err().reason().contains("holds no"));
}

#[test]
fn choices_count_towards_a_dialect_s_limits() {
    let with =
        |count| Order::schema().choices::<Sku>((0..count).map(|n| format!("A-{n}"))).unwrap();
    assert!(with(1000).json_schema(Dialect::OpenAi).is_ok());
    let error = with(1001).json_schema(Dialect::OpenAi).unwrap_err();
    assert!(error.reason().contains("1001 enum values"), "{error}");
    assert!(with(1001).json_schema(Dialect::Local).is_ok());
}
