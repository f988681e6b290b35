//! What is known about each provider, as data.

use reqwest::Url;
use structout_core::backend::{BackendError, Profile};
use structout_core::{Dialect, ErrorKind, Mode};

use crate::param::{Param, Params};

/// One provider's address, variables and habits.
#[derive(Debug)]
pub(crate) struct Preset {
    pub(crate) name: &'static str,
    /// Its `gen_ai.provider.name` in OpenTelemetry, where that is not `name`.
    telemetry_name: Option<&'static str>,
    /// Empty where every account has an address of its own.
    pub(crate) base_url: &'static str,
    /// The provider's domains, with their subdomains. Empty for servers that users run themselves.
    domains: &'static [&'static str],
    /// Variables that give another address. The first that is set wins.
    pub(crate) url_vars: &'static [&'static str],
    /// Variables that hold the key. The first that is set wins.
    pub(crate) key_vars: &'static [&'static str],
    /// Variables and the headers that they fill.
    pub(crate) header_vars: &'static [(&'static str, &'static str)],
    dialect: Dialect,
    modes: &'static [Mode],
    shows_schema: bool,
    /// Parameters that need no refused request to be left out.
    pub(crate) refuses: Params,
    quirks: &'static [Quirk],
}

/// A way in which a provider departs from OpenAI.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Quirk {
    /// The key goes in an `api-key` header.
    ApiKeyHeader,
    /// A model's name starts with its vendor, whose schema rules apply.
    RoutesByVendor,
    /// Neither API takes a file.
    NoPdf,
    /// Only Responses takes a file.
    NoPdfInChat,
    /// Images must be given as bytes.
    NoImageUrl,
    /// `json_schema` cannot be combined with streaming.
    NoStreamedSchema,
    /// `json_object` is enforced only beside a `schema` member.
    JsonNeedsSchema,
    /// A past turn with tool calls must have `reasoning_content`.
    NeedsReasoningContent,
    /// A past turn with tool calls must have a thought signature.
    NeedsThoughtSignature,
    /// A tool call's id must be nine letters or digits.
    ShortCallIds,
}

/// Any server that no preset describes.
pub(crate) const COMPATIBLE: Preset = Preset {
    name: "openai_compatible",
    telemetry_name: None,
    base_url: "",
    domains: &[],
    url_vars: &[],
    key_vars: &[],
    header_vars: &[],
    dialect: Dialect::Local,
    modes: &[Mode::Strict, Mode::Json, Mode::Prompt],
    shows_schema: false,
    refuses: Params::of(&[]),
    quirks: &[],
};

