//! The whole answer: in its envelope, bare, or encoded as a string.

use std::ops::ControlFlow;

use crate::graph::{Class, Key, Kind};
use crate::read::outcome::RepairKind;
use crate::read::scanner::Scanner;
use crate::read::stop::{Cause, Scan};
use crate::read::token::skip_space;
use crate::tape::Token;

impl Scanner<'_> {
    /// Reads the value at the cursor as the graph's root.
    #[inline]
    pub(crate) fn root(&mut self) -> Scan<Token> {
        let graph = self.graph;
        match (self.byte(self.pos), &graph[graph.root].kind) {
            (b'{', Kind::Object(object)) => self.object(graph.root, object),
            _ => self.other_root(),
        }
    }

    fn other_root(&mut self) -> Scan<Token> {
        let graph = self.graph;
        let instead = match (self.symbol()?, graph.envelope()) {
            (b'{', Some(envelope)) if self.is_envelope(&envelope.fields[0].key) => {
                let token = self.object(graph.root, envelope)?;
                self.tape().children(token).first().copied()
            }
            (b'{', Some(_)) => self.carried(graph.root)?,
            (b'"' | b'\'', _) => self.encoded()?,
            _ => None,
        };
        instead.map_or_else(|| self.any_value(graph.root), Ok)
    }

    /// Whether the object at the cursor is `{"items": ..}` or `{"value": ..}` around the root,
    /// and not a bare root with a key of that name.
    fn is_envelope(&mut self, key: &Key) -> bool {
        let (graph, bytes) = (self.graph, self.bytes());
        let is_own_key = graph.has_key(graph.root, &|own| own.is_in_any_case(&key.name));
        if !is_own_key && key.label_at(&bytes[skip_space(bytes, self.pos + 1)..]).is_some() {
            return true;
        }
        let (mut members, mut found, mut fits) = (0, false, false);
        self.survey(|scanner, name| {
            members += 1;
            if key.resembles(scanner.content(name)) {
                found = true;
                fits = scanner.look(Self::class).is_some_and(|c| graph.takes(graph.root, c));
            }
            ControlFlow::Continue(())
        });
        found && (!is_own_key || (members == 1 && fits))
    }

    /// Reads the string at the cursor as a reply of its own, if there is an answer in it.
    #[cold]
    fn encoded(&mut self) -> Scan<Option<Token>> {
        let (graph, mark) = (self.graph, self.mark());
        let string = self.string()?;
        let content = self.content(string).trim_start();
        let holds_json = if graph.takes(graph.root, Class::Text) {
            content.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with("\"value\""))
        } else {
            content.contains(['{', '['])
        };
        if holds_json {
            #[allow(clippy::redundant_closure_for_method_calls, reason = "it fixes the lifetime")]
            match self.value_inside(string, mark.pos, |inner| inner.answer()) {
                Ok(token) => {
                    self.repair_at(RepairKind::DoubleEncoded, mark.pos);
                    return Ok(Some(token));
                }
                Err(stopped) if self.stop.cause != Cause::NoAnswer => return Err(stopped),
                Err(_) => {}
            }
        }
        self.rewind(mark);
        Ok(None)
    }
}
