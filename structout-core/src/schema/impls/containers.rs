//! The standard library's options, collections and wrappers.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::num::Wrapping;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, Mutex, RwLock};

use serde::de::DeserializeOwned;

use crate::LlmSchema;
use crate::shape::{Def, ShapeRef};

const fn list<T: LlmSchema>(len: Option<usize>, unique: bool) -> Def {
    Def::List { item: T::SHAPE, len, unique }
}

shape!("Option", Option<T>, for[T: LlmSchema] => Def::Option(T::SHAPE));

shape!("Vec", Vec<T>, for[T: LlmSchema] => list::<T>(None, false));
shape!("VecDeque", VecDeque<T>, for[T: LlmSchema] => list::<T>(None, false));
shape!("LinkedList", LinkedList<T>, for[T: LlmSchema] => list::<T>(None, false));
shape!("BinaryHeap", BinaryHeap<T>, for[T: LlmSchema] => list::<T>(None, false));
shape!("[_; N]", [T; N], for[T: LlmSchema, const N: usize] => list::<T>(Some(N), false));
shape!("BTreeSet", BTreeSet<T>, for[T: LlmSchema] => list::<T>(None, true));
shape!("HashSet", HashSet<T, S>, for[T: LlmSchema, S] => list::<T>(None, true));

shape!("BTreeMap", BTreeMap<K, V>, for[K: LlmSchema, V: LlmSchema] => {
    Def::Map { key: K::SHAPE, value: V::SHAPE }
});
shape!("HashMap", HashMap<K, V, S>, for[K: LlmSchema, V: LlmSchema, S] => {
    Def::Map { key: K::SHAPE, value: V::SHAPE }
});

macro_rules! wrappers {
    ($($wrapper:ident)*) => {
        $(same_as!(T, for[T: LlmSchema] $wrapper<T>);)*
    };
}
wrappers!(Box Rc Arc Cell RefCell Mutex RwLock Reverse Wrapping);

macro_rules! pointers_to_unsized {
    ($($pointer:ident)*) => {
        $(
            same_as!(String, for[] $pointer<str>);
            same_as!(PathBuf, for[] $pointer<Path>);
            same_as!(Vec<T>, for[T: LlmSchema] $pointer<[T]>);
        )*
    };
}
pointers_to_unsized!(Box Rc Arc);

#[diagnostic::do_not_recommend]
impl<T: ToOwned<Owned: LlmSchema> + ?Sized> LlmSchema for Cow<'static, T>
where
    Self: DeserializeOwned,
{
    const SHAPE: ShapeRef = T::Owned::SHAPE;
}
