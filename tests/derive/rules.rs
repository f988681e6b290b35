//! `validate` rules and fallible conversions: they run at any depth, and their failures get paths.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::num::NonZeroI8;

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use structout_core::{LlmSchema, Reject};

use crate::{faults, read};

fn filled(text: &str) -> Result<(), &str> {
    if text.trim().is_empty() { Err("is blank") } else { Ok(()) }
}

#[derive(Debug, PartialEq, Deserialize, LlmSchema)]
#[serde(deny_unknown_fields)]
#[llm(validate = Self::is_ordered)]
struct Span {
    from: u8,
    to: u8,
}

impl Span {
    fn is_ordered(&self) -> Result<(), Reject> {
        if self.from <= self.to { Ok(()) } else { Err(Reject::retry("/to", "is before `from`")) }
    }
}

#[derive(Debug, PartialEq, Deserialize, LlmSchema)]
#[serde(try_from = "u8")]
struct Even(u8);

impl TryFrom<u8> for Even {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        if number.is_multiple_of(2) { Ok(Self(number)) } else { Err("must be even") }
    }
}

fn hex<'de, D: Deserializer<'de>>(from: D) -> Result<u8, D::Error> {
    u8::from_str_radix(&String::deserialize(from)?, 16).map_err(D::Error::custom)
}

#[test]
fn rules_run_at_any_depth_even_when_siblings_fail() {
    #[derive(Debug, Deserialize, LlmSchema)]
    struct Plan {
        #[llm(range(max = 5))]
        count: u8,
        #[llm(validate = filled)]
        title: String,
        #[llm(entries)]
        days: BTreeMap<String, Vec<Option<Span>>>,
        next: Option<Box<Plan>>,
    }

    let reply = r#"{"count": 9, "title": " ",
        "days": [{"key": "mon", "value": [null, {"from": 2, "to": 1}]}],
        "next": {"count": 1, "title": "", "days": [], "next": null}}"#;
    assert_eq!(faults::<Plan>(reply), ["/count", "/days/mon/1/to", "/next/title", "/title"]);
}

