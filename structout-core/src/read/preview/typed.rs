//! Which types a [`Partial`] can look into without losing the types of their parts.

use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::rc::Rc;
use std::sync::Arc;

use serde_json::Value;

use super::Partial;

/// A list, whose view has [`Partial::iter`].
#[diagnostic::on_unimplemented(
    note = "to see a newtype as the list that it wraps, use `.cast::<Vec<_>>()`"
)]
pub trait ListOf {
    /// The type of its items.
    type Item;
}

/// A map, whose view has [`Partial::entries`].
pub trait MapOf {
    /// The type of its keys.
    type Key;
    /// The type of its values.
    type Value;
}

/// A type with `#[llm(partial)]`, whose view has [`Partial::fields`].
#[diagnostic::on_unimplemented(note = "add `#[llm(partial)]` to `{Self}`")]
pub trait PartialFields {
    /// `PartialX<'a>` for a struct `X`, and `Option<PartialX<'a>>` for an enum.
    type Fields<'a>;

    #[doc(hidden)]
    fn fields(view: Partial<'_>) -> Self::Fields<'_>;
}

macro_rules! lists {
    ($([$($parameter:tt)*] $list:ty,)*) => {
        $(impl<T, $($parameter)*> ListOf for $list {
            type Item = T;
        })*
    };
}
lists! {
    [] Vec<T>,
    [] VecDeque<T>,
    [] LinkedList<T>,
    [] BinaryHeap<T>,
    [] BTreeSet<T>,
    [S] HashSet<T, S>,
    [] [T],
    [const N: usize] [T; N],
}

impl ListOf for Value {
    type Item = Self;
}

impl<K, V> MapOf for BTreeMap<K, V> {
    type Key = K;
    type Value = V;
}

impl<K, V, S> MapOf for HashMap<K, V, S> {
    type Key = K;
    type Value = V;
}

impl MapOf for Value {
    type Key = Self;
    type Value = Self;
}

macro_rules! wrappers {
    ($($wrapper:ident $(: ?$sized:ident)?),*) => {$(
        impl<T: ListOf $(+ ?$sized)?> ListOf for $wrapper<T> {
            type Item = T::Item;
        }

        impl<T: MapOf> MapOf for $wrapper<T> {
            type Key = T::Key;
            type Value = T::Value;
        }

        impl<T: PartialFields> PartialFields for $wrapper<T> {
            type Fields<'a> = T::Fields<'a>;

            fn fields(view: Partial<'_>) -> Self::Fields<'_> {
                T::fields(view)
            }
        }
    )*};
}
wrappers!(Option, Box: ?Sized, Rc: ?Sized, Arc: ?Sized);
