//! Removing credentials from text that a server wrote.

/// Servers echo keys cut short, masked in the middle or escaped, so this many characters in a row
/// count as an echo.
const ECHO: usize = 12;

/// Everything that a client sends and nobody may read in a log. It has no `Debug`.
#[derive(Clone, Default)]
pub(crate) struct Secrets(Vec<String>);

impl Secrets {
    /// Adds a credential.
    pub(crate) fn add(&mut self, secret: &str) {
        // Hiding a placeholder such as `x` would only garble messages.
        if secret.len() >= 4 {
            self.0.push(secret.to_owned());
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds a value that may hold a credential, such as `Bearer abc` in a header.
    pub(crate) fn add_possible(&mut self, value: &str) {
        value
            .split([' ', ';', ',', '='])
            .filter(|word| word.len() >= 7)
            .for_each(|word| self.add(word));
    }

    /// `text`, with `[redacted]` in place of each secret or long part of one.
    pub(crate) fn remove_from(&self, text: &str) -> String {
        let mut clean = String::with_capacity(text.len());
        let mut hidden_until = None;
        for (at, character) in text.char_indices() {
            let echo = self.0.iter().filter_map(|secret| {
                let part = text.get(at..at + secret.len().min(ECHO))?;
                secret.contains(part).then_some(at + part.len())
            });
            let is_hidden = hidden_until.is_some_and(|end| at < end);
            match echo.max() {
                Some(end) => {
                    if !is_hidden {
                        clean.push_str("[redacted]");
                    }
                    hidden_until = hidden_until.max(Some(end));
                }
                None if is_hidden => {}
                None => clean.push(character),
            }
        }
        clean
    }
}
