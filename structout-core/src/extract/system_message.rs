//! The wording and the layout of the system message.

use serde_json::Value;

use super::Mode;

const RULES: &str = "rules";
const FORMAT: &str = "format";
const EXAMPLES: &str = "good_examples";
const BAD_EXAMPLES: &str = "bad_examples";

/// Marked sections, of which the empty ones are left out.
#[derive(Default)]
pub(super) struct SystemMessage(Vec<(&'static str, String)>);

impl SystemMessage {
    pub(super) fn rules(&mut self, rules: &[String]) {
        self.section(RULES, rules.iter().map(|rule| rule.trim().to_owned()));
    }

    pub(super) fn format(&mut self, instructions: String, mode: Mode) {
        // Providers refuse JSON mode unless the prompt has this word.
        let missing_word = mode == Mode::Json && !instructions.contains("json");
        let reminder = missing_word.then(|| "Reply in json.".to_owned());
        self.section(FORMAT, [instructions].into_iter().chain(reminder));
    }

    pub(super) fn examples(&mut self, examples: &[(&str, String)]) {
        let shown = examples
            .iter()
            .map(|(input, answer)| format!("Input: {}\nReply: {answer}", quoted(input)));
        self.section(EXAMPLES, shown);
    }

    pub(super) fn bad_examples(&mut self, examples: &[(String, String)]) {
        let shown = examples
            .iter()
            .map(|(reply, why)| format!("Never reply like this: {}\nWhy: {why}", quoted(reply)));
        self.section(BAD_EXAMPLES, shown);
    }

    pub(super) fn finish(mut self) -> Option<String> {
        if let [(RULES | FORMAT, _)] = self.0[..] {
            // There is nothing to tell it apart from.
            return self.0.pop().map(|(_, body)| body);
        }
        let marked =
            self.0.iter().map(|(name, body)| format!("<{name}>\n{}\n</{name}>", inert(body)));
        Some(marked.collect::<Vec<_>>().join("\n\n")).filter(|text| !text.is_empty())
    }

    fn section(&mut self, name: &'static str, paragraphs: impl Iterator<Item = String>) {
        let paragraphs: Vec<_> = paragraphs.filter(|text| !text.trim().is_empty()).collect();
        if !paragraphs.is_empty() {
            self.0.push((name, paragraphs.join("\n\n")));
        }
    }
}

/// As a JSON string, so that no line of it can pass for one of ours.
fn quoted(text: &str) -> Value {
    text.into()
}

/// Keeps `body` from closing a section. Inside a JSON string, `<\/` still means `</`.
fn inert(body: &str) -> String {
    let closes = |rest: &str| {
        [RULES, FORMAT, EXAMPLES, BAD_EXAMPLES].iter().any(|name| {
            rest.trim_start().get(..name.len()).is_some_and(|word| word.eq_ignore_ascii_case(name))
        })
    };
    let mut pieces = body.split("</");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        text.push_str(if closes(piece) { "<\\/" } else { "</" });
        text.push_str(piece);
    }
    text
}
