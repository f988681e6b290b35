//! Compiles and runs the Rust examples in the manual, as doctests.

#[cfg(doctest)]
macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {
        $(#[doc = include_str!($path)] mod $name {})*
    };
}

#[cfg(doctest)]
pages! {
    schemas: "../docs/schemas.md",
}
