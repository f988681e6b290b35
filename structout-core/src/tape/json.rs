//! A tape as JSON again.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Tape, Token};

/// A checked value, for `serde_json` to write.
#[derive(Clone, Copy)]
pub(crate) struct Json<'a> {
    pub(crate) tape: &'a Tape<'a>,
    pub(crate) token: Token,
    pub(crate) maps: Maps,
}

/// How a map is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Maps {
    /// As the schema has it.
    AsEntries,
    /// As an object, where JSON allows its keys.
    AsObjects,
}

struct Entry<'a>(Json<'a>, Json<'a>);

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let children = self.tape.children(self.token);
        let json = |&token: &Token| Self { token, ..*self };
        match self.token {
            Token::Bool(value) => out.serialize_bool(value),
            Token::Unsigned(value) => out.serialize_u64(value),
            Token::Negative(value) => out.serialize_i64(value),
            Token::Float(value) => out.serialize_f64(value),
            Token::List { .. } => out.collect_seq(children.iter().map(json)),
            Token::Object { first_name, .. } => {
                let fields = self.tape.names[first_name as usize..].iter().zip(children);
                let given = fields.filter(|(_, token)| token.is_given());
                out.collect_map(given.map(|(name, token)| (name, json(token))))
            }
            Token::Map { .. } => {
                let pairs = children.chunks_exact(2).map(|pair| (json(&pair[0]), json(&pair[1])));
                if self.maps == Maps::AsObjects && pairs.clone().all(|(key, _)| key.can_be_key()) {
                    out.collect_map(pairs)
                } else {
                    out.collect_seq(pairs.map(|(key, value)| Entry(key, value)))
                }
            }
            token => self.tape.text(token).serialize(out),
        }
    }
}

impl Json<'_> {
    fn can_be_key(self) -> bool {
        use Token::{List, Map, Null, Object};
        !matches!(self.token, Null | List { .. } | Map { .. } | Object { .. })
    }
}

impl Serialize for Entry<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut entry = out.serialize_map(Some(2))?;
        entry.serialize_entry("key", &self.0)?;
        entry.serialize_entry("value", &self.1)?;
        entry.end()
    }
}

impl fmt::Display for Json<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
