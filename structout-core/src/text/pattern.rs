//! Regular expressions.

use regex::bytes::{Regex, RegexBuilder};

/// A compiled `pattern`.
#[derive(Debug, Clone)]
pub(crate) struct Pattern {
    source: &'static str,
    regex: Regex,
}

impl Pattern {
    pub(crate) fn new(source: &'static str) -> Result<Self, regex::Error> {
        Ok(Self { source, regex: RegexBuilder::new(source).unicode(false).build()? })
    }

    pub(crate) fn source(&self) -> &'static str {
        self.source
    }

    pub(crate) fn is_match(&self, text: &str) -> bool {
        self.regex.is_match(text.as_bytes())
    }
}
