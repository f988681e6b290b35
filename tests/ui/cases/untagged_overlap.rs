use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
#[serde(untagged)]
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
    One(Item),
    Many(Vec<Item>),
}

#[derive(Deserialize, LlmSchema)]
#[serde(untagged)]
enum Contact {
    Short { name: String },
    Long { phone: String, name: String },
}

#[derive(Deserialize, LlmSchema)]
#[serde(untagged)]
enum Shape {
    Circle { color: String, radius: f64 },
    Square { color: String, side: f64 },
}

fn main() {}
