//! Error messages that const code can put together, without `format!` and without a heap.

use super::SchemaError;

/// The `?` operator, which a `const fn` cannot have.
macro_rules! attempt {
    ($result:expr) => {
        if let Err(fault) = $result {
            return Err(fault);
        }
    };
}
pub(super) use attempt;

pub(super) type Verdict = Result<(), Fault>;

#[derive(Clone, Copy)]
pub(super) struct Fault {
    pub(super) path: Text,
    pub(super) reason: Text,
}

pub(super) const fn refuse(template: &str, arguments: &[&str]) -> Verdict {
    Err(Fault::new(template, arguments))
}

impl Fault {
    /// `template` with each `{}` replaced by the next of `arguments`.
    pub(super) const fn new(template: &str, arguments: &[&str]) -> Self {
        Self { path: Text::EMPTY, reason: Text::format(template, arguments) }
    }

    /// The same fault, seen from the parent of `segment`.
    pub(super) const fn under(&self, segment: &str) -> Self {
        let mut path = Text::EMPTY;
        path.push(b'/');
        crate::shape::each!(byte in segment.as_bytes() => {
            match *byte {
                b'~' => path.push_str("~0"),
                b'/' => path.push_str("~1"),
                byte => path.push(byte),
            }
        });
        path.push_str(self.path.as_str());
        Self { path, reason: self.reason }
    }
}

impl From<Fault> for SchemaError {
    fn from(fault: Fault) -> Self {
        Self::new(fault.path.as_str(), fault.reason.as_str().replace("\nhelp: ", "; "))
    }
}

/// A short string. What does not fit is left off.
#[derive(Clone, Copy)]
pub(super) struct Text {
    bytes: [u8; 640],
    len: usize,
}

impl Text {
    const EMPTY: Self = Self { bytes: [0; 640], len: 0 };

    pub(super) const fn format(template: &str, mut arguments: &[&str]) -> Self {
        let (mut text, mut template) = (Self::EMPTY, template.as_bytes());
        loop {
            match (template, arguments) {
                ([b'{', b'}', rest @ ..], [argument, others @ ..]) => {
                    text.push_str(argument);
                    (template, arguments) = (rest, others);
                }
                ([byte, rest @ ..], _) => {
                    text.push(*byte);
                    template = rest;
                }
                ([], _) => return text,
            }
        }
    }

    #[allow(clippy::cast_possible_truncation, reason = "a digit fits in a byte")]
    pub(super) const fn number(number: usize) -> Self {
        let mut text = if number < 10 { Self::EMPTY } else { Self::number(number / 10) };
        text.push(b'0' + (number % 10) as u8);
        text
    }

    pub(super) const fn as_str(&self) -> &str {
        let mut len = self.len;
        loop {
            match str::from_utf8(self.bytes.split_at(len).0) {
                Ok(text) => return text,
                Err(cut) => len = cut.valid_up_to(),
            }
        }
    }

    const fn push_str(&mut self, text: &str) {
        crate::shape::each!(byte in text.as_bytes() => { self.push(*byte) });
    }

    const fn push(&mut self, byte: u8) {
        if self.len < self.bytes.len() {
            self.bytes[self.len] = byte;
            self.len += 1;
        }
    }
}
