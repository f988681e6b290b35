//! Reading a reply as a schema's type.

use super::{LlmSchema, Schema};
use crate::read::{self, Options, ParseError, Parsed};

impl<T: LlmSchema> Schema<T> {
    /// Reads a model's reply as a `T` that meets every constraint and rule.
    ///
    /// Whatever has exactly one reading is recovered, and listed in [`Parsed::repairs`]: fences,
    /// prose, reasoning, a dropped comma, a key in another case. Nothing is guessed, clamped or cut.
    ///
    /// ```
    /// # use structout_core::LlmSchema;
    /// #[derive(Debug, serde::Deserialize, LlmSchema)]
    /// struct Product {
    ///     name: String,
    ///     #[llm(range(min = 0))]
    ///     price: f64,
    /// }
    ///
    /// let parsed = Product::schema().parse("Sure! {'name': 'Mug', 'price': '9.5',}")?;
    /// assert_eq!(parsed.value.price, 9.5);
    ///
    /// let error = Product::schema().parse(r#"{"name": "Mug", "price": "$5"}"#).unwrap_err();
    /// assert_eq!(error.violations()[0].path(), "/price");
    /// # Ok::<(), structout_core::ParseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the reply has no answer, has more than one reading, or is invalid. The error has every
    /// violation, each with its path.
    pub fn parse(&self, reply: &str) -> Result<Parsed<T>, ParseError> {
        self.parse_with(reply, &self.options)
    }

    /// [`parse`](Self::parse) for a reply that is known to be cut off, as when its finish reason
    /// is `length`. No missing brace is supplied.
    ///
    /// # Errors
    ///
    /// As for [`parse`](Self::parse), and also if the value was not closed.
    pub fn parse_cut_off(&self, reply: &str) -> Result<Parsed<T>, ParseError> {
        self.parse_with(reply, &Options { cut_off: true, ..self.options })
    }

    /// [`parse`](Self::parse) for JSON that another client has already decoded.
    ///
    /// # Errors
    ///
    /// As for [`parse`](Self::parse).
    pub fn parse_value(&self, value: &serde_json::Value) -> Result<Parsed<T>, ParseError> {
        self.parse(&value.to_string())
    }

    fn parse_with(&self, reply: &str, options: &Options) -> Result<Parsed<T>, ParseError> {
        if let Some(fault) = &self.compiled.fault {
            return Err(ParseError::unusable(fault));
        }
        let mut value = None;
        let parsed = read::read(&self.compiled.graph, reply, options, &mut |replay| {
            value = Some(T::deserialize(replay)?);
            Ok(())
        })?;
        Ok(parsed.with_value(value.expect("a valid reply is built")))
    }
}

impl<T> Schema<T> {
    /// This schema with all leniency off: what would be a repair is an error.
    #[must_use]
    pub fn exact(&self) -> Self {
        self.with_options(Options { exact: true, ..self.options })
    }

    /// This schema with another limit on a reply's size. The default is 16 MiB, and no reply past
    /// 512 MiB is read.
    #[must_use]
    pub fn max_bytes(&self, max_bytes: usize) -> Self {
        self.with_options(Options { max_bytes, ..self.options })
    }

    /// This schema with another limit on how deep a reply nests. The default of 128 levels fits a
    /// 2 MiB stack; give a thread 8 KiB for each level that you allow.
    #[must_use]
    pub fn max_depth(&self, max_depth: usize) -> Self {
        self.with_options(Options { max_depth, ..self.options })
    }

    fn with_options(&self, options: Options) -> Self {
        Self { options, ..self.clone() }
    }
}
