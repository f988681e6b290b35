//! Walks a graph and writes the type of each node.

use super::block::Block;
use crate::graph::{Graph, Kind, NodeId, Notes, Value};
use crate::render::constraint::{Constraint, in_words};
use crate::render::definitions::Definitions;
use crate::render::remarks::{Remarks, quoted};

/// The types that have to be named, and then the type of the answer.
pub(crate) fn prompt(graph: &Graph) -> String {
    let builder = Builder { graph, definitions: Definitions::new(graph, [graph.root]) };
    let mut blocks: Vec<_> = (builder.definitions.iter())
        .filter(|&(_, id)| builder.name(id).is_some())
        .map(|(name, id)| builder.in_place(id).after(&format!("type {name} = ")))
        .collect();
    if !blocks.is_empty() {
        blocks.push(Block::new("Answer:"));
    }
    let root = builder.value(graph.root);
    blocks.push(match graph.wrapper() {
        Some(key) => Block::object(vec![root.field(key)]),
        None => root.after(""),
    });
    let mut text: String = blocks.iter().map(Block::to_string).collect();
    text.pop();
    text
}

struct Builder<'a> {
    graph: &'a Graph,
    definitions: Definitions<'a>,
}

/// A type whose comment may still grow, as the newtypes and the field around it add theirs.
struct Draft {
    block: Block,
    remarks: Remarks,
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
        self.name(id).map_or_else(|| self.in_place(id), word)
    }

    fn in_place(&self, id: NodeId) -> Draft {
        let node = &self.graph[id];
        let limits = in_words(&Constraint::all(&node.kind));
        let draft = match &node.kind {
            Kind::Null => word("null"),
            Kind::Bool => word("boolean"),
            Kind::Integer(_) => word("int").with(limits),
            Kind::Number(_) => word("number").with(limits),
            Kind::Text(_) => word("string").with(limits),
            Kind::Scalar => word("boolean|number|string"),
            Kind::Choice(choice) => union(choice.values.iter().map(literal)),
            Kind::Nullable(inner) => {
                let inner = self.value(*inner);
                Draft { block: Block::union([inner.block, Block::new("null")]), ..inner }
            }
            Kind::List(list) => list_of(self.value(list.item), limits),
            Kind::Entries(entries) => {
                let (key, value) = (self.value(entries.key), self.value(entries.value));
                list_of(Block::object(vec![key.field("key"), value.field("value")]).into(), limits)
            }
            Kind::Object(object) => {
                let fields = (object.fields.iter()).map(|field| {
                    self.value(field.node).within(&field.notes).field(&field.key.name)
                });
                Block::object(fields.collect()).into()
            }
            Kind::Tagged(tagged) => union(tagged.variants.iter().map(|&id| self.value(id))),
            Kind::Union(branches) => union(branches.iter().map(|&id| self.value(id))),
            Kind::Newtype(newtype) => self.value(newtype.inner),
        };
        draft.within(&node.notes)
    }
}

fn word(code: &str) -> Draft {
    Block::new(code).into()
}

fn literal(value: &Value) -> Draft {
    word(&quoted(&value.key.name)).with(value.description.clone().unwrap_or_default())
}

fn union(branches: impl ExactSizeIterator<Item = Draft>) -> Draft {
    let mut branches = branches.peekable();
    let alone = branches.len() == 1;
    branches.next_if(|_| alone).unwrap_or_else(|| Block::union(branches.map(Draft::branch)).into())
}

/// `string[]`, but `[{..}]`: a model that reads the bracket first remembers to write it.
fn list_of(item: Draft, limits: String) -> Draft {
    let block = match item.block.bare() {
        Some(code) if code.starts_with(['{', '[']) => item.block.between("[", "]"),
        Some(code) if code.contains('|') => item.block.between("(", ")[]"),
        Some(_) => item.block.between("", "[]"),
        None => item.block.between("[", "]"),
    };
    let each = item.remarks.text();
    let each = if each.is_empty() { each } else { format!("each: {each}") };
    Draft::from(block).with(limits).with(each)
}

impl Draft {
    fn with(mut self, detail: String) -> Self {
        self.remarks.add(detail);
        self
    }

    fn within(mut self, notes: &Notes) -> Self {
        self.remarks.within(notes);
        self
    }

    fn after(self, head: &str) -> Block {
        self.block.after(head, self.remarks.text())
    }

    fn branch(self) -> Block {
        if self.remarks.text().is_empty() { self.block } else { self.after("") }
    }

    fn field(self, key: &str) -> Block {
        let is_identifier = key.starts_with(|first: char| !first.is_ascii_digit())
            && key.chars().all(|char| char.is_ascii_alphanumeric() || char == '_');
        let key = if is_identifier { key.into() } else { quoted(key) };
        self.after(&format!("{key}: "))
    }
}

impl From<Block> for Draft {
    fn from(block: Block) -> Self {
        Self { block, remarks: Remarks::default() }
    }
}
