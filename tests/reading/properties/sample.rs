//! A type with every kind of node in it, and random values of it.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use serde::{Deserialize, Serialize};
use structout_core::LlmSchema;

use crate::types::{Action, Category, Step};

/// Text that means something to the reader when it stands outside a string.
pub(super) const AWKWARD: [&str; 36] = [
    "\"",
    "'",
    "\\",
    "{",
    "}",
    "[",
    "]",
    ",",
    ":",
    " ",
    "\n",
    "\t",
    "//",
    "/*",
    "#",
    "```",
    "...",
    "<think>",
    "</think>",
    "<|end|>",
    "“",
    "”",
    "，",
    "｛",
    "\u{200b}",
    "\u{0}",
    "🎉",
    "中",
    "null",
    "None",
    "1",
    "e",
    "\"title\":",
    "[]",
    "{}",
    "['a']",
];
const WORDS: [&str; 8] = ["tea", "Lamp", "退款", "a b", "x-1", "naïve", "it", "42 cm"];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, LlmSchema)]
pub(super) struct Sample {
    pub(super) title: String,
    category: Category,
    big_count: u64,
    offset: i32,
    ratio: f64,
    is_open: bool,
    side_note: Option<String>,
    pub(super) tags: Vec<String>,
    sizes: BTreeSet<u8>,
    pub(super) steps: Vec<Step>,
    #[llm(entries)]
    scores: BTreeMap<String, i16>,
    pub(super) extra: Option<Extra>,
    #[serde(flatten)]
    place: Place,
    child: Option<Box<Sample>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, LlmSchema)]
#[serde(untagged)]
pub(super) enum Extra {
    Counts(Vec<u16>),
    Point { east: i8, label: String },
    Named { label: String, known: bool },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, LlmSchema)]
struct Place {
    a_key_that_is_longer_than_a_word: String,
}

impl Sample {
    /// With `awkward`, its strings are full of markup and punctuation.
    pub(super) fn new(rng: &mut Rng, awkward: bool) -> Self {
        let pieces = if awkward { &AWKWARD[..] } else { &WORDS };
        let text = |rng: &mut Rng| -> String {
            (0..rng.usize(..5)).map(|_| *rng.choice(pieces).unwrap()).collect()
        };
        let action = |rng: &mut Rng| match rng.u8(..3) {
            0 => Action::Search { query: text(rng), limit: rng.u8(..) },
            1 => Action::Reply { text: text(rng) },
            _ => Action::Escalate,
        };
        Self {
            title: text(rng),
            category: rng.choice([Category::Billing, Category::Refund, Category::Other]).unwrap(),
            big_count: rng.u64(..) >> rng.u8(..64),
            offset: rng.i32(..),
            // Past 15 digits, serde_json may be off by one in the last place.
            ratio: f64::from(rng.i32(..)) / rng.choice([1.0, 100.0, 1e6, 1e12]).unwrap(),
            is_open: rng.bool(),
            side_note: rng.bool().then(|| text(rng)),
            tags: some(rng, text),
            sizes: some(rng, |rng| rng.u8(..)),
            steps: some(rng, |rng| Step { thought: text(rng), action: action(rng) }),
            scores: some(rng, |rng| (text(rng), rng.i16(..))),
            extra: match rng.u8(..4) {
                0 => Some(Extra::Counts(some(rng, |rng| rng.u16(..)))),
                1 => Some(Extra::Point { east: rng.i8(..), label: text(rng) }),
                2 => Some(Extra::Named { label: text(rng), known: rng.bool() }),
                _ => None,
            },
            place: Place { a_key_that_is_longer_than_a_word: text(rng) },
            child: (rng.u8(..4) == 0).then(|| Box::new(Self::new(rng, awkward))),
        }
    }
}

fn some<T, C: FromIterator<T>>(rng: &mut Rng, mut one: impl FnMut(&mut Rng) -> T) -> C {
    (0..rng.usize(..4)).map(|_| one(rng)).collect()
}
