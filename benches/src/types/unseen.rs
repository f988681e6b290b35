//! Types that were first measured after the reader had been tuned. Tune nothing on them.

use fastrand::Rng;
use garde::Validate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use structout_core::LlmSchema;

use crate::documents::words::{decimal, maybe, phrase, pick, several, word};
use crate::documents::{Sample, Spoil};

/// A recipe taken from a web page.
#[derive(PartialEq, Serialize, Deserialize, LlmSchema, Validate, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[garde(allow_unvalidated)]
pub struct Recipe {
    #[llm(length(min = 1, max = 100))]
    #[garde(length(chars, min = 1, max = 100))]
    title: String,
    #[llm(range(min = 1, max = 24))]
    #[garde(range(min = 1, max = 24))]
    servings: u8,
    /// Null if the page does not say.
    cooking_time_minutes: Option<u16>,
    #[llm(length(min = 1))]
    #[garde(length(min = 1), dive)]
    ingredients: Vec<Ingredient>,
}

#[derive(PartialEq, Serialize, Deserialize, LlmSchema, Validate, JsonSchema)]
#[garde(allow_unvalidated)]
struct Ingredient {
    name: String,
    #[llm(range(min = 0.0))]
    #[garde(range(min = 0.0))]
    amount: f32,
    unit: Measure,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, LlmSchema, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Measure {
    Gram,
    Millilitre,
    Teaspoon,
    Tablespoon,
    Piece,
}

impl Sample for Recipe {
    fn sample(rng: &mut Rng, _: usize) -> Self {
        use Measure::{Gram, Millilitre, Piece, Tablespoon, Teaspoon};
        let ingredient = |rng: &mut Rng| Ingredient {
            name: phrase(rng, 1..=2),
            amount: f32::from(rng.u16(1..1000)) / 2.0,
            unit: pick(rng, &[Gram, Millilitre, Teaspoon, Tablespoon, Piece]),
        };
        Self {
            title: phrase(rng, 2..=5),
            servings: rng.u8(1..=12),
            cooking_time_minutes: maybe(rng, |rng| rng.u16(5..240)),
            ingredients: several(rng, 2..=4, ingredient),
        }
    }
}

impl Spoil for Recipe {
    fn spoil(&mut self, rng: &mut Rng) {
        if rng.bool() {
            self.servings = 0;
        }
        let ingredient = rng.usize(..self.ingredients.len());
        self.ingredients[ingredient].amount = -2.0;
    }
}

/// The names in one sentence.
#[derive(PartialEq, Serialize, Deserialize, LlmSchema, Validate)]
pub struct Mentions {
    /// In the order in which they appear.
    #[garde(dive)]
    entities: Vec<Entity>,
}

#[derive(PartialEq, Serialize, Deserialize, LlmSchema, Validate)]
#[garde(allow_unvalidated)]
struct Entity {
    /// Exactly as it is written.
    text: String,
    label: Label,
    /// Counted in characters.
    start: usize,
    end: usize,
    #[llm(range(min = 0.0, max = 1.0))]
    #[garde(range(min = 0.0, max = 1.0))]
    score: f64,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, LlmSchema)]
#[serde(rename_all = "UPPERCASE")]
enum Label {
    Person,
    Organisation,
    Place,
}

impl Sample for Mentions {
    fn sample(rng: &mut Rng, _: usize) -> Self {
        let entity = |rng: &mut Rng| {
            let (text, start) = (phrase(rng, 1..=3), rng.usize(..2000));
            let label = pick(rng, &[Label::Person, Label::Organisation, Label::Place]);
            Entity { end: start + text.len(), text, label, start, score: decimal(rng, 1) }
        };
        Self { entities: several(rng, 2..=4, entity) }
    }
}

/// A marked exam answer.
#[derive(PartialEq, Serialize, Deserialize, LlmSchema, Validate)]
#[garde(allow_unvalidated)]
pub struct Grade {
    /// Weigh the answer before marking it.
    reasoning: String,
    #[garde(dive)]
    marks: Marks,
    is_off_topic: bool,
    needs_second_marker: bool,
}

#[derive(PartialEq, Serialize, Deserialize, LlmSchema, Validate)]
struct Marks {
    #[llm(range(max = 10))]
    #[garde(range(max = 10))]
    accuracy: u8,
    #[llm(range(max = 10))]
    #[garde(range(max = 10))]
    clarity: u8,
    /// Zero unless a source is cited.
    #[llm(range(min = -2, max = 2))]
    #[garde(range(min = -2, max = 2))]
    use_of_sources: i8,
}

impl Sample for Grade {
    fn sample(rng: &mut Rng, _: usize) -> Self {
        let (accuracy, clarity) = (rng.u8(..=10), rng.u8(..=10));
        Self {
            reasoning: phrase(rng, 10..=30),
            marks: Marks { accuracy, clarity, use_of_sources: rng.i8(-2..=2) },
            is_off_topic: rng.bool(),
            needs_second_marker: rng.bool(),
        }
    }
}

/// A search of the catalogue.
#[derive(PartialEq, Serialize, Deserialize, LlmSchema, Validate)]
#[garde(allow_unvalidated)]
pub struct Query {
    /// All of them must hold.
    #[llm(length(max = 8))]
    #[garde(length(max = 8))]
    filters: Vec<Filter>,
    sort_by: Option<String>,
}

#[derive(PartialEq, Serialize, Deserialize, LlmSchema)]
#[serde(rename_all = "snake_case")]
enum Filter {
    InStock,
    Equals {
        field: String,
        value: Operand,
    },
    /// Both ends are included.
    Between {
        field: String,
        low: f64,
        high: f64,
    },
}

#[derive(PartialEq, Serialize, Deserialize, LlmSchema)]
#[serde(untagged)]
enum Operand {
    Number(i64),
    Text(String),
}

impl Sample for Query {
    fn sample(rng: &mut Rng, _: usize) -> Self {
        let filter = |rng: &mut Rng| match (rng.u8(..6), word(rng)) {
            (0, _) => Filter::InStock,
            (1, field) => Filter::Equals { field, value: Operand::Number(rng.i64(0..5000)) },
            (2 | 3, field) => Filter::Equals { field, value: Operand::Text(phrase(rng, 1..=3)) },
            (_, field) => Filter::Between { field, low: decimal(rng, 50), high: decimal(rng, 900) },
        };
        Self { filters: several(rng, 3..=7, filter), sort_by: maybe(rng, word) }
    }
}

/// What came of a meeting.
#[derive(PartialEq, Serialize, Deserialize, LlmSchema, Validate)]
#[garde(allow_unvalidated)]
pub struct Minutes {
    /// First names only.
    #[llm(length(min = 1))]
    #[garde(length(min = 1))]
    attendees: Vec<String>,
    /// One sentence each.
    #[llm(each(length(max = 200)))]
    #[garde(inner(length(chars, max = 200)))]
    decisions: Vec<String>,
    #[serde(default)]
    open_questions: Vec<String>,
}

impl Sample for Minutes {
    fn sample(rng: &mut Rng, _: usize) -> Self {
        Self {
            attendees: several(rng, 2..=5, word),
            decisions: several(rng, 1..=3, |rng| phrase(rng, 5..=14)),
            open_questions: several(rng, 0..=2, |rng| phrase(rng, 4..=9)),
        }
    }
}