#[test]
fn a_rule_sees_only_values_that_are_otherwise_valid() {
    assert_eq!(faults::<Span>(r#"{"from": 300, "to": 1}"#), ["/from"]);
}

#[test]
fn rules_run_inside_every_kind_of_enum() {
    #[derive(Debug, Deserialize, LlmSchema)]
    #[serde(tag = "kind")]
    enum Internal {
        Span(Span),
        Note {
            #[llm(validate = filled)]
            text: String,
        },
    }
    #[derive(Debug, Deserialize, LlmSchema)]
    #[serde(tag = "kind", content = "data")]
    enum Adjacent {
        Span(Span),
    }
    #[derive(Debug, Deserialize, LlmSchema)]
    enum External {
        Note(#[llm(validate = filled)] String),
    }
    #[derive(Debug, Deserialize, LlmSchema)]
    #[serde(untagged)]
    enum Untagged {
        Count(Even),
        Span(Span),
    }
    #[derive(Debug, Deserialize, LlmSchema)]
    struct All {
        a: Vec<Internal>,
        b: Adjacent,
        c: External,
        d: Vec<Untagged>,
    }

    let reply = r#"{"a": [{"from": 2, "kind": "Span", "to": 1}, {"kind": "Note", "text": ""}],
        "b": {"kind": "Span", "data": {"from": 2, "to": 1}}, "c": {"Note": ""},
        "d": [3, {"from": 2, "to": 1}]}"#;
    let paths = ["/a/0/to", "/a/1/text", "/b/data/to", "/c/Note", "/d/0", "/d/1/to"];
    assert_eq!(faults::<All>(reply), paths);
    let good = read::<Vec<Internal>>(r#"{"items": [{"kind": "Span", "from": 1, "to": 2}]}"#);
    assert!(matches!(good[..], [Internal::Span(Span { from: 1, to: 2 })]));
}

#[test]
fn a_rule_on_an_enum_sees_the_variant() {
    #[derive(Debug, Deserialize, LlmSchema)]
    #[serde(tag = "kind")]
    #[llm(validate = Self::is_allowed)]
    enum Step {
        Stop,
        Go { speed: u8 },
    }
    impl Step {
        fn is_allowed(&self) -> Result<(), &str> {
            if matches!(self, Self::Go { speed: 0 }) { Err("use `Stop`") } else { Ok(()) }
        }
    }
    #[derive(Debug, Deserialize, LlmSchema)]
    struct Route {
        steps: Vec<Step>,
    }

    let reply = r#"{"steps": [{"kind": "Stop"}, {"kind": "Go", "speed": 0}]}"#;
    assert_eq!(faults::<Route>(reply), ["/steps/1"]);
}

#[test]
fn rules_run_on_each_layer_of_a_flattened_struct() {
    fn is_short(span: &Span) -> Result<(), Reject> {
        if span.to < span.from + 9 { Ok(()) } else { Err(Reject::retry("/from", "is too early")) }
    }
    #[derive(Debug, Deserialize, LlmSchema)]
    struct Slot {
        room: Even,
        #[serde(flatten)]
        #[llm(validate = is_short)]
        span: Span,
    }
    #[derive(Debug, Deserialize, LlmSchema)]
    struct Meeting {
        #[serde(flatten)]
        slot: Box<Slot>,
        #[llm(validate = filled)]
        title: String,
    }

    assert_eq!(
        faults::<Meeting>(r#"{"room": 2, "from": 2, "to": 1, "title": ""}"#),
        ["/title", "/to"]
    );
    assert_eq!(
        faults::<Meeting>(r#"{"room": 1, "from": 2, "to": 99, "title": "a"}"#),
        ["/from", "/room"]
    );
    assert_eq!(read::<Meeting>(r#"{"room": 2, "from": 2, "to": 3, "title": "a"}"#).slot.span.to, 3);
}

#[test]
fn each_failed_conversion_is_reported_once_where_it_is() {
    #[derive(Debug, Deserialize, LlmSchema)]
    #[serde(try_from = "Vec<Even>")]
    struct First(u8);
    impl TryFrom<Vec<Even>> for First {
        type Error = &'static str;

        fn try_from(all: Vec<Even>) -> Result<Self, Self::Error> {
            all.first().map(|first| Self(first.0)).ok_or("is empty")
        }
    }

    #[derive(Debug, LlmSchema)]
    #[llm(as = String)]
    struct Mask(u8, u8);
    impl<'de> Deserialize<'de> for Mask {
        fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            hex(from).map(|bits| Self(bits >> 4, bits & 15))
        }
    }

    #[derive(Debug, Deserialize, LlmSchema)]
    struct Device {
        firsts: Vec<First>,
        #[serde(deserialize_with = "hex")]
        #[llm(as = String)]
        id: u8,
        mask: Mask,
        host: IpAddr,
        step: NonZeroI8,
    }

    let bad = r#"{"firsts": [[2, 3], []], "id": "zz", "mask": "", "host": "here", "step": 0}"#;
    let paths = ["/firsts/0/1", "/firsts/1", "/host", "/id", "/mask", "/step"];
    assert_eq!(faults::<Device>(bad), paths);
    assert!(Device::schema().parse(bad).unwrap_err().feedback().contains("must be even"));

    let good = r#"{"firsts": [[4]], "id": "ff", "mask": "1f", "host": "::1", "step": -1}"#;
    let device = read::<Device>(good);
    assert_eq!((device.firsts[0].0, device.id, device.mask.0, device.mask.1), (4, 255, 1, 15));
}

#[test]
fn a_rule_on_a_converted_field_sees_the_rust_value() {
    fn is_low<T: Copy + Into<u32>>(value: &T) -> Result<(), String> {
        if (*value).into() < 16 { Ok(()) } else { Err("is too high".into()) }
    }
    #[derive(Debug, Deserialize, LlmSchema)]
    struct Pin {
        #[serde(deserialize_with = "hex")]
        #[llm(as = String, validate = is_low)]
        id: u8,
    }

    assert_eq!(read::<Pin>(r#"{"id": "f"}"#).id, 15);
    assert_eq!(faults::<Pin>(r#"{"id": "10"}"#), ["/id"]);
    assert_eq!(faults::<Pin>(r#"{"id": "g"}"#), ["/id"]);
}

#[test]
fn a_newtype_with_its_own_deserialize_gets_a_path() {
    #[derive(Debug, LlmSchema)]
    struct Name(String);
    impl<'de> Deserialize<'de> for Name {
        fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            let text = String::deserialize(from)?;
            filled(&text).map_err(D::Error::custom)?;
            Ok(Self(text))
        }
    }
    #[derive(Debug, Deserialize, LlmSchema)]
    struct Team {
        names: Vec<Name>,
    }

    assert_eq!(faults::<Team>(r#"{"names": ["a", " "]}"#), ["/names/1"]);
}

#[test]
fn a_rule_on_an_option_sees_none() {
    #[allow(clippy::ref_option, reason = "a rule borrows the field as it is")]
    fn is_given(value: &Option<u8>) -> Result<(), &str> {
        value.map(drop).ok_or("is needed")
    }
    #[derive(Debug, Deserialize, LlmSchema)]
    struct Form {
        #[llm(validate = is_given)]
        age: Option<u8>,
    }

    assert_eq!(faults::<Form>(r#"{"age": null}"#), ["/age"]);
    assert_eq!(faults::<Form>("{}"), ["/age"]);
}