pub(crate) static PRESETS: [Preset; 12] = [
    Preset {
        name: "openai",
        base_url: "https://api.openai.com/v1",
        domains: &["api.openai.com"],
        url_vars: &["OPENAI_BASE_URL"],
        key_vars: &["OPENAI_API_KEY"],
        header_vars: &[
            ("OPENAI_ORG_ID", "openai-organization"),
            ("OPENAI_PROJECT_ID", "openai-project"),
        ],
        dialect: Dialect::OpenAi,
        shows_schema: true,
        refuses: Params::of(&[Param::MaxTokens]),
        ..COMPATIBLE
    },
    Preset {
        name: "azure",
        telemetry_name: Some("azure.ai.openai"),
        domains: &["openai.azure.com", "services.ai.azure.com", "cognitiveservices.azure.com"],
        url_vars: &["AZURE_OPENAI_ENDPOINT"],
        key_vars: &["AZURE_OPENAI_API_KEY", "AZURE_OPENAI_AD_TOKEN"],
        dialect: Dialect::OpenAi,
        shows_schema: true,
        refuses: Params::of(&[Param::MaxTokens]),
        quirks: &[Quirk::ApiKeyHeader, Quirk::NoPdfInChat],
        ..COMPATIBLE
    },
    Preset {
        name: "ollama",
        base_url: "http://localhost:11434/v1",
        url_vars: &["OLLAMA_BASE_URL", "OLLAMA_HOST"],
        key_vars: &["OLLAMA_API_KEY"],
        quirks: &[Quirk::NoPdf, Quirk::NoImageUrl],
        ..COMPATIBLE
    },
    Preset {
        name: "llamacpp",
        base_url: "http://localhost:8080/v1",
        url_vars: &["LLAMACPP_BASE_URL"],
        key_vars: &["LLAMA_API_KEY"],
        quirks: &[Quirk::NoPdf, Quirk::JsonNeedsSchema],
        ..COMPATIBLE
    },
    Preset {
        name: "vllm",
        base_url: "http://localhost:8000/v1",
        url_vars: &["VLLM_BASE_URL"],
        key_vars: &["VLLM_API_KEY"],
        quirks: &[Quirk::NoPdf],
        ..COMPATIBLE
    },
    Preset {
        name: "deepseek",
        base_url: "https://api.deepseek.com",
        domains: &["api.deepseek.com"],
        url_vars: &["DEEPSEEK_BASE_URL"],
        key_vars: &["DEEPSEEK_API_KEY"],
        modes: &[Mode::Json, Mode::Prompt],
        refuses: Params::of(&[Param::StrictTools]),
        quirks: &[Quirk::NoPdf, Quirk::NeedsReasoningContent],
        ..COMPATIBLE
    },
    Preset {
        name: "qwen",
        base_url: "https://dashscope-intl.aliyuncs.com/compatible-mode/v1",
        domains: &[
            "dashscope-intl.aliyuncs.com",
            "dashscope-us.aliyuncs.com",
            "dashscope.aliyuncs.com",
        ],
        url_vars: &["DASHSCOPE_BASE_URL"],
        key_vars: &["DASHSCOPE_API_KEY"],
        modes: &[Mode::Json, Mode::Prompt],
        refuses: Params::of(&[Param::ToolChoice, Param::StrictTools]),
        quirks: &[Quirk::NoPdf],
        ..COMPATIBLE
    },
    Preset {
        name: "groq",
        base_url: "https://api.groq.com/openai/v1",
        domains: &["api.groq.com"],
        url_vars: &["GROQ_BASE_URL"],
        key_vars: &["GROQ_API_KEY"],
        refuses: Params::of(&[Param::MaxTokens]),
        quirks: &[Quirk::NoPdf, Quirk::NoStreamedSchema],
        ..COMPATIBLE
    },
    Preset {
        name: "openrouter",
        base_url: "https://openrouter.ai/api/v1",
        domains: &["openrouter.ai"],
        url_vars: &["OPENROUTER_BASE_URL"],
        key_vars: &["OPENROUTER_API_KEY"],
        quirks: &[Quirk::RoutesByVendor],
        ..COMPATIBLE
    },
    Preset {
        name: "xai",
        telemetry_name: Some("x_ai"),
        base_url: "https://api.x.ai/v1",
        domains: &["api.x.ai"],
        url_vars: &["XAI_BASE_URL"],
        key_vars: &["XAI_API_KEY"],
        refuses: Params::of(&[Param::MaxTokens]),
        ..COMPATIBLE
    },
    Preset {
        name: "mistral",
        telemetry_name: Some("mistral_ai"),
        base_url: "https://api.mistral.ai/v1",
        domains: &["api.mistral.ai"],
        url_vars: &["MISTRAL_BASE_URL"],
        key_vars: &["MISTRAL_API_KEY"],
        refuses: Params::of(&[Param::StreamOptions]),
        quirks: &[Quirk::ShortCallIds],
        ..COMPATIBLE
    },
    Preset {
        name: "gemini",
        telemetry_name: Some("gcp.gemini"),
        base_url: "https://generativelanguage.googleapis.com/v1beta/openai",
        domains: &["generativelanguage.googleapis.com"],
        url_vars: &["GEMINI_BASE_URL"],
        key_vars: &["GEMINI_API_KEY", "GOOGLE_API_KEY"],
        dialect: Dialect::Gemini,
        shows_schema: true,
        refuses: Params::of(&[Param::StrictTools]),
        quirks: &[Quirk::NeedsThoughtSignature],
        ..COMPATIBLE
    },
];

impl Preset {
    /// The preset of this name, in any case and with any punctuation, as in `llama.cpp`.
    pub(crate) fn named(name: &str) -> Result<&'static Self, BackendError> {
        let letters: String = name.to_lowercase().matches(char::is_alphanumeric).collect();
        PRESETS.iter().find(|preset| preset.name == letters).ok_or_else(|| {
            // Anything longer may be a key or a URL in the wrong argument.
            let quoted = if name.len() <= 16 { format!(" `{name}`") } else { String::new() };
            BackendError::new(
                ErrorKind::Configuration,
                format!("unknown preset{quoted}: {}", Self::choices()),
            )
        })
    }

    /// The remedy for a missing or unknown preset.
    pub(crate) fn choices() -> String {
        let names: Vec<_> = PRESETS.iter().map(|preset| preset.name).collect();
        format!("use one of {}, or `Client::new` for any other server", names.join(", "))
    }

    /// The provider that owns this URL's host.
    pub(crate) fn hosting(url: &Url) -> Option<&'static Self> {
        let host = url.domain()?.trim_end_matches('.');
        let within = |domain: &&str| {
            host.strip_suffix(domain).is_some_and(|sub| sub.is_empty() || sub.ends_with('.'))
        };
        PRESETS.iter().find(|preset| preset.domains.iter().any(within))
    }

    /// Whether this is a vendor's service, which needs a key and bounds its own output.
    pub(crate) fn is_hosted(&self) -> bool {
        !self.domains.is_empty()
    }

    pub(crate) fn has(&self, quirk: Quirk) -> bool {
        self.quirks.contains(&quirk)
    }

    pub(crate) fn profile(&self, model: &str) -> Profile {
        let mut profile = Profile::new(self.telemetry_name.unwrap_or(self.name), model);
        profile.modes = self.modes.to_vec();
        profile.shows_schema = self.shows_schema;
        profile.dialect = match model.split_once('/').filter(|_| self.has(Quirk::RoutesByVendor)) {
            Some(("openai", _)) => Dialect::OpenAi,
            Some(("anthropic", _)) => Dialect::Anthropic,
            Some(("google", _)) => Dialect::Gemini,
            _ => self.dialect,
        };
        profile
    }
}
