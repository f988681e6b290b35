//! A rendered schema, read back. An unknown or repeated keyword fails to parse.

use std::fmt::{self, Formatter};

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct Node {
    pub(crate) description: Option<String>,
    pub(crate) r#type: Option<String>,
    pub(crate) properties: Option<Members>,
    pub(crate) required: Option<Vec<String>>,
    pub(crate) additional_properties: Option<bool>,
    pub(crate) items: Option<Box<Self>>,
    pub(crate) r#enum: Option<Vec<String>>,
    pub(crate) r#const: Option<String>,
    pub(crate) any_of: Option<Vec<Self>>,
    #[serde(rename = "$ref")]
    pub(crate) reference: Option<String>,
    #[serde(rename = "$defs")]
    pub(crate) definitions: Members,
    pub(crate) pattern: Option<String>,
    pub(crate) format: Option<String>,
    pub(crate) minimum: Option<f64>,
    pub(crate) maximum: Option<f64>,
    pub(crate) exclusive_minimum: Option<f64>,
    pub(crate) exclusive_maximum: Option<f64>,
    pub(crate) multiple_of: Option<f64>,
    pub(crate) min_items: Option<usize>,
    pub(crate) max_items: Option<usize>,
}

/// Named schemas, in the order of the text.
#[derive(Debug, Default)]
pub(crate) struct Members(pub(crate) Vec<(String, Node)>);

impl Node {
    pub(crate) fn fields(&self) -> &[(String, Self)] {
        self.properties.as_ref().map_or(&[], |members| &members.0)
    }

    pub(crate) fn children(&self) -> impl Iterator<Item = &Self> {
        let named = self.fields().iter().chain(&self.definitions.0).map(|(_, node)| node);
        named.chain(self.items.as_deref()).chain(self.any_of.iter().flatten())
    }

    /// The strings that `enum` or `const` allows.
    pub(crate) fn literals(&self) -> Vec<&String> {
        self.r#enum.iter().flatten().chain(&self.r#const).collect()
    }

    /// What a `$ref` points at, when `self` is the root.
    pub(crate) fn definition(&self, reference: &str) -> Option<&Self> {
        let name = reference.strip_prefix("#/$defs/")?;
        self.definitions.0.iter().find(|(key, _)| key == name).map(|(_, node)| node)
    }

    /// `node` past any `$ref`, when `self` is the root.
    pub(crate) fn resolve<'a>(&'a self, node: &'a Self) -> &'a Self {
        let target = node.reference.as_ref().and_then(|reference| self.definition(reference));
        target.map_or(node, |target| self.resolve(target))
    }
}

impl<'de> Deserialize<'de> for Members {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Members {
    type Value = Self;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("an object of schemas")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
