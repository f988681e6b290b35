//! Typed, validated values from language models.
