//! An enum as a set of tools.
//!
//! A call's arguments are read against their own variant, so that its faults are the only ones and
//! no argument can pass for a tag. The checked text then goes into the enum's own envelope, and the
//! enum's schema makes the value.

mod turn;
mod variants;

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::backend::ToolDefinition;
use crate::graph::{Graph, NodeId};
use crate::{
    Dialect, LlmSchema, ParseError, ParseErrorKind, Parsed, Path, Schema, SchemaError, read, render,
};
pub use turn::{ToolUse, Turn};
use variants::Tool;

/// The variants of an enum as tools, for use with any client. Cheap to clone.
pub struct Tools<T> {
    schema: Schema<T>,
    set: Arc<Set>,
}

struct Set {
    /// The enum's graph, with a node for each tool's arguments.
    graph: Graph,
    tools: Vec<Tool>,
    /// For each tool that has been called, the graph rooted at its arguments.
    readers: Vec<OnceLock<Arc<Graph>>>,
}

impl<T: LlmSchema> Schema<T> {
    /// This enum as a set of tools, one for each variant.
    ///
    /// # Errors
    /// If `T` is not an enum, or a variant's name is one that providers refuse for a tool.
    pub fn tools(&self) -> Result<Tools<T>, SchemaError> {
        self.compiled.check_type()?;
        let mut graph = Graph::clone(&self.compiled.graph);
        let tools = variants::tools(T::SHAPE.get(), &mut graph)?;
        let readers = tools.iter().map(|_| OnceLock::new()).collect();
        Ok(Tools { schema: self.clone(), set: Arc::new(Set { graph, tools, readers }) })
    }
}

impl<T: LlmSchema> Tools<T> {
    /// What to tell the provider. Each is fit to be sent as a strict tool.
    ///
    /// # Errors
    /// If the dialect cannot take the enum.
    pub fn definitions(&self, dialect: Dialect) -> Result<Vec<ToolDefinition>, SchemaError> {
        self.schema.compiled.check(dialect)?;
        Ok(self.set.render(|tool, graph| ToolDefinition {
            name: tool.key.name.clone(),
            description: tool.description.clone(),
            parameters: render::json_schema(graph, dialect),
        }))
    }

    /// Reads a call, with the same repairs, constraints and rules as [`Schema::parse`]. Paths and
    /// [`Parsed::json`] are those of the arguments.
    ///
    /// # Errors
    /// If there is no such tool, or the arguments are not valid.
    pub fn parse(&self, name: &str, arguments: &str) -> Result<Parsed<T>, ParseError> {
        let (tool, graph) = self.set.reader(name)?;
        // Models write any of these for a tool that takes nothing.
        let arguments = if matches!(arguments.trim(), "" | "null") { "{}" } else { arguments };
        let Parsed { repairs, wire, .. } = read::check(graph, arguments, &self.schema.options)?;

        let whole = format!(r#"{{"value":{}}}"#, tool.enclose(graph.unwrapped(&wire.json())));
        let inward =
            |path: &Path| tool.data_key().map_or_else(|| path.clone(), |key| path.below(key));
        let whole = self.enclosing().parse(&whole).map_err(|error| error.moved(inward))?;
        let flags = whole.flags.iter().map(|flag| flag.moved(inward)).collect();
        Ok(Parsed { value: whole.value, repairs, flags, wire })
    }
}

impl<T> Tools<T> {
    /// The schema for arguments that have passed its limits, and have grown by their envelope.
    fn enclosing(&self) -> Schema<T> {
        self.schema.max_bytes(usize::MAX).max_depth(self.schema.options.max_depth.saturating_add(2))
    }

    /// The name that the tool was offered under, which `name` may be an alias of.
    fn own_name(&self, name: &str) -> Option<&str> {
        self.set.position(name).map(|at| &*self.set.tools[at].key.name)
    }

    /// The arguments, in the prompt's notation, of each tool whose schema has a keyword that
    /// Ollama drops.
    fn describe_dropped(&self, dialect: Dialect) -> String {
        const DROPPED: &str = "$ref const minimum maximum exclusiveMinimum exclusiveMaximum \
                               multipleOf pattern format minItems maxItems";
        let described = self.set.render(|tool, graph| {
            let schema = render::json_schema(graph, dialect);
            let has = |keyword| schema.as_str().contains(&format!("\"{keyword}\":"));
            DROPPED.split(' ').any(has).then(|| {
                format!("The arguments of `{}`:\n{}", tool.key.name, render::prompt(graph))
            })
        });
        described.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
    }
}

impl Set {
    fn position(&self, name: &str) -> Option<usize> {
        let is_named = |tool: &Tool| {
            tool.key.name == name || tool.key.aliases.iter().any(|alias| alias == name)
        };
        self.tools.iter().position(is_named)
    }

    fn reader(&self, name: &str) -> Result<(&Tool, &Arc<Graph>), ParseError> {
        let Some(at) = self.position(name) else {
            let names: Vec<_> = self.tools.iter().map(|tool| &*tool.key.name).collect();
            let says = format!("no such tool; expected one of: {}", names.join(", "));
            return Err(ParseError::fault(ParseErrorKind::Invalid, "unknown_tool", says));
        };
        let tool = &self.tools[at];
        Ok((tool, self.readers[at].get_or_init(|| Arc::new(self.rooted_at(tool.arguments)))))
    }

    fn rooted_at(&self, root: NodeId) -> Graph {
        let mut graph = self.graph.clone();
        graph.set_root(root);
        graph
    }

    /// Gives `render` each tool, with a graph that is rooted at its arguments.
    fn render<R>(&self, render: impl Fn(&Tool, &Graph) -> R) -> Vec<R> {
        let mut graph = self.graph.clone();
        let rendered = self.tools.iter().map(|tool| {
            graph.set_root(tool.arguments);
            graph.name.clone_from(&tool.key.name);
            render(tool, &graph)
        });
        rendered.collect()
    }
}

impl<T> Clone for Tools<T> {
    fn clone(&self) -> Self {
        Self { schema: self.schema.clone(), set: Arc::clone(&self.set) }
    }
}

impl<T> fmt::Debug for Tools<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.set.tools.iter().map(|tool| &tool.key.name)).finish()
    }
}
