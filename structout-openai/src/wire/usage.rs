//! Token counts, under either API's names.

use serde::Deserialize;
use structout_core::backend::Usage;

#[derive(Deserialize)]
struct Counts {
    prompt_tokens: Option<u64>,
    input_tokens: Option<u64>,
    completion_tokens: Option<u64>,
    output_tokens: Option<u64>,
    total_tokens: Option<u64>,
    prompt_tokens_details: Option<Details>,
    input_tokens_details: Option<Details>,
    completion_tokens_details: Option<Details>,
    output_tokens_details: Option<Details>,
    prompt_cache_hit_tokens: Option<u64>,
}

#[derive(Deserialize)]
struct Details {
    cached_tokens: Option<u64>,
    reasoning_tokens: Option<u64>,
}

/// Reads a `usage` object. One that makes no sense is unknown, which does not spoil the reply.
pub(super) fn read<'a>(json: impl serde::Deserializer<'a>) -> Usage {
    let mut usage = Usage::default();
    let Ok(counts) = Counts::deserialize(json) else { return usage };
    usage.input = counts.prompt_tokens.or(counts.input_tokens);
    // xAI and Gemini count reasoning in the total alone.
    let beyond_input =
        counts.total_tokens.zip(usage.input).and_then(|(total, input)| total.checked_sub(input));
    usage.output = counts.completion_tokens.or(counts.output_tokens).max(beyond_input);
    let input_details = counts.prompt_tokens_details.or(counts.input_tokens_details);
    usage.cached =
        input_details.and_then(|details| details.cached_tokens).or(counts.prompt_cache_hit_tokens);
    let output_details = counts.completion_tokens_details.or(counts.output_tokens_details);
    usage.reasoning = output_details.and_then(|details| details.reasoning_tokens);
    usage
}
