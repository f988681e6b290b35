//! Regular expressions as JSON Schema means them: unanchored, with ECMA-262's classes.

use std::fmt::{self, Display, Formatter};

use regex::{Regex, RegexBuilder};

use super::Expression;
use super::runs::Runs;

/// A compiled `pattern`.
#[derive(Debug, Clone)]
pub(crate) struct Pattern {
    source: &'static str,
    expression: Expression,
    matcher: Matcher,
}

#[derive(Debug, Clone)]
enum Matcher {
    Runs(Runs),
    Regex(Regex),
}

impl Pattern {
    pub(crate) fn new(source: &'static str) -> Result<Self, regex::Error> {
        let expression = Expression::parse(source)
            .ok_or_else(|| regex::Error::Syntax(format!("`{source}` is not a portable pattern")))?;
        let matcher = match Runs::new(&expression) {
            Some(runs) => Matcher::Runs(runs),
            None => Matcher::Regex(compile(&expression)?),
        };
        Ok(Self { source, expression, matcher })
    }

    pub(crate) fn source(&self) -> &'static str {
        self.source
    }

    pub(crate) fn expression(&self) -> &Expression {
        &self.expression
    }

    #[inline]
    pub(crate) fn is_match(&self, text: &str) -> bool {
        match &self.matcher {
            Matcher::Runs(runs) => runs.is_match(text.as_bytes()),
            Matcher::Regex(regex) => regex.is_match(text),
        }
    }
}

fn compile(expression: &Expression) -> Result<Regex, regex::Error> {
    // A pattern is the program's own text, and the derive has already bounded its size.
    RegexBuilder::new(&RustSyntax(expression).to_string()).size_limit(usize::MAX).build()
}

/// Writes a pattern for the `regex` crate, using none of its Unicode tables.
struct RustSyntax<'a>(&'a Expression);

impl Display for RustSyntax<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0 {
            Expression::Start => f.write_str("^"),
            Expression::End => f.write_str("$"),
            Expression::Boundary(true) => f.write_str(r"(?-u:\b)"),
            Expression::Boundary(false) => f.write_str(r"(?-u:\B)"),
            Expression::Char(set) if set.ranges().is_empty() => f.write_str("[a&&b]"),
            Expression::Char(set) => {
                f.write_str("[")?;
                for (first, last) in set.ranges() {
                    write!(f, "{}-{}", first.escape_unicode(), last.escape_unicode())?;
                }
                f.write_str("]")
            }
            Expression::Group(alternatives) => {
                for (index, sequence) in alternatives.iter().enumerate() {
                    f.write_str(if index == 0 { "(?:" } else { "|" })?;
                    sequence.iter().try_for_each(|part| Self(part).fmt(f))?;
                }
                f.write_str(")")
            }
            Expression::Repeat { item, min, max } => match max {
                Some(max) => write!(f, "{}{{{min},{max}}}", Self(item)),
                None => write!(f, "{}{{{min},}}", Self(item)),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_mean_what_ecma_says() {
        for (source, good, bad) in [
            ("a+", "xaay", "xy"),
            ("^a$", "a", "a\n"),
            (r"^\d\w$", "1_", "৪é"),
            (r"^\s$", "\u{feff}", "\u{85}"),
            (r"^[^\S\n]$", "\u{a0}", "\n"),
            ("^.$", "💩", "\r"),
            ("^[^a]{2}$", "é💩", "é"),
            (r"^[\w-.]+$", "a-b.c", "a,b"),
            ("^[a&&b~~[]$", "&", "c"),
            (r"\bé?a\b", "éaé", "ba"),
            (r"^\x41\u00e9\u{1F4A9}\cC\/$", "Aé💩\x03/", "A"),
            ("^(?:a|bc){2,}?$", "abc", "a"),
            ("^a{,2}$", "a{,2}", "aa"),
            ("^[^]$|[]", "\n", "ab"),
        ] {
            let pattern = Pattern::new(source).unwrap();
            assert!(pattern.is_match(good) && !pattern.is_match(bad), "{source}");
        }
    }

    #[test]
    fn what_is_not_portable_is_refused() {
        for source in ["(?=a)", "(?i)a", r"(a)\1", r"\p{L}", "(a", "a)", "[a", "[b-a]", "a**", "\\"]
        {
            assert!(Pattern::new(source).is_err(), "{source}");
        }
    }

    #[test]
    fn the_short_cut_agrees_with_the_automaton() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut compared = 0;
        for _ in 0..400 {
            let mut source = String::from("^");
            for _ in 0..rng.usize(..4) {
                source += rng.choice(["a", "b", "[ab]", r"\d"]).unwrap();
                source += rng.choice(["", "?", "*", "+", "{2}", "{1,2}"]).unwrap();
            }
            let expression = Expression::parse(&(source + "$")).unwrap();
            let Some(runs) = Runs::new(&expression) else { continue };
            let regex = compile(&expression).unwrap();
            for _ in 0..50 {
                let text: String =
                    (0..rng.usize(..5)).filter_map(|_| rng.choice(['a', 'b', '1', 'é'])).collect();
                assert_eq!(runs.is_match(text.as_bytes()), regex.is_match(&text), "{regex} {text}");
            }
            compared += 1;
        }
        assert!(compared > 100);
    }
}
