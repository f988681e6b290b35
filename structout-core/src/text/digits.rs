//! Decimal digits, eight at a time.

const POWERS: [u64; 9] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];

const fn each(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

/// `value` with the digits at `start` written after it, and their end. `None` if there are none,
/// or too many.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn append(mut value: u64, text: &[u8], start: usize) -> Option<(u64, usize)> {
    let mut at = start;
    loop {
        let digits = word_at(text, at) ^ each(b'0');
        // A byte's high bit is set if it is above nine. Only the lowest such bit is reliable.
        let others = (digits.wrapping_add(each(0x80 - 10)) | digits) & each(0x80);
        let count = others.trailing_zeros() as usize / 8;
        if count == 0 {
            return (at > start).then_some((value, at));
        }
        value = value.checked_mul(POWERS[count])?.checked_add(join(digits << (64 - 8 * count)))?;
        at += count;
        if count < 8 {
            return Some((value, at));
        }
    }
}

/// The eight bytes from `at`, with zeros past the end.
#[inline]
fn word_at(text: &[u8], at: usize) -> u64 {
    let rest = text.get(at..).unwrap_or_default();
    match rest.first_chunk() {
        Some(&word) => u64::from_le_bytes(word),
        None => rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

/// The number that has one digit in each byte, its first in the lowest.
#[inline]
fn join(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}
