//! The serde `Deserializer` over a tape.

use std::{fmt, slice};

use serde::de::value::{BorrowedStrDeserializer, MapAccessDeserializer};
use serde::de::{self, DeserializeSeed, Visitor};

use super::{Tape, Token};

/// Hands one checked value to serde. Keys and variants go by name: by index, a skipped field
/// would silently shift its neighbours.
#[derive(Debug, Clone, Copy)]
pub struct Replay<'a> {
    tape: &'a Tape<'a>,
    token: &'a Token,
}

impl<'a> Replay<'a> {
    #[inline]
    pub(crate) fn new(tape: &'a Tape<'a>, token: &'a Token) -> Self {
        Self { tape, token }
    }

    #[inline]
    fn fields(self, first: u32, len: u32, first_name: u32) -> Fields<'a> {
        let names = &self.tape.names[first_name as usize..];
        Fields { at: self, rest: names.iter().zip(self.tape.slots(first, len)) }
    }

    #[inline(never)]
    fn unexpected<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        de::Deserializer::deserialize_any(self, visitor)
    }

    #[inline]
    fn items(self, first: u32, len: u32) -> Items<'a> {
        Items { tape: self.tape, rest: self.tape.slots(first, len).iter() }
    }
}

/// What a type's `Deserialize` said when it refused a value.
#[derive(Debug)]
#[allow(clippy::box_collection, reason = "a result with a thin error is returned in registers")]
pub struct ReplayError(pub(crate) Box<String>);

impl fmt::Display for ReplayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for ReplayError {}

impl de::Error for ReplayError {
    #[cold]
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self(message.to_string().into())
    }
}

type Result<T> = std::result::Result<T, ReplayError>;

/// Methods that test for the likeliest token first, and so are small enough to be inlined.
macro_rules! expecting {
    ($token:ident, $visit:ident: $($method:ident)*) => {$(
        #[inline]
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            match *self.token {
                Token::$token(value) => visitor.$visit(value),
                _ => self.unexpected(visitor),
            }
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Replay<'de> {
    type Error = ReplayError;

    #[inline]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match *self.token {
            Token::Bool(value) => visitor.visit_bool(value),
            Token::Unsigned(value) => visitor.visit_u64(value),
            Token::Negative(value) => visitor.visit_i64(value),
            Token::Float(value) => visitor.visit_f64(value),
            Token::Object { first, len, first_name } => {
                visitor.visit_map(self.fields(first, len, first_name))
            }
            Token::List { first, len } => visitor.visit_seq(self.items(first, len)),
            Token::Map { first, len } => visitor.visit_map(self.items(first, 2 * len)),
            token => match self.tape.text(token) {
                Some(text) => visitor.visit_borrowed_str(text),
                None => visitor.visit_unit(),
            },
        }
    }

    #[inline]
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.token {
            Token::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    #[inline]
    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    #[inline]
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        if let Some(name) = self.tape.text(*self.token) {
            visitor.visit_enum(BorrowedStrDeserializer::new(name))
        } else if let Token::Object { first, len, first_name } = *self.token {
            visitor.visit_enum(MapAccessDeserializer::new(self.fields(first, len, first_name)))
        } else {
            self.deserialize_any(visitor)
        }
    }

    /// `deserialize_any` would compile each struct's visitor for every kind of token.
    #[inline]
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        match *self.token {
            Token::Object { first, len, first_name } => {
                visitor.visit_map(self.fields(first, len, first_name))
            }
            // `as` may say that a struct of another crate is a list.
            Token::List { first, len } => visitor.visit_seq(self.items(first, len)),
            _ => Err(de::Error::custom("a struct is read from an object or a list")),
        }
    }

    #[inline]
    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.tape.text(*self.token) {
            Some(text) => visitor.visit_borrowed_str(text),
            None => self.unexpected(visitor),
        }
    }

    expecting!(Bool, visit_bool: deserialize_bool);
    expecting!(Float, visit_f64: deserialize_f32 deserialize_f64);
    expecting!(Unsigned, visit_u64: deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);
    expecting!(Unsigned, visit_u64: deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64);

    serde::forward_to_deserialize_any! {
        i128 u128 char str bytes byte_buf unit unit_struct seq tuple tuple_struct map identifier
        ignored_any
    }
}

struct Fields<'a> {
    /// The value of the key that was handed out last.
    at: Replay<'a>,
    rest: std::iter::Zip<slice::Iter<'a, String>, slice::Iter<'a, Token>>,
}

impl<'a> Fields<'a> {
    /// Apart from the generic code, so that it is compiled once.
    #[inline]
    fn next_name(&mut self) -> Option<&'a str> {
        let (name, token) = self.rest.find(|(_, token)| token.is_given())?;
        self.at.token = token;
        Some(name)
    }
}

impl<'de> de::MapAccess<'de> for Fields<'de> {
    type Error = ReplayError;

    #[inline]
    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        let Some(name) = self.next_name() else { return Ok(None) };
        seed.deserialize(BorrowedStrDeserializer::new(name)).map(Some)
    }

    #[inline]
    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value> {
        seed.deserialize(self.at)
    }
}

/// The items of a list, or the keys and values of a map in turn.
struct Items<'a> {
    tape: &'a Tape<'a>,
    rest: slice::Iter<'a, Token>,
}

impl<'de> de::SeqAccess<'de> for Items<'de> {
    type Error = ReplayError;

    #[inline]
    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>> {
        self.rest.next().map(|token| seed.deserialize(Replay::new(self.tape, token))).transpose()
    }

    #[inline]
    fn size_hint(&self) -> Option<usize> {
        Some(self.rest.len())
    }
}

impl<'de> de::MapAccess<'de> for Items<'de> {
    type Error = ReplayError;

    #[inline]
    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        de::SeqAccess::next_element_seed(self, seed)
    }

    #[inline]
    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value> {
        de::SeqAccess::next_element_seed(self, seed)?
            .ok_or_else(|| de::Error::custom("a value was asked for before its key"))
    }

    #[inline]
    fn size_hint(&self) -> Option<usize> {
        Some(self.rest.len() / 2)
    }
}
