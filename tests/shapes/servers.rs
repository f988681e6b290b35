//! Real Ollama and llama.cpp servers take the `Local` schema of every shape.
//!
//! A server that drops the grammar still answers 200. So the prompt asks for prose, and the reply
//! has to follow the schema all the same. `scripts/model-servers` starts the servers and sets the
//! variables. A sample runs by default; set `STRUCTOUT_ALL_SHAPES=1` for all of them.

use std::env;
use std::time::Duration;

use serde_json::{Value, json};
use structout_core::{Dialect, JsonSchema};

use crate::catalog;
use crate::document::Node;
use crate::generate::validator;

/// The shapes with the most hazards in them.
const SAMPLE: [&str; 6] =
    ["RewrittenPatterns", "HazardousPatterns", "HugeBounds", "Grid", "Tree", "Step"];
const MAX_TOKENS: u32 = 64;

#[tokio::test]
async fn ollama_follows_the_local_schemas() {
    check_server("STRUCTOUT_OLLAMA_URL").await;
}

#[tokio::test]
async fn llama_cpp_follows_the_local_schemas() {
    check_server("STRUCTOUT_LLAMACPP_URL").await;
}

async fn check_server(variable: &str) {
    let (Ok(url), Ok(model)) = (env::var(variable), env::var("STRUCTOUT_LOCAL_MODEL")) else {
        eprintln!("skipped: {variable} and STRUCTOUT_LOCAL_MODEL are not both set");
        return;
    };
    let mut shapes = catalog::all();
    if env::var_os("STRUCTOUT_ALL_SHAPES").is_none() {
        shapes.retain(|shape| SAMPLE.contains(&shape.name.as_str()));
        assert_eq!(shapes.len(), SAMPLE.len());
    }
    let client = reqwest::Client::builder().no_proxy().timeout(Duration::from_secs(300));
    let client = client.build().unwrap();
    let mut failures = Vec::new();
    for shape in shapes {
        let schema = (shape.json_schema)(Dialect::Local).unwrap();
        let request = client.post(format!("{url}/chat/completions")).body(body(&model, &schema));
        let response = request.header("content-type", "application/json").send().await.unwrap();
        let response = response.text().await.unwrap();
        let parsed: Value = serde_json::from_str(&response).unwrap_or_default();
        let reply = parsed["choices"][0]["message"]["content"].as_str().unwrap_or_default();
        println!("{}: {reply:?}", shape.name);
        if !follows(schema.as_str(), reply) {
            failures.push(format!("{}: {response}", shape.name));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// Written as text, since `json!` would sort the schema's keys.
fn body(model: &str, schema: &JsonSchema) -> String {
    format!(
        r#"{{"model":{},"temperature":0,"max_tokens":{MAX_TOKENS},
        "messages":[{{"role":"user","content":"Name a colour, in plain prose."}}],
        "response_format":{{"type":"json_schema","json_schema":{{"name":"x","schema":{schema}}}}}}}"#,
        json!(model)
    )
}

/// Whether `reply` follows the schema as far as it goes, and goes past its first key.
fn follows(schema: &str, reply: &str) -> bool {
    let root: Node = serde_json::from_str(schema).unwrap();
    if let Ok(whole) = serde_json::from_str(reply)
        && !jsonschema::is_valid(&serde_json::from_str(schema).unwrap(), &whole)
    {
        return false;
    }
    reply.contains([':', '}']) && value(&root, &root, reply).is_some_and(|it| it.trim().is_empty())
}

/// The text after a value of `node`. It is empty if the reply was cut inside that value.
fn value<'t>(root: &Node, node: &Node, text: &'t str) -> Option<&'t str> {
    let node = root.resolve(node);
    if text.trim().is_empty() {
        return Some("");
    }
    if let Some(branches) = &node.any_of {
        return branches.iter().find_map(|branch| value(root, branch, text));
    }
    if let Some(item) = &node.items {
        let mut rest = token(text, "[")?;
        let mut separator = "";
        loop {
            if let Some(after) = token(rest, "]") {
                return Some(after);
            }
            rest = value(root, item, token(rest, separator)?)?;
            separator = ",";
        }
    }
    if node.properties.is_none() {
        return scalar(node, text);
    }
    let mut rest = token(text, "{")?;
    for (index, (key, field)) in node.fields().iter().enumerate() {
        rest = token(rest, if index == 0 { "" } else { "," })?;
        rest = value(root, field, token(token(rest, &json!(key).to_string())?, ":")?)?;
    }
    token(rest, "}")
}

fn scalar<'t>(node: &Node, text: &'t str) -> Option<&'t str> {
    if !node.literals().is_empty() {
        return node.literals().iter().find_map(|it| token(text, &json!(it).to_string()));
    }
    let mut schema = json!({
        "type": node.r#type, "pattern": node.pattern, "minimum": node.minimum, "maximum": node.maximum,
    });
    schema.as_object_mut()?.retain(|_, value| !value.is_null());
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<Value>();
    match values.next()? {
        Ok(found) => {
            let rest = &text[values.byte_offset()..];
            let is_cut = rest.is_empty() && found.is_number();
            (is_cut || validator(&schema).is_valid(&found)).then_some(rest)
        }
        Err(error) => error.is_eof().then_some(""),
    }
}

fn token<'t>(text: &'t str, expected: &str) -> Option<&'t str> {
    let text = text.trim_start();
    text.strip_prefix(expected).or(expected.starts_with(text).then_some(""))
}

#[test]
fn a_reply_without_the_grammar_does_not_pass() {
    let schema = r#"{"type":"object","properties":{
        "b":{"type":"string","pattern":"^[0-9]$"},"a":{"type":"array","items":{"type":"null"}}}}"#;
    for reply in [r#"{"b":"1","a":[null, null]} "#, r#"{ "b": "1", "a": [nu"#, r#"{"b":"1",""#] {
        assert!(follows(schema, reply), "{reply}");
    }
    for reply in ["", "{", "The sea: vast", r#"{"a":["#, r#"{"b":"sea","#, r#"{"b":"1"}"#] {
        assert!(!follows(schema, reply), "{reply}");
    }
}
