//! JSON whose objects keep their order, whichever features `serde_json` has.

use std::borrow::Cow;

use serde::{Serialize, Serializer};

#[derive(Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(super) enum Json {
    Bool(bool),
    Integer(i64),
    Number(f64),
    Text(String),
    Array(Vec<Self>),
    #[serde(serialize_with = "in_order")]
    Object(Vec<Member>),
}

pub(super) type Member = (Cow<'static, str>, Json);

pub(super) fn member(key: impl Into<Cow<'static, str>>, value: impl Into<Json>) -> Member {
    (key.into(), value.into())
}

fn in_order<S: Serializer>(members: &[Member], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(members.iter().map(|(key, value)| (key, value)))
}

impl From<&str> for Json {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}
