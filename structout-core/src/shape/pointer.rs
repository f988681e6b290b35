//! The reference from one shape to another.
#![allow(unsafe_code)]

use std::fmt;

use super::Shape;

/// A `&'static Shape` that const evaluation does not follow, so that types can be recursive.
///
/// Code that builds a shape must not call `get`: that would be the cycle again.
#[derive(Clone, Copy)]
pub struct ShapeRef(*const Shape);

// SAFETY: it is a `&'static Shape`, and a `Shape` is immutable data.
unsafe impl Send for ShapeRef {}
// SAFETY: as above.
unsafe impl Sync for ShapeRef {}

impl ShapeRef {
    pub const fn new(shape: &'static Shape) -> Self {
        Self(shape)
    }

    pub(crate) const fn get(self) -> &'static Shape {
        // SAFETY: the pointer is private, and `new` made it from a `&'static Shape`.
        unsafe { &*self.0 }
    }
}

impl fmt::Debug for ShapeRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.get().name)
    }
}
