//! The faults that only show at run time: in a generic root, or in a dialect that was not named.

use std::collections::HashMap;

use serde::Deserialize;
use structout_core::{Dialect, LlmSchema};

#[track_caller]
fn refused<T: LlmSchema>(dialect: Dialect, path: &str, reason: &str) {
    let error = T::schema().json_schema(dialect).unwrap_err();
    assert_eq!(error.path(), path, "{error}");
    assert!(error.reason().contains(reason) && !error.to_string().contains('\n'), "{error}");
}

#[derive(Deserialize, LlmSchema)]
struct Page<T> {
    items: Vec<T>,
}

#[test]
fn a_generic_root_is_checked_for_every_dialect() {
    #[derive(Deserialize, LlmSchema)]
    struct Short<T> {
        #[llm(length(max = 3))]
        value: T,
    }

    #[derive(Deserialize, LlmSchema)]
    #[serde(untagged)]
    enum Either<A, B> {
        Left(A),
        Right(B),
    }

    #[derive(Deserialize, LlmSchema)]
    struct Stamped<T> {
        items: u8,
        #[serde(flatten)]
        rest: T,
    }

    for &dialect in Dialect::ALL {
        refused::<Page<HashMap<String, u8>>>(dialect, "/items/*", "add `#[llm(entries)]`");
        refused::<Page<Page<(u8, u8)>>>(dialect, "/items/*/items/*", "named fields");
        refused::<Vec<serde_json::Value>>(dialect, "/*", "any JSON");
        refused::<Page<Short<bool>>>(dialect, "/items/*/value", "`length` applies to strings");
        refused::<Either<u8, f64>>(dialect, "", "both can be a number");
        refused::<Stamped<bool>>(dialect, "", "not a struct");
        refused::<Stamped<Page<u8>>>(dialect, "", "two fields are called `items`");
        assert!(Page::<Either<Short<String>, u8>>::schema().json_schema(dialect).is_ok());
        assert!(HashMap::<String, u8>::schema().json_schema(dialect).is_ok());
    }
}

#[test]
fn depth_is_counted_from_the_root_in_use() {
    type Ten<T> = Page<Page<Page<Page<Page<T>>>>>;

    assert!(Ten::<u8>::schema().json_schema(Dialect::OpenAi).is_ok());
    let path = "/items/*".repeat(5) + "/*";
    refused::<Ten<Vec<u8>>>(Dialect::OpenAi, &path, "11 levels of nesting, and OpenAI takes 10");
    assert!(Ten::<Vec<u8>>::schema().json_schema(Dialect::Local).is_ok());
}

#[test]
fn dialects_that_were_not_named_are_checked_on_use() {
    #[derive(Deserialize, LlmSchema)]
    struct Comment {
        replies: Vec<Comment>,
    }

    #[derive(Deserialize, LlmSchema)]
    enum Filter {
        All,
        Not(Box<Filter>),
    }

    #[derive(Deserialize, LlmSchema)]
    struct Citation {
        page: u8,
        #[serde(rename = "$ref")]
        target: String,
    }

    refused::<Page<Comment>>(Dialect::Anthropic, "/items/*/replies/*", "no recursive schema");
    assert!(Comment::schema().json_schema(Dialect::Gemini).is_ok());
    refused::<Filter>(Dialect::Gemini, "/Not", "only through a null or an empty list");
    refused::<Page<Citation>>(Dialect::Local, "/items/*/$ref", "`rename` it");
    assert!(Citation::schema().json_schema(Dialect::OpenAi).is_ok());
}
