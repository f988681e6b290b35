use serde::Deserialize;
use structout_core::LlmSchema;

#[derive(Deserialize, LlmSchema)]
struct Chain {
    next: Option<Box<Chain>>,
}

#[derive(Deserialize, LlmSchema)]
enum Expression {
    Zero,
    Negate(Box<Expression>),
    Sum(#[llm(length(min = 2))] Vec<Expression>),
}

#[derive(Deserialize, LlmSchema)]
struct Maybe {
    inner: Option<Box<Maybe>>,
}

#[derive(Deserialize, LlmSchema)]
struct Endless {
    more: Vec<Endless>,
}

#[test]
fn works() {
    crate::reads::<Chain>(r#"{"next":null}"#);
    crate::reads::<Expression>(r#"{"value":{"Negate":"Zero"}}"#);
    crate::reads::<Maybe>(r#"{"inner":null}"#);
    crate::reads::<Endless>(r#"{"more":[]}"#);
}
