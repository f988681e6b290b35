//! Counts what each type puts in the schema, as the renderer lays it out.

use super::{BUCKETS, EnumSize, Place, Survey, Totals, Type, Use};
use crate::rules::keys::spliced;
use crate::rules::limits::LONG_ENUM;
use crate::shape::{
    Attr, Body, Def, Derived, Enum, Field, Limit, Plain, Shape, Tagging, Variant, each, flag,
};

/// Where the scan is.
#[derive(Clone, Copy)]
struct Cursor {
    from: usize,
    branch: usize,
    place: Place,
    optional: bool,
    /// Those of the field that it is in.
    attrs: &'static [Attr],
}

impl Cursor {
    const fn under(mut self, key: &'static str) -> Self {
        let Place { field, depth, .. } = self.place;
        self.place = Place { outer: field, field: Some(key), lists: 0, depth: depth + 1 };
        self
    }

    /// Steps to the items of a list that the type lets be empty or not.
    const fn among_items(mut self, mut may_be_empty: bool) -> Self {
        each!(attr in self.attrs => {
            if let Attr::Limit(depth, Limit::MinLength(min)) = attr && *depth as usize == self.place.lists {
                may_be_empty &= min.floor() == 0;
            }
        });
        self.optional |= may_be_empty;
        self.place.lists += 1;
        self.place.depth += 1;
        self
    }
}

