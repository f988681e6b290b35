use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize)]
struct Address {
    city: String,
}

#[derive(Deserialize, LlmSchema)]
struct Customer {
    address: Address,
}

fn main() {}
