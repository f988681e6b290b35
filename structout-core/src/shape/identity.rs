//! Equality in const code, which has no `==` for strings, pointers or `TypeId`s.

use super::{Def, Derived, Shape};

pub(crate) const fn same_text(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    while let ([x, rest_a @ ..], [y, rest_b @ ..]) = (a, b) {
        if *x != *y {
            return false;
        }
        (a, b) = (rest_a, rest_b);
    }
    matches!((a, b), ([], []))
}

impl Derived {
    pub(crate) const fn is(&self, other: &Self) -> bool {
        if self.site != other.site || !same_text(self.module, other.module) {
            return false;
        }
        let (Some(a), Some(b)) = (self.generic, other.generic) else { return true };
        let (mut consts, mut shapes) = ((a.consts, b.consts), (a.shapes, b.shapes));
        while let ([x, rest_a @ ..], [y, rest_b @ ..]) = consts {
            if *x != *y {
                return false;
            }
            consts = (rest_a, rest_b);
        }
        while let ([x, rest_a @ ..], [y, rest_b @ ..]) = shapes {
            if !x.get().is(y.get()) {
                return false;
            }
            shapes = (rest_a, rest_b);
        }
        true
    }
}

impl Shape {
    /// This ends, because only types without parameters are recursive, and it stops at those.
    const fn is(&self, other: &Self) -> bool {
        match (&self.def, &other.def) {
            (Def::Derived(a), Def::Derived(b)) => a.is(b),
            (Def::Derived(_), _) | (_, Def::Derived(_)) => false,
            _ if !same_text(self.name, other.name) => false,
            (Def::Option(a), Def::Option(b)) => a.get().is(b.get()),
            (Def::Refined(a), Def::Refined(b)) => a.shape.get().is(b.shape.get()),
            (Def::List { item: a, len: n, .. }, Def::List { item: b, len: m, .. }) => {
                !matches!((n, m), (Some(n), Some(m)) if *n != *m) && a.get().is(b.get())
            }
            (Def::Map { key, value }, Def::Map { key: other_key, value: other_value }) => {
                key.get().is(other_key.get()) && value.get().is(other_value.get())
            }
            _ => true,
        }
    }
}
