//! Faults of design that make a type harder for a model to fill well.

use std::collections::{HashMap, HashSet};
use std::fmt::{self, Display, Formatter};

use serde::Serialize;

use super::Schema;
use crate::graph::{Choice, Field, Graph, Kind, NodeId};
use crate::text::pointer::child;

const DEEPEST_NESTING: usize = 2;
const MOST_VALUES: usize = 50;
/// In characters: about a hundred tokens of English.
const LONGEST_DESCRIPTION: usize = 400;
/// A value that has one of these words lets a model decline to classify.
const EXITS: &[&str] = &[
    "other",
    "others",
    "unknown",
    "none",
    "unclear",
    "unsure",
    "uncertain",
    "unspecified",
    "unclassified",
    "uncategorized",
    "neither",
    "misc",
    "miscellaneous",
];

/// One fault of design, from [`Schema::advice`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Advice {
    /// A JSON Pointer with `*` for any item of a list or key of a map: `/lines/*/price`.
    pub path: String,
    /// Which fault it is.
    pub kind: AdviceKind,
    /// What is wrong, and what to do about it.
    pub message: String,
}

/// The faults that [`Schema::advice`] looks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AdviceKind {
    /// An object more than two objects below the root.
    DeepNesting,
    /// Neither a field nor its type has a description.
    NoDescription,
    /// An enum that is not optional has no value such as `other`.
    NoExit,
    /// Two enum values differ only in case or separators.
    SimilarValues,
    /// An enum has more than 50 values.
    ManyValues,
    /// A description has more than 400 characters.
    LongDescription,
}

impl<T> Schema<T> {
    /// Lists what may make this type hard for a model to fill well, in field order.
    ///
    /// These are rules of thumb, and none of them stops the schema from working. A fault in a type
    /// that is used in several places is listed once.
    pub fn advice(&self) -> Vec<Advice> {
        let graph = &self.compiled.graph;
        let mut review =
            Review { graph, seen: HashSet::new(), said: HashSet::new(), advice: Vec::new() };
        review.value(graph.root, "", Place::default());
        review.advice
    }
}

impl Display for Advice {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let path = if self.path.is_empty() { "(root)" } else { &self.path };
        write!(f, "{path}: {}", self.message)
    }
}

struct Review<'a> {
    graph: &'a Graph,
    seen: HashSet<(NodeId, Place)>,
    said: HashSet<(Subject, AdviceKind)>,
    advice: Vec<Advice>,
}

/// A node, and which of its fields or values is meant, if any.
type Subject = (NodeId, Option<usize>);

/// What matters about where a value stands.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Place {
    /// The objects around it. Counting stops once they are too many, so that cycles end.
    depth: usize,
    /// The model may write null or another variant instead.
    avoidable: bool,
}

