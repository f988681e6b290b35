//! How near two names are.

pub(crate) fn same_but_for_case(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        return a.eq_ignore_ascii_case(b);
    }
    lowercase(a).eq(lowercase(b))
}

/// `orderId` and `Order_ID`.
pub(crate) fn same_letters(a: &str, b: &str) -> bool {
    letters(a).eq(letters(b))
}

/// At most one letter is added, dropped, changed, or swapped with its neighbour.
pub(crate) fn within_one_edit(name: &str, text: &str) -> bool {
    let name: Vec<_> = letters(name).collect();
    let text: Vec<_> = letters(text).take(name.len() + 2).collect();
    let shared = name.iter().zip(&text).take_while(|(a, b)| a == b).count();
    let (name, text) = (&name[shared..], &text[shared..]);
    let swapped = name.get(2..).is_some_and(|rest| Some(rest) == text.get(2..))
        && (name[0], name[1]) == (text[1], text[0]);
    swapped
        || name.get(1..) == text.get(1..)
        || name.get(1..) == Some(text)
        || text.get(1..) == Some(name)
}

/// `id` does not count: `user_id` says nothing about `order_id`.
pub(crate) fn share_a_word(a: &str, b: &str) -> bool {
    words(a).any(|word| !singular(word).eq_ignore_ascii_case("id") && has_word(b, word))
}

/// A plural counts as its singular.
pub(crate) fn has_word(text: &str, word: &str) -> bool {
    words(text).any(|other| same_but_for_case(singular(other), singular(word)))
}

fn singular(word: &str) -> &str {
    word.strip_suffix(['s', 'S']).filter(|stem| stem.len() > 1).unwrap_or(word)
}

/// The words of a name in any convention: `parseHTTPReply2` has `parse`, `HTTP` and `Reply`.
fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_alphabetic()).flat_map(|mut run| {
        std::iter::from_fn(move || {
            let (word, rest) = run.split_at(first_word_len(run));
            run = rest;
            (!word.is_empty()).then_some(word)
        })
    })
}

fn first_word_len(run: &str) -> usize {
    let mut pairs = run.chars().zip(run.char_indices().skip(1));
    let boundary = pairs.find(|&(before, (at, c))| {
        let starts_word = || run[at..].chars().nth(1).is_some_and(char::is_lowercase);
        c.is_uppercase() && (before.is_lowercase() || starts_word())
    });
    boundary.map_or(run.len(), |(_, (at, _))| at)
}

fn lowercase(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(char::to_lowercase)
}

/// A backslash is a separator because Markdown writes `order\_id`.
fn letters(text: &str) -> impl Iterator<Item = char> {
    lowercase(text).filter(|c| !matches!(c, '_' | '-' | ' ' | '.' | '\\'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_split_at_separators_and_capitals() {
        let split: Vec<_> = words("parseHTTPReply2_of-it").collect();
        assert_eq!(split, ["parse", "HTTP", "Reply", "of", "it"]);
    }

    #[test]
    fn one_edit_of_each_kind_is_near_and_two_are_not() {
        for near in ["oder_id", "orderr_id", "ordar_id", "odrerId", "ORDER-IDS", "order_i"] {
            assert!(within_one_edit("order_id", near), "{near}");
        }
        for far in ["odr_id", "order", "order_idss", "", "rodre_id"] {
            assert!(!within_one_edit("order_id", far), "{far}");
        }
    }
}
