//! `Schema::advice`.

#![allow(dead_code, reason = "these types are only described, never read")]

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::json;
use structout_core::AdviceKind::{
    self, DeepNesting, LongDescription, ManyValues, NoDescription, NoExit, SimilarValues,
};
use structout_core::LlmSchema;

use crate::catalog::enums::Adjacent;
use crate::catalog::structs::{Tree, Twice};
use crate::catalog::support::{Invoice, Step, Ticket};

fn paths<T: LlmSchema>(kind: AdviceKind) -> Vec<String> {
    T::schema().advice().into_iter().filter(|it| it.kind == kind).map(|it| it.path).collect()
}

#[test]
fn a_well_made_type_gets_none() {
    #[derive(Deserialize, LlmSchema)]
    struct Review {
        /// The reviewer's own words.
        quote: String,
        mood: Mood,
        extras: Vec<Extra>,
    }

    /// How the reviewer feels.
    #[derive(Deserialize, LlmSchema)]
    enum Mood {
        Pleased,
        Angry,
        SomethingOther,
    }

    /// What else the review has.
    #[derive(Deserialize, LlmSchema)]
    #[serde(tag = "kind", content = "value")]
    enum Extra {
        /// Stars out of five.
        Rating(u8),
        Photo,
    }

    assert_eq!(Review::schema().advice(), []);
}

#[test]
fn fields_without_a_description_are_named_once() {
    assert_eq!(
        paths::<Ticket>(NoDescription),
        ["/priority", "/tags", "/needs_human", "/confidence"]
    );
    let invoice = paths::<Invoice>(NoDescription);
    assert!(invoice.contains(&"/lines/*/quantity".into()));
    assert!(invoice.contains(&"/seller/name".into()) && !invoice.contains(&"/buyer/name".into()));
    assert!(!paths::<Step>(NoDescription).contains(&"/action/kind".into()));
    assert!(!paths::<Twice>(NoDescription).iter().any(|path| path.starts_with("/copy")));
    assert_eq!(paths::<Adjacent>(NoDescription), ["/c", "/c/x", "/c/y", "/c/text"]);
}

/// That is how a report puts advice beside the fields that fail.
#[test]
fn a_path_is_the_folded_path_of_a_violation_there() {
    #[derive(Deserialize, LlmSchema)]
    struct Shop {
        /// Stock by article.
        #[llm(entries)]
        shelves: BTreeMap<String, Stock>,
    }

    #[derive(Deserialize, LlmSchema)]
    struct Stock {
        count: u8,
    }

    let reply = r#"{"items": [{"shelves": [{"key": "tea", "value": {"count": -1}}]}]}"#;
    let Err(error) = Vec::<Shop>::schema().parse(reply) else { panic!("-1 is no count") };
    assert_eq!(paths::<Vec<Shop>>(NoDescription), [error.violations()[0].path().folded()]);
}

#[test]
fn only_the_first_object_that_is_too_deep_is_named() {
    #[derive(Deserialize, LlmSchema)]
    struct Holder<T> {
        #[serde(rename = "a/b")]
        inner: T,
    }

    assert_eq!(paths::<Invoice>(DeepNesting), [""; 0]);
    assert_eq!(
        paths::<Holder<Holder<Invoice>>>(DeepNesting),
        ["/a~1b/a~1b/seller", "/a~1b/a~1b/lines/*"]
    );
    assert_eq!(paths::<Tree>(DeepNesting), ["/children/*/children/*/children/*"]);
}

#[test]
fn an_enum_needs_an_exit_unless_it_may_be_left_out() {
    #[derive(Deserialize, LlmSchema)]
    enum Kin {
        Mother,
        Brother,
    }

    assert_eq!(paths::<Ticket>(NoExit), ["/priority"]);
    assert_eq!(paths::<Kin>(NoExit).len(), 1);
    assert_eq!(paths::<Option<Kin>>(NoExit), [""; 0]);
    assert_eq!(paths::<Vec<Kin>>(NoExit), [""; 0]);
}

#[test]
fn values_that_are_alike_or_many_are_named() {
    #[derive(Deserialize, LlmSchema)]
    struct Order {
        status: Status,
        code: Code,
    }

    #[derive(Deserialize, LlmSchema)]
    enum Status {
        InProgress,
        #[serde(rename = "in-progress")]
        Underway,
    }

    #[derive(Deserialize, LlmSchema)]
    #[rustfmt::skip]
    enum Code {
        A0, A1, A2, A3, A4, A5, A6, A7, A8, A9, B0, B1, B2, B3, B4, B5, B6, B7, B8, B9,
        C0, C1, C2, C3, C4, C5, C6, C7, C8, C9, D0, D1, D2, D3, D4, D5, D6, D7, D8, D9,
        E0, E1, E2, E3, E4, E5, E6, E7, E8, E9, Other,
    }

    assert_eq!(paths::<Order>(SimilarValues), ["/status"]);
    assert_eq!(paths::<Order>(ManyValues), ["/code"]);
}

#[test]
fn advice_prints_and_serializes() {
    macro_rules! six_times {
        ($text:expr) => {
            concat!($text, $text, $text, $text, $text, $text)
        };
    }

    #[derive(Deserialize, LlmSchema)]
    struct Wordy {
        #[doc = six_times!(six_times!("Many, many words."))]
        note: String,
    }

    let [advice] = &Wordy::schema().advice()[..] else { panic!("expected one piece of advice") };
    assert_eq!(advice.kind, LongDescription);
    assert!(advice.to_string().starts_with("/note: a description of 612 characters"));
    assert_eq!(
        serde_json::to_value(advice).unwrap(),
        json!({"path": "/note", "kind": "long_description", "message": advice.message})
    );
}
