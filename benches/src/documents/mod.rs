//! Pools of different documents, the same on every run.

mod style;
pub mod words;

use fastrand::Rng;
use garde::Validate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use structout_core::LlmSchema;
pub use style::Style;

/// A pool is too large for the branch predictor to learn.
const POOL_BYTES: usize = 512_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Size {
    /// One record.
    Small,
    /// A [`Batch`] of records.
    Medium,
    Large,
}

impl Size {
    pub const ALL: [Self; 3] = [Self::Small, Self::Medium, Self::Large];

    pub fn bytes(self) -> usize {
        [250, 4_000, 64_000][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["250 B", "4 KB", "64 KB"][self as usize]
    }
}

/// A type that can make up values of itself.
pub trait Sample: Serialize {
    /// A valid value. If its size can vary, its compact JSON has about `bytes`.
    fn sample(rng: &mut Rng, bytes: usize) -> Self;
}

/// A type whose values can be made invalid.
pub trait Spoil {
    /// Breaks at least one constraint.
    fn spoil(&mut self, rng: &mut Rng);
}

#[derive(PartialEq, Serialize, Deserialize, LlmSchema, Validate, JsonSchema)]
pub struct Batch<T: Validate<Context = ()>> {
    #[garde(dive)]
    pub items: Vec<T>,
}

impl<T: Sample + Validate<Context = ()>> Sample for Batch<T> {
    fn sample(rng: &mut Rng, bytes: usize) -> Self {
        let (mut items, mut written) = (Vec::new(), 0);
        while written < bytes {
            let item = T::sample(rng, bytes / 4);
            written += compact(&item).len() + 1;
            items.push(item);
        }
        Self { items }
    }
}

impl<T: Spoil + Validate<Context = ()>> Spoil for Batch<T> {
    fn spoil(&mut self, rng: &mut Rng) {
        for four in self.items.chunks_mut(4) {
            four[rng.usize(..four.len())].spoil(rng);
        }
    }
}

pub fn compact(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("samples are JSON")
}

/// Documents of `size` in `style`, from the compact JSON that `make` gives.
pub fn pool(size: Size, style: Style, make: fn(&mut Rng, usize) -> String) -> Vec<String> {
    let mut rng = Rng::with_seed(7);
    let document = |_| style.write(&make(&mut rng, size.bytes()), &mut rng);
    (0..POOL_BYTES / size.bytes()).map(document).collect()
}

pub fn valid<T: Sample>(rng: &mut Rng, bytes: usize) -> String {
    compact(&T::sample(rng, bytes))
}

pub fn invalid<T: Sample + Spoil>(rng: &mut Rng, bytes: usize) -> String {
    let mut value = T::sample(rng, bytes);
    value.spoil(rng);
    compact(&value)
}
