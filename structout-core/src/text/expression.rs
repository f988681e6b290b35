//! A pattern as a tree, with the meaning that ECMA-262 gives it.
//!
//! Engines differ over `\d`, `.` and much else. The tree spells each of them out as a set of
//! characters, so it can be written again for the `regex` crate or for a server's grammar.

/// One part of a pattern. A whole pattern is a [`Group`](Self::Group).
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Expression {
    Char(CharSet),
    Start,
    End,
    /// `\b`, or `\B` if false.
    Boundary(bool),
    /// Alternatives, each a sequence.
    Group(Vec<Vec<Self>>),
    /// Greedy or lazy: that changes where a match ends, but not whether there is one.
    Repeat {
        item: Box<Self>,
        min: u32,
        max: Option<u32>,
    },
}

impl Expression {
    /// `None` if the pattern is malformed, or uses lookaround, backreferences, flags or `\p`.
    pub(super) fn parse(pattern: &str) -> Option<Self> {
        let mut parser = Parser { rest: pattern };
        parser.group().filter(|_| parser.rest.is_empty())
    }

    /// What stands between `^` and `$`, if those enclose the whole pattern.
    pub(crate) fn anchored(&self) -> Option<&[Self]> {
        let Self::Group(alternatives) = self else { return None };
        let [sequence] = alternatives.as_slice() else { return None };
        sequence.strip_prefix(&[Self::Start])?.strip_suffix(&[Self::End])
    }
}

/// Code points, as inclusive ranges that are sorted and do not touch.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct CharSet(Vec<(char, char)>);

const DIGIT: &[(char, char)] = &[('0', '9')];
const WORD: &[(char, char)] = &[('0', '9'), ('A', 'Z'), ('_', '_'), ('a', 'z')];
const LINE_END: &[(char, char)] = &[('\n', '\n'), ('\r', '\r'), ('\u{2028}', '\u{2029}')];
const SPACE: &[(char, char)] = &[
    ('\t', '\r'),
    (' ', ' '),
    ('\u{a0}', '\u{a0}'),
    ('\u{1680}', '\u{1680}'),
    ('\u{2000}', '\u{200a}'),
    ('\u{2028}', '\u{2029}'),
    ('\u{202f}', '\u{202f}'),
    ('\u{205f}', '\u{205f}'),
    ('\u{3000}', '\u{3000}'),
    ('\u{feff}', '\u{feff}'),
];

impl CharSet {
    fn new(ranges: &[(char, char)]) -> Self {
        let mut ranges = ranges.to_vec();
        ranges.sort_unstable();
        ranges.dedup_by(|next, kept| {
            let touches = after(kept.1).is_none_or(|after| next.0 <= after);
            if touches {
                kept.1 = kept.1.max(next.1);
            }
            touches
        });
        Self(ranges)
    }

    fn of(only: char) -> Self {
        Self(vec![(only, only)])
    }

    fn complement(&self) -> Self {
        let starts = [Some('\0')].into_iter().chain(self.0.iter().map(|range| after(range.1)));
        let ends = self.0.iter().map(|range| ('\0'..range.0).next_back()).chain([Some(char::MAX)]);
        Self(starts.zip(ends).filter_map(|(start, end)| start.zip(end)).collect())
    }

    pub(crate) fn ranges(&self) -> &[(char, char)] {
        &self.0
    }

    /// The set's one member, if it has no other.
    pub(crate) fn only(&self) -> Option<char> {
        match self.0[..] {
            [(first, last)] if first == last => Some(first),
            _ => None,
        }
    }
}

