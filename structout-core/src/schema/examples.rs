//! Holding each `#[llm(example = ..)]` to its type, since a model copies what it is shown.

use std::collections::HashSet;
use std::mem;
use std::sync::Arc;

use crate::graph::{self, Graph, Kind, NodeId};
use crate::read::{self, Options};
use crate::shape::Shape;
use crate::text::pointer;
use crate::{ParseError, SchemaError};

/// Rewrites the examples in `graph` as a reply should have them, and takes out those that do not
/// fit. Returns the first that is the author's mistake.
///
/// `constrained` has the uses of a type that add constraints to it. There, an example that suits
/// the type alone is no mistake.
pub(super) fn check(
    graph: &mut Graph,
    constrained: &[(NodeId, &'static Shape)],
) -> Option<SchemaError> {
    let places = places(graph);
    if places.is_empty() {
        return None;
    }
    let (mut judge, mut mistake) = (Judge::new(graph), None);
    for Place { node, field, value, path } in places {
        let alone = constrained.iter().find(|(id, _)| *id == node).map(|(_, shape)| *shape);
        let examples = &mut graph.notes_mut(node, field).examples;
        for example in mem::take(examples) {
            match judge.read(value, &example) {
                Ok(json) => examples.push(json),
                Err(_) if alone.is_some_and(|shape| suits(shape, &example)) => {}
                Err(error) => {
                    mistake.get_or_insert_with(|| explain(&path, &example, &error));
                }
            }
        }
    }
    mistake
}

/// A type or a field that has examples.
struct Place {
    node: NodeId,
    field: Option<usize>,
    /// What its examples stand for.
    value: NodeId,
    path: String,
}

fn places(graph: &Graph) -> Vec<Place> {
    let (mut places, mut seen) = (Vec::new(), HashSet::new());
    let mut pending = vec![(graph.root, String::new())];
    while let Some((node, path)) = pending.pop() {
        if !seen.insert(node) {
            continue;
        }
        if !graph[node].notes.examples.is_empty() {
            places.push(Place { node, field: None, value: node, path: path.clone() });
        }
        let mut visit = |id, step: &str| pending.push((id, format!("{path}{step}")));
        match &graph[node].kind {
            Kind::Object(object) => {
                for (index, field) in object.fields.iter().enumerate() {
                    let step = pointer::child("", &field.key.name);
                    visit(field.node, &step);
                    if !field.notes.examples.is_empty() {
                        let path = format!("{path}{step}");
                        places.push(Place { node, field: Some(index), value: field.node, path });
                    }
                }
            }
            Kind::List(list) => visit(list.item, "/*"),
            Kind::Entries(map) => [map.key, map.value].into_iter().for_each(|id| visit(id, "/*")),
            Kind::Nullable(inner) => visit(*inner, ""),
            Kind::Newtype(newtype) => visit(newtype.inner, ""),
            Kind::Tagged(graph::Tagged { variants, .. }) | Kind::Union(variants) => {
                for &variant in variants {
                    visit(variant, "");
                }
            }
            _ => {}
        }
    }
    places
}

/// A graph without the user's code. A rule may depend on the date or on a database, and must not
/// make a schema fail one day.
struct Judge(Arc<Graph>);

impl Judge {
    fn new(graph: &Graph) -> Self {
        Self(Arc::new(graph.without_checks()))
    }

    fn read(&mut self, value: NodeId, example: &str) -> Result<String, ParseError> {
        Arc::make_mut(&mut self.0).set_root(value);
        let reply = match self.0.wrapper() {
            Some(key) => format!(r#"{{"{key}":{example}}}"#),
            None => example.to_owned(),
        };
        let json = read::check(&self.0, &reply, &Options::default())?.json();
        Ok(self.0.unwrapped(&json).to_owned())
    }
}

fn suits(shape: &'static Shape, example: &str) -> bool {
    let graph = graph::resolve(shape, shape.name, &[]).graph;
    Judge::new(&graph).read(graph.root, example).is_ok()
}

fn explain(path: &str, example: &str, error: &ParseError) -> SchemaError {
    let why = error.violations().first().map_or_else(
        || error.to_string(),
        |first| match first.path() {
            at if at.is_root() => first.to_string(),
            at => format!("{at}: {first}"),
        },
    );
    SchemaError::new(path, format!("`#[llm(example = {example})]` does not fit its type: {why}"))
}
