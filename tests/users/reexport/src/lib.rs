//! A user's crate that has `structout-core` only through another crate.
#![deny(warnings)]

use user_renames::structured::LlmSchema;
use user_renames::{name, strict};

name! {
    /// A buyer.
    Buyer
}

/// A basket, with a recursive and a generic type from the other crate.
#[derive(Debug, serde::Deserialize, LlmSchema)]
#[llm(crate = user_renames::structured)]
pub struct Basket {
    /// Whose it is.
    #[llm(length(min = user_renames::LONGEST / 6), validate = user_renames::filled)]
    pub buyer: Buyer,
    /// What is in it.
    pub lines: strict::Page<strict::Line, 3>,
}

#[test]
fn the_derive_works_through_a_re_export() {
    let dialect = user_renames::structured::Dialect::OpenAi;
    let schema = Basket::schema().json_schema(dialect).unwrap().to_string();
    assert!(schema.contains(r#""maxItems":3"#) && schema.contains("A buyer."), "{}", schema);
}
