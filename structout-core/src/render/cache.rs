//! Each rendering of a graph, made when it is first asked for.

use std::sync::OnceLock;

use super::{JsonSchema, Prompt, instructions, json_schema, prompt};
use crate::graph::Graph;
use crate::{Dialect, SchemaError};

/// The renderings of one graph. Every call must pass that same graph.
#[derive(Debug, Default)]
pub(crate) struct Cache {
    json_schemas: [OnceLock<Result<JsonSchema, SchemaError>>; Dialect::ALL.len()],
    prompt: OnceLock<Prompt>,
    instructions: OnceLock<Prompt>,
}

impl Cache {
    pub(crate) fn json_schema(
        &self,
        graph: &Graph,
        dialect: Dialect,
        check: impl FnOnce() -> Result<(), SchemaError>,
    ) -> Result<JsonSchema, SchemaError> {
        let render = || check().map(|()| json_schema(graph, dialect));
        self.json_schemas[dialect as usize].get_or_init(render).clone()
    }

    pub(crate) fn prompt(&self, graph: &Graph) -> Prompt {
        self.prompt.get_or_init(|| Prompt::new(prompt(graph))).clone()
    }

    pub(crate) fn instructions(&self, graph: &Graph) -> Prompt {
        self.instructions.get_or_init(|| Prompt::new(instructions(graph))).clone()
    }
}
