//! A user's crate that renames `structout-core`, forbids what it can, and passes the derive on.

pub mod strict;

pub use llm as structured;
#[doc(hidden)]
pub use serde;

/// The most characters in a [`name!`].
pub const LONGEST: usize = 12;

/// Declares a string newtype, as a framework would for its own users.
#[macro_export]
macro_rules! name {
    ($(#[$meta:meta])* $name:ident) => {
        $(#[$meta])*
        #[derive(Debug, $crate::serde::Deserialize, $crate::structured::LlmSchema)]
        #[llm(crate = $crate::structured, length(max = $crate::LONGEST), validate = $crate::filled)]
        pub struct $name(pub String);

        impl ::std::ops::Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }
    };
}

/// The rule of every [`name!`].
///
/// # Errors
/// If the text is blank.
pub fn filled(text: &str) -> Result<(), &str> {
    if text.trim().is_empty() { Err("is blank") } else { Ok(()) }
}

name! {
    /// A team.
    Team
}

#[test]
fn the_derive_works_under_another_name() {
    use llm::LlmSchema;

    let schema = strict::Order::schema().json_schema(llm::Dialect::OpenAi).unwrap().to_string();
    assert!(schema.contains(r#""maximum":0.1"#) && schema.contains("A team."), "{schema}");
}
