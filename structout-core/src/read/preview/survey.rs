//! An object that may be any of several variants. Its members are passed over until a tag or a key
//! decides, and then it is read again from its brace.

use super::Source;
use super::container::Role;
use super::machine::Machine;
use crate::graph::{Class, Graph, Key, Kind, NodeId};
use crate::read::fit::{find, has_required_keys};

#[derive(Default)]
pub(super) struct Survey {
    /// The branches of an enum without a tag that have every key in `keys`.
    left: Vec<NodeId>,
    keys: Vec<String>,
    /// The next value is the tag.
    at_tag: bool,
}

impl Survey {
    pub(super) fn begin(&mut self, graph: &Graph, kind: &Kind) {
        self.left.clear();
        self.keys.clear();
        if let Kind::Union(branches) = kind {
            self.left.extend(branches.iter().filter(|&&id| graph.takes(id, Class::Object)));
        }
    }
}

impl Machine {
    pub(super) fn survey_key(&mut self, source: &Source, id: NodeId) {
        let (graph, mut survey) = (&*source.graph, std::mem::take(&mut self.survey));
        let name = self.leaf_text(source);
        let tests: [&dyn Fn(&Key) -> bool; 2] = [&|key| key.is(name), &|key| key.resembles(name)];
        if let Kind::Tagged(tagged) = &graph[id].kind {
            survey.at_tag = tests.iter().any(|test| test(&tagged.tag));
        } else if let Some(test) = tests.into_iter().find(|test| graph.has_key(id, test)) {
            survey.left.retain(|&branch| graph.has_key(branch, test));
            survey.keys.push(name.to_owned());
        }
        (self.survey, self.target, self.leaf.end) = (survey, None, 0);
        if let [only] = self.survey.left[..] {
            self.reopen(source, only);
        }
    }

    /// Looks at a leaf that has no place in the tree, in case it is the tag.
    #[inline(never)]
    pub(super) fn survey_value(&mut self, source: &Source) {
        if let Some(id) = self.surveyed().filter(|_| self.survey.at_tag)
            && let Kind::Tagged(tagged) = &source.graph[id].kind
        {
            let known = find(&tagged.values, self.leaf_text(source)).map(|(index, _)| index);
            if let Some(index) = known.or(tagged.values.other) {
                self.reopen(source, tagged.variants[index]);
            }
        }
    }

    /// At the closing brace: whether the keys that are absent decide, and the object is reopened.
    #[inline]
    pub(super) fn survey_end(&mut self, source: &Source) -> bool {
        if self.surveyed().is_none() {
            return false;
        }
        let Survey { left, keys, .. } = &self.survey;
        let complete = left.iter().find(|&&id| has_required_keys(&source.graph, id, keys));
        if let Some(&branch) = complete {
            self.reopen(source, branch);
            return true;
        }
        self.keep_unread();
        false
    }

    #[inline]
    fn surveyed(&self) -> Option<NodeId> {
        match self.frames.last()?.role {
            Role::Survey(id) => Some(id),
            _ => None,
        }
    }
}
