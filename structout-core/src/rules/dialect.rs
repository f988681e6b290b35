//! The providers' flavours of JSON Schema.

/// The subset of JSON Schema that a provider's strict mode takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// OpenAI and Azure.
    OpenAi,
    /// Anthropic.
    Anthropic,
    /// Gemini.
    Gemini,
    /// llama.cpp, Ollama and vLLM.
    Local,
}
