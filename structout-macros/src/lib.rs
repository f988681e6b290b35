//! The `LlmSchema` derive. Use it through `structout-core`.
