//! What a node can hold, for a reader that must judge a value before it reads it.

use super::{Graph, Key, Kind, NodeId};

/// One of JSON's six kinds of value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    Null,
    Bool,
    Number,
    Text,
    List,
    Object,
}

impl Graph {
    /// Whether `test` holds for any alternative of `id`, past newtypes, options and unions.
    pub(crate) fn any(&self, id: NodeId, test: &mut dyn FnMut(&Kind) -> bool) -> bool {
        match self.wire(id) {
            Kind::Nullable(inner) => test(&Kind::Null) || self.any(*inner, test),
            Kind::Union(branches) => branches.iter().any(|&branch| self.any(branch, test)),
            kind => test(kind),
        }
    }

    /// Whether a value of `class` can fit `id` with no repair.
    pub(crate) fn takes(&self, id: NodeId, class: Class) -> bool {
        self.any(id, &mut |kind| match kind {
            Kind::Null => class == Class::Null,
            Kind::Bool => class == Class::Bool,
            Kind::Integer(_) | Kind::Number(_) => class == Class::Number,
            Kind::Text(_) | Kind::Choice(_) => class == Class::Text,
            Kind::Scalar => matches!(class, Class::Bool | Class::Number | Class::Text),
            Kind::List(_) => class == Class::List,
            Kind::Entries(_) => matches!(class, Class::List | Class::Object),
            _ => class == Class::Object,
        })
    }

    pub(crate) fn takes_scalars(&self, id: NodeId) -> bool {
        [Class::Bool, Class::Number, Class::Text].into_iter().any(|class| self.takes(id, class))
    }

    /// Whether `id` can be an object with a key that passes `test`. A map can have any key.
    pub(crate) fn has_key(&self, id: NodeId, test: &dyn Fn(&Key) -> bool) -> bool {
        self.any(id, &mut |kind| match kind {
            Kind::Object(object) => object.fields.iter().any(|field| test(&field.key)),
            Kind::Tagged(tagged) => tagged.variants.iter().any(|&id| self.has_key(id, test)),
            kind => matches!(kind, Kind::Entries(_)),
        })
    }

    /// Whether `key`, in any spelling, belongs to `id` or to its items.
    pub(crate) fn knows(&self, id: NodeId, key: &str) -> bool {
        let knows = |id| {
            self.has_key(id, &|known| known.is(key))
                || self.has_key(id, &|known| known.resembles(key))
        };
        knows(id) || self.item(id).is_some_and(knows)
    }

    /// The items of `id`, if it can be a list.
    pub(crate) fn item(&self, id: NodeId) -> Option<NodeId> {
        let mut item = None;
        self.any(id, &mut |kind| {
            if let Kind::List(list) = kind {
                item = Some(list.item);
            }
            item.is_some()
        });
        item
    }

    /// Whether `key`, in any spelling, is a field anywhere in the type.
    pub(crate) fn has_field(&self, key: &str) -> bool {
        self.nodes.iter().any(|node| match &node.kind {
            Kind::Object(object) => object.fields.iter().any(|field| field.key.resembles(key)),
            _ => false,
        })
    }
}
