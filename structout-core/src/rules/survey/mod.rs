//! The checks on a whole schema: its size and its recursion, against a dialect's limits.
//!
//! `scan` visits each derived type once and notes who holds whom; `paths` works on those notes.
//! Neither recurses from one type into the next, since const evaluation has a short stack.

mod judge;
mod paths;
mod scan;

use super::fault::Verdict;
use crate::shape::{Def, Derived, Shape, each};
use crate::{Dialect, SchemaError};

/// The size of one string enum.
#[derive(Debug, Clone, Copy)]
pub(crate) struct EnumSize {
    pub(crate) values: usize,
    pub(crate) characters: usize,
}

/// What a schema has in all.
#[derive(Clone, Copy)]
struct Totals {
    properties: usize,
    unions: usize,
    enum_values: usize,
    characters: usize,
}

/// A position inside one type: up to two keys, and then some lists.
#[derive(Clone, Copy)]
struct Place {
    /// The key that holds a variant's data.
    outer: Option<&'static str>,
    field: Option<&'static str>,
    lists: usize,
    /// The levels of nesting below the type itself.
    depth: usize,
}

/// A derived type in the schema, or its root.
#[derive(Clone, Copy)]
struct Type {
    shape: &'static Shape,
    /// How many variants it has. A value needs only one of them.
    branches: usize,
    deepest: Place,
    /// The use that leads here from the root.
    parent: usize,
    reused: bool,
    next_in_bucket: Option<usize>,
    /// Working space of `paths`.
    level: usize,
    marked: bool,
    links: u8,
}

/// One type holding another.
#[derive(Clone, Copy)]
struct Use {
    from: usize,
    to: usize,
    branch: usize,
    place: Place,
    /// A value can do without it: it is in an `Option`, or in a list that may be empty.
    optional: bool,
}

struct Survey<'a> {
    types: &'a mut [Type],
    type_count: usize,
    /// Chains of types, by their `site`.
    buckets: [Option<usize>; BUCKETS],
    /// In order of `from`, then of `branch`.
    uses: &'a mut [Use],
    use_count: usize,
    /// The tables were too small.
    overflowed: bool,
    /// Some type is used twice, without which there can be no cycle.
    has_reuse: bool,
    totals: Totals,
    /// The most characters in one enum that is long enough to have its own limit.
    long_enum: usize,
    /// The first property that is called `$ref`: its type, and its place there.
    ref_key: Option<(usize, Place)>,
    /// Count characters rather than bytes, which is slow in const code and seldom matters.
    exact: bool,
}

impl Place {
    const TOP: Self = Self { outer: None, field: None, lists: 0, depth: 0 };
}

impl Type {
    const fn new(shape: &'static Shape, parent: usize) -> Self {
        Self {
            shape,
            branches: 1,
            deepest: Place::TOP,
            parent,
            reused: false,
            next_in_bucket: None,
            level: 0,
            marked: false,
            links: 0,
        }
    }
}

const BUCKETS: usize = 64;
const NO_TYPE: Type = Type::new(Shape::BROKEN.get(), 0);
const NO_USE: Use = Use { from: 0, to: 0, branch: 0, place: Place::TOP, optional: false };

/// With no dialect, only the faults that no dialect could take. `added` holds the enums that are
/// not in the shape, because their values came at run time.
pub(crate) fn at_run_time(
    root: &'static Shape,
    dialect: Option<Dialect>,
    added: &[EnumSize],
) -> Result<(), SchemaError> {
    let mut capacity = 64;
    loop {
        let (mut types, mut uses) = (vec![NO_TYPE; capacity], vec![NO_USE; 4 * capacity]);
        let mut survey = Survey::new(&mut types, &mut uses);
        let verdict = survey.judge(root, dialect.as_slice(), added);
        if !survey.overflowed {
            return Ok(verdict?);
        }
        capacity *= 4;
    }
}

/// A schema too large for the tables passes here, and is checked at run time.
pub(super) const fn at_compile_time(root: &'static Shape, derived: &Derived) -> Verdict {
    // Setting up large tables would be most of the work for the usual, small type.
    match with_tables::<8, 16>(root, derived, true) {
        Some(verdict) => verdict,
        None => large(root, derived, true),
    }
}

const fn large(root: &'static Shape, derived: &Derived, spare_holders: bool) -> Verdict {
    match with_tables::<256, 1024>(root, derived, spare_holders) {
        Some(verdict) => verdict,
        None => Ok(()),
    }
}

/// With `spare_holders`, a type is not blamed for a fault that a type inside it reports.
const fn with_tables<const TYPES: usize, const USES: usize>(
    root: &'static Shape,
    derived: &Derived,
    spare_holders: bool,
) -> Option<Verdict> {
    let (mut types, mut uses) = ([NO_TYPE; TYPES], [NO_USE; USES]);
    let mut survey = Survey::new(&mut types, &mut uses);
    match survey.judge(root, derived.dialects, &[]) {
        _ if survey.overflowed => None,
        Err(_) if spare_holders && survey.is_reported_inside(derived) => Some(Ok(())),
        verdict => Some(verdict),
    }
}

impl<'a> Survey<'a> {
    const fn new(types: &'a mut [Type], uses: &'a mut [Use]) -> Self {
        Self {
            types,
            type_count: 0,
            buckets: [None; BUCKETS],
            uses,
            use_count: 0,
            overflowed: false,
            has_reuse: false,
            totals: Totals { properties: 0, unions: 0, enum_values: 0, characters: 0 },
            long_enum: 0,
            ref_key: None,
            exact: false,
        }
    }

    /// Types that hold each other share their faults, and the one with the lowest `site` reports.
    const fn is_reported_inside(&mut self, root: &Derived) -> bool {
        self.mark_cycles(paths::Through::Any);
        each!(inner in self.types.split_at(self.type_count).0.split_at(1).1 => {
            if let Def::Derived(derived @ Derived { generic: None, .. }) = &inner.shape.def
                && !(self.types[0].marked && inner.marked && root.site <= derived.site)
                && large(inner.shape, derived, false).is_err()
            {
                return true;
            }
        });
        false
    }
}
