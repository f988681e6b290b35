//! What each preset reads from the environment and puts on the wire.

use serde_json::json;
use structout_core::backend::{Backend, BackendError, Output};
use structout_core::{Dialect, ErrorKind, Mode};
use structout_openai::Client;

use crate::fixtures::{KETTLE, request, says};
use crate::server::Server;

fn from_vars(model: &str, vars: &[(&str, &str)]) -> Result<Client, BackendError> {
    Client::from_vars(model, |name| Some(vars.iter().find(|var| var.0 == name)?.1.to_owned()))
}

/// The preset, the stem of its variables, its first mode, its dialect and its name for the cap.
const PRESETS: [(&str, &str, Mode, Dialect, &str); 12] = [
    ("openai", "OPENAI", Mode::Strict, Dialect::OpenAi, "max_completion_tokens"),
    ("azure", "AZURE_OPENAI", Mode::Strict, Dialect::OpenAi, "max_completion_tokens"),
    ("ollama", "OLLAMA", Mode::Strict, Dialect::Local, "max_tokens"),
    ("llamacpp", "LLAMA", Mode::Strict, Dialect::Local, "max_tokens"),
    ("vllm", "VLLM", Mode::Strict, Dialect::Local, "max_tokens"),
    ("deepseek", "DEEPSEEK", Mode::Json, Dialect::Local, "max_tokens"),
    ("qwen", "DASHSCOPE", Mode::Json, Dialect::Local, "max_tokens"),
    ("groq", "GROQ", Mode::Strict, Dialect::Local, "max_completion_tokens"),
    ("openrouter", "OPENROUTER", Mode::Strict, Dialect::Local, "max_tokens"),
    ("xai", "XAI", Mode::Strict, Dialect::Local, "max_completion_tokens"),
    ("mistral", "MISTRAL", Mode::Strict, Dialect::Local, "max_tokens"),
    ("gemini", "GEMINI", Mode::Strict, Dialect::Gemini, "max_tokens"),
];

#[tokio::test]
async fn each_preset_sends_its_own_key_and_its_name_for_the_cap() {
    for (name, stem, mode, dialect, cap) in PRESETS {
        let server = Server::scripted([says(KETTLE)]);
        let client = Client::from_vars(&format!("{name}/vendor/model:8b"), |var| match var {
            _ if var.ends_with("_API_KEY") => Some(format!("key-in-{var}\n")),
            _ if var.ends_with("_BASE_URL") || var.ends_with("_ENDPOINT") => Some(server.url()),
            _ => None,
        });
        let client = client.unwrap().max_tokens(99);
        assert_eq!(
            (client.profile().modes[0], client.profile().dialect),
            (mode, dialect),
            "{name}"
        );
        client.send(&request()).await.unwrap();

        let [seen] = &server.requests()[..] else { panic!("{name} sent {:?}", server.paths()) };
        let key = format!("key-in-{stem}_API_KEY");
        let bearer = format!("Bearer {key}");
        let expected = if name == "azure" { (None, Some(&*key)) } else { (Some(&*bearer), None) };
        assert_eq!((seen.header("authorization"), seen.header("api-key")), expected);
        assert_eq!(seen.json()["model"], "vendor/model:8b");
        assert_eq!(seen.json()[cap], 99, "{name}");
        assert_eq!(seen.text.matches("_tokens").count(), 1, "{name}");
    }
}

#[test]
fn a_missing_key_or_address_names_its_variable() {
    for (name, stem, ..) in PRESETS {
        let vars = [("AZURE_OPENAI_ENDPOINT", "https://a.openai.azure.com"), ("XAI_API_KEY", " ")];
        match (name, from_vars(&format!("{name}/model"), &vars)) {
            ("ollama" | "llamacpp" | "vllm", client) => drop(client.unwrap()),
            (_, client) => {
                let error = client.unwrap_err();
                assert_eq!(error.kind(), ErrorKind::Auth);
                assert!(error.to_string().contains(&format!("{stem}_API_KEY")), "{error}");
            }
        }
    }
    let error = from_vars("azure/model", &[("AZURE_OPENAI_API_KEY", "key")]).unwrap_err();
    assert!(error.to_string().contains("AZURE_OPENAI_ENDPOINT"), "{error}");
}

#[test]
fn an_unknown_preset_lists_the_known_ones() {
    for model in ["opneai/gpt-4o", "gpt-4o", "", "/"] {
        let error = from_vars(model, &[]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Configuration);
        assert!(PRESETS.iter().all(|preset| error.to_string().contains(preset.0)), "{error}");
    }
    assert!(from_vars("ollama/", &[]).unwrap_err().to_string().contains("blank"));
    assert_eq!(from_vars("Llama.cpp/model", &[]).unwrap().profile().provider, "llamacpp");
}

