//! Unknown keys and absent fields, and what each says about the other.

use std::ops::ControlFlow;

use super::object::Reading;
use crate::graph::{Absent, Field, Kind, NodeId, Object};
use crate::read::journal::Step;
use crate::read::outcome::{RepairKind, Rule};
use crate::read::scanner::{Mark, Scanner};
use crate::read::stop::Scan;
use crate::tape::Token;

/// The keys of a JSON Schema or a tool call that a type's own fields may be named like.
const LABELS: [&str; 7] = ["type", "title", "description", "name", "required", "strict", "id"];

/// Where a tool call, or the definition of a tool or a format, has its content.
const CONTENTS: [&str; 6] = ["arguments", "parameters", "args", "input", "function", "schema"];

impl Scanner<'_> {
    /// Passes over the value of an unknown key. `ambiguous` says that it is like two fields.
    pub(super) fn stray(
        &mut self,
        id: NodeId,
        object: &Object,
        key: Token,
        ambiguous: bool,
    ) -> Scan<()> {
        // `{"id": 1, "items": []}` is a lone order, and not an empty list of orders.
        let in_envelope = object.wire_only && object.fields.len() == 1;
        let belongs_inside = in_envelope && self.graph.knows(id, self.content(key));
        let from = self.noted();
        if object.deny_unknown || ambiguous || belongs_inside {
            self.fault(Rule::UnknownKey, id, key);
        } else {
            self.repair(RepairKind::ExtraKey, id, key);
        }
        self.enclose(from, Step::Unknown(key))?;
        self.skip()?;
        self.buffers.pending.push(key);
        Ok(())
    }

    /// Deals with an object, begun at `mark`, that has unknown keys or lacks fields. Gives the
    /// value to take instead, if the object proves to be something else.
    #[cold]
    pub(super) fn settle(&mut self, reading: &Reading<'_>, mark: Mark) -> Scan<Option<Token>> {
        let &Reading { id, object, first, filled, .. } = reading;
        let end = self.pos;
        if !object.wire_only {
            self.pos = mark.pos;
            if self.may_be_carrier(reading, mark)
                && let Some(payload) = self.payload(id, filled == 1)
            {
                self.rewind(mark);
                return self.unpack(id, payload).map(Some);
            }
            let rule = self.mistaken_identity(reading);
            self.pos = end;
            if let Some(rule) = rule {
                self.rewind(mark);
                return self.refuse(rule, id).map(Some);
            }
        }
        if reading.unclosed && filled < object.fields.len() {
            return self.truncated();
        }
        for (index, field) in object.fields.iter().enumerate() {
            if matches!(self.buffers.tokens[first + index], Token::Empty) {
                let from = self.noted();
                self.buffers.tokens[first + index] = self.absent(field, reading);
                self.enclose_field(from, object, index)?;
            }
        }
        self.buffers.pending.truncate(reading.strays);
        Ok(None)
    }

    fn absent(&mut self, field: &Field, reading: &Reading<'_>) -> Token {
        let (kind, token) = match field.absent {
            Absent::Refused => return self.fault(Rule::Required, field.node, Token::Empty),
            Absent::Null => (RepairKind::MissingOption, Token::Null),
            Absent::Default => (RepairKind::Default, Token::Empty),
        };
        let meant = |key: &&Token| field.key.is_suggested_by(self.content(**key));
        if let Some(&key) = self.strays(reading).iter().find(meant) {
            return self.fault(Rule::MisspelledKey, field.node, key);
        }
        self.repair(kind, field.node, Token::Empty);
        if field.absent == Absent::Null {
            self.check_absent(field.node, self.noted());
        }
        token
    }

    /// A rule on an `Option` sees `None`, whether the reply says null or nothing.
    fn check_absent(&mut self, id: NodeId, from: usize) {
        if let Kind::Newtype(newtype) = &self.graph[id].kind {
            self.check_absent(newtype.inner, from);
            newtype.checks.iter().for_each(|&check| self.defer(check, Token::Null, from));
        }
    }

    fn strays(&self, reading: &Reading<'_>) -> &[Token] {
        &self.buffers.pending[reading.strays..]
    }

    fn given<'r>(&self, reading: &Reading<'r>) -> impl Iterator<Item = &'r Field> {
        let slots = &self.buffers.tokens[reading.first..];
        let fields = reading.object.fields.iter().zip(slots);
        fields.filter(|(_, slot)| !matches!(slot, Token::Empty)).map(|(field, _)| field)
    }

    fn may_be_carrier(&self, reading: &Reading<'_>, mark: Mark) -> bool {
        match (reading.filled, self.strays(reading)) {
            (0, [_]) => true,
            // A wrapper may be named like a field. Its value has then been read once already, so
            // at every level of a recursive type the work would double.
            (1, []) => {
                self.depth < 3
                    && self.given(reading).all(|field| field.absent == Absent::Refused)
                    && self.faulted_since(mark.journal)
            }
            (_, strays) => strays.iter().any(|&key| is_content(self.content(key))),
        }
    }

    /// The rule that the object at the cursor breaks by being something else altogether, which a
    /// type with optional fields would otherwise accept.
    fn mistaken_identity(&mut self, reading: &Reading<'_>) -> Option<Rule> {
        let (object, strays) = (reading.object, self.strays(reading));
        if strays.is_empty() || !self.given(reading).all(|field| LABELS.contains(&&*field.key.name))
        {
            return None;
        }
        let has_properties = strays.iter().any(|&key| self.content(key) == "properties");
        let has_content = strays.iter().any(|&key| is_content(self.content(key)));
        if has_properties && self.is_schema() {
            return Some(Rule::SchemaEcho);
        }
        let is_foreign =
            reading.filled == 0 && !object.fields.is_empty() && object.required().next().is_none();
        let is_call = has_content && self.within.top && self.is_named_content(reading.id);
        (is_foreign || is_call).then_some(Rule::Type)
    }

    /// `{"name": "save", "args": {..}}`, whose name is that of a tool and no part of the answer.
    fn is_named_content(&mut self, id: NodeId) -> bool {
        let (mut named, mut content) = (false, false);
        self.survey(|scanner, key| {
            let key = scanner.content(key);
            named |= key.eq_ignore_ascii_case("name");
            content |= is_content(key) && !scanner.graph.knows(id, key) && scanner.at_container();
            ControlFlow::Continue(())
        });
        named && content
    }

    /// Whether the object at the cursor, which has `properties`, is a JSON Schema.
    fn is_schema(&mut self) -> bool {
        let mut echo = false;
        self.survey(|scanner, key| {
            let value = &scanner.text[scanner.pos..];
            echo |= match scanner.content(key) {
                "type" => value.get(1..).is_some_and(|value| value.starts_with("object")),
                "required" => value.starts_with('['),
                key => matches!(key, "$schema" | "additionalProperties"),
            };
            ControlFlow::Continue(())
        });
        echo
    }
}

fn is_content(key: &str) -> bool {
    CONTENTS.iter().any(|known| key.eq_ignore_ascii_case(known))
}
