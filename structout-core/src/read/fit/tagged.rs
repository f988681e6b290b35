//! An enum whose variant is named by a tag, which may stand anywhere in its object.

use std::ops::ControlFlow;

use super::scalar;
use crate::graph::{Head, Kind, NodeId, Tagged};
use crate::read::outcome::Rule;
use crate::read::scanner::{Scanner, span};
use crate::read::stop::Scan;
use crate::read::token::{plain_end, skip_space};
use crate::tape::Token;

#[derive(Clone, Copy)]
enum Tag {
    Missing,
    /// With its text in the reply.
    Unknown(Token),
    /// Unknown, and taken by the `serde(other)` variant.
    Other(usize),
    Known(usize),
}

impl Scanner<'_> {
    #[inline(never)]
    pub(super) fn tagged(&mut self, id: NodeId, tagged: &Tagged) -> Scan<Token> {
        let tag = self.leading_tag(tagged).map_or_else(|| self.find_tag(tagged), Tag::Known);
        let (rule, found) = match tag {
            Tag::Known(index) | Tag::Other(index) => {
                return self.other_value(tagged.variants[index]);
            }
            Tag::Unknown(found) => (Rule::Enum, found),
            Tag::Missing => match self.carried(id)? {
                Some(token) => return Ok(token),
                None => (Rule::Tag, Token::Empty),
            },
        };
        self.pass_whole()?;
        let from = self.noted();
        self.fault(rule, id, found);
        // The tag is the first field of every variant.
        if let Kind::Object(variant) = &self.graph[tagged.variants[0]].kind {
            self.enclose_field(from, variant, 0)?;
        }
        Ok(Token::Invalid)
    }

    /// The variant, if the tag comes first and is written as the schema has it.
    #[inline]
    fn leading_tag(&self, tagged: &Tagged) -> Option<usize> {
        let bytes = self.bytes();
        let key = skip_space(bytes, self.pos + 1);
        let quote = skip_space(bytes, key + tagged.tag.label_at(&bytes[key..])?);
        let (head, single) = (Head::of(&bytes[quote..]), self.byte(quote) == b'\'');
        if let Some((index, _)) = tagged.values.short_value(head, single) {
            return Some(index);
        }
        let end = plain_end(bytes, quote + 1, b'"');
        let quoted = self.byte(quote) == b'"' && self.byte(end) == b'"';
        tagged.values.position(self.text.get(quote + 1..end).filter(|_| quoted)?)
    }

    /// Of several tags, a known one is taken, so that reading the variant refuses the rest.
    #[inline(never)]
    fn find_tag(&mut self, tagged: &Tagged) -> Tag {
        let mut tag = Tag::Missing;
        self.survey(|scanner, key| {
            let exact = tagged.tag.is(scanner.content(key));
            if exact || tagged.tag.resembles(scanner.content(key)) {
                match (scanner.look(|scanner| scanner.tag_value(tagged)), tag) {
                    (Some(known @ Tag::Known(_)), _) => tag = known,
                    (Some(first), Tag::Missing) => tag = first,
                    _ => {}
                }
            }
            let settled = exact && matches!(tag, Tag::Known(_));
            if settled { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        tag
    }

    fn tag_value(&mut self, tagged: &Tagged) -> Scan<Tag> {
        let (start, quoted) = (self.pos, matches!(self.symbol()?, b'"' | b'\''));
        let text = if quoted { self.string()? } else { self.skip().map(|_| self.since(start))? };
        Ok(match (scalar::find(&tagged.values, self.content(text)), tagged.values.other) {
            (Some((index, _)), _) => Tag::Known(index),
            (None, Some(other)) if quoted => Tag::Other(other),
            _ => Tag::Unknown(Token::Text(span(start..self.pos))),
        })
    }
}