impl Review<'_> {
    fn value(&mut self, id: NodeId, path: &str, place: Place) {
        let node = &self.graph[id];
        if node.name.is_some() && !self.seen.insert((id, place)) {
            return;
        }
        self.length(node.notes.description.as_deref(), (id, None), path);
        let avoidable = Place { avoidable: true, ..place };
        let required = Place { avoidable: false, ..place };
        match &node.kind {
            Kind::Newtype(newtype) => self.value(newtype.inner, path, place),
            Kind::Nullable(inner) => self.value(*inner, path, avoidable),
            Kind::List(list) => {
                let may_be_empty = Place { avoidable: list.length.min == 0, ..place };
                self.value(list.item, &format!("{path}/*"), may_be_empty);
            }
            Kind::Entries(entries) => {
                self.value(entries.key, &format!("{path}/*"), avoidable);
                self.value(entries.value, &format!("{path}/*"), required);
            }
            Kind::Union(branches) => {
                for &id in branches {
                    self.value(id, path, avoidable);
                }
            }
            Kind::Tagged(tagged) => {
                self.spelling(id, &tagged.values, &child(path, &tagged.tag.name));
                tagged.variants.iter().for_each(|&id| self.value(id, path, avoidable));
            }
            Kind::Choice(choice) => self.choice(id, choice, path, place),
            Kind::Object(object) => self.object(id, &object.fields, path, place.depth),
            _ => {}
        }
    }

    fn object(&mut self, id: NodeId, fields: &[Field], path: &str, depth: usize) {
        if depth == DEEPEST_NESTING + 1 {
            let message = "this object is nested more than two levels deep: flatten it, or \
                           extract it in a call of its own";
            self.say((id, None), path, AdviceKind::DeepNesting, message.into());
        }
        let inside = Place { depth: (depth + 1).min(DEEPEST_NESTING + 2), avoidable: false };
        // A tag, like any field with one possible value, asks nothing of the model.
        let is_open = |field: &&Field| !matches!(self.graph.wire(field.node), Kind::Choice(only) if only.values.len() == 1);
        let fields: Vec<_> = fields.iter().filter(is_open).collect();
        // A variant's description covers the one field that holds its data.
        let node = &self.graph[id];
        let covered = fields.len() == 1 && node.name.is_none() && node.notes.description.is_some();
        for (index, field) in fields.into_iter().enumerate() {
            let (subject, path) = ((id, Some(index)), child(path, &field.key.name));
            let description = field.notes.description.as_deref();
            self.length(description, subject, &path);
            if description.is_none() && !covered && !self.is_described(field.node, &mut vec![]) {
                let message = "this field has no description: say in a doc comment what goes in it";
                self.say(subject, &path, AdviceKind::NoDescription, message.into());
            }
            self.value(field.node, &path, inside);
        }
    }

    /// `around` ends the search in a type such as `struct Nest(Vec<Nest>)`.
    fn is_described(&self, id: NodeId, around: &mut Vec<NodeId>) -> bool {
        if around.contains(&id) {
            return false;
        }
        around.push(id);
        self.graph[id].notes.description.is_some()
            || match &self.graph[id].kind {
                Kind::Newtype(newtype) => self.is_described(newtype.inner, around),
                Kind::Nullable(inner) => self.is_described(*inner, around),
                Kind::List(list) => self.is_described(list.item, around),
                Kind::Choice(choice) => choice.values.iter().all(|it| it.description.is_some()),
                _ => false,
            }
    }

    fn choice(&mut self, id: NodeId, choice: &Choice, path: &str, place: Place) {
        let has_exit =
            choice.other.is_some() || choice.values.iter().any(|it| is_exit(&it.key.name));
        if !has_exit && !place.avoidable && choice.values.len() > 1 {
            let message = "the model must pick one of these values even when none fits: add \
                           `other`, or make it an `Option`";
            self.say((id, None), path, AdviceKind::NoExit, message.into());
        }
        self.spelling(id, choice, path);
        for (index, value) in choice.values.iter().enumerate() {
            self.length(value.description.as_deref(), (id, Some(index)), path);
        }
    }

    fn spelling(&mut self, id: NodeId, choice: &Choice, path: &str) {
        let count = choice.values.len();
        if count > MOST_VALUES {
            let message = format!(
                "{count} values are many to choose from: shortlist them first, or ask for a group \
                 and then for a value in it"
            );
            self.say((id, None), path, AdviceKind::ManyValues, message);
        }
        let mut spellings = HashMap::new();
        for (index, value) in choice.values.iter().enumerate() {
            let name = &value.key.name;
            let letters = name.to_lowercase().replace(['_', '-', ' '], "");
            if let Some(earlier) = spellings.insert(letters, name) {
                let message = format!(
                    "{earlier:?} and {name:?} differ only in case or separators: merge them, or \
                     rename one"
                );
                self.say((id, Some(index)), path, AdviceKind::SimilarValues, message);
            }
        }
    }

    fn length(&mut self, description: Option<&str>, subject: Subject, path: &str) {
        let length = description.map_or(0, |text| text.chars().count());
        if length > LONGEST_DESCRIPTION {
            let message = format!(
                "a description of {length} characters is paid for on every call: keep what the \
                 model needs, or override the doc comment with `#[llm(description = \"..\")]`"
            );
            self.say(subject, path, AdviceKind::LongDescription, message);
        }
    }

    fn say(&mut self, subject: Subject, path: &str, kind: AdviceKind, message: String) {
        let advice = Advice { path: path.into(), kind, message };
        // The variants of an enum are different subjects at one path.
        if self.said.insert((subject, kind)) && !self.advice.contains(&advice) {
            self.advice.push(advice);
        }
    }
}

/// Looks at words, so that `OtherIssue` is an exit and `mother` is not.
fn is_exit(value: &str) -> bool {
    let mut spaced = String::new();
    for char in value.chars() {
        if char.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if char.is_alphanumeric() { char } else { ' ' });
    }
    let spaced = spaced.to_lowercase();
    spaced == "n a" || spaced == "not applicable" || spaced.split(' ').any(|it| EXITS.contains(&it))
}