impl Survey<'_> {
    /// Fills the tables and the totals, and gives the root's own share of those.
    pub(super) const fn scan(&mut self, root: &'static Shape) -> Totals {
        (self.type_count, self.use_count, self.long_enum) = (0, 0, 0);
        self.buckets = [None; BUCKETS];
        self.enter(root, 0);
        self.totals = Totals { properties: 0, unions: 0, enum_values: 0, characters: 0 };
        self.scan_type(0);
        let of_root = self.totals;
        let mut from = 1;
        while from < self.type_count && !self.overflowed {
            self.scan_type(from);
            from += 1;
        }
        of_root
    }

    const fn scan_type(&mut self, from: usize) {
        let at = Cursor { from, branch: 0, place: Place::TOP, optional: false, attrs: &[] };
        let shape = self.types[from].shape;
        match &shape.def {
            Def::Derived(Derived { body: Body::Struct(fields), .. }) => self.fields(fields, &at, 0),
            Def::Derived(Derived { body: Body::Newtype(field), .. }) => self.unnamed(field, &at),
            Def::Derived(Derived { body: Body::Enum(body), .. }) => self.enumeration(body, at),
            _ => self.value(shape, &at),
        }
    }

    const fn fields(&mut self, fields: &'static [Field], at: &Cursor, flattened: u8) {
        each!(field in fields => {
            if field.flags & flag::FLATTEN == 0 {
                self.named(field.name, field, at);
            } else if let Some(inner) = spliced(field, flattened) {
                self.fields(inner, at, flattened + 1);
            }
        });
    }

    const fn named(&mut self, key: &'static str, field: &'static Field, at: &Cursor) {
        let shape = field.shape.get();
        // A plain value leads to no other type, so it matters only if it is the deepest yet.
        if let Some(Plain { nullable, lists, .. }) = shape.plain()
            && at.place.depth + lists < self.types[at.from].deepest.depth
            && !matches!(key.as_bytes(), b"$ref")
        {
            return self.property(key, nullable);
        }
        self.property(key, is_union(shape));
        self.unnamed(field, &at.under(key));
    }

    const fn unnamed(&mut self, field: &'static Field, at: &Cursor) {
        self.value(field.shape.get(), &Cursor { attrs: field.attrs, ..*at });
    }

    const fn value(&mut self, shape: &'static Shape, at: &Cursor) {
        self.reach(at);
        match &shape.def {
            Def::Option(inner) => self.value(inner.get(), &Cursor { optional: true, ..*at }),
            Def::List { item, len, .. } => {
                self.value(item.get(), &at.among_items(matches!(len, None | Some(0))));
            }
            Def::Map { key, value } => {
                let mut at = at.among_items(true);
                at.place.depth += 1;
                self.property("key", is_union(key.get()));
                self.value(key.get(), &at);
                self.property("value", is_union(value.get()));
                self.value(value.get(), &at);
            }
            Def::Derived(derived) => self.used(shape, derived, at),
            _ => {}
        }
    }

    const fn enumeration(&mut self, body: &'static Enum, mut at: Cursor) {
        let mut size = EnumSize { values: body.names.len(), characters: 0 };
        each!(name in body.names => { size.characters += self.length(name.name) });
        self.string_enum(size);
        each!(variant in body.variants => {
            self.variant(body.tagging, variant, &at);
            at.branch += 1;
        });
        self.types[at.from].branches = at.branch + body.names.len();
    }

    const fn variant(&mut self, tagging: Tagging, variant: &'static Variant, at: &Cursor) {
        let key = match tagging {
            _ if variant.flags & flag::UNTAGGED != 0 => None,
            Tagging::External => Some(variant.name),
            Tagging::Internal { tag } | Tagging::Adjacent { tag, .. } => {
                self.property(tag, false);
                self.reach(&at.under(tag));
                self.string_enum(EnumSize { values: 1, characters: self.length(variant.name) });
                if let Tagging::Adjacent { content, .. } = tagging { Some(content) } else { None }
            }
        };
        let is_newtype = variant.flags & flag::NEWTYPE != 0;
        match (key, variant.fields) {
            _ if variant.flags & flag::UNIT != 0 => {}
            (Some(key), [field]) if is_newtype => self.named(key, field, at),
            (None, [field]) if is_newtype => self.unnamed(field, at),
            (Some(key), fields) => {
                self.property(key, false);
                self.reach(&at.under(key));
                self.fields(fields, &at.under(key), 0);
            }
            (None, fields) => self.fields(fields, at, 0),
        }
    }

    const fn used(&mut self, shape: &'static Shape, derived: &Derived, at: &Cursor) {
        let mut candidate = self.buckets[bucket(derived)];
        while let Some(index) = candidate
            && !matches!(&self.types[index].shape.def, Def::Derived(known) if known.is(derived))
        {
            candidate = self.types[index].next_in_bucket;
        }
        let to = if let Some(index) = candidate { index } else { self.type_count };
        if to == self.types.len() || self.use_count == self.uses.len() {
            self.overflowed = true;
            return;
        }
        if to == self.type_count {
            self.enter(shape, self.use_count);
        } else if !self.types[to].reused {
            // It moves to `$defs`, under its name.
            (self.types[to].reused, self.has_reuse) = (true, true);
            self.totals.characters += shape.name.len();
        }
        let Cursor { from, branch, place, optional, .. } = *at;
        self.uses[self.use_count] = Use { from, to, branch, place, optional };
        self.use_count += 1;
    }

    const fn enter(&mut self, shape: &'static Shape, parent: usize) {
        let index = self.type_count;
        self.types[index] = Type::new(shape, parent);
        if let Def::Derived(derived) = &shape.def {
            self.types[index].next_in_bucket = self.buckets[bucket(derived)].replace(index);
        }
        self.type_count += 1;
    }

    const fn reach(&mut self, at: &Cursor) {
        if let (None, Some(key)) = (self.ref_key, at.place.field)
            && matches!(key.as_bytes(), b"$ref")
        {
            self.ref_key = Some((at.from, at.place));
        }
        let deepest = &mut self.types[at.from].deepest;
        if at.place.depth > deepest.depth {
            *deepest = at.place;
        }
    }

    pub(super) const fn property(&mut self, key: &str, is_union: bool) {
        self.totals.properties += 1;
        self.totals.unions += is_union as usize;
        self.totals.characters += self.length(key);
    }

    pub(super) const fn string_enum(&mut self, size: EnumSize) {
        self.totals.enum_values += size.values;
        self.totals.characters += size.characters;
        if size.values > LONG_ENUM && size.characters > self.long_enum {
            self.long_enum = size.characters;
        }
    }

    const fn length(&self, text: &str) -> usize {
        if !self.exact {
            return text.len();
        }
        let mut characters = 0;
        each!(byte in text.as_bytes() => { characters += (*byte & 0xC0 != 0x80) as usize });
        characters
    }
}

#[allow(clippy::cast_possible_truncation, reason = "any bits of a hash will do")]
const fn bucket(derived: &Derived) -> usize {
    derived.site as usize % BUCKETS
}

/// Whether a property of this type is an `anyOf`.
pub(super) const fn is_union(shape: &Shape) -> bool {
    match &shape.wire().def {
        Def::Derived(Derived { body: Body::Enum(body), .. }) => {
            body.variants.len() + !body.names.is_empty() as usize > 1
        }
        def => matches!(def, Def::Option(_) | Def::Scalar),
    }
}
