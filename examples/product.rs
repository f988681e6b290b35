//! Four classic ways in which a reply goes wrong, and what happens to each. Only a slip with one
//! possible meaning is repaired on the spot. For the rest, the model is asked again.
//!
//! The offline replies are scripted, one fault to a listing.

mod support;

use serde::Deserialize;
use structout_core::{LlmSchema, Mode};

/// A product in a shop's listing.
#[derive(Debug, Deserialize, LlmSchema)]
struct Product {
    name: String,
    /// In yuan.
    #[llm(range(min = 0.0))]
    price: f64,
    #[llm(length(min = 1))]
    tags: Vec<String>,
    /// The first day of sale.
    #[llm(format = "date")]
    on_sale: String,
}

/// Each a fault, and the listing that the script answers with it.
const LISTINGS: [(&str, &str); 4] = [
    ("a fence", "Green tea, 18 yuan, on sale from 1 March 2026."),
    ("two objects", "Enamel mug, was 30 yuan, now 25, on sale from 2 March 2026."),
    ("a price in words", "棉袜，九块九，2026年3月3日开售。"),
    ("a missing brace", "Dotted notebook, 12 yuan, on sale from 4 March 2026."),
];

const SCRIPT: [&str; 6] = [
    "```json\n{\"name\": \"Green tea\", \"price\": 18, \"tags\": [\"tea\"], \"on_sale\": \"2026-03-01\"}\n```",
    r#"{"name": "Enamel mug", "price": 30, "tags": ["kitchen"], "on_sale": "2026-03-02"}
       {"name": "Enamel mug", "price": 25, "tags": ["kitchen"], "on_sale": "2026-03-02"}"#,
    r#"{"name": "Enamel mug", "price": 25, "tags": ["kitchen"], "on_sale": "2026-03-02"}"#,
    r#"{"name": "棉袜", "price": "九块九", "tags": ["服饰"], "on_sale": "2026-03-03"}"#,
    r#"{"name": "棉袜", "price": 9.9, "tags": ["服饰"], "on_sale": "2026-03-03"}"#,
    r#"{"name": "Dotted notebook", "price": 12, "tags": ["paper"], "on_sale": "2026-03-04""#,
];

#[tokio::main]
async fn main() -> support::Result {
    let extractor = support::scripted(SCRIPT)?;
    let read = extractor.task::<Product>().mode(Mode::Prompt);

    for (fault, listing) in LISTINGS {
        println!("> {listing} (in the script: {fault})");
        match read.run(listing).await {
            Ok(done) => {
                support::print_attempts(&done.record);
                let Product { name, price, tags, on_sale } = done.value;
                println!("  = {name}, {price} yuan, {tags:?}, from {on_sale}");
            }
            Err(error) => println!("  no product: {error}"),
        }
    }
    Ok(())
}
