//! A key with its quotes and its colon, ready to be compared with a reply in one step.

/// The first 16 bytes of a text, with zeros past its end.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Head(u128);

impl Head {
    #[inline]
    pub(crate) fn of(text: &[u8]) -> Self {
        Self(match text.first_chunk() {
            Some(&head) => u128::from_le_bytes(head),
            None => text.iter().rfold(0, |head, &byte| head << 8 | u128::from(byte)),
        })
    }
}

/// `"name":`
#[derive(Debug, Clone)]
pub(crate) struct Label {
    text: Box<[u8]>,
    head: Head,
    /// Selects the bytes of a head that this label has.
    mask: Head,
}

impl Label {
    pub(super) fn new(quoted_name: &str) -> Self {
        let text = format!("{quoted_name}:").into_bytes();
        Self { head: Head::of(&text), mask: Head::of(&vec![0xff; text.len()]), text: text.into() }
    }

    /// Whether `text`, whose head is `head`, starts with this label.
    #[inline]
    pub(crate) fn starts(&self, text: &[u8], head: Head) -> bool {
        head.0 & self.mask.0 == self.head.0 && (self.len() <= 16 || text.starts_with(&self.text))
    }

    /// Whether `head` starts with this label's quoted name. It cannot tell for a long one.
    #[inline]
    #[allow(clippy::needless_bitwise_bool, reason = "it must have no branch")]
    pub(super) fn is_named_by(&self, head: Head) -> bool {
        (self.len() <= 16) & ((head.0 ^ self.head.0) & (self.mask.0 >> 8) == 0)
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.text.len()
    }
}
