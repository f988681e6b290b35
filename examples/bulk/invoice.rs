//! The type, and what a model might answer for the sample invoices.

use serde::Deserialize;
use structout_core::testing::{Scripted, Step};
use structout_core::{ErrorKind, LlmSchema, Reject};

/// A supplier's invoice.
#[derive(Deserialize, LlmSchema)]
#[llm(validate = adds_up)]
#[expect(dead_code, reason = "the checked JSON is what is stored")]
pub(crate) struct Invoice {
    supplier: String,
    #[llm(length(min = 1))]
    number: String,
    /// An ISO 4217 code.
    #[llm(pattern = "^[A-Z]{3}$")]
    currency: String,
    #[llm(length(min = 1))]
    lines: Vec<Line>,
    total: f64,
}

#[derive(Deserialize, LlmSchema)]
#[expect(dead_code, reason = "the checked JSON is what is stored")]
struct Line {
    item: String,
    /// For the whole line.
    amount: f64,
}

fn adds_up(invoice: &Invoice) -> Result<(), Reject> {
    let sum: f64 = invoice.lines.iter().map(|line| line.amount).sum();
    if (sum - invoice.total).abs() < 0.005 {
        Ok(())
    } else {
        Err(Reject::retry("/total", format!("the lines add up to {sum:.2}")))
    }
}

/// A word of each sample, and its replies in turn. The last one is repeated.
const SCRIPT: [(&str, &[&str]); 5] = [
    (
        "BL-2041",
        &[r#"{"supplier": "Brightline Office Supply", "number": "BL-2041", "currency": "EUR",
              "lines": [{"item": "printer paper, A4", "amount": 18.0},
                        {"item": "toner cartridge", "amount": 64.5}], "total": 82.5}"#],
    ),
    (
        "HC-77",
        &[
            r#"{"supplier": "Harbour Catering", "number": "HC-77", "currency": "GBP",
                "lines": [{"item": "Lunch for twelve", "amount": 156}], "total": 165}"#,
            r#"{"supplier": "Harbour Catering", "number": "HC-77", "currency": "GBP",
                "lines": [{"item": "Lunch for twelve", "amount": 156},
                          {"item": "Delivery", "amount": 9}], "total": 165}"#,
        ],
    ),
    (
        "NW-310",
        &[r#"Sure! {"supplier": "Northwind Wiring", "number": "NW-310", "currency": "USD",
              "lines": [{"item": "network cabling", "amount": 480},
                        {"item": "wall sockets", "amount": 24},], "total": 504}"#],
    ),
    (
        "Fernhill",
        &[
            r#"{"supplier": "Fernhill Plants", "number": "", "currency": "", "lines": [], "total": 0}"#,
        ],
    ),
    (
        "SO-5520",
        &[r#"{"supplier": "Stahlwerk Ost", "number": "SO-5520", "currency": "EUR",
              "lines": [{"item": "Schrauben M8", "amount": 35}, {"item": "Versand", "amount": 6.9}],
              "total": 41.9}"#],
    ),
];

pub(crate) fn scripted_model() -> Scripted {
    Scripted::from_fn(|request| {
        let input = request.messages[0].text();
        match SCRIPT.iter().find(|(word, _)| input.contains(word)) {
            Some((_, [first, ..])) if request.messages.len() == 1 => Step::text(*first),
            Some((_, [.., last])) => Step::text(*last),
            _ => Step::error(ErrorKind::Configuration, "only the samples can be read offline"),
        }
    })
}
