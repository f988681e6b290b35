//! The size of the prompt, in `o200k_base` tokens.

use anyhow::Result;
use structout_core::{Dialect, LlmSchema};

use crate::figure::{Row, Run, Unit};
use crate::race::Outcome;
use crate::types::plain::{Order, Weather};
use crate::types::shapes::{Claim, Letter, Listing};
use crate::types::unseen::{Grade, Mentions, Minutes, Query, Recipe};
use crate::types::yardstick::{Invoice, Step, Ticket};

/// BAML is no Rust library, so this is a recorded figure: the `ctx.output_format` of baml-py
/// 0.226.3 for the three types of `yardstick.baml`.
const BAML_TOKENS: f64 = 151.0 + 209.0 + 136.0;

pub fn measure(run: &mut Run) -> Result<()> {
    let row = Row::cost("Prompt tokens: three types", "BAML", Unit::Count);
    run.add(row.at_most(0.8, 0.7), None, &mut || {
        let [prompts, _] = total(&[tokens::<Ticket>, tokens::<Invoice>, tokens::<Step>])?;
        Ok(Outcome::exact(prompts, BAML_TOKENS))
    })?;

    let row = Row::cost("Prompt tokens: ten other types", "minified JSON Schema", Unit::Count);
    run.add(row.at_most(0.5, 0.4), None, &mut || {
        let [prompts, schemas] = total(&[
            tokens::<Order>,
            tokens::<Weather>,
            tokens::<Claim>,
            tokens::<Listing>,
            tokens::<Letter>,
            tokens::<Recipe>,
            tokens::<Mentions>,
            tokens::<Grade>,
            tokens::<Query>,
            tokens::<Minutes>,
        ])?;
        Ok(Outcome::exact(prompts, schemas))
    })
}

/// Of a prompt, and of the JSON Schema that says the same.
type Tokens = [f64; 2];

fn total(types: &[fn() -> Result<Tokens>]) -> Result<Tokens> {
    types.iter().try_fold([0.0; 2], |sum, count| count().map(|n| [sum[0] + n[0], sum[1] + n[1]]))
}

fn tokens<T: LlmSchema>() -> Result<Tokens> {
    let (prompt, schema) = (T::schema().prompt(), T::schema().json_schema(Dialect::OpenAi)?);
    let count = |text| tiktoken_rs::o200k_base_singleton().encode_ordinary(text).len() as f64;
    Ok([prompt.as_str(), schema.as_str()].map(count))
}
