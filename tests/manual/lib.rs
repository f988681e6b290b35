//! Compiles and runs the Rust examples in the manual, as doctests.

#[cfg(doctest)]
macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {
        $(#[doc = include_str!($path)] mod $name {})*
    };
}

#[cfg(doctest)]
pages! {
    readme: "../../README.md",
    from_schemars: "../../docs/from-schemars.md",
    reading: "../../docs/reading.md",
    extraction: "../../docs/extraction.md",
    tools: "../../docs/tools.md",
    streaming: "../../docs/streaming.md",
    evaluation: "../../docs/evaluation.md",
    bulk: "../../docs/bulk.md",
    providers: "../../docs/providers.md",
    schemas: "../../docs/schemas.md",
    schema_design: "../../docs/schema-design.md",
    types: "../../docs/types.md",
}
