//! Structs, with their flattened fields spliced in.

use super::{Pending, Resolver, checks, notes};
use crate::graph::{Absent, Field, Key, Kind, Newtype, Object, Part};
use crate::shape::{self, Attr, Def, flag};

impl Resolver<'_> {
    pub(super) fn object(
        &mut self,
        tag: Option<Field>,
        fields: &'static [shape::Field],
        deny_unknown: bool,
    ) -> Object {
        let mut object = Object::new(tag.into_iter().collect());
        object.deny_unknown = deny_unknown;
        self.append(&mut object, fields);
        object
    }

    fn append(&mut self, object: &mut Object, fields: &'static [shape::Field]) {
        for field in fields {
            if field.flags & flag::FLATTEN == 0 {
                object.fields.push(self.field(field));
            } else if !matches!(field.shape.get().wire().def, Def::Null | Def::Broken) {
                self.splice(object, field);
            }
        }
    }

    /// Appends the fields of the struct in `field`, and the checks of each layer around them.
    fn splice(&mut self, object: &mut Object, field: &'static shape::Field) {
        let (start, shape) = (object.fields.len(), field.shape.get());
        match shape.wrapped() {
            Some(inner) => self.splice(object, inner),
            None => self.append(object, shape.flat_fields().unwrap_or_default()),
        }
        if let Def::Derived(derived) = &shape.def {
            add_parts(object, start, derived.attrs);
        }
        add_parts(object, start, field.attrs);
    }

    pub(super) fn field(&mut self, field: &'static shape::Field) -> Field {
        let shape = field.shape.get();
        let mut node = self.node(shape, Pending::default().and(field));
        let checks: Vec<_> = checks(field.attrs).collect();
        if !checks.is_empty() {
            node = self.add(Kind::Newtype(Newtype { inner: node, checks }));
        }
        let absent = if field.flags & flag::DEFAULT != 0 {
            Absent::Default
        } else if field.is_optional() {
            Absent::Null
        } else {
            Absent::Refused
        };
        let required = Field::required(Key::declared(field.name, field.attrs), node);
        let default = field.attrs.iter().find_map(|attr| match attr {
            Attr::Default(describe) => Some(*describe),
            _ => None,
        });
        Field { absent, default, notes: notes::of_field(field), ..required }
    }
}

/// Lays the checks among `attrs` over the fields from `start` on.
pub(super) fn add_parts(object: &mut Object, start: usize, attrs: &'static [Attr]) {
    let fields = start..object.fields.len();
    object.parts.extend(checks(attrs).map(|check| Part { fields: fields.clone(), check }));
}
