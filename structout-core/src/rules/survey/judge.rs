//! Holds a survey against the limits of dialects.

use super::paths::Through;
use super::scan::is_union;
use super::{EnumSize, Survey};
use crate::Dialect;
use crate::rules::fault::{Fault, Text, Verdict, attempt, refuse};
use crate::rules::limits::Recursion;
use crate::shape::{Body, Def, Derived, Shape, each};

impl Survey<'_> {
    pub(super) const fn judge(
        &mut self,
        root: &'static Shape,
        dialects: &[Dialect],
        added: &[EnumSize],
    ) -> Verdict {
        self.count(root, added);
        if self.overflowed {
            return Ok(());
        }
        attempt!(self.has_values());
        each!(dialect in dialects => {
            let limits = dialect.limits();
            if self.totals.characters > limits.characters || self.long_enum > limits.long_enum {
                self.exact = true;
                self.count(root, added);
            }
            attempt!(self.recursion(*dialect));
            attempt!(self.keys(*dialect));
            attempt!(self.size(*dialect));
            attempt!(self.depth(*dialect));
        });
        Ok(())
    }

    const fn count(&mut self, root: &'static Shape, added: &[EnumSize]) {
        let of_root = self.scan(root);
        each!(size in added => { self.string_enum(*size) });
        if is_wrapped(root) {
            self.property("value", is_union(root));
        } else if self.types[0].reused {
            // `"$ref": "#"` is not portable, so a recursive root is also written under `$defs`.
            self.totals.properties += of_root.properties;
            self.totals.unions += of_root.unions;
            self.totals.characters += of_root.characters;
        }
    }

    const fn has_values(&mut self) -> Verdict {
        if self.mark_cycles(Through::Required).is_some()
            && let Some(endless) = self.endless_use()
        {
            return self.blame(
                endless,
                "every `{}` must hold another, so none can be written down\n\
                 help: put it in an `Option` or a `Vec` that may be empty, or add a variant without it",
                "",
            );
        }
        let Some(closing) = self.mark_cycles(Through::SameValue) else { return Ok(()) };
        self.blame(
            closing,
            "`{}` holds itself with no key or list in between, so reading it would never end\n\
             help: put the inner one in a named field",
            "",
        )
    }

    const fn recursion(&mut self, dialect: Dialect) -> Verdict {
        let (through, template) = match dialect.limits().recursion {
            Recursion::Any => return Ok(()),
            Recursion::Optional => (
                Through::Required,
                "`{}` holds itself, which {} takes only through a null or an empty list\n\
                 help: put the inner one in an `Option` or a `Vec`",
            ),
            Recursion::None => (
                Through::Any,
                "`{}` holds itself, and {} takes no recursive schema\n\
                 help: use a flat list whose items refer to each other by id",
            ),
        };
        let Some(closing) = self.mark_cycles(through) else { return Ok(()) };
        self.blame(closing, template, dialect.name())
    }

    /// A fault at the use `index`. `template` takes the name of the type used, and `dialect`.
    const fn blame(&self, index: usize, template: &str, dialect: &str) -> Verdict {
        let link = &self.uses[index];
        let fault = Fault::new(template, &[self.types[link.to].shape.name, dialect]);
        Err(self.locate(&fault, link.from, link.place))
    }

    const fn keys(&self, dialect: Dialect) -> Verdict {
        match self.ref_key {
            Some((index, place)) if !dialect.limits().takes_ref_key => {
                let template = "llama.cpp takes any key `$ref` for a reference\n\
                                help: `rename` it, and keep `$ref` as an `alias` if you need it";
                Err(self.locate(&Fault::new(template, &[]), index, place))
            }
            _ => Ok(()),
        }
    }

    const fn size(&self, dialect: Dialect) -> Verdict {
        let (totals, limits) = (&self.totals, dialect.limits());
        let split = "split the type, and ask for each part in a call of its own";
        let shorten = "shorten the names with `rename`";
        let (count, limit, what, help) = if totals.properties > limits.properties {
            (totals.properties, limits.properties, "properties", split)
        } else if totals.unions > limits.unions {
            let help = "make some of them required, as with an empty string or list for \"none\"";
            (totals.unions, limits.unions, "properties that are optional or enums with data", help)
        } else if totals.enum_values > limits.enum_values {
            let help = "offer fewer, or take a string and check it with `validate`";
            (totals.enum_values, limits.enum_values, "enum values", help)
        } else if self.long_enum > limits.long_enum {
            (self.long_enum, limits.long_enum, "characters in one enum of over 250 values", shorten)
        } else if totals.characters > limits.characters {
            (totals.characters, limits.characters, "characters in its names and values", shorten)
        } else {
            return Ok(());
        };
        self.too_many(count, what, dialect, limit, help)
    }

    const fn depth(&mut self, dialect: Dialect) -> Verdict {
        let (index, level) = self.deepest(is_wrapped(self.types[0].shape) as usize);
        let limit = dialect.limits().depth;
        if level <= limit {
            return Ok(());
        }
        let help = "flatten a struct on the way there; each key and each list is a level";
        match self.too_many(level, "levels of nesting", dialect, limit, help) {
            Err(fault) => Err(self.locate(&fault, index, self.types[index].deepest)),
            passed => passed,
        }
    }

    const fn too_many(
        &self,
        count: usize,
        what: &str,
        dialect: Dialect,
        limit: usize,
        help: &str,
    ) -> Verdict {
        let (root, count, limit) =
            (self.types[0].shape.name, Text::number(count), Text::number(limit));
        refuse(
            "the schema of `{}` has {} {}, and {} takes {}\nhelp: {}",
            &[root, count.as_str(), what, dialect.name(), limit.as_str(), help],
        )
    }
}

/// A root that is not a struct travels inside an object with one key.
const fn is_wrapped(root: &Shape) -> bool {
    !matches!(root.wire().def, Def::Derived(Derived { body: Body::Struct(_), .. }))
}
