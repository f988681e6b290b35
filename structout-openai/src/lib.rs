//! An OpenAI-compatible client for `structout-core`.
