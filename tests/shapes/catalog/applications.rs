//! Ten types from other fields of work, as their authors might write them.

use std::collections::BTreeMap;

use super::types;
use crate::shape::{Known, Shape, shape};

pub(super) fn shapes() -> Vec<Shape> {
    vec![
        shape::<Contact>(),
        shape::<Review>(),
        shape::<Recipe>(),
        shape::<Meeting>(),
        shape::<Entities>(),
        shape::<Moderation>().known(Known::TextLength),
        shape::<Vacancy>().known(Known::Capacity),
        shape::<Command>(),
        shape::<Product>().with_map("attributes"),
        shape::<Grade>(),
    ]
}

types! {
    struct Contact {
        name: String,
        #[llm(format = "email")]
        email: Option<String>,
        /// With the country code, if given.
        phone: Option<String>,
        company: Option<String>,
    }

    /// One customer's opinion of a product.
    struct Review {
        sentiment: Sentiment,
        #[llm(range(min = 1, max = 5))]
        stars: u8,
        pros: Vec<String>,
        cons: Vec<String>,
        would_buy_again: bool,
    }

    #[serde(rename_all = "lowercase")]
    enum Sentiment { Positive, Negative, Mixed, Neutral }

    struct Recipe {
        title: String,
        #[llm(range(min = 1, max = 24))]
        servings: u8,
        ingredients: Vec<Ingredient>,
        /// In order.
        #[llm(length(min = 1))]
        steps: Vec<String>,
    }

    struct Ingredient { name: String, amount: Option<f64>, unit: Option<String> }

    struct Meeting {
        title: String,
        #[llm(format = "date")]
        day: String,
        /// Null for an online meeting.
        room: Option<String>,
        attendees: Vec<String>,
    }

    struct Entities { entities: Vec<Entity> }

    struct Entity {
        /// Exactly as written.
        text: String,
        label: Label,
    }

    #[serde(rename_all = "lowercase")]
    enum Label { Person, Company, Place, Other }

    struct Moderation {
        /// Why, in one sentence.
        #[llm(length(max = 200))]
        reason: String,
        verdict: Verdict,
    }

    #[serde(rename_all = "lowercase")]
    enum Verdict {
        /// Breaks no rule.
        Allow,
        /// A person should decide.
        Review,
        /// Spam, threats or abuse.
        Block,
    }

    struct Vacancy { title: String, remote: bool, salary: Option<Salary>, skills: Vec<String> }

    /// Per year, before tax.
    struct Salary {
        min: u32,
        max: u32,
        #[llm(pattern = "^[A-Z]{3}$")]
        currency: String,
    }

    #[serde(tag = "device", rename_all = "lowercase")]
    enum Command {
        Light { room: String, on: bool },
        Thermostat {
            #[llm(range(min = 5.0, max = 30.0))]
            celsius: f64,
        },
        Timer { minutes: u16 },
    }

    struct Product {
        name: String,
        #[llm(range(min = 0.0))]
        price: f64,
        /// Such as colour and size.
        #[llm(entries)]
        attributes: BTreeMap<String, String>,
    }

    /// A judgement of a student's answer.
    struct Grade {
        /// Compare the answer with the facts first.
        reasoning: String,
        correct: bool,
        #[llm(range(min = 0, max = 10))]
        score: u8,
    }
}
