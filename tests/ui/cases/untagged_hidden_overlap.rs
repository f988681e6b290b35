use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
#[serde(untagged)]
enum ByAlias {
    Mail { #[serde(alias = "phone")] address: String },
    Call { phone: String },
}

#[derive(Deserialize, LlmSchema)]
#[serde(untagged)]
enum ByDefault {
    Page { #[serde(default)] number: u32, size: Option<u32> },
    Cursor { token: String },
}

#[derive(Deserialize, LlmSchema)]
enum ByOther {
    Red,
    #[serde(other)]
    Unknown,
}

#[derive(Deserialize, LlmSchema)]
#[serde(untagged)]
enum Color {
    Known(ByOther),
    Custom(String),
}

fn main() {}