#[test]
fn a_key_is_not_sent_to_another_presets_host() {
    for url in ["https://api.deepseek.com", "https://API.X.AI./v1", "https://a.openai.azure.com"] {
        let vars = [("OPENAI_API_KEY", "key"), ("OPENAI_BASE_URL", url)];
        let error = from_vars("openai/model", &vars).unwrap_err();
        assert!(error.to_string().starts_with("OPENAI_BASE_URL: it points at"), "{error}");
    }
}

#[tokio::test]
async fn vendors_variables_may_name_the_host_alone() {
    let server = Server::scripted([says(KETTLE)]);
    let (origin, host) = (&*server.origin, server.origin.trim_start_matches("http://"));
    for (model, vars) in [
        ("ollama/m", [("OLLAMA_HOST", host), ("", "")]),
        ("vllm/m", [("VLLM_BASE_URL", origin), ("", "")]),
        ("azure/m", [("AZURE_OPENAI_ENDPOINT", origin), ("AZURE_OPENAI_AD_TOKEN", "eyJ0.a.b")]),
    ] {
        from_vars(model, &vars).unwrap().send(&request()).await.unwrap();
    }
    let chat = "/v1/chat/completions";
    assert_eq!(server.paths(), [chat, chat, "/openai/v1/chat/completions"]);
    assert_eq!(server.requests()[2].header("authorization"), Some("Bearer eyJ0.a.b"));
}

#[tokio::test]
async fn openai_gets_the_organization_and_the_project() {
    let server = Server::scripted([says(KETTLE)]);
    let vars = [
        ("OPENAI_BASE_URL", &*server.url()),
        ("OPENAI_API_KEY", "key"),
        ("OPENAI_ORG_ID", "org-1"),
        ("OPENAI_PROJECT_ID", "proj_1"),
    ];
    from_vars("openai/gpt-4o", &vars).unwrap().send(&request()).await.unwrap();
    let seen = &server.requests()[0];
    assert_eq!(seen.header("openai-organization"), Some("org-1"));
    assert_eq!(seen.header("openai-project"), Some("proj_1"));
}

#[test]
fn a_url_selects_a_preset_only_if_it_is_that_providers() {
    for (url, provider) in [
        ("https://api.openai.com/v1", "openai"),
        ("https://eu.api.openai.com/v1", "openai"),
        ("https://api.deepseek.com", "deepseek"),
        ("http://gpu.example:11434/v1", "ollama"),
        ("http://127.0.0.1:8080/v1", "openai_compatible"),
        ("https://api.openai.com.example/v1", "openai_compatible"),
        ("https://notopenrouter.ai/v1", "openai_compatible"),
    ] {
        assert_eq!(Client::new(url, "model").unwrap().profile().provider, provider, "{url}");
    }
}

#[tokio::test]
async fn an_unknown_server_starts_strict_and_local_without_a_key() {
    let server = Server::scripted([says(KETTLE)]);
    let profile = server.client().profile();
    assert_eq!(profile.modes, [Mode::Strict, Mode::Json, Mode::Prompt]);
    assert_eq!((profile.dialect, profile.shows_schema), (Dialect::Local, false));
    server.client().send(&request()).await.unwrap();
    assert_eq!(server.requests()[0].header("authorization"), None);
}

#[test]
fn openrouter_takes_the_dialect_of_the_models_vendor() {
    for (model, dialect) in [
        ("openai/gpt-4o", Dialect::OpenAi),
        ("anthropic/claude", Dialect::Anthropic),
        ("google/gemini", Dialect::Gemini),
        ("qwen/qwen3", Dialect::Local),
    ] {
        let client = Client::new("https://openrouter.ai/api/v1", model).unwrap();
        assert_eq!(client.profile().dialect, dialect);
    }
}

#[tokio::test]
async fn llamacpp_gets_the_schema_without_which_it_ignores_json_mode() {
    let (server, mut request) = (Server::scripted([says(KETTLE)]), request());
    request.output = Output::Json;
    server.posing_as("llamacpp").send(&request).await.unwrap();
    server.client().send(&request).await.unwrap();
    let formats = server.bodies().into_iter().map(|body| body["response_format"].clone());
    let with_schema = json!({ "type": "json_object", "schema": { "type": "object" } });
    assert_eq!(formats.collect::<Vec<_>>(), [with_schema, json!({ "type": "json_object" })]);
}
