//! A pattern as a dialect can take it, if it can.

use std::fmt::Write;

use crate::rules::keywords::Patterns;
use crate::text::{CharSet, Expression, Pattern};

/// The most characters that a pattern may unroll to. llama.cpp drops the whole grammar at 2,000
/// rules for one repetition, and Ollama's runner crashes.
const LARGEST_GRAMMAR: u32 = 500;

pub(super) fn write(pattern: &Pattern, support: Patterns) -> Option<String> {
    match support {
        Patterns::None => None,
        Patterns::AsWritten { largest_count } => {
            is_plain(pattern.expression(), largest_count).then(|| pattern.source().into())
        }
        Patterns::Grammar => {
            let body = sequence(pattern.expression().anchored()?)?;
            (body.size <= LARGEST_GRAMMAR).then(|| format!("^{}$", body.text))
        }
    }
}

fn is_plain(expression: &Expression, largest_count: u32) -> bool {
    match expression {
        Expression::Char(_) | Expression::Start | Expression::End => true,
        Expression::Boundary(_) => false,
        Expression::Group(alternatives) => {
            alternatives.iter().flatten().all(|part| is_plain(part, largest_count))
        }
        Expression::Repeat { item, min, max } => {
            max.unwrap_or(*min) <= largest_count && is_plain(item, largest_count)
        }
    }
}

/// Part of a pattern in the syntax that local servers read rightly: no `\d`, `(?:` or `*?`.
struct Piece {
    text: String,
    /// How many characters it has once its counts are unrolled.
    size: u32,
    may_be_empty: bool,
}

fn sequence(parts: &[Expression]) -> Option<Piece> {
    let mut whole = Piece { text: String::new(), size: 0, may_be_empty: true };
    for part in parts {
        let part = piece(part)?;
        whole.text += &part.text;
        whole.size = whole.size.checked_add(part.size)?;
        whole.may_be_empty &= part.may_be_empty;
    }
    (!parts.is_empty()).then_some(whole)
}

fn piece(expression: &Expression) -> Option<Piece> {
    match expression {
        Expression::Start | Expression::End | Expression::Boundary(_) => None,
        Expression::Char(set) => Some(Piece { text: class(set)?, size: 1, may_be_empty: false }),
        Expression::Group(alternatives) => {
            let pieces: Vec<_> =
                alternatives.iter().map(|it| sequence(it)).collect::<Option<_>>()?;
            let texts: Vec<_> = pieces.iter().map(|piece| piece.text.as_str()).collect();
            Some(Piece {
                text: format!("({})", texts.join("|")),
                size: pieces.iter().try_fold(0_u32, |size, piece| size.checked_add(piece.size))?,
                may_be_empty: pieces.iter().any(|piece| piece.may_be_empty),
            })
        }
        Expression::Repeat { item, min, max } => {
            // Repeating what may be empty is left recursion to a grammar.
            let item = piece(item).filter(|item| !item.may_be_empty)?;
            let count = match (*min, *max) {
                (_, Some(0)) => return None,
                (0, None) => "*".into(),
                (1, None) => "+".into(),
                (0, Some(1)) => "?".into(),
                (min, None) => format!("{{{min},}}"),
                (min, Some(max)) if min == max => format!("{{{min}}}"),
                (min, Some(max)) => format!("{{{min},{max}}}"),
            };
            let size = item.size.checked_mul(max.unwrap_or(min.saturating_add(1)))?;
            Some(Piece { text: item.text + &count, size, may_be_empty: *min == 0 })
        }
    }
}

/// The grammar matches raw JSON text, so a set that holds what JSON escapes would let the model
/// break out of the string. That rules out `.`, `\s` and most negated classes.
fn class(set: &CharSet) -> Option<String> {
    let is_raw = |&(first, last): &(char, char)| {
        first >= ' ' && !['"', '\\'].iter().any(|escaped| (first..=last).contains(escaped))
    };
    if set.ranges().is_empty() || !set.ranges().iter().all(is_raw) {
        return None;
    }
    // Any other literal may be syntax, or several bytes of which a count repeats only the last.
    if let Some(only) =
        set.only().filter(|&it| it.is_ascii_alphanumeric() || " -_:/@,".contains(it))
    {
        return Some(only.into());
    }
    let mut text = String::from("[");
    for &(first, last) in set.ranges() {
        push_member(&mut text, first);
        if first != last {
            text.push('-');
            push_member(&mut text, last);
        }
    }
    Some(text + "]")
}

/// A grammar has no `\-` or `\^`, but it shares `\x2d` with patterns.
fn push_member(class: &mut String, member: char) {
    if "-^[]".contains(member) {
        let _ = write!(class, "\\x{:02x}", u32::from(member));
    } else {
        class.push(member);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn for_grammar(source: &'static str) -> Option<String> {
        write(&Pattern::new(source).unwrap(), Patterns::Grammar)
    }

    #[test]
    fn a_rewritten_pattern_means_the_same() {
        for (source, expected) in [
            ("^A[0-9]{4}$", "^A[0-9]{4}$"),
            (r"^\d{3}-\w+?$", "^[0-9]{3}-[0-9A-Z_a-z]+$"),
            (r"^(?:a|b\.)*é{2,}$", "^(a|b[.])*[é]{2,}$"),
            (r"^[a\-z\]]\^\$$", r"^[\x2d\x5daz][\x5e][$]$"),
        ] {
            assert_eq!(for_grammar(source).as_deref(), Some(expected));
            let [before, after] = [source, expected].map(|it| Pattern::new(it).unwrap());
            assert_eq!(before.expression(), after.expression());
        }
    }

    #[test]
    fn what_a_grammar_would_get_wrong_is_left_out() {
        let hazards = [
            "a+",
            "^a",
            "^a|b$",
            "^$",
            "^.+$",
            "^[^a]$",
            r"^\s$",
            "^\"$",
            r"^\\$",
            "^[ -~]$",
            r"^a\b$",
            "^(a*)*$",
            "^(a|)$",
            "^a{0}$",
            "^a{2000}$",
            "^(a{30}){30}$",
        ];
        for source in hazards {
            assert_eq!(for_grammar(source), None, "{source}");
        }
    }
}
