//! Every kind of generated code, under lints that an `allow` in it would clash with.
#![forbid(
    clippy::pedantic,
    clippy::as_conversions,
    clippy::default_numeric_fallback,
    clippy::panic,
    clippy::unwrap_used,
    deprecated_in_future,
    missing_docs,
    redundant_lifetimes,
    single_use_lifetimes,
    trivial_casts,
    trivial_numeric_casts,
    unsafe_code,
    unused_imports,
    unused_lifetimes,
    unused_parens,
    unused_results
)]
#![deny(warnings, clippy::all, clippy::nursery, unused_qualifications)]

use llm::LlmSchema;
use serde::{Deserialize, Deserializer};

use crate::{Team, filled};

const SHARE: f64 = 0.1;
const MOST: u64 = 1 << 40;

/// An order.
#[derive(Debug, Deserialize, LlmSchema)]
#[llm(partial, crate = llm, validate = Self::has_lines, name = "order", dialects(openai, local))]
pub struct Order {
    /// Who placed it.
    #[llm(example = "Core")]
    pub team: Team,
    /// What is in it.
    pub lines: Page<Line, 20>,
    /// What comes off.
    #[llm(range(min = -SHARE, max = SHARE), multiple_of = 0.01, example = 0.05)]
    pub discount: f64,
    /// Its number.
    #[llm(range(min = 100_000, max = MOST - 1), example = 10_000_000_000)]
    pub number: u64,
    /// Free text.
    #[deprecated = "use `lines`"]
    #[llm(validate = filled, pattern = "^[a-z ]*$", local)]
    pub note: String,
    /// Whether it is a gift.
    #[serde(deserialize_with = "yes")]
    #[llm(as = String)]
    pub gift: bool,
}

impl Order {
    fn has_lines(&self) -> Result<(), String> {
        self.lines.items.first().map(drop).ok_or_else(|| "has no lines".into())
    }
}

fn yes<'de, D: Deserializer<'de>>(from: D) -> Result<bool, D::Error> {
    String::deserialize(from).map(|text| text == "yes")
}

/// Some items.
#[derive(Debug, Deserialize, LlmSchema)]
#[llm(partial, crate = llm)]
pub struct Page<T, const N: usize> {
    /// The items.
    #[llm(length(max = N))]
    pub items: Vec<T>,
}

/// A line.
#[derive(Debug, Deserialize, LlmSchema)]
#[llm(partial, crate = llm)]
#[serde(tag = "kind")]
pub enum Line {
    /// Several lines.
    Bundle {
        /// The lines.
        parts: Vec<Self>,
    },
    /// Nothing.
    Blank,
}

/// Its defaults come from the struct, and from a field's own attribute.
#[derive(Debug, Deserialize, LlmSchema)]
#[llm(crate = llm)]
#[serde(default = "usual")]
pub struct Settings {
    /// No longer read.
    #[deprecated = "use `tags`"]
    pub level: u8,
    /// Labels.
    #[serde(default)]
    pub tags: Vec<String>,
}

#[expect(deprecated)]
const fn usual() -> Settings {
    Settings { level: 1, tags: Vec::new() }
}
