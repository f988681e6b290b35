//! The view of a value that is still arriving.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use serde::de::DeserializeOwned;
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::Value;

use super::tree::{Content, Node};
use super::{ListOf, MapOf, PartialFields, Preview};
use crate::read::scanner::narrow;
use crate::tape::{Json, Maps, Replay, Slot};

/// As much of a `T` as has arrived. It is a view, so reading it after every chunk is cheap.
///
/// Text and lists grow. Numbers, booleans and enum values are there only once they are complete
/// and valid. A view of something that has not begun is empty, so lookups can be chained.
///
/// It serializes as the JSON so far, with maps as objects. `Debug` shows that too.
pub struct Partial<'a, T = Value> {
    preview: &'a Preview,
    slot: Option<Slot>,
    target: PhantomData<fn() -> T>,
}

impl<'a, T> Partial<'a, T> {
    #[inline]
    pub(super) fn new(preview: &'a Preview, slot: Option<Slot>) -> Self {
        Self { preview, slot, target: PhantomData }
    }

    /// Whether there is anything to show of it.
    #[inline]
    pub fn has_begun(self) -> bool {
        !matches!(self.content(), Content::Absent | Content::Invalid)
    }

    /// Whether all of it has arrived. Only [`done`](Self::done) says if a list or a struct is valid.
    #[inline]
    pub fn is_complete(self) -> bool {
        self.node().is_some_and(|node| node.text().is_some())
    }

    /// A string's text so far, or the name of an enum value.
    #[inline]
    pub fn text(self) -> Option<&'a str> {
        match self.content() {
            Content::Leaf(token) => self.preview.tape().text(token),
            _ => None,
        }
    }

    /// A field by its name in the schema, or a map's value by its key.
    #[inline]
    pub fn get(self, key: &str) -> Partial<'a> {
        match self.content() {
            Content::Map(map) => {
                Partial::new(self.preview, self.preview.machine.tree.value_of(map, key))
            }
            _ => self.field(0, key),
        }
    }

    /// A field that is likely to be at `index`, which generated code knows.
    #[doc(hidden)]
    #[inline]
    pub fn field(self, index: usize, key: &str) -> Partial<'a> {
        let Content::Object { first, len, first_name } = self.content() else {
            return Partial::new(self.preview, None);
        };
        let names = self.names(first_name, len);
        let index = match names.get(index) {
            Some(name) if name == key => Some(index),
            _ => names.iter().position(|name| name == key),
        };
        Partial::new(self.preview, index.map(|index| first + narrow(index)))
    }

    #[inline]
    fn names(self, first: u32, len: u32) -> &'a [String] {
        let names = self.preview.source.graph.names();
        names.get(first as usize..first as usize + len as usize).unwrap_or_default()
    }

    /// The same view as another type: to read a field from [`get`](Self::get) as its own type, or
    /// a newtype as what it wraps.
    #[inline]
    pub fn cast<U>(self) -> Partial<'a, U> {
        Partial::new(self.preview, self.slot)
    }

    #[inline]
    fn at<U>(self, slot: Slot) -> Partial<'a, U> {
        Partial::new(self.preview, Some(slot))
    }

    #[inline]
    fn node(self) -> Option<&'a Node> {
        self.preview.machine.tree.get(self.slot?)
    }

    #[inline]
    fn content(self) -> Content {
        self.node().map_or(Content::Absent, |node| node.content)
    }

    /// A list's items, or a map's keys.
    #[inline]
    fn children(self) -> &'a [Slot] {
        match self.content() {
            Content::List(list) | Content::Map(list) => self.preview.machine.tree.list(list),
            _ => &[],
        }
    }

    fn name(self) -> Option<Cow<'a, str>> {
        self.preview.machine.tree.name(&self.preview.source, self.slot?)
    }

    fn pairs<K, V>(
        self,
    ) -> impl DoubleEndedIterator<Item = (Partial<'a, K>, Partial<'a, V>)> + ExactSizeIterator {
        let keys = if matches!(self.content(), Content::Map(_)) { self.children() } else { &[] };
        keys.iter().map(move |&key| (self.at(key), self.at(key + 1)))
    }
}

impl<T: DeserializeOwned> Partial<'_, T> {
    /// The value, once it is complete and meets its own constraints and `validate` rules.
    ///
    /// Each call builds it anew, so take a large one only once.
    pub fn done(self) -> Option<T> {
        let node = self.node()?;
        let text = node.text()?;
        match &node.content {
            Content::Leaf(token) => T::deserialize(Replay::new(&self.preview.tape(), token)).ok(),
            _ => self.preview.source.build(node.id, text),
        }
    }
}

impl<'a, T: ListOf> Partial<'a, T> {
    /// The items that have begun. The last may be unfinished, and a bad one is there but empty.
    #[inline]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Partial<'a, T::Item>> + ExactSizeIterator {
        self.items().iter().map(move |&slot| self.at(slot))
    }

    /// One of [`iter`](Self::iter)'s items, without passing those before it.
    #[inline]
    pub fn item(self, index: usize) -> Partial<'a, T::Item> {
        Partial::new(self.preview, self.items().get(index).copied())
    }

    #[inline]
    fn items(self) -> &'a [Slot] {
        if matches!(self.content(), Content::List(_)) { self.children() } else { &[] }
    }
}

impl<'a, T: MapOf> Partial<'a, T> {
    /// The entries whose values have begun, in the reply's order.
    pub fn entries(
        self,
    ) -> impl DoubleEndedIterator<Item = (Partial<'a, T::Key>, Partial<'a, T::Value>)> + ExactSizeIterator
    {
        self.pairs()
    }
}

impl<'a, T: PartialFields> Partial<'a, T> {
    /// A typed view of each field of a type with `#[llm(partial)]`. For an enum it is `None` until
    /// the variant is known.
    #[inline]
    pub fn fields(self) -> T::Fields<'a> {
        T::fields(self.cast())
    }
}

impl<T> Serialize for Partial<'_, T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (source, at) = (&self.preview.source, |slot| self.at::<Value>(slot));
        match self.content() {
            Content::Absent | Content::Invalid => out.serialize_none(),
            Content::Leaf(token) => {
                Json { tape: &self.preview.tape(), token, maps: Maps::AsObjects }.serialize(out)
            }
            Content::Unread => {
                self.node().and_then(|node| source.json(node.id, node.text()?)).serialize(out)
            }
            Content::List(_) => out.collect_seq(self.children().iter().copied().map(at)),
            Content::Object { first, len, first_name } => {
                let names = self.names(first_name, len).iter();
                let fields = names.zip((first..first + len).map(at));
                let begun = fields.filter(|(_, field)| field.has_begun());
                let mut map = out.serialize_map(Some(begun.clone().count()))?;
                begun
                    .into_iter()
                    .try_for_each(|(name, field)| map.serialize_entry(name, &field))?;
                map.end()
            }
            Content::Map(_) => {
                let pairs = || self.pairs::<Value, Value>();
                let named = pairs().map(|(key, value)| Some((key.name()?, value)));
                match named.collect::<Option<Vec<_>>>() {
                    Some(named) => out.collect_map(named),
                    None => out.collect_seq(pairs().map(|(key, value)| Entry { key, value })),
                }
            }
        }
    }
}

#[derive(serde::Serialize)]
struct Entry<'a> {
    key: Partial<'a>,
    value: Partial<'a>,
}

impl<T> fmt::Debug for Partial<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.has_begun() {
            return f.write_str("..");
        }
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)?;
        f.write_str(if self.is_complete() { "" } else { ".." })
    }
}

impl<T> Clone for Partial<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Partial<'_, T> {}
