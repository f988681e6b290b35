//! What Ollama shows a model of its tools. It keeps only some keywords of their schemas.

use serde::Deserialize;
use serde_json::Value;
use structout_core::backend::Request;
use structout_core::{Extractor, LlmSchema, Mode};

use crate::local::{Local, Program};

#[derive(Deserialize, LlmSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct Address {
    postcode: String,
}

#[derive(Deserialize, LlmSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct Parcel {
    from: Address,
    to: Address,
}

#[derive(Deserialize, LlmSchema)]
#[expect(dead_code, reason = "only its schema is used")]
enum Tool {
    Ship(Parcel),
    Reorder {
        #[llm(range(max = 4711))]
        boxes: u32,
    },
}

/// The prompt as the model would read it. Nothing is generated.
async fn rendered(local: &Local, request: &Request) -> String {
    let body = local.client().body_field("_debug_render_only", true).body(request).unwrap();
    let http = reqwest::Client::builder().no_proxy().build().unwrap();
    let response = http.post(format!("{}/chat/completions", local.url)).body(body).send().await;
    let answer: Value = serde_json::from_str(&response.unwrap().text().await.unwrap()).unwrap();
    let prompt = answer["_debug_info"]["rendered_template"].as_str();
    prompt.unwrap_or_else(|| panic!("{answer}")).to_owned()
}

#[tokio::test]
async fn the_model_sees_shared_types_and_bounds_although_ollama_drops_them() {
    let Some(local) = Local::take(Program::Ollama).await else { return };
    let extractor = Extractor::new(local.client());

    let tools = rendered(&local, &extractor.tools::<Tool>().request("Hello").unwrap()).await;
    assert!(
        !tools.contains("$ref") && !tools.contains("maximum"),
        "Ollama now keeps them: {tools}"
    );
    assert!(tools.contains("postcode") && tools.contains("4711"), "{tools}");

    let forced = extractor.task::<Parcel>().mode(Mode::Tool).request("Hello").unwrap();
    let forced = rendered(&local, &forced).await;
    assert!(forced.contains("postcode"), "{forced}");
}
