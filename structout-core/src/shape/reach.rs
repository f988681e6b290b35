//! Looking through the layers of a type that add nothing on the wire.

use super::{Body, Def, Derived, Field, Shape, flag};

impl Shape {
    /// More layers than this can only be a newtype that holds itself.
    pub(crate) const MAX_LAYERS: usize = 64;

    /// The field that this type is a mere wrapper around.
    pub(crate) const fn wrapped(&self) -> Option<&Field> {
        match &self.def {
            Def::Refined(field) | Def::Derived(Derived { body: Body::Newtype(field), .. }) => {
                Some(field)
            }
            _ => None,
        }
    }

    /// What the type is on the wire, past its newtypes.
    pub(crate) const fn wire(&self) -> &Self {
        let (mut shape, mut layers) = (self, 0);
        while let Some(field) = shape.wrapped() {
            if layers == Self::MAX_LAYERS {
                return Self::BROKEN.get();
            }
            (shape, layers) = (field.shape.get(), layers + 1);
        }
        shape
    }

    pub(crate) const fn is_nullable(&self) -> bool {
        matches!(self.wire().def, Def::Option(_))
    }

    /// The fields that the type gives to a struct that flattens it, if it can be flattened.
    pub(crate) const fn flat_fields(&self) -> Option<&'static [Field]> {
        match &self.wire().def {
            Def::Derived(Derived { body: Body::Struct(fields), .. }) => Some(fields),
            Def::Null | Def::Broken => Some(&[]),
            _ => None,
        }
    }

    pub(crate) const fn denies_unknown(&self) -> bool {
        matches!(self.wire().def, Def::Derived(Derived { deny_unknown: true, .. }))
    }
}

impl Field {
    /// Whether serde reads a missing key as `None`.
    pub(crate) const fn is_optional(&self) -> bool {
        let (mut field, mut layers) = (self, 0);
        while field.flags & flag::NEEDS_KEY == 0 && layers < Shape::MAX_LAYERS {
            let shape = field.shape.get();
            let Some(inner) = shape.wrapped() else { return matches!(shape.def, Def::Option(_)) };
            (field, layers) = (inner, layers + 1);
        }
        false
    }

    /// Whether serde fails when the key is missing, and no null can stand in for it.
    pub(crate) const fn is_required(&self) -> bool {
        self.flags & flag::DEFAULT == 0 && !self.shape.get().is_nullable()
    }
}
