//! Cycles, depth and finiteness, worked out from who holds whom.

use super::{Place, Survey, Use};
use crate::rules::fault::Fault;

/// Which uses a cycle may be made of.
#[derive(Clone, Copy)]
pub(super) enum Through {
    Any,
    Required,
    /// Those with no key or list in between, which take no text to read.
    SameValue,
}

impl Through {
    const fn allows(self, link: &Use) -> bool {
        match self {
            Self::Any => true,
            Self::Required => !link.optional,
            Self::SameValue => link.place.depth == 0,
        }
    }
}

/// Runs `$body` for each index below `$count`.
macro_rules! for_indexes {
    ($index:ident < $count:expr => $body:block) => {{
        let mut next = 0;
        while next < $count {
            let $index = next;
            next += 1;
            $body
        }
    }};
}

impl Survey<'_> {
    /// Marks the types on or between cycles, and gives a use that closes one.
    ///
    /// A type that holds no marked type, or that none holds, loses its mark until none does.
    pub(super) const fn mark_cycles(&mut self, through: Through) -> Option<usize> {
        const HOLDS: u8 = 1;
        const HELD: u8 = 2;

        for_indexes!(i < self.type_count => { self.types[i].marked = self.has_reuse });
        let (mut changed, mut closing) = (self.has_reuse, None);
        while changed {
            (changed, closing) = (false, None);
            for_indexes!(i < self.use_count => {
                let link @ Use { from, to, .. } = &self.uses[i];
                if self.types[*from].marked && self.types[*to].marked && through.allows(link) {
                    self.types[*from].links |= HOLDS;
                    self.types[*to].links |= HELD;
                    if *to <= *from && closing.is_none() {
                        closing = Some(i);
                    }
                }
            });
            for_indexes!(i < self.type_count => {
                let this = &mut self.types[i];
                changed |= this.marked && this.links != HOLDS | HELD;
                (this.marked, this.links) = (this.links == HOLDS | HELD, 0);
            });
        }
        closing
    }

    /// A use by which a type with no finite value needs another such type.
    pub(super) const fn endless_use(&mut self) -> Option<usize> {
        // Here the mark means that some variant needs only types that are known to be finite.
        for_indexes!(i < self.type_count => { self.types[i].marked = false });
        let (mut changed, mut blocking) = (true, None);
        while changed {
            (changed, blocking) = (false, None);
            for_indexes!(i < self.type_count => { self.types[i].level = self.types[i].branches });
            let mut blocked = None;
            for_indexes!(i < self.use_count => {
                let Use { from, to, branch, optional, .. } = self.uses[i];
                if optional || self.types[from].marked || self.types[to].marked {
                    continue;
                }
                if !matches!(blocked, Some((f, b)) if f == from && b == branch) {
                    self.types[from].level -= 1;
                }
                blocked = Some((from, branch));
                if to <= from {
                    blocking = Some(i);
                }
            });
            for_indexes!(i < self.type_count => {
                let this = &mut self.types[i];
                changed |= !this.marked && this.level > 0;
                this.marked |= this.level > 0;
            });
        }
        blocking
    }

    /// The type with the most deeply nested value, and that value's level. A type on a cycle is a
    /// definition of its own, and starts again from the top.
    pub(super) const fn deepest(&mut self, root_level: usize) -> (usize, usize) {
        self.mark_cycles(Through::Any);
        for_indexes!(i < self.type_count => { self.types[i].level = 0 });
        self.types[0].level = root_level;
        let mut changed = true;
        while changed {
            changed = false;
            for_indexes!(i < self.use_count => {
                let Use { from, to, place, .. } = self.uses[i];
                let level = self.types[from].level + place.depth;
                let held = &mut self.types[to];
                if !held.marked && level > held.level {
                    (held.level, held.parent, changed) = (level, i, true);
                }
            });
        }
        let mut deepest = (0, 0);
        for_indexes!(i < self.type_count => {
            let level = self.types[i].level + self.types[i].deepest.depth;
            if level > deepest.1 {
                deepest = (i, level);
            }
        });
        deepest
    }

    /// Gives `fault` the path to `place` in the type at `index`.
    pub(super) const fn locate(&self, fault: &Fault, mut index: usize, mut place: Place) -> Fault {
        let mut fault = *fault;
        loop {
            for_indexes!(_list < place.lists => { fault = fault.under("*") });
            if let Some(field) = place.field {
                fault = fault.under(field);
            }
            if let Some(outer) = place.outer {
                fault = fault.under(outer);
            }
            if index == 0 {
                return fault;
            }
            Use { from: index, place, .. } = self.uses[self.types[index].parent];
        }
    }
}
