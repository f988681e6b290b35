//! Walks a graph and writes the type of each node.

use super::draft::Draft;
use crate::graph::{Choice, Graph, Kind, NodeId};
use crate::render::constraint::{Constraint, in_words};
use crate::render::definitions::Definitions;
use crate::render::remarks::quoted;

/// The type of the answer, and then the types that it names.
pub(crate) fn prompt(graph: &Graph) -> String {
    let builder = Builder { graph, definitions: Definitions::new(graph, [graph.root]) };
    let root = builder.value(graph.root);
    let root = match graph.wrapper() {
        Some(key) => Draft::object([(key, root)]),
        None => root,
    };
    let definitions = (builder.definitions.iter())
        .filter(|&(_, id)| builder.name(id).is_some())
        .map(|(name, id)| builder.in_place(id).statement(&format!("type {name} = ")));
    let blocks = [root.statement("")].into_iter().chain(definitions);
    let mut text: String = blocks.map(|block| block.to_string()).collect();
    text.pop();
    text
}

struct Builder<'a> {
    graph: &'a Graph,
    definitions: Definitions<'a>,
}

impl Builder<'_> {
    /// A name is not worth defining for what is only `string`.
    fn name(&self, id: NodeId) -> Option<&str> {
        self.definitions.name(id).filter(|_| !self.is_one_word(id))
    }

    fn is_one_word(&self, id: NodeId) -> bool {
        let node = &self.graph[id];
        let is_plain = match &node.kind {
            Kind::Newtype(newtype) => self.is_one_word(newtype.inner),
            Kind::Null | Kind::Bool | Kind::Integer(_) | Kind::Number(_) | Kind::Text(_) => {
                Constraint::all(&node.kind).is_empty()
            }
            _ => false,
        };
        is_plain && node.notes.description.is_none() && node.notes.examples.is_empty()
    }

    fn value(&self, id: NodeId) -> Draft {
        self.name(id).map_or_else(|| self.in_place(id), Draft::word)
    }

    fn in_place(&self, id: NodeId) -> Draft {
        let node = &self.graph[id];
        let limits = in_words(&Constraint::all(&node.kind));
        let draft = match &node.kind {
            Kind::Null => Draft::word("null"),
            Kind::Bool => Draft::word("boolean"),
            Kind::Integer(_) => Draft::word("int").with(limits),
            Kind::Number(_) => Draft::word("number").with(limits),
            Kind::Text(_) => Draft::word("string").with(limits),
            Kind::Scalar => Draft::word("boolean|number|string"),
            Kind::Choice(choice) => literals(choice),
            Kind::Nullable(inner) => self.value(*inner).or_null(),
            Kind::List(list) => self.value(list.item).list(limits),
            Kind::Entries(entries) => {
                let (key, value) = (self.value(entries.key), self.value(entries.value));
                Draft::object([("key", key), ("value", value)]).list(limits)
            }
            Kind::Object(object) => Draft::object(
                (object.fields.iter())
                    .map(|it| (it.key.name.as_str(), self.value(it.node).within(&it.notes))),
            ),
            Kind::Tagged(tagged) => Draft::union(tagged.variants.iter().map(|&id| self.value(id))),
            Kind::Union(branches) => Draft::union(branches.iter().map(|&id| self.value(id))),
            Kind::Newtype(newtype) => self.value(newtype.inner),
        };
        draft.within(&node.notes)
    }
}

/// `"a"|"b"`, with the meanings of the values in the comment.
fn literals(choice: &Choice) -> Draft {
    let names: Vec<_> = choice.values.iter().map(|value| quoted(&value.key.name)).collect();
    choice.values.iter().fold(Draft::word(names.join("|")), |draft, value| {
        draft.about(&value.key.name, value.description.as_deref().unwrap_or_default())
    })
}
