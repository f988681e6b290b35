//! The kinds of value that a graph is made of.

use std::collections::HashMap;
use std::hint::select_unpredictable;
use std::ops::Range;

use super::{Head, Integer, Key, Length, NodeId, Number, Plain, Text};
use crate::shape::DescribeDefault;
use crate::tape::Check;

#[derive(Debug, Clone)]
pub(crate) struct Node {
    pub(crate) kind: Kind,
    /// A derived type's name (`Page_Item`), unique in the graph. Its uses share this one node.
    pub(crate) name: Option<String>,
    /// The type's own notes, or the variant's if this node is a branch of an enum.
    pub(crate) notes: Notes,
}

impl From<Kind> for Node {
    fn from(kind: Kind) -> Self {
        Self { kind, name: None, notes: Notes::default() }
    }
}

/// What the model is told about a type, a field or a variant.
#[derive(Debug, Clone, Default)]
pub(crate) struct Notes {
    /// Ready to show: doc comments are already cleaned.
    pub(crate) description: Option<String>,
    /// Each is JSON text.
    pub(crate) examples: Vec<String>,
}

#[derive(Debug, Clone)]
#[repr(u8)]
pub(crate) enum Kind {
    /// `()`, a unit struct or an untagged unit variant.
    Null,
    Bool,
    Integer(Integer),
    Number(Number),
    Text(Text),
    /// A boolean, a number or a string.
    Scalar,
    Choice(Choice),
    Nullable(NodeId),
    List(List),
    Entries(Entries),
    Object(Object),
    Tagged(Tagged),
    /// An untagged or externally tagged enum. An externally tagged variant is an object with one
    /// field, and the unit variants together are one [`Choice`].
    Union(Vec<NodeId>),
    Newtype(Newtype),
}

/// One string out of a fixed set: a unit enum, a tag, or choices given at run time.
#[derive(Debug, Clone)]
pub(crate) struct Choice {
    pub(crate) values: Vec<Value>,
    /// The value marked `serde(other)`, which stands in for an unknown one.
    pub(crate) other: Option<usize>,
    /// Every name and alias with its value's position, if there are too many to try in turn.
    index: HashMap<String, usize>,
    /// Where the values start in [`Graph::names`](super::Graph::names).
    pub(crate) first_name: u32,
}

impl Choice {
    pub(crate) fn new(values: Vec<Value>, other: Option<usize>) -> Self {
        let mut index = HashMap::new();
        if values.len() > 16 {
            for (position, Value { key, .. }) in values.iter().enumerate() {
                index.extend(key.spellings().map(|name| (name.into(), position)));
            }
        }
        Self { values, other, index, first_name: 0 }
    }

    /// The value whose short name stands in quotes at `head`, and the length of that text.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn short_value(&self, head: Head, single_quoted: bool) -> Option<(usize, usize)> {
        if !self.index.is_empty() {
            return None;
        }
        // Trying them all is quicker than one mispredicted exit from the loop.
        let mut found = usize::MAX;
        for (index, value) in self.values.iter().enumerate() {
            let is_named = value.key.label(single_quoted).is_named_by(head);
            found = select_unpredictable(is_named, index, found);
        }
        Some((found, self.values.get(found)?.key.label(single_quoted).len() - 1))
    }

    /// The value that serde would take `text` for.
    #[inline]
    pub(crate) fn position(&self, text: &str) -> Option<usize> {
        if self.index.is_empty() {
            self.values.iter().position(|value| value.key.is(text))
        } else {
            self.index.get(text).copied()
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Value {
    pub(crate) key: Key,
    pub(crate) description: Option<String>,
}

#[derive(Debug, Clone)]
pub(crate) struct List {
    pub(crate) item: NodeId,
    pub(crate) length: Length,
    /// A set, which would lose a repeated item.
    pub(crate) unique: bool,
    /// The length stays out of the provider's grammar.
    pub(crate) local: bool,
}

/// A map, sent as a list of `{"key": .., "value": ..}`.
#[derive(Debug, Clone)]
pub(crate) struct Entries {
    pub(crate) key: NodeId,
    pub(crate) value: NodeId,
    pub(crate) length: Length,
    /// The length stays out of the provider's grammar.
    pub(crate) local: bool,
    /// One item of that list.
    pub(crate) entry: Object,
}

impl Entries {
    pub(crate) fn new(key: NodeId, value: NodeId, length: Length, local: bool) -> Self {
        Self { key, value, length, local, entry: Object::around([("key", key), ("value", value)]) }
    }
}

/// A struct with its flattened fields spliced in, or one variant of an enum with its tag first.
#[derive(Debug, Clone)]
pub(crate) struct Object {
    pub(crate) fields: Vec<Field>,
    pub(crate) deny_unknown: bool,
    /// Inner parts come before the parts that hold them.
    pub(crate) parts: Vec<Part>,
    /// It exists only on the wire, to carry its last field, which paths therefore leave out.
    pub(crate) wire_only: bool,
    /// Where the fields start in [`Graph::names`](super::Graph::names).
    pub(crate) first_name: u32,
}

impl Object {
    pub(crate) fn new(fields: Vec<Field>) -> Self {
        Self { fields, deny_unknown: false, parts: Vec::new(), wire_only: false, first_name: 0 }
    }

    pub(crate) fn required(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.absent == Absent::Refused)
    }

    pub(super) fn around<const N: usize>(fields: [(&str, NodeId); N]) -> Self {
        let fields = fields.map(|(name, node)| Field::required(Key::new(name, &[]), node));
        Self { wire_only: true, ..Self::new(fields.into()) }
    }
}

/// A check on the fields that came from one Rust struct. It sees neither a tag nor the fields
/// of a struct that flattens it.
#[derive(Debug, Clone)]
pub(crate) struct Part {
    pub(crate) fields: Range<usize>,
    pub(crate) check: Check,
}

#[derive(Debug, Clone)]
pub(crate) struct Field {
    pub(crate) key: Key,
    pub(crate) node: NodeId,
    /// That of `node`, kept at hand. The graph fills it in.
    pub(crate) plain: Plain,
    pub(crate) absent: Absent,
    pub(crate) default: Option<DescribeDefault>,
    pub(crate) notes: Notes,
}

impl Field {
    pub(crate) fn required(key: Key, node: NodeId) -> Self {
        Self {
            key,
            node,
            plain: Plain::default(),
            absent: Absent::Refused,
            default: None,
            notes: Notes::default(),
        }
    }
}

/// What becomes of a field that the reply leaves out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Absent {
    Refused,
    /// An `Option` with no serde default.
    Null,
    /// Serde supplies its default.
    Default,
}

/// An internally or adjacently tagged enum.
#[derive(Debug, Clone)]
pub(crate) struct Tagged {
    pub(crate) tag: Key,
    /// The tag's values, in the order of `variants`.
    pub(crate) values: Choice,
    /// Each is an [`Object`] whose first field is the tag: a [`Choice`] of that variant's one
    /// value, with `other` set if it is the `serde(other)` variant.
    pub(crate) variants: Vec<NodeId>,
}

/// Adds a name, notes or checks to a value, and nothing on the wire: a newtype, `from`,
/// `try_from`, `with`, a foreign type, or `validate` on anything but a struct.
#[derive(Debug, Clone)]
pub(crate) struct Newtype {
    pub(crate) inner: NodeId,
    pub(crate) checks: Vec<Check>,
}
