//! Reading a reply while it arrives.

use std::fmt;

use super::{LlmSchema, Schema};
use crate::read::{ParseError, Parsed, Partial, Preview};

impl<T: LlmSchema> Schema<T> {
    /// Reads a reply piece by piece, from any client.
    ///
    /// ```
    /// # use structout_core::LlmSchema;
    /// #[derive(serde::Deserialize, LlmSchema)]
    /// struct Product {
    ///     name: String,
    ///     price: f64,
    /// }
    ///
    /// let mut stream = Product::schema().stream();
    /// stream.push(r#"{"name": "Blue m"#);
    /// assert_eq!(stream.partial().get("name").text(), Some("Blue m"));
    ///
    /// stream.push(r#"ug", "price": 1"#);
    /// assert!(!stream.partial().get("price").has_begun());
    ///
    /// stream.push("2.5}");
    /// assert_eq!(stream.finish()?.value.price, 12.5);
    /// # Ok::<(), structout_core::ParseError>(())
    /// ```
    pub fn stream(&self) -> ReplyStream<T> {
        ReplyStream { schema: self.clone(), preview: self.preview() }
    }

    pub(crate) fn preview(&self) -> Preview {
        Preview::new(&self.compiled.graph, self.options)
    }
}

/// A reply that is arriving, from [`Schema::stream`]. It does no IO.
pub struct ReplyStream<T> {
    schema: Schema<T>,
    preview: Preview,
}

impl<T: LlmSchema> ReplyStream<T> {
    /// Adds the next piece of the reply, which may end anywhere.
    #[inline]
    pub fn push(&mut self, chunk: &str) {
        self.preview.push(chunk);
    }

    /// The answer so far. It skips reasoning, prose and fences, and pauses at text that only the
    /// whole reply can explain. It is for showing: only [`finish`](Self::finish) judges the reply.
    #[inline]
    pub fn partial(&self) -> Partial<'_, T> {
        self.preview.partial()
    }

    /// How often [`partial`](Self::partial) has started over, because a closing tag such as
    /// `</think>` showed that it was a draft. While this stays the same, the preview only grows.
    pub fn resets(&self) -> usize {
        self.preview.resets()
    }

    /// Whether the reply has passed [`Schema::max_bytes`]. The rest is dropped, and `finish` fails.
    pub fn is_too_large(&self) -> bool {
        self.preview.is_too_large()
    }

    /// [`Schema::parse`] on all that was pushed.
    ///
    /// # Errors
    ///
    /// As for [`Schema::parse`].
    pub fn finish(self) -> Result<Parsed<T>, ParseError> {
        self.schema.parse(self.preview.reply())
    }

    /// [`Schema::parse_cut_off`] on all that was pushed, for a reply that is known to be cut off.
    ///
    /// # Errors
    ///
    /// As for [`Schema::parse_cut_off`].
    pub fn finish_cut_off(self) -> Result<Parsed<T>, ParseError> {
        self.schema.parse_cut_off(self.preview.reply())
    }
}

/// It holds none of the reply's text.
impl<T> fmt::Debug for ReplyStream<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("ReplyStream").field("schema", &self.schema))
            .field("bytes", &self.preview.reply().len())
            .finish_non_exhaustive()
    }
}
