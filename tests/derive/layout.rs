//! What flattening allows, and what counts towards a dialect's limits.

use std::collections::{BTreeMap, HashMap};

use serde::Deserialize;
use structout_core::{Dialect, LlmSchema, Scalar};

#[track_caller]
fn refused<T: LlmSchema>(dialect: Dialect, reason: &str) {
    let error = T::schema().json_schema(dialect).unwrap_err().to_string();
    assert!(error.contains(reason), "{error}");
}

#[track_caller]
fn accepted<T: LlmSchema>(dialect: Dialect) {
    T::schema().json_schema(dialect).unwrap();
}

#[derive(Deserialize, LlmSchema)]
struct One<T> {
    it: T,
}

#[derive(Deserialize, LlmSchema)]
struct Flat<T> {
    #[serde(flatten)]
    inner: T,
}

#[derive(Deserialize, LlmSchema)]
#[serde(tag = "type")]
enum Internal<T> {
    Data(T),
}

#[derive(Deserialize, LlmSchema)]
enum External<T> {
    Data(T),
}

#[derive(Deserialize, LlmSchema)]
#[serde(tag = "type", content = "data")]
enum Adjacent<T> {
    Data { it: T },
}

#[derive(Deserialize, LlmSchema)]
#[serde(untagged)]
enum Untagged<T> {
    Data(T),
}

#[derive(Deserialize, LlmSchema)]
struct Table<V>(#[llm(entries)] BTreeMap<String, V>);

#[test]
fn an_option_hides_no_fault() {
    refused::<One<Option<HashMap<String, u8>>>>(Dialect::OpenAi, "add `#[llm(entries)]`");
    refused::<One<Option<(u8, u8)>>>(Dialect::OpenAi, "named fields");
    refused::<One<Option<Option<u8>>>>(Dialect::OpenAi, "cannot tell absent from null");
}

#[test]
fn ten_structs_may_be_flattened_into_each_other() {
    type Five<T> = Flat<Flat<Flat<Flat<Flat<T>>>>>;

    assert_eq!(crate::keys::<Five<Five<One<u8>>>>(), ["it"]);
    refused::<Flat<Five<Five<One<u8>>>>>(Dialect::OpenAi, "more than ten structs");
}

#[test]
fn deny_unknown_fields_allows_one_level_of_flattening() {
    #[derive(Deserialize, LlmSchema)]
    #[serde(deny_unknown_fields)]
    struct Closed<T> {
        #[serde(flatten)]
        inner: T,
    }

    #[derive(Deserialize, LlmSchema)]
    #[serde(tag = "type", deny_unknown_fields)]
    enum ClosedEnum<T> {
        Data(T),
    }

    assert_eq!(crate::read::<Closed<One<u8>>>(r#"{"it": 1}"#).inner.it, 1);
    refused::<Closed<Flat<One<u8>>>>(Dialect::OpenAi, "remove `deny_unknown_fields`");
    refused::<Flat<Closed<One<u8>>>>(Dialect::OpenAi, "remove `deny_unknown_fields`");
    accepted::<ClosedEnum<Flat<One<u8>>>>(Dialect::OpenAi);
}

#[test]
fn flattened_keys_may_not_meet_a_sibling_or_the_tag() {
    #[derive(Deserialize, LlmSchema)]
    struct Both<A, B> {
        #[serde(flatten)]
        first: A,
        #[serde(flatten)]
        second: B,
    }

    #[derive(Deserialize, LlmSchema)]
    struct Kind {
        #[serde(alias = "type")]
        kind: String,
    }

    refused::<Both<One<u8>, Flat<One<u8>>>>(Dialect::OpenAi, "`it` in JSON once `second`");
    refused::<Both<Kind, Kind>>(Dialect::OpenAi, "once `second` is flattened");
    refused::<Internal<Flat<Kind>>>(Dialect::OpenAi, "`type`, which is also the enum's tag");
    refused::<Internal<u8>>(Dialect::OpenAi, "only a struct has room for an internal tag");
    assert_eq!(crate::keys::<Both<One<u8>, Kind>>(), ["it", "kind"]);
}

/// Asserts that `T` is so many levels deep, by putting it under ten more.
#[track_caller]
fn has_levels<T: LlmSchema>(levels: usize) {
    type Five<T> = One<Vec<Vec<Vec<Vec<T>>>>>;

    refused::<Five<Five<T>>>(Dialect::OpenAi, &format!("has {} levels of nesting", 10 + levels));
}

#[test]
fn each_key_and_each_list_on_the_wire_is_a_level() {
    has_levels::<One<Option<u8>>>(1);
    has_levels::<Flat<One<u8>>>(1);
    has_levels::<Table<u8>>(2);
    has_levels::<Table<Vec<u8>>>(3);
    has_levels::<External<Vec<u8>>>(2);
    has_levels::<Internal<One<Vec<u8>>>>(2);
    has_levels::<Adjacent<Vec<u8>>>(3);
    has_levels::<Untagged<Vec<u8>>>(1);
}

/// As many unions as Anthropic takes, and then a `T`.
#[derive(Deserialize, LlmSchema)]
#[rustfmt::skip]
struct Sixteen<T> {
    a: Option<u8>, b: Option<u8>, c: Option<u8>, d: Option<u8>,
    e: Option<u8>, f: Option<u8>, g: Option<u8>, h: Option<u8>,
    i: Option<u8>, j: Option<u8>, k: Option<u8>, l: Option<u8>,
    m: Option<u8>, n: Option<u8>, o: Option<u8>, p: Option<u8>,
    last: T,
}

#[test]
fn a_property_with_two_forms_is_a_union() {
    #[derive(Deserialize, LlmSchema)]
    enum Names {
        Low,
        High,
    }

    #[derive(Deserialize, LlmSchema)]
    enum Mixed {
        Stop,
        Say(String),
    }

    let one_more = "has 17 properties that are optional or enums with data";
    refused::<Sixteen<Mixed>>(Dialect::Anthropic, one_more);
    refused::<Sixteen<Scalar>>(Dialect::Anthropic, one_more);
    refused::<Sixteen<Table<Option<u8>>>>(Dialect::Anthropic, one_more);
    refused::<Sixteen<External<Option<u8>>>>(Dialect::Anthropic, one_more);
    accepted::<Sixteen<Names>>(Dialect::Anthropic);
    accepted::<Sixteen<External<u8>>>(Dialect::Anthropic);
    accepted::<Sixteen<Vec<Option<u8>>>>(Dialect::Anthropic);
}

#[test]
fn a_list_ends_a_recursion_only_if_it_may_be_empty() {
    #[derive(Deserialize, LlmSchema)]
    enum Bushy {
        Leaf,
        Branch {
            #[llm(length(min = 1))]
            children: Vec<Bushy>,
        },
    }

    #[derive(Deserialize, LlmSchema)]
    enum Grid {
        Cell,
        Rows {
            #[llm(length(min = 1), each(length(min = 0)))]
            rows: Vec<Vec<Grid>>,
        },
    }

    refused::<Bushy>(Dialect::Gemini, "at /Branch/children/*: `Bushy` holds itself");
    accepted::<Grid>(Dialect::Gemini);
}
