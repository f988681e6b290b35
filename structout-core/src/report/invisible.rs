//! Making characters visible that a terminal or an editor would hide or obey.

use std::fmt::Write;

/// `text` with each such character as JSON would escape it. JSON on one line stays the same JSON.
pub(super) fn show(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for char in text.chars() {
        if is_invisible(char) {
            for unit in char.encode_utf16(&mut [0; 2]) {
                let _ = write!(shown, "\\u{unit:04x}");
            }
        } else {
            shown.push(char);
        }
    }
    shown
}

fn is_invisible(char: char) -> bool {
    match char {
        ' '..='~' => false,
        // Fillers and variation selectors, which Unicode files under letters and marks.
        '\u{34f}'
        | '\u{115f}'
        | '\u{1160}'
        | '\u{17b4}'
        | '\u{17b5}'
        | '\u{180b}'..='\u{180f}'
        | '\u{3164}'
        | '\u{fe00}'..='\u{fe0f}'
        | '\u{ffa0}'
        | '\u{e0100}'..='\u{e01ef}' => true,
        // After a letter, so that an accent or a vowel sign counts as printable.
        _ => String::from_iter(['a', char]).escape_debug().nth(1) != Some(char),
    }
}
