//! What a streamed call yields.

use serde::de::DeserializeOwned;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::read::News;
use crate::{Error, Extracted, Flag, Item, ListOf, Path};

/// One step of a streamed call. It owns its data, and serializes as an object with a `type`.
///
/// The events since the last [`Restart`](Event::Restart) add up to the value in
/// [`Done`](Event::Done). Until then they are a preview: the reply may yet be refused.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Event<T> {
    /// More of a string.
    Text {
        /// The string's place in the answer.
        path: Path,
        /// What to append to it.
        delta: String,
    },
    /// A string, a number, a boolean, an enum value or a null is complete and valid. A list or an
    /// object is told through its parts, and comes as a value only if it is empty.
    Value {
        /// Its place in the answer.
        path: Path,
        /// The whole value, also of a string that came as [`Text`](Event::Text).
        json: Value,
    },
    /// An item of a list is complete and valid. Lists inside an item come as part of it.
    Item(Item),
    /// Discard all that came before: the model is asked again, or that was not its answer.
    Restart,
    /// The checked answer. Nothing follows it.
    Done(Box<Extracted<T>>),
}

impl<T> Event<T> {
    /// An item of the stream as one line of JSON, for a browser.
    ///
    /// An error is `{"type": "error", "kind": .., "transient": ..}`. Its message is left out, as a
    /// provider may name your account in it.
    pub fn json(item: &Result<Self, Error>) -> String {
        let written = match item {
            Ok(event) => json!(event),
            Err(error) => {
                json!({"type": "error", "kind": error.kind(), "transient": error.is_transient()})
            }
        };
        written.to_string()
    }

    #[inline]
    pub(super) fn of(news: News) -> Self {
        match news {
            News::Text(path, delta) => Self::Text { path, delta },
            News::Value(path, json) => Self::Value { path, json },
            News::Item(item) => Self::Item(*item),
            News::Restart => Self::Restart,
        }
    }
}

impl<T: ListOf<Item: DeserializeOwned>> Event<T> {
    /// When the answer is a list: the item that this event completes, if it completes one.
    pub fn item(&self) -> Option<T::Item> {
        match self {
            Self::Item(item) => item.value(),
            _ => None,
        }
    }
}

impl<T> Serialize for Event<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(tag = "type", rename_all = "lowercase")]
        enum Written<'a> {
            Text { path: &'a Path, delta: &'a str },
            Value { path: &'a Path, json: &'a Value },
            Item { path: &'a Path, json: Value },
            Restart,
            Done { json: Value, flags: &'a [Flag] },
        }

        let written = match self {
            Self::Text { path, delta } => Written::Text { path, delta },
            Self::Value { path, json } => Written::Value { path, json },
            Self::Item(item) => Written::Item { path: item.path(), json: item.json() },
            Self::Restart => Written::Restart,
            Self::Done(done) => Written::Done { json: done.to_value(), flags: &done.flags },
        };
        written.serialize(out)
    }
}
