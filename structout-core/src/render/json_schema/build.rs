//! Walks a graph and writes the schema of each node.

use super::json::{Json, Member, member};
use super::keyword;
use crate::Dialect;
use crate::graph::{Choice, Field, Graph, Kind, NodeId, Notes};
use crate::render::definitions::{Definitions, children};
use crate::render::remarks::{Remarks, quoted};
use crate::rules::keywords::{Keywords, Tag};

pub(super) fn document(graph: &Graph, dialect: Dialect) -> Json {
    // The root cannot be a `$ref`, so a recursive one is written in place and in `$defs` too.
    let starts = match graph.wrapper() {
        Some(_) => vec![graph.root],
        None => children(graph.wire(graph.root)),
    };
    let builder = Builder {
        graph,
        dialect: Keywords::of(dialect),
        definitions: Definitions::new(graph, starts),
    };

    let mut root = match graph.wrapper() {
        Some(key) => builder.object([(key, builder.value(graph.root))]),
        None => builder.root_object(graph.root),
    };
    let definitions: Vec<_> = (builder.definitions.iter())
        .map(|(name, id)| member(name.to_owned(), builder.finish(builder.in_place(id))))
        .collect();
    if let (Body::Typed(members), false) = (&mut root.body, definitions.is_empty()) {
        members.push(member("$defs", Json::Object(definitions)));
    }
    builder.finish(root)
}

struct Builder<'a> {
    graph: &'a Graph,
    dialect: &'static Keywords,
    definitions: Definitions<'a>,
}

/// A schema whose description may still grow, as the newtypes and the field around it add theirs.
struct Draft {
    body: Body,
    remarks: Remarks,
}

enum Body {
    Typed(Vec<Member>),
    AnyOf(Vec<Json>),
    Ref(String),
}

impl Builder<'_> {
    fn value(&self, id: NodeId) -> Draft {
        match self.definitions.name(id) {
            Some(name) => Body::Ref(format!("#/$defs/{name}")).into(),
            None => self.in_place(id),
        }
    }

    fn root_object(&self, id: NodeId) -> Draft {
        match &self.graph[id].kind {
            Kind::Newtype(newtype) => self.root_object(newtype.inner).within(&self.graph[id].notes),
            _ => self.in_place(id),
        }
    }

    fn in_place(&self, id: NodeId) -> Draft {
        let node = &self.graph[id];
        let mut draft = match &node.kind {
            Kind::Null => typed("null", []),
            Kind::Bool => typed("boolean", []),
            Kind::Integer(_) => typed("integer", []),
            Kind::Number(_) => typed("number", []),
            Kind::Text(_) => typed("string", []),
            Kind::Scalar => self.any_of(["boolean", "number", "string"].map(|it| typed(it, []))),
            Kind::Choice(choice) => one_of(choice),
            Kind::Nullable(inner) => {
                let Draft { body, remarks } = self.value(*inner);
                Draft { remarks, ..self.any_of([body.into(), typed("null", [])]) }
            }
            Kind::List(list) => self.array(self.value(list.item)),
            Kind::Entries(entries) => {
                let (key, value) = (self.value(entries.key), self.value(entries.value));
                self.array(self.object([("key", key), ("value", value)]))
            }
            Kind::Object(object) => self.object(object.fields.iter().map(|it| self.property(it))),
            Kind::Tagged(tagged) => {
                let variants = tagged.values.values.iter().zip(&tagged.variants);
                self.any_of(variants.map(|(tag, &id)| self.variant(&tag.key.name, id)))
            }
            Kind::Union(branches) => self.any_of(branches.iter().map(|&id| self.value(id))),
            Kind::Newtype(newtype) => self.value(newtype.inner),
        };
        if let Body::Typed(members) = &mut draft.body {
            let (keywords, words) = keyword::split(&node.kind, self.dialect);
            members.extend(keywords);
            draft.remarks.add(words);
        }
        draft.within(&node.notes)
    }

    fn property<'f>(&self, field: &'f Field) -> (&'f str, Draft) {
        (&field.key.name, self.value(field.node).within(&field.notes))
    }

    fn variant(&self, tag: &str, id: NodeId) -> Draft {
        let node = &self.graph[id];
        let Kind::Object(object) = &node.kind else { return self.value(id) };
        let tag = match self.dialect.tag {
            Tag::Const => member("const", tag),
            Tag::Enum => member("enum", Json::Array(vec![tag.into()])),
        };
        let mut properties: Vec<_> = object.fields.iter().map(|it| self.property(it)).collect();
        properties[0].1 = typed("string", [tag]);
        self.object(properties).within(&node.notes)
    }

    fn object<'k>(&self, properties: impl IntoIterator<Item = (&'k str, Draft)>) -> Draft {
        let (required, properties) = (properties.into_iter())
            .map(|(key, value)| (Json::from(key), member(key.to_owned(), self.finish(value))))
            .unzip();
        let members = [
            member("properties", Json::Object(properties)),
            member("required", Json::Array(required)),
            member("additionalProperties", Json::Bool(false)),
        ];
        typed("object", members)
    }

    fn array(&self, item: Draft) -> Draft {
        typed("array", [member("items", self.finish(item))])
    }

    /// A union inside a union is spliced in, unless it has a description to keep.
    fn any_of(&self, drafts: impl IntoIterator<Item = Draft>) -> Draft {
        let mut branches = Vec::new();
        for draft in drafts {
            match draft.body {
                Body::AnyOf(inner) if draft.remarks.text().is_empty() => branches.extend(inner),
                _ => branches.push(self.finish(draft)),
            }
        }
        branches.dedup();
        Body::AnyOf(branches).into()
    }

    fn finish(&self, Draft { mut body, remarks }: Draft) -> Json {
        let description = remarks.text();
        if description.is_empty() {
            return Json::Object(body.into_members());
        }
        if matches!(body, Body::Ref(_)) && !self.dialect.description_beside_ref {
            body = Body::AnyOf(vec![Json::Object(body.into_members())]);
        }
        let mut members = body.into_members();
        members.insert(0, member("description", Json::Text(description)));
        Json::Object(members)
    }
}

fn typed(name: &str, more: impl IntoIterator<Item = Member>) -> Draft {
    Body::Typed([member("type", name)].into_iter().chain(more).collect()).into()
}

fn one_of(choice: &Choice) -> Draft {
    let names = choice.values.iter().map(|value| value.key.name.as_str().into());
    let mut draft = typed("string", [member("enum", Json::Array(names.collect()))]);
    let meanings: Vec<_> = (choice.values.iter())
        .filter_map(|it| Some(format!("{}: {}", quoted(&it.key.name), it.description.as_ref()?)))
        .collect();
    draft.remarks.add(meanings.join("\n"));
    draft
}

impl Draft {
    fn within(mut self, notes: &Notes) -> Self {
        self.remarks.within(notes);
        self
    }
}

impl From<Body> for Draft {
    fn from(body: Body) -> Self {
        Self { body, remarks: Remarks::default() }
    }
}

impl Body {
    fn into_members(self) -> Vec<Member> {
        match self {
            Self::Typed(members) => members,
            Self::AnyOf(branches) => vec![member("anyOf", Json::Array(branches))],
            Self::Ref(pointer) => vec![member("$ref", Json::Text(pointer))],
        }
    }
}
