use std::marker::PhantomData;

use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
enum Mood {
    Happy,
    Angry,
}

#[derive(Deserialize, LlmSchema)]
#[serde(untagged)]
enum Amount {
    Count(u8),
    Words(String),
}

#[derive(Deserialize, LlmSchema)]
struct Id<T> {
    text: String,
    #[serde(skip)]
    of: PhantomData<T>,
}

#[test]
fn works() {
    crate::reads::<Mood>(r#"{"value":"Happy"}"#);
    crate::reads::<Amount>(r#"{"value":3}"#);
    crate::reads::<Id<Mood>>(r#"{"text":"a"}"#);
}
