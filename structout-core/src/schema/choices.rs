//! Values for a string newtype that are known only at run time.

use std::any::{TypeId, type_name};
use std::collections::HashSet;
use std::sync::Arc;

use super::{Compiled, LlmSchema, Schema};
use crate::SchemaError;
use crate::graph::{Kind, Narrowing, Text};
use crate::reject::Objection;
use crate::shape::Def;
use crate::tape::{Check, Replay, Span, Tape, Token};

impl<T: LlmSchema> Schema<T> {
    /// This schema with every `C` held to one of `values`: in the JSON Schema, the prompt and the
    /// validator alike. `C` is a newtype around a string. A repeated value counts once.
    ///
    /// Call it again for another type, or for the same type to replace its values. A field that
    /// adds constraints to `C` is offered the values that meet them.
    ///
    /// ```
    /// # use structout_core::LlmSchema;
    /// #[derive(serde::Deserialize, LlmSchema)]
    /// struct Sku(String);
    ///
    /// #[derive(serde::Deserialize, LlmSchema)]
    /// struct Order {
    ///     items: Vec<Sku>,
    /// }
    ///
    /// let in_stock = vec!["A-100".to_string(), "B-200".to_string()];
    /// let schema = Order::schema().choices::<Sku>(&in_stock)?;
    /// # Ok::<(), structout_core::SchemaError>(())
    /// ```
    ///
    /// # Errors
    /// If there are no values, if `C` is not a string newtype in this schema, or if a value breaks
    /// `C`'s own constraints or holds a quote or a line break, which strict mode refuses. The
    /// values also count towards a dialect's limits, when the schema is rendered for it.
    pub fn choices<C: LlmSchema>(
        &self,
        values: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, SchemaError> {
        let values = values.into_iter().map(|value| value.as_ref().to_owned()).collect();
        let (own, type_id) = (C::schema().compiled, TypeId::of::<C>());
        let mut narrowed = self.clone();
        narrowed.compiled =
            Arc::new(self.compiled.narrow(type_name::<T>(), &own, type_id, values)?);
        Ok(narrowed)
    }
}

impl Compiled {
    /// `own` is the newtype by itself.
    fn narrow(
        &self,
        root: &str,
        own: &Self,
        type_id: TypeId,
        mut values: Vec<String>,
    ) -> Result<Self, SchemaError> {
        let name = own.shape.name;
        let refuse = |reason| Err(SchemaError::new("", reason));
        let Some((text, checks)) = own.as_string_newtype(type_id) else {
            return refuse(format!(
                "`{name}` is not a newtype around a string; use one such as `struct Sku(String)`"
            ));
        };
        if !self.types.contains(&type_id) {
            return refuse(format!("`{}` holds no `{name}`", self.graph.name));
        }
        if values.is_empty() {
            return refuse(format!("`{name}` needs at least one value to choose from"));
        }
        let mut seen = HashSet::new();
        values.retain(|value| seen.insert(value.clone()));
        for value in &values {
            if let Some(why) = objection(value, text, &checks) {
                return refuse(format!("{value:?} cannot be a choice for `{name}`: {why}"));
            }
        }

        let others = self.narrowings.iter().filter(|other| other.type_id != type_id);
        let narrowings = others.cloned().chain([Narrowing { type_id, values }]).collect();
        let mut narrowed = Self::new(self.shape, root, narrowings);
        // An example that is not among today's values is only left out.
        narrowed.bad_example.clone_from(&self.bad_example);
        if narrowed.choices.iter().any(|size| size.values == 0) {
            return refuse(format!(
                "a field puts constraints on `{name}` that none of these values meets"
            ));
        }
        Ok(narrowed)
    }

    /// The constraints on the string, and the checks of every layer around it.
    fn as_string_newtype(&self, type_id: TypeId) -> Option<(&Text, Vec<Check>)> {
        // A `Box<Sku>` has the shape of `Sku`, but is not the type that the schema knows.
        if !matches!(&self.shape.def, Def::Derived(derived) if (derived.type_id)() == type_id) {
            return None;
        }
        let (mut kind, mut checks) = (&self.graph[self.graph.root].kind, Vec::new());
        while let Kind::Newtype(newtype) = kind {
            checks.extend(&newtype.checks);
            kind = &self.graph[newtype.inner].kind;
        }
        if let Kind::Text(text) = kind { Some((text, checks)) } else { None }
    }
}

/// Why the validator would refuse `value`, or a provider the schema that offers it.
fn objection(value: &str, text: &Text, checks: &[Check]) -> Option<String> {
    if value.contains(['"', '\n']) {
        return Some("strict mode refuses a quote or a line break in an enum value".into());
    }
    let (true, Ok(end)) = (text.allows(value), value.len().try_into()) else {
        return Some("it breaks the type's `length`, `pattern` or `format`".into());
    };
    let token = Token::Text(Span { start: 0, end });
    let tape = Tape { tokens: &[], reply: value, decoded: "", names: &[] };
    let replay = Replay::new(&tape, &token);
    checks.iter().find_map(|check| match check {
        Check::Conversion(convert) => convert(replay).err().map(|error| error.to_string()),
        Check::Rule(rule) => match rule(replay) {
            Err(error) => Some(error.to_string()),
            Ok(Err(crate::Reject(Objection::Retry { why, .. }))) => Some(why),
            Ok(_) => None,
        },
    })
}
