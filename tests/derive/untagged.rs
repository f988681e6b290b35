//! Which variants an untagged enum can tell apart. Generic roots give the verdicts at run time.

use std::collections::BTreeMap;

use serde::Deserialize;
use structout_core::{Dialect, LlmSchema, Scalar};

#[derive(Deserialize, LlmSchema)]
#[serde(untagged)]
enum Either<A, B> {
    Left(A),
    Right(B),
}

#[track_caller]
fn clash<A: LlmSchema, B: LlmSchema>(reason: &str) {
    let error = Either::<A, B>::schema().json_schema(Dialect::OpenAi).unwrap_err();
    assert!(error.reason().contains(reason), "{error}");
}

#[track_caller]
fn apart<A: LlmSchema, B: LlmSchema>() {
    Either::<A, B>::schema().json_schema(Dialect::OpenAi).unwrap();
}

#[derive(Deserialize, LlmSchema)]
struct Table<V>(#[llm(entries)] BTreeMap<String, V>);

#[derive(Deserialize, LlmSchema)]
enum Light {
    Red,
    #[serde(alias = "Yellow")]
    Amber,
}

#[derive(Deserialize, LlmSchema)]
enum Open {
    Known,
    #[serde(other)]
    Unknown,
}

#[derive(Deserialize, LlmSchema)]
struct Circle {
    radius: f64,
}

#[derive(Deserialize, LlmSchema)]
enum Command {
    Say(String),
}

#[derive(Deserialize, LlmSchema)]
#[serde(tag = "type")]
enum Pointer {
    Click { x: u8 },
}

#[test]
fn two_variants_may_not_share_a_kind_of_value() {
    clash::<Option<u8>, Option<String>>("both can be null");
    clash::<bool, Option<bool>>("both can be a boolean");
    clash::<Scalar, bool>("both can be a boolean");
    clash::<Scalar, u8>("both can be a number");
    clash::<Scalar, String>("both can be a string");
    clash::<Option<u8>, f32>("both can be a number");
    clash::<Vec<u8>, Vec<String>>("both can be a list");
    clash::<Table<u8>, Vec<u8>>("both can be a list");
    clash::<Vec<u8>, Table<u8>>("both can be a list");
    clash::<Either<bool, u8>, Either<String, i8>>("both can be a number");
    apart::<Scalar, Vec<u8>>();
    apart::<Option<bool>, Either<u8, String>>();
}

#[test]
fn a_map_is_also_read_from_any_object() {
    clash::<Table<u8>, Circle>("both can be an object");
    clash::<Table<u8>, Command>("both can be an object");
    clash::<Pointer, Table<u8>>("both can be an object");
    clash::<Light, Table<Option<u8>>>("both can be an object");
    apart::<Light, Table<u8>>();
}

#[test]
fn a_list_must_come_before_a_struct() {
    clash::<Circle, Vec<f64>>("put `Right` before `Left`");
    clash::<Pointer, Vec<f64>>("put `Right` before `Left`");
    apart::<Vec<f64>, Circle>();
    apart::<Command, Vec<f64>>();
}

#[test]
fn names_clash_under_any_spelling() {
    #[derive(Deserialize, LlmSchema)]
    enum Wine {
        White,
        Red,
    }

    #[derive(Deserialize, LlmSchema)]
    enum Paint {
        Yellow,
    }

    clash::<Light, Wine>("the same string");
    clash::<Light, Paint>("the same string");
    clash::<Paint, Light>("the same string");
    clash::<Open, Light>("the same string");
    clash::<Open, String>("both can be a string");
    clash::<String, Light>("both can be a string");
    apart::<Wine, Paint>();
    apart::<Light, Open>();
    apart::<Light, String>();
}

#[test]
fn a_name_is_also_read_from_an_object_with_that_key() {
    #[derive(Deserialize, LlmSchema)]
    enum Dimmer {
        Red(Option<u8>),
    }

    #[derive(Deserialize, LlmSchema)]
    #[serde(rename_all = "PascalCase")]
    struct Mix<T> {
        yellow: Option<u8>,
        blue: T,
    }

    clash::<Light, Dimmer>("an object with one key");
    clash::<Light, Mix<Option<u8>>>("an object with one key");
    clash::<Open, Command>("an object with one key");
    apart::<Light, Mix<u8>>();
    apart::<Light, Command>();
}

#[test]
fn tagged_enums_may_share_a_tag_but_not_its_value() {
    #[derive(Deserialize, LlmSchema)]
    #[serde(tag = "type")]
    enum Keyboard {
        Press { key: String },
    }

    #[derive(Deserialize, LlmSchema)]
    #[serde(tag = "type", content = "data")]
    enum Mouse {
        Click(u8),
    }

    #[derive(Deserialize, LlmSchema)]
    #[serde(tag = "kind")]
    enum Pen {
        Click { x: u8 },
    }

    #[derive(Deserialize, LlmSchema)]
    struct Packet {
        data: u8,
    }

    clash::<Pointer, Mouse>("an object with the same tag");
    clash::<Packet, Mouse>("no required key");
    apart::<Pointer, Keyboard>();
    apart::<Pointer, Pen>();
    apart::<Mouse, Packet>();
}

#[test]
fn an_object_needs_a_key_of_its_own_and_another_first_key() {
    #[derive(Deserialize, LlmSchema)]
    struct Ring {
        #[serde(flatten)]
        outer: Circle,
        width: f64,
    }

    #[derive(Deserialize, LlmSchema)]
    struct Disc {
        color: String,
        radius: f64,
    }

    clash::<Circle, Ring>("no required key");
    clash::<Command, Command>("no required key");
    clash::<Ring, Circle>("both start with the key `radius`");
    apart::<Ring, Disc>();
    apart::<Disc, Circle>();
}

#[test]
fn variants_written_in_place_are_compared_like_types() {
    #[derive(Deserialize, LlmSchema)]
    #[serde(untagged)]
    enum Count<T> {
        Nothing,
        Exactly { count: u8 },
        Other(T),
    }

    #[derive(Deserialize, LlmSchema)]
    struct Tally {
        count: u64,
    }

    let reason = |error: structout_core::SchemaError| error.reason().to_owned();
    let null = Count::<Option<bool>>::schema().json_schema(Dialect::OpenAi).unwrap_err();
    assert!(reason(null).contains("`Other` for `Nothing`, since both can be null"));
    let key = Count::<Tally>::schema().json_schema(Dialect::OpenAi).unwrap_err();
    assert!(reason(key).contains("`Other` for `Exactly`, which has no required key"));
    Count::<u8>::schema().json_schema(Dialect::OpenAi).unwrap();
}
