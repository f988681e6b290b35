//! Where an attribute's value comes from, and which value it lands on.

use std::collections::BTreeMap;
use std::num::NonZeroU8;

use serde::Deserialize;
use serde_json::json;
use structout_core::LlmSchema;

use crate::property;

#[test]
fn bounds_are_literals_or_constants() {
    const STEP: f32 = 0.1;
    const NAMES: [&str; 3] = ["a", "b", "c"];
    #[derive(Clone, Copy)]
    enum Level {
        Top = 7,
    }

    #[derive(Deserialize, LlmSchema)]
    struct Numbers {
        #[llm(range(min = -Self::REACH, max = i64::MAX))]
        wide: i64,
        #[llm(range(min = 0x10, max = 10_000_000_000))]
        literal: u64,
        #[llm(range(exclusive_min = 0, max = 3.0 * STEP), multiple_of = STEP)]
        real: f64,
        #[llm(range(min = 0.5, exclusive_max = Level::Top as u8))]
        rounded: u8,
        #[llm(range(min = if 1 < 2 { 1 } else { 0 }, max = 1 << 4))]
        compared: u8,
        #[llm(length(min = 1, max = NAMES.len()))]
        list: Vec<bool>,
    }
    impl Numbers {
        const REACH: i64 = 9_007_199_254_740_993;
    }

    let ends = |key| {
        let property = property::<Numbers>(key);
        json!([property["minimum"], property["maximum"]])
    };
    assert_eq!(ends("literal"), json!([16, 10_000_000_000_u64]));
    assert_eq!(ends("rounded"), json!([1, 6]));
    assert_eq!(ends("compared"), json!([1, 16]));
    assert_eq!(ends("real"), json!([null, 0.3]));
    assert_eq!(property::<Numbers>("real")["multipleOf"], 0.1);
    assert_eq!(property::<Numbers>("list")["maxItems"], 3);
    assert!(Numbers::schema().prompt().to_string().contains("-9007199254740993"));
}

#[test]
fn constraints_add_up_through_every_layer() {
    #[derive(Deserialize, LlmSchema)]
    #[llm(range(max = 100))]
    struct Percent(NonZeroU8);

    #[derive(Deserialize, LlmSchema)]
    #[serde(transparent)]
    struct Discount {
        #[llm(range(max = 50))]
        percent: Box<Percent>,
    }
    type Discounts = Vec<Vec<Discount>>;

    #[derive(Deserialize, LlmSchema)]
    struct Offer {
        #[llm(range(min = 10, max = 70))]
        one: Option<Discount>,
        #[llm(each(length(max = 2), each(multiple_of = 5)))]
        grid: Discounts,
        #[llm(entries, each(range(max = 20)))]
        by_name: BTreeMap<String, Percent>,
    }

    let integer = |min, max| json!({"type": "integer", "minimum": min, "maximum": max});
    assert_eq!(property::<Offer>("one")["anyOf"][0], integer(10, 50));
    let row = &property::<Offer>("grid")["items"];
    assert_eq!(row["maxItems"], 2);
    assert_eq!((&row["items"]["multipleOf"], &row["items"]["maximum"]), (&json!(5), &json!(50)));
    assert_eq!(property::<Offer>("by_name")["items"]["properties"]["value"], integer(1, 20));
}

#[test]
fn examples_are_values_or_json_text() {
    #[derive(Deserialize, LlmSchema)]
    #[serde(untagged)]
    enum Codes {
        Many(Vec<String>),
        One(String),
    }

    #[derive(Deserialize, LlmSchema)]
    struct Samples {
        #[llm(example = -10_000_000_000)]
        large: i64,
        #[llm(example = "12", example = r#"["12"]"#)]
        codes: Codes,
        #[llm(example = "[1]")]
        text: Option<String>,
    }

    let shown = |key| property::<Samples>(key)["description"].as_str().unwrap().to_owned();
    assert_eq!(shown("large"), "e.g. -10000000000");
    assert!(shown("codes").starts_with(r#"e.g. "12""#) && shown("codes").ends_with(r#" ["12"]"#));
    assert_eq!(shown("text"), r#"e.g. "[1]""#);
}
