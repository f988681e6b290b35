//! `#[llm(partial)]`.
#![allow(dead_code, reason = "these types are only previewed")]

use serde::{Deserialize, Deserializer};
use structout_core::{LlmSchema, Partial};

use crate::after;

#[derive(Debug, Deserialize, LlmSchema)]
#[llm(partial)]
#[serde(rename_all = "camelCase")]
struct Section {
    r#type: String,
    #[serde(deserialize_with = "length")]
    #[llm(as = String)]
    title_length: usize,
    #[serde(flatten)]
    place: Place,
    #[serde(skip)]
    visited: bool,
    children: Option<Vec<Self>>,
}

#[derive(Debug, Deserialize, LlmSchema)]
#[llm(partial)]
struct Place {
    page: u16,
}

fn length<'de, D: Deserializer<'de>>(from: D) -> Result<usize, D::Error> {
    String::deserialize(from).map(|text| text.len())
}

#[test]
fn a_struct_has_a_view_of_each_field() {
    let stream = after::<Section>(r#"{"titleLength": "Hi", "page": 3, "children": [{"type": "no"#);
    let PartialSection { r#type, title_length, place, children } = stream.partial().fields();
    assert_eq!((r#type.text(), title_length.done()), (None, Some("Hi".to_owned())));
    assert_eq!(place.fields().page.done(), Some(3));
    assert_eq!(children.item(0).fields().r#type.text(), Some("no"));
}

#[test]
fn generics_and_newtypes_keep_their_types() {
    #[derive(Deserialize, LlmSchema)]
    #[llm(partial)]
    struct Page<T: Clone = u8> {
        rows: Rows<T>,
    }

    #[derive(Debug, Deserialize, LlmSchema)]
    #[llm(partial)]
    struct Rows<T>(Vec<T>)
    where
        T: Clone;

    let stream = after::<Page<bool>>(r#"{"rows": [true, fa"#);
    let rows = stream.partial().fields().rows.fields().0;
    assert_eq!(rows.iter().map(Partial::done).collect::<Vec<_>>(), [Some(true)]);
}

/// Each tagging, with the start of a reply in each variant.
macro_rules! taggings {
    ($($test:ident [$($tagging:meta)?] $say:literal, $go:literal, $stop:literal;)*) => {$(
        #[test]
        fn $test() {
            #[derive(Debug, Deserialize, LlmSchema)]
            #[llm(partial)]
            $(#[$tagging])?
            enum Move {
                Say { text: String },
                Go(Place),
                Stop,
            }

            let start = |text: &str| after::<Move>(&format!(r#"{{"value": {text}"#));
            assert!(start(r#"{""#).partial().fields().is_none());
            assert!(matches!(
                start($say).partial().fields(),
                Some(PartialMove::Say { text }) if text.text() == Some("H")
            ));
            assert!(matches!(
                start($go).partial().fields(),
                Some(PartialMove::Go(place)) if place.fields().page.done() == Some(2)
            ));
            assert!(matches!(start($stop).partial().fields(), Some(PartialMove::Stop)));
        }
    )*};
}

taggings! {
    an_externally_tagged_enum_shows_its_variant []
        r#"{"Say": {"text": "H"#, r#"{"Go": {"page": 2}"#, r#""Stop"}"#;
    an_internally_tagged_enum_shows_its_variant [serde(tag = "t")]
        r#"{"t": "Say", "text": "H"#, r#"{"t": "Go", "page": 2}"#, r#"{"t": "Stop"}"#;
    an_adjacently_tagged_enum_shows_its_variant [serde(tag = "t", content = "c")]
        r#"{"t": "Say", "c": {"text": "H"#, r#"{"t": "Go", "c": {"page": 2}"#, r#"{"t": "Stop"}"#;
}
