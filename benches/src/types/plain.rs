//! Structs with nothing but lengths and ranges, which cost a validator least.

use fastrand::Rng;
use garde::Validate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use structout_core::LlmSchema;

use crate::documents::words::{decimal, maybe, phrase, several};
use crate::documents::{Sample, Spoil};

/// An order taken over the phone.
#[derive(PartialEq, Serialize, Deserialize, LlmSchema, Validate, JsonSchema)]
#[garde(allow_unvalidated)]
pub struct Order {
    id: u64,
    /// As they gave their name.
    #[llm(length(min = 1, max = 60))]
    #[garde(length(chars, min = 1, max = 60))]
    customer: String,
    #[llm(length(min = 1))]
    #[garde(length(min = 1), dive)]
    products: Vec<Product>,
    gift: bool,
    /// For the courier.
    instructions: Option<String>,
}

#[derive(PartialEq, Serialize, Deserialize, LlmSchema, Validate, JsonSchema)]
#[garde(allow_unvalidated)]
struct Product {
    name: String,
    #[llm(range(min = 1, max = 99))]
    #[garde(range(min = 1, max = 99))]
    quantity: u32,
    /// Of one, in euros.
    #[llm(range(min = 0.0))]
    #[garde(range(min = 0.0))]
    price: f64,
}

impl Sample for Order {
    fn sample(rng: &mut Rng, _: usize) -> Self {
        let product = |rng: &mut Rng| Product {
            name: phrase(rng, 1..=4),
            quantity: rng.u32(1..20),
            price: decimal(rng, 300),
        };
        Self {
            id: rng.u64(1000..10_000_000),
            customer: phrase(rng, 2..=3),
            products: several(rng, 1..=4, product),
            gift: rng.bool(),
            instructions: maybe(rng, |rng| phrase(rng, 3..=8)),
        }
    }
}

impl Spoil for Order {
    fn spoil(&mut self, rng: &mut Rng) {
        for _ in 0..2 {
            let product = rng.usize(..self.products.len());
            match rng.u8(..3) {
                0 => self.customer.clear(),
                1 => self.products[product].quantity = 0,
                _ => self.products[product].price = -1.0,
            }
        }
    }
}

/// A day of weather at one station.
#[derive(PartialEq, Serialize, Deserialize, LlmSchema, Validate, JsonSchema)]
#[garde(allow_unvalidated)]
pub struct Weather {
    station: u32,
    #[llm(range(min = -90.0, max = 90.0))]
    #[garde(range(min = -90.0, max = 90.0))]
    latitude: f64,
    #[llm(range(min = -180.0, max = 180.0))]
    #[garde(range(min = -180.0, max = 180.0))]
    longitude: f64,
    /// In degrees Celsius, from midnight on.
    #[llm(length(max = 24))]
    #[garde(length(max = 24))]
    temperatures: Vec<f64>,
    /// In per cent.
    #[llm(each(range(max = 100)))]
    #[garde(inner(range(max = 100)))]
    humidity: Vec<u8>,
}

impl Sample for Weather {
    fn sample(rng: &mut Rng, _: usize) -> Self {
        Self {
            station: rng.u32(..100_000),
            latitude: f64::from(rng.i32(-900_000..900_000)) / 1e4,
            longitude: f64::from(rng.i32(-1_800_000..1_800_000)) / 1e4,
            temperatures: several(rng, 16..=24, |rng| f64::from(rng.i16(-50..350)) / 10.0),
            humidity: several(rng, 16..=24, |rng| rng.u8(20..=100)),
        }
    }
}