fn after(char: char) -> Option<char> {
    (char..=char::MAX).nth(1)
}

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn group(&mut self) -> Option<Expression> {
        let (mut alternatives, mut sequence) = (Vec::new(), Vec::new());
        while !self.rest.is_empty() && !self.rest.starts_with(')') {
            if self.eat("|") {
                alternatives.push(std::mem::take(&mut sequence));
                continue;
            }
            let item = self.atom()?;
            sequence.push(match self.count() {
                Some((min, max)) => Expression::Repeat { item: Box::new(item), min, max },
                None => item,
            });
        }
        alternatives.push(sequence);
        Some(Expression::Group(alternatives))
    }

    fn atom(&mut self) -> Option<Expression> {
        Some(match self.next()? {
            '^' => Expression::Start,
            '$' => Expression::End,
            '(' => {
                self.eat("?:");
                self.group().filter(|_| self.eat(")"))?
            }
            '*' | '+' | '?' => return None,
            '.' => Expression::Char(CharSet::new(LINE_END).complement()),
            '[' => Expression::Char(self.class()?),
            '\\' if self.eat("b") => Expression::Boundary(true),
            '\\' if self.eat("B") => Expression::Boundary(false),
            '\\' => Expression::Char(self.escape()?),
            other => Expression::Char(CharSet::of(other)),
        })
    }

    /// A quantifier, if one comes next. A brace that opens none is left to be read as text.
    fn count(&mut self) -> Option<(u32, Option<u32>)> {
        let mut ahead = Self { rest: self.rest };
        let count = match ahead.next()? {
            '*' => (0, None),
            '+' => (1, None),
            '?' => (0, Some(1)),
            '{' => {
                let min = ahead.number()?;
                let max = if ahead.eat(",") { ahead.number() } else { Some(min) };
                ahead.eat("}").then_some((min, max))?
            }
            _ => return None,
        };
        ahead.eat("?");
        *self = ahead;
        Some(count)
    }

    fn class(&mut self) -> Option<CharSet> {
        let negated = self.eat("^");
        let mut ranges = Vec::new();
        while !self.eat("]") {
            let first = self.member()?;
            if self.rest.starts_with("-]") || !self.eat("-") {
                ranges.extend(first.0);
                continue;
            }
            let last = self.member()?;
            match (first.only(), last.only()) {
                (Some(first), Some(last)) if first <= last => ranges.push((first, last)),
                (Some(_), Some(_)) => return None,
                // In `[\w-.]` the hyphen stands for itself.
                _ => ranges.extend([first.0, last.0, vec![('-', '-')]].concat()),
            }
        }
        let set = CharSet::new(&ranges);
        Some(if negated { set.complement() } else { set })
    }

    fn member(&mut self) -> Option<CharSet> {
        match self.next()? {
            '\\' => self.escape(),
            other => Some(CharSet::of(other)),
        }
    }

    fn escape(&mut self) -> Option<CharSet> {
        let only = match self.next()? {
            'd' => return Some(CharSet::new(DIGIT)),
            'w' => return Some(CharSet::new(WORD)),
            's' => return Some(CharSet::new(SPACE)),
            'D' => return Some(CharSet::new(DIGIT).complement()),
            'W' => return Some(CharSet::new(WORD).complement()),
            'S' => return Some(CharSet::new(SPACE).complement()),
            'b' => '\x08',
            't' => '\t',
            'n' => '\n',
            'v' => '\x0b',
            'f' => '\x0c',
            'r' => '\r',
            '0' if !self.rest.starts_with(|next: char| next.is_ascii_digit()) => '\0',
            'c' => char::from_u32(u32::from(self.next().filter(char::is_ascii_alphabetic)?) % 32)?,
            'x' => self.code_point(2)?,
            'u' if self.eat("{") => {
                self.code_point(self.rest.find('}')?).filter(|_| self.eat("}"))?
            }
            'u' => self.code_point(4)?,
            other if other.is_ascii_alphanumeric() => return None,
            other => other,
        };
        Some(CharSet::of(only))
    }

    fn code_point(&mut self, digits: usize) -> Option<char> {
        char::from_u32(u32::from_str_radix(self.take(digits)?, 16).ok()?)
    }

    fn number(&mut self) -> Option<u32> {
        self.take(self.rest.bytes().take_while(u8::is_ascii_digit).count())?.parse().ok()
    }

    fn take(&mut self, bytes: usize) -> Option<&'a str> {
        let (taken, rest) = self.rest.split_at_checked(bytes)?;
        self.rest = rest;
        Some(taken)
    }

    fn next(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(next)
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).inspect(|rest| self.rest = rest).is_some()
    }
}
