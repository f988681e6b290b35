//! Showing a reply's text where it is wanted, and keeping it out of where it is not.

use crate::read::token::is_blank;
use crate::tape::{Json, Maps, Tape, Token};

const EXCERPT_CHARS: usize = 80;
/// Shorter values, such as `1` or `to`, turn up in any message by chance.
const SHORTEST_SECRET: usize = 3;

/// The start of `text`, on one line.
pub(super) fn excerpt(text: &str) -> Box<str> {
    let start = &text.as_bytes()[..text.len().min(EXCERPT_CHARS)];
    // With no early exit, many bytes are tested at once.
    if start.iter().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~')) {
        let start = &text[..start.len()];
        if start.len() == text.len() {
            return text.into();
        } else if !start.contains("  ") {
            return [start, "…"].concat().into();
        }
    }
    let mut chars = text.chars();
    let mut excerpt = String::new();
    for c in chars.by_ref().take(EXCERPT_CHARS) {
        match c {
            '\n' | '\r' | '\t' | ' ' if excerpt.ends_with(' ') => {}
            '\n' | '\r' | '\t' | ' ' => excerpt.push(' '),
            c if is_unseen(c) => excerpt.extend(c.escape_unicode()),
            c => excerpt.push(c),
        }
    }
    excerpt.extend(chars.next().map(|_| '…'));
    excerpt.into()
}

pub(super) fn is_unseen(c: char) -> bool {
    c.is_control() || (is_blank(c) && c != ' ')
}

/// `message`, which a rule wrote about `token`, with `…` for the strings and numbers in `token`.
pub(super) fn redact(message: &str, tape: &Tape<'_>, token: Token) -> String {
    let mut hidden = vec![false; message.len()];
    hide(message, tape, token, &mut hidden);
    let mut redacted = String::new();
    for (at, c) in message.char_indices() {
        if !hidden[at] {
            redacted.push(c);
        } else if at == 0 || !hidden[at - 1] {
            redacted.push('…');
        }
    }
    redacted
}

fn hide(message: &str, tape: &Tape<'_>, token: Token, hidden: &mut [bool]) {
    let forms = match (token, tape.text(token)) {
        // An enum's values are the type's own words.
        (Token::Name(_), _) => return,
        (_, Some(text)) => [text.trim().to_owned(), text.escape_debug().to_string()],
        (Token::Float(value), _) => [value.to_string(), format!("{value:?}")],
        (Token::Unsigned(_) | Token::Negative(_), _) => {
            [Json { tape, token, maps: Maps::AsObjects }.to_string(), String::new()]
        }
        _ => return tape.children(token).iter().for_each(|&t| hide(message, tape, t, hidden)),
    };
    let in_word = |c: char| c.is_ascii_alphanumeric();
    for form in forms.iter().filter(|form| form.len() >= SHORTEST_SECRET) {
        for (start, _) in message.match_indices(form.as_str()) {
            let end = start + form.len();
            let alone =
                !message[..start].ends_with(in_word) && !message[end..].starts_with(in_word);
            if alone || form.len() > 8 {
                hidden[start..end].fill(true);
            }
        }
    }
}
