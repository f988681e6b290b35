//! Flattened structs, maps and long text.

use std::collections::BTreeMap;

use fastrand::Rng;
use garde::Validate;
use serde::{Deserialize, Serialize};
use structout_core::LlmSchema;

use crate::documents::Sample;
use crate::documents::words::{chinese, decimal, escaped, maybe, phrase, several, word};

/// A statement found in a document.
#[derive(PartialEq, Serialize, Deserialize, LlmSchema, Validate)]
#[garde(allow_unvalidated)]
pub struct Claim {
    /// In the document's own words.
    #[llm(length(max = 300))]
    #[garde(length(chars, max = 300))]
    text: String,
    #[serde(flatten)]
    #[garde(dive)]
    source: Source,
    /// The document itself casts doubt on it.
    disputed: bool,
}

#[derive(PartialEq, Serialize, Deserialize, LlmSchema, Validate)]
#[garde(allow_unvalidated)]
struct Source {
    title: String,
    author: Option<String>,
    #[llm(range(min = 1))]
    #[garde(range(min = 1))]
    page: u32,
}

impl Sample for Claim {
    fn sample(rng: &mut Rng, _: usize) -> Self {
        let source = Source {
            title: phrase(rng, 3..=8),
            author: maybe(rng, |rng| phrase(rng, 2..=3)),
            page: rng.u32(1..400),
        };
        Self { text: phrase(rng, 12..=28), source, disputed: rng.bool() }
    }
}

/// An item for sale.
#[derive(PartialEq, Deserialize, LlmSchema, Validate)]
#[garde(allow_unvalidated)]
pub struct Listing {
    title: String,
    #[llm(range(min = 0.0))]
    price: f64,
    /// Such as colour and size.
    #[llm(entries, length(max = 10))]
    attributes: BTreeMap<String, String>,
}

/// [`Listing`] for serde alone, which needs to be told that the map comes as a list.
#[derive(Serialize, Deserialize, Validate)]
#[garde(allow_unvalidated)]
pub struct PeerListing {
    title: String,
    #[garde(range(min = 0.0))]
    price: f64,
    #[serde(with = "entries")]
    #[garde(length(max = 10))]
    attributes: BTreeMap<String, String>,
}

mod entries {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    type Map = super::BTreeMap<String, String>;

    #[derive(Serialize, Deserialize)]
    struct Entry<T> {
        key: T,
        value: T,
    }

    pub fn serialize<S: Serializer>(map: &Map, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(map.iter().map(|(key, value)| Entry { key, value }))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Map, D::Error> {
        let entries = Vec::<Entry<String>>::deserialize(input)?;
        Ok(entries.into_iter().map(|entry| (entry.key, entry.value)).collect())
    }
}

impl From<PeerListing> for Listing {
    fn from(PeerListing { title, price, attributes }: PeerListing) -> Self {
        Self { title, price, attributes }
    }
}

impl Sample for PeerListing {
    fn sample(rng: &mut Rng, _: usize) -> Self {
        let attributes = several(rng, 3..=7, |rng| (word(rng), phrase(rng, 1..=3)));
        let attributes = attributes.into_iter().collect();
        Self { title: phrase(rng, 2..=6), price: decimal(rng, 900), attributes }
    }
}

/// A letter to a customer.
#[derive(PartialEq, Serialize, Deserialize, LlmSchema, Validate)]
pub struct Letter {
    #[llm(length(min = 1, max = 120))]
    #[garde(length(chars, min = 1, max = 120))]
    subject: String,
    /// Plain text, with its line breaks.
    #[garde(skip)]
    body: String,
}

impl Sample for Letter {
    fn sample(rng: &mut Rng, bytes: usize) -> Self {
        Self { subject: phrase(rng, 3..=6), body: escaped(rng, bytes - 70) }
    }
}

/// A passage put into Chinese.
#[derive(PartialEq, Serialize, Deserialize, LlmSchema, Validate)]
pub struct Translation {
    #[llm(length(min = 1, max = 30))]
    #[garde(length(chars, min = 1, max = 30))]
    heading: String,
    /// In simplified characters.
    #[garde(skip)]
    passage: String,
}

impl Sample for Translation {
    fn sample(rng: &mut Rng, bytes: usize) -> Self {
        Self { heading: chinese(rng, 30), passage: chinese(rng, bytes - 60) }
    }
}
