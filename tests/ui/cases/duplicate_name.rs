use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
struct Audit {
    #[serde(alias = "name")]
    author: String,
}

#[derive(Deserialize, LlmSchema)]
struct Document {
    name: String,
    #[serde(rename = "name")]
    title: String,
    #[serde(flatten)]
    audit: Audit,
}

#[derive(Deserialize, LlmSchema)]
#[serde(rename_all = "lowercase")]
enum Protocol {
    Http,
    #[serde(alias = "http")]
    Https,
}

fn main() {}
