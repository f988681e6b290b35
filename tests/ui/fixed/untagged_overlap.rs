use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
enum Amount {
    Whole(i64),
    Fraction(f64),
}

#[derive(Deserialize, LlmSchema)]
struct Item {
    id: u32,
}

#[derive(Deserialize, LlmSchema)]
#[serde(untagged)]
enum Items {
    Many(Vec<Item>),
    One(Item),
}

#[derive(Deserialize, LlmSchema)]
#[serde(tag = "type")]
enum Contact {
    Short { name: String },
    Long { phone: String, name: String },
}

#[derive(Deserialize, LlmSchema)]
#[serde(untagged)]
enum Shape {
    Circle { color: String, radius: f64 },
    Square { side: f64, color: String },
}

#[test]
fn works() {
    crate::reads::<Amount>(r#"{"value":{"Fraction":1}}"#);
    crate::reads::<Items>(r#"{"value":{"id":1}}"#);
    crate::reads::<Contact>(r#"{"value":{"type":"Short","name":""}}"#);
    crate::reads::<Shape>(r#"{"value":{"side":1,"color":""}}"#);
}
