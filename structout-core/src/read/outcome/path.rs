//! Where in a value something is.

use std::fmt::{self, Display, Write};
use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::graph::Graph;
use crate::text::pointer::unescape;

/// A place in a value. It displays as a JSON Pointer, such as `/lines/0/price`, and the whole
/// value as the empty string.
///
/// It uses the declared names, however the reply spelled them. It leaves out the `items` or
/// `value` around a root that is not a struct, and names a map's entry by its key.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Path(Option<Arc<(Path, Segment)>>);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Segment {
    Field(Box<str>),
    Index(usize),
    /// A map's key or an unknown one, which is the model's text.
    Key(Box<str>),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Hidden {
    Nothing,
    Keys,
    KeysAndIndexes,
}

impl Path {
    /// Whether this is the whole value.
    pub fn is_root(&self) -> bool {
        self.0.is_none()
    }

    /// The pointer with `*` for each map key and unknown key, so that it holds no model text.
    pub fn masked(&self) -> String {
        Pointer(self, Hidden::Keys).to_string()
    }

    /// [`masked`](Self::masked), with `*` for each list index too: `/lines/*/price`.
    pub fn folded(&self) -> String {
        Pointer(self, Hidden::KeysAndIndexes).to_string()
    }

    pub(crate) fn child(self, segment: Segment) -> Self {
        Self(Some(Arc::new((self, segment))))
    }

    /// This path, starting at `base` instead of the root.
    pub(crate) fn under(&self, base: Self) -> Self {
        let Some((parent, last)) = self.0.as_deref() else { return base };
        parent.under(base).child(last.clone())
    }

    /// This path without its first step, if that is the field `name`.
    pub(crate) fn below(&self, name: &str) -> Self {
        match self.0.as_deref() {
            None => Self::default(),
            Some((parent, Segment::Field(first))) if parent.is_root() && **first == *name => {
                Self::default()
            }
            Some((parent, last)) => parent.below(name).child(last.clone()),
        }
    }

    /// Appends a pointer that a user wrote. What is not a name in `graph` may be the model's text.
    pub(crate) fn join(self, pointer: &str, graph: &Graph) -> Self {
        let steps = pointer.strip_prefix('/').unwrap_or(pointer).split_terminator('/');
        steps.map(unescape).fold(self, |path, step| {
            path.child(match step.parse::<u16>() {
                _ if graph.names().contains(&step) => Segment::Field(step.into()),
                Ok(index) if index.to_string() == step => Segment::Index(index.into()),
                _ => Segment::Key(step.into()),
            })
        })
    }
}

struct Pointer<'a>(&'a Path, Hidden);

impl Display for Pointer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((parent, segment)) = self.0.0.as_deref() else { return Ok(()) };
        Pointer(parent, self.1).fmt(f)?;
        f.write_char('/')?;
        match segment {
            Segment::Key(_) if self.1 >= Hidden::Keys => f.write_char('*'),
            Segment::Index(_) if self.1 == Hidden::KeysAndIndexes => f.write_char('*'),
            Segment::Index(index) => index.fmt(f),
            Segment::Field(name) | Segment::Key(name) => name.chars().try_for_each(|c| match c {
                '~' => f.write_str("~0"),
                '/' => f.write_str("~1"),
                c => f.write_char(c),
            }),
        }
    }
}

impl Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pointer = Pointer(self, Hidden::Nothing);
        if f.width().is_some() { f.pad(&pointer.to_string()) } else { pointer.fmt(f) }
    }
}

/// It is [masked](Path::masked), because `Debug` ends up in logs.
impl fmt::Debug for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.masked())
    }
}

impl PartialEq<&str> for Path {
    fn eq(&self, pointer: &&str) -> bool {
        self == *pointer
    }
}

impl PartialEq<str> for Path {
    fn eq(&self, pointer: &str) -> bool {
        Pointer(self, Hidden::Nothing).to_string() == pointer
    }
}

impl Serialize for Path {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}
