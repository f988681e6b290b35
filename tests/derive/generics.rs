//! Type parameters, const parameters and recursion.

use std::collections::{BTreeMap, HashMap};
use std::hash::BuildHasher;
use std::marker::PhantomData;
use std::str::FromStr;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use structout_core::LlmSchema;

use crate::{definitions, keys, property, schema};

#[derive(Deserialize, LlmSchema)]
struct Page<T = String, const N: usize = 3>
where
    T: Send,
{
    #[llm(length(max = N))]
    items: Vec<T>,
}

#[test]
fn instances_stay_apart() {
    #[derive(Deserialize, LlmSchema)]
    struct Book {
        a: Page<u8>,
        b: Page<u8>,
        c: Page<Page<bool, 1>, 2>,
        d: Page<Page<bool, 1>, 2>,
        e: Page<u8, 4>,
        f: Page<u8, 4>,
    }

    assert_eq!(definitions::<Book>(), ["Page_Page_bool_1_2", "Page_u8", "Page_u8_4"]);
    assert_eq!(schema::<Book>()["$defs"]["Page_u8_4"]["properties"]["items"]["maxItems"], 4);
    assert_eq!(property::<Page>("items")["maxItems"], 3);
}

#[test]
fn only_what_the_fields_use_needs_a_schema() {
    trait Api {
        type Body;
    }
    struct Orders;
    impl Api for Orders {
        type Body = bool;
    }

    #[derive(Deserialize, LlmSchema)]
    #[serde(transparent)]
    struct Id<T> {
        value: u32,
        marker: PhantomData<T>,
    }

    #[derive(Deserialize, LlmSchema)]
    #[serde(bound(deserialize = "A::Body: Deserialize<'de>, S: Default"))]
    struct Call<A: Api, S: BuildHasher> {
        id: Id<A>,
        body: A::Body,
        earlier: Vec<<A as Api>::Body>,
        #[llm(entries)]
        headers: HashMap<String, String, S>,
        #[serde(skip)]
        api: PhantomData<A>,
    }

    type OrderCall = Call<Orders, std::hash::RandomState>;
    assert_eq!(keys::<OrderCall>(), ["id", "body", "earlier", "headers"]);
    assert_eq!(property::<OrderCall>("body")["type"], "boolean");
}

#[test]
fn generic_functions_read_and_judge_fields() {
    fn parsed<'de, D: Deserializer<'de>, T: FromStr>(from: D) -> Result<T, D::Error> {
        String::deserialize(from)?.parse().map_err(|_| D::Error::custom("does not parse"))
    }
    fn is_set<T: Default + PartialEq>(value: &T) -> Result<(), &'static str> {
        if *value == T::default() { Err("is not set") } else { Ok(()) }
    }

    #[derive(Deserialize, LlmSchema)]
    #[serde(bound = "T: FromStr, U: DeserializeOwned")]
    #[llm(validate = Self::check)]
    struct Setting<T: Default + PartialEq, U: Default + PartialEq> {
        #[serde(deserialize_with = "parsed")]
        #[llm(as = String, validate = is_set)]
        text: T,
        #[llm(validate = is_set::<U>)]
        plain: U,
    }
    impl<T: Default + PartialEq, U: Default + PartialEq> Setting<T, U> {
        fn check(&self) -> Result<(), &str> {
            is_set(&self.text)
        }
    }

    assert_eq!(property::<Setting<i128, u8>>("text")["type"], "string");
}

#[test]
fn bounds_may_come_from_parameters() {
    trait Scale {
        const TOP: f32;
    }
    struct Tenths;
    impl Scale for Tenths {
        const TOP: f32 = 0.9;
    }

    #[derive(Deserialize, LlmSchema)]
    struct Score<S: Scale, const ALL: i32, const PARTS: i32, const OPEN: bool> {
        #[llm(range(min = if OPEN { 0 } else { 1 }, max = ALL / PARTS))]
        points: i32,
        #[llm(range(max = S::TOP), description = if OPEN { "Open" } else { "Closed" })]
        share: f64,
        #[serde(skip)]
        scale: PhantomData<S>,
    }

    type Closed = Score<Tenths, 100, 4, false>;
    assert_eq!(property::<Closed>("points")["minimum"], 1);
    assert_eq!(property::<Closed>("points")["maximum"], 25);
    assert_eq!(property::<Closed>("share")["maximum"], 0.9);
    assert_eq!(property::<Closed>("share")["description"], "Closed");
}

#[test]
fn recursion_may_pass_through_anything() {
    #[derive(Deserialize, LlmSchema)]
    struct Folder {
        pages: Page<Self>,
        #[llm(entries)]
        links: BTreeMap<String, Link>,
        #[serde(flatten)]
        shared: Shared,
    }

    #[derive(Deserialize, LlmSchema)]
    struct Shared {
        parent: Option<Box<Folder>>,
    }

    #[derive(Deserialize, LlmSchema)]
    #[serde(tag = "kind")]
    enum Link {
        Folder(Box<Folder>),
        Links { all: Links },
    }

    #[derive(Deserialize, LlmSchema)]
    struct Links(#[llm(length(max = 3))] Vec<Link>);

    assert_eq!(keys::<Folder>(), ["pages", "links", "parent"]);
    assert!(definitions::<Folder>().contains(&"Folder".into()));
    assert!(definitions::<Links>().contains(&"Link".into()));
}

#[test]
fn a_generic_type_may_wrap_a_namesake() {
    mod old {
        #[derive(serde::Deserialize, structout_core::LlmSchema)]
        pub(super) struct Reply<T> {
            data: T,
        }
    }

    #[derive(Deserialize, LlmSchema)]
    struct Reply<T> {
        #[serde(flatten)]
        old: old::Reply<T>,
        ok: bool,
    }

    assert_eq!(keys::<Reply<Reply<Reply<u8>>>>(), ["data", "ok"]);
}

#[test]
fn the_standard_library_s_records_have_schemas() {
    #[derive(Deserialize, LlmSchema)]
    struct Clip {
        length: std::time::Duration,
        frames: std::ops::Range<u32>,
        outcome: Result<f64, String>,
    }

    assert_eq!(property::<Clip>("length")["required"], serde_json::json!(["secs", "nanos"]));
    assert_eq!(property::<Clip>("frames")["required"], serde_json::json!(["start", "end"]));
    assert_eq!(property::<Clip>("outcome")["anyOf"][1]["required"][0], "Err");
}
