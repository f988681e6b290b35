use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
#[serde(tag = "type")]
struct Ping {
    id: u32,
}

struct Foreign {
    start: u32,
    end: u32,
}

#[derive(Deserialize, LlmSchema)]
#[serde(remote = "Foreign")]
struct Span {
    start: u32,
    end: u32,
}

#[derive(Deserialize, LlmSchema)]
#[serde(variant_identifier)]
enum Key {
    Id,
}

fn main() {}
