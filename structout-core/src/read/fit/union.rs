//! An untagged or externally tagged enum, whose branch shows in the value's class and keys.

use std::ops::ControlFlow;

use crate::graph::{Class, Graph, Key, Kind, NodeId};
use crate::read::journal::Entry;
use crate::read::outcome::{RepairKind, Rule};
use crate::read::scanner::Scanner;
use crate::read::stop::Scan;
use crate::read::token::{is_quote, skip_space};
use crate::tape::Token;

impl Scanner<'_> {
    #[inline(never)]
    pub(super) fn union(&mut self, id: NodeId, branches: &[NodeId]) -> Scan<Token> {
        let (graph, class) = (self.graph, self.class()?);
        if class == Class::Text && self.at_container() && !self.takes_string(id) {
            return self.coerce(id, b'"');
        }
        let mut takers = branches.iter().copied().filter(|&branch| graph.takes(branch, class));
        match (class, takers.next(), takers.clone().next()) {
            (Class::Object, Some(_), Some(_)) => self.by_keys(id, branches),
            (Class::Text, Some(first), Some(_)) => self.by_trial(first, takers),
            (Class::Text, Some(only), None) => self.unit_variant(id, only),
            (_, Some(only), _) => self.any_value(only),
            (Class::Object | Class::List, None, _) => {
                let symbol = self.symbol()?;
                self.coerce(id, symbol)
            }
            (_, None, _) => self.by_repair(id, branches),
        }
    }

    /// `serde(other)` takes an unknown name, but not that of a variant which lacks its data.
    fn unit_variant(&mut self, id: NodeId, branch: NodeId) -> Scan<Token> {
        let mark = self.mark();
        let token = self.any_value(branch)?;
        let took_other = self.buffers.journal[mark.journal..]
            .iter()
            .any(|entry| matches!(entry, Entry::Repair { kind: RepairKind::OtherVariant, .. }));
        let name = || self.text[mark.pos..self.pos].trim_matches(is_quote);
        if took_other && self.graph.has_key(id, &|key| key.is_in_any_case(name())) {
            self.rewind(mark);
            return self.refuse(Rule::Type, id);
        }
        Ok(token)
    }

    /// Whether a branch takes the string at the cursor as a string.
    #[cold]
    fn takes_string(&mut self, id: NodeId) -> bool {
        let takes = self.look(|scanner| {
            let string = scanner.string()?;
            Ok(scanner.graph.any(id, &mut |kind| match kind {
                Kind::Choice(choice) => choice.position(scanner.content(string)).is_some(),
                kind => matches!(kind, Kind::Text(_) | Kind::Scalar),
            }))
        });
        takes == Some(true)
    }

    /// For a string: the first branch that takes it as it is, or else the first that takes it.
    fn by_trial(&mut self, first: NodeId, rest: impl Iterator<Item = NodeId>) -> Scan<Token> {
        let (mark, mut repairable) = (self.mark(), None);
        for branch in std::iter::once(first).chain(rest) {
            let token = self.any_value(branch)?;
            if !self.faulted_since(mark.journal) {
                if !self.repaired_since(mark.journal) {
                    return Ok(token);
                }
                repairable.get_or_insert(branch);
            }
            self.rewind(mark);
        }
        self.any_value(repairable.unwrap_or(first))
    }

    /// For a scalar of a class that no branch takes: the one branch that can repair it.
    #[cold]
    fn by_repair(&mut self, id: NodeId, branches: &[NodeId]) -> Scan<Token> {
        let from = self.noted();
        let mut fits = |branch: &&NodeId| {
            let fits = |scanner: &mut Self| {
                scanner.any_value(**branch).map(|_| !scanner.faulted_since(from))
            };
            self.look(fits) == Some(true)
        };
        let mut fitting = branches.iter().filter(&mut fits);
        match (fitting.next(), fitting.next()) {
            (Some(&only), None) => self.any_value(only),
            _ => self.refuse(Rule::Type, id),
        }
    }

    /// For an object: the branch that has all of its keys that any branch has.
    fn by_keys(&mut self, id: NodeId, branches: &[NodeId]) -> Scan<Token> {
        if let Some(variant) = self.external_variant(branches) {
            return self.any_value(variant);
        }
        let graph = self.graph;
        let (mut left, mut keys) = (branches.to_vec(), Vec::new());
        self.survey(|scanner, key| {
            let name = scanner.content(key);
            let tests: [&dyn Fn(&Key) -> bool; 2] = [&|key| key.is(name), &|k| k.resembles(name)];
            if let Some(test) = tests.into_iter().find(|test| graph.has_key(id, test)) {
                left.retain(|&branch| graph.has_key(branch, test));
                keys.push(name.to_owned());
            }
            if left.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        left.retain(|&branch| graph.takes(branch, Class::Object));
        if keys.is_empty()
            && let Some(token) = self.carried(id)?
        {
            return Ok(token);
        }
        let complete = left.iter().find(|&&branch| has_required_keys(graph, branch, &keys));
        match complete.or(left.first().filter(|_| !keys.is_empty())) {
            Some(&branch) => self.any_value(branch),
            None => self.refuse(Rule::Type, id),
        }
    }

    /// The branch that the first key names, when no other has that key and it allows no other.
    #[inline]
    fn external_variant(&self, branches: &[NodeId]) -> Option<NodeId> {
        let rest = &self.bytes()[skip_space(self.bytes(), self.pos + 1)..];
        let mut found = None;
        for &branch in branches {
            match &self.graph[branch].kind {
                Kind::Object(object) if object.deny_unknown && object.fields.len() == 1 => {
                    found = found.or(object.fields[0].key.label_at(rest).map(|_| branch));
                }
                Kind::Choice(_) => {}
                _ => return None,
            }
        }
        found
    }
}

pub(crate) fn has_required_keys(graph: &Graph, branch: NodeId, keys: &[String]) -> bool {
    let given = |key: &Key| keys.iter().any(|name| key.resembles(name));
    graph.any(branch, &mut |kind| match kind {
        Kind::Object(object) => object.required().all(|field| given(&field.key)),
        Kind::Tagged(tagged) => given(&tagged.tag),
        kind => matches!(kind, Kind::Entries(_)),
    })
}
