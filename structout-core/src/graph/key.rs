//! The name of a field or of an enum value.

/// A wire name, with the other spellings that serde takes for it.
#[derive(Debug, Clone)]
pub(crate) struct Key {
    pub(crate) name: String,
    pub(crate) aliases: Vec<String>,
}

impl Key {
    pub(crate) fn new(name: &str, aliases: &[&str]) -> Self {
        let aliases = aliases.iter().filter(|alias| **alias != name).map(|&alias| alias.into());
        Self { name: name.into(), aliases: aliases.collect() }
    }
}
