//! What is said in words about one value: descriptions, constraints and examples.

use std::fmt::Write;

use crate::graph::Notes;

/// The text of one description or comment, gathered from the innermost type outwards.
#[derive(Debug, Default)]
pub(super) struct Remarks {
    /// The outermost first, so a field's description comes before its type's.
    descriptions: Vec<String>,
    details: Vec<String>,
    examples: Vec<String>,
}

impl Remarks {
    /// Adds the notes of the field or type that holds the value.
    pub(super) fn within(&mut self, notes: &Notes) {
        if let Some(description) = &notes.description {
            self.descriptions.retain(|inner| inner != description);
            self.descriptions.insert(0, description.clone());
        }
        self.examples.splice(0..0, notes.examples.iter().map(|json| format!("e.g. {json}")));
    }

    pub(super) fn add(&mut self, detail: String) {
        self.details.push(detail);
    }

    /// All of it as running text, which is empty if there is nothing to say.
    pub(super) fn text(&self) -> String {
        let parts = self.descriptions.iter().chain(&self.details).chain(&self.examples);
        let (mut text, mut has_lines) = (String::new(), false);
        for part in parts.filter(|part| !part.trim().is_empty()) {
            has_lines |= part.contains('\n');
            text += match text.chars().next_back() {
                None => "",
                // What follows a list must not read as part of its last item.
                Some(_) if has_lines => "\n",
                Some('.' | '!' | '?' | ':' | ';' | '。') => " ",
                Some(_) => "; ",
            };
            text += part;
        }
        text
    }
}

/// Escapes, as JSON and patterns both would, whatever might end a line.
pub(super) fn on_one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for char in text.chars() {
        if char.is_control() || matches!(char, '\u{2028}' | '\u{2029}') {
            let _ = write!(line, "\\u{:04x}", u32::from(char));
        } else {
            line.push(char);
        }
    }
    line
}

/// `text` as a JSON string on one line.
pub(super) fn quoted(text: &str) -> String {
    on_one_line(&serde_json::Value::from(text).to_string())
}
