//! Enums, in each of serde's four representations.

use super::{Pending, Resolver, notes};
use crate::graph::{Absent, Choice, Field, Key, Kind, Node, NodeId, Object, Tagged, Value};
use crate::shape::{Enum, Tagging, Variant, flag};

impl Resolver<'_> {
    pub(super) fn enumeration(&mut self, body: &'static Enum, deny_unknown: bool) -> Node {
        let tagged = body.variants.partition_point(|variant| variant.flags & flag::UNTAGGED == 0);
        let (tagged, untagged) = body.variants.split_at(tagged);

        let mut branches: Vec<Node> = Vec::new();
        if !body.names.is_empty() {
            branches.push(Kind::Choice(choice(body.names)).into());
        }
        match body.tagging {
            _ if tagged.is_empty() => {}
            Tagging::External => {
                branches.extend(tagged.iter().map(|variant| self.external(variant, deny_unknown)));
            }
            Tagging::Internal { tag } | Tagging::Adjacent { tag, .. } => {
                let variant = |variant| self.tagged(body.tagging, tag, variant, deny_unknown);
                let variants = tagged.iter().map(variant).collect();
                let tagged = Tagged { tag: Key::new(tag, &[]), values: choice(tagged), variants };
                branches.push(Kind::Tagged(tagged).into());
            }
        }
        branches.extend(untagged.iter().map(|variant| self.untagged(variant, deny_unknown)));

        if let [Node { kind: Kind::Choice(_) | Kind::Tagged(_), .. }] = branches[..] {
            return branches.remove(0);
        }
        Kind::Union(branches.into_iter().map(|branch| self.add(branch)).collect()).into()
    }

    /// `{"Variant": data}`
    fn external(&mut self, variant: &'static Variant, deny_unknown: bool) -> Node {
        let field = self.data(Key::declared(variant.name, variant.attrs), variant, deny_unknown);
        let mut object = Object::new(vec![Field { absent: Absent::Refused, ..field }]);
        // A second key could be a second variant, which must not be lost.
        object.deny_unknown = true;
        Node { kind: Kind::Object(object), name: None, notes: notes::of_variant(variant) }
    }

    /// `{"tag": "Variant", ..}`
    fn tagged(
        &mut self,
        tagging: Tagging,
        tag: &str,
        variant: &'static Variant,
        deny_unknown: bool,
    ) -> NodeId {
        let value = Value { key: Key::declared(variant.name, variant.attrs), description: None };
        let other = (variant.flags & flag::OTHER != 0).then_some(0);
        let value = self.add(Kind::Choice(Choice::new(vec![value], other)));
        let tag = Some(Field::required(Key::new(tag, &[]), value));

        let mut notes = notes::of_variant(variant);
        let object = match (tagging, variant.fields) {
            (Tagging::Adjacent { content, .. }, _) => {
                let mut object = self.object(tag, &[], deny_unknown);
                if variant.flags & flag::UNIT == 0 {
                    object.fields.push(self.data(Key::new(content, &[]), variant, deny_unknown));
                }
                object
            }
            (_, [payload]) if payload.flags & flag::PAYLOAD != 0 => {
                notes = notes::join(notes, notes::of_payload(payload));
                self.object(tag, variant.fields, payload.shape.get().denies_unknown())
            }
            // Serde lets an internally tagged unit variant have any other keys.
            _ => self.object(tag, variant.fields, deny_unknown && variant.flags & flag::UNIT == 0),
        };
        self.add(Node { kind: Kind::Object(object), name: None, notes })
    }

    fn untagged(&mut self, variant: &'static Variant, deny_unknown: bool) -> Node {
        let mut node = match variant.fields {
            _ if variant.flags & flag::UNIT != 0 => Kind::Null.into(),
            [field] if variant.flags & flag::NEWTYPE != 0 => {
                self.newtype(field, Pending::default())
            }
            fields => Kind::Object(self.object(None, fields, deny_unknown)).into(),
        };
        node.notes = notes::join(notes::of_variant(variant), node.notes);
        node
    }

    /// A variant's data as the value of one key.
    fn data(&mut self, key: Key, variant: &'static Variant, deny_unknown: bool) -> Field {
        match variant.fields {
            [field] if variant.flags & flag::NEWTYPE != 0 => Field { key, ..self.field(field) },
            fields => {
                let object = self.object(None, fields, deny_unknown);
                Field::required(key, self.add(Kind::Object(object)))
            }
        }
    }
}

fn choice(variants: &[Variant]) -> Choice {
    let value = |variant: &Variant| Value {
        key: Key::declared(variant.name, variant.attrs),
        description: notes::of_variant(variant).description,
    };
    let other = variants.iter().position(|variant| variant.flags & flag::OTHER != 0);
    Choice::new(variants.iter().map(value).collect(), other)
}
