use std::marker::PhantomData;

use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
#[llm(partial)]
enum Mood {
    Happy,
    Angry,
}

#[derive(Deserialize, LlmSchema)]
#[llm(partial)]
#[serde(untagged)]
enum Amount {
    Count(u8),
    Words(String),
}

#[derive(Deserialize, LlmSchema)]
#[llm(partial)]
struct Id<T> {
    text: String,
    #[serde(skip)]
    of: PhantomData<T>,
}

fn main() {}
