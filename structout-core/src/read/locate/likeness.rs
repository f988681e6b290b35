//! Whether a piece of JSON is an attempt at the type, judged by its keys and not its validity.

use std::ops::ControlFlow;

use crate::graph::{Class, Kind, NodeId};
use crate::read::scanner::Scanner;
use crate::read::stop::Scan;
use crate::read::token::{Container, skip_space};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Likeness {
    Unlike,
    /// It would fit, but so might any mention in prose: `[]`, `[1]`, `{"status": 404}`.
    Faint,
    /// It is an attempt if it is valid: one key of the type among many others.
    Partial,
    /// It is an attempt, even if it is invalid or cut off.
    Clear,
}

impl Scanner<'_> {
    /// How like the root the value at the cursor is.
    pub(super) fn likeness(&mut self) -> Likeness {
        let root = self.graph.root;
        self.look(|scanner| scanner.measure(root, &mut 0)).unwrap_or(Likeness::Unlike)
    }

    /// Whether the root is a struct that no other JSON can fit by chance.
    pub(super) fn has_required_key(&self) -> bool {
        let root = self.graph.wire(self.graph.root);
        matches!(root, Kind::Object(object) if object.required().next().is_some())
    }

    /// How like `id` the value at the cursor is. `innermost` is moved past each carrier. This
    /// leaves the cursor anywhere.
    pub(crate) fn measure(&mut self, id: NodeId, innermost: &mut usize) -> Scan<Likeness> {
        let (graph, symbol, start) = (self.graph, self.symbol()?, self.pos);
        *innermost = start;
        match symbol {
            b'{' => self.measure_object(id, innermost),
            b'[' => self.measure_list(id, innermost),
            b'"' | b'\''
                if !graph.takes(id, Class::Text) || self.within.container == Container::Root =>
            {
                let string = self.string()?;
                if self.content(string).trim_start().starts_with(['{', '[']) {
                    return self.inside(string, start, |inner| inner.measure(id, &mut 0));
                }
                Ok(faint_if(graph.takes_scalars(id)))
            }
            _ => Ok(match self.class()? {
                Class::Null => faint_if(graph.takes(id, Class::Null)),
                _ => faint_if(graph.takes_scalars(id)),
            }),
        }
    }

    /// Whether the value at the cursor is like `{"status": "ok", "data": ..}` around a valid
    /// answer. That is not unwrapped, but neither may another answer win over it.
    pub(super) fn encloses_answer(&mut self) -> bool {
        let (root, mut found) = (self.graph.root, false);
        if self.byte(self.pos) != b'{' {
            return false;
        }
        self.survey(|scanner, key| {
            let from = scanner.noted();
            found = !scanner.disowns(root, scanner.content(key))
                && scanner.has_known_key(root)
                && scanner.look(|s| s.root().map(|_| !s.faulted_since(from))) == Some(true);
            if found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        found
    }

    /// Whether the value at the cursor, or its first item, is an object with a key of `id`.
    pub(crate) fn has_known_key(&mut self, id: NodeId) -> bool {
        let found = self.look(|scanner| {
            if scanner.symbol()? == b'[' {
                scanner.open(Container::List)?;
            }
            Ok(scanner.symbol()? == b'{' && scanner.count_keys(id).0 > 0)
        });
        found == Some(true)
    }

    fn measure_object(&mut self, id: NodeId, innermost: &mut usize) -> Scan<Likeness> {
        let graph = self.graph;
        let first_key = &self.bytes()[skip_space(self.bytes(), self.pos + 1)..];
        if graph.has_key(id, &|key| key.label_at(first_key).is_some()) {
            return Ok(Likeness::Clear);
        }
        let (known, total) = self.count_keys(id);
        if known > 1 || (known == 1 && total <= 2) {
            return Ok(Likeness::Clear);
        }
        if let Some(payload) = self.carrier_form(id, false) {
            self.pos = payload.at;
            self.descend()?;
            return self.measure(id, innermost);
        }
        Ok(match known {
            0 => faint_if(total == 0 && graph.takes(id, Class::Object)),
            _ => Likeness::Partial,
        })
    }

    /// How many of the object's keys belong to `id`, and how many it has. The count stops once
    /// the object is clearly an attempt.
    fn count_keys(&mut self, id: NodeId) -> (usize, usize) {
        let graph = self.graph;
        let envelope = graph.envelope().filter(|_| id == graph.root);
        let (mut known, mut total) = (0, 0);
        self.survey(|scanner, key| {
            let name = scanner.content(key);
            let in_envelope = envelope.is_some_and(|object| object.fields[0].key.resembles(name));
            known += usize::from(in_envelope || graph.knows(id, name));
            total += 1;
            let clear = known == total || known > 1;
            if clear { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        (known, total)
    }

    fn measure_list(&mut self, id: NodeId, innermost: &mut usize) -> Scan<Likeness> {
        let graph = self.graph;
        // A map's entries and a list of one object are both judged as `id` itself.
        let (is_list, item) = (graph.takes(id, Class::List), graph.item(id).unwrap_or(id));
        self.open(Container::List)?;
        let mut more = self.first()?;
        if !more {
            return Ok(faint_if(is_list));
        }
        let mut best = Likeness::Unlike;
        while more && best < Likeness::Clear {
            let likeness = match self.class() {
                Ok(Class::Object | Class::List) => {
                    let innermost = if is_list { &mut 0 } else { &mut *innermost };
                    self.look(|scanner| scanner.measure(item, innermost))
                        .unwrap_or(Likeness::Unlike)
                }
                Ok(class) if item != id => self.scalar_item_likeness(item, class, best),
                _ => Likeness::Unlike,
            };
            best = best.max(likeness);
            more = best < Likeness::Clear && self.skip().and_then(|_| self.next()).unwrap_or(false);
        }
        Ok(best)
    }

    fn scalar_item_likeness(&self, item: NodeId, class: Class, so_far: Likeness) -> Likeness {
        let is_word = class == Class::Text && self.byte(self.pos).is_ascii_alphanumeric();
        match class {
            // One number in brackets is as often a citation.
            Class::Number if so_far == Likeness::Unlike => faint_if(self.graph.takes_scalars(item)),
            _ if !is_word && self.graph.takes(item, class) => Likeness::Clear,
            _ if self.graph.takes_scalars(item) || self.at_container() => Likeness::Partial,
            _ => Likeness::Unlike,
        }
    }
}

fn faint_if(fits: bool) -> Likeness {
    if fits { Likeness::Faint } else { Likeness::Unlike }
}
