//! The ways in which models write one and the same value.

use fastrand::Rng;
use jiter::JsonValue;

use super::compact;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Compact,
    /// A line for each member and item, indented by two spaces.
    Pretty,
    /// Compact, with each object's keys in an order of their own.
    Shuffled,
    /// Pretty, with single quotes and trailing commas, in a fence, between two sentences.
    Messy,
}

const OPENINGS: [&str; 3] =
    ["Sure! Here is the data that you asked for:", "Here is the result.", "I extracted this:"];
const CLOSINGS: [&str; 3] =
    ["Let me know if you need anything else.", "I hope this helps!", "All fields are filled in."];

impl Style {
    pub fn write(self, json: &str, rng: &mut Rng) -> String {
        // Unlike serde_json's, this tree keeps the order of keys.
        let tree = JsonValue::parse(json.as_bytes(), false).expect("samples are JSON");
        let text = self.value(&tree, 0, rng);
        if self != Self::Messy {
            return text;
        }
        format!(
            "{}\n\n```json\n{text}\n```\n\n{}",
            OPENINGS[rng.usize(..3)],
            CLOSINGS[rng.usize(..3)]
        )
    }

    fn value(self, value: &JsonValue, depth: usize, rng: &mut Rng) -> String {
        match value {
            JsonValue::Null => "null".into(),
            JsonValue::Bool(value) => compact(value),
            JsonValue::Int(value) => compact(value),
            JsonValue::Float(value) => compact(value),
            JsonValue::Str(text) => self.string(text),
            JsonValue::Array(items) => {
                let items: Vec<_> = items.iter().map(|i| self.value(i, depth + 1, rng)).collect();
                format!("[{}]", self.join(&items, depth))
            }
            JsonValue::Object(members) => {
                let colon = if self.is_indented() { ": " } else { ":" };
                let mut members: Vec<_> = (members.iter())
                    .map(|(key, value)| {
                        self.string(key) + colon + &self.value(value, depth + 1, rng)
                    })
                    .collect();
                if self == Self::Shuffled {
                    rng.shuffle(&mut members);
                }
                format!("{{{}}}", self.join(&members, depth))
            }
        }
    }

    /// As in Python, a string with a quote in it keeps its double quotes.
    fn string(self, text: &str) -> String {
        let json = compact(&text);
        if self == Self::Messy && !text.contains(['\'', '"']) {
            json.replace('"', "'")
        } else {
            json
        }
    }

    fn join(self, parts: &[String], depth: usize) -> String {
        if !self.is_indented() || parts.is_empty() {
            return parts.join(",");
        }
        let line = format!("\n{}", "  ".repeat(depth));
        let last = if self == Self::Messy { "," } else { "" };
        format!("{line}  {}{last}{line}", parts.join(&format!(",{line}  ")))
    }

    fn is_indented(self) -> bool {
        matches!(self, Self::Pretty | Self::Messy)
    }
}
