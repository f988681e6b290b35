//! Decimal digits, eight at a time.

const POWERS: [u64; 9] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];

const fn each(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

/// `value` with the digits at `start` written after it, and their end. `None` if there are none,
/// or too many.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn append(value: u64, text: &[u8], start: usize) -> Option<(u64, usize)> {
    match text.get(start..).and_then(<[u8]>::first_chunk).map(|&word| leading(word)) {
        Some((digits, count @ 1..8)) if value < 1 << 32 => {
            Some((value * POWERS[count] + digits, start + count))
        }
        _ => append_many(value, text, start),
    }
}

#[inline(never)]
fn append_many(mut value: u64, text: &[u8], start: usize) -> Option<(u64, usize)> {
    let mut at = start;
    while let Some(digit @ 0..=9) = text.get(at).map(|byte| byte.wrapping_sub(b'0')) {
        let (digits, count) = text[at..].first_chunk().map_or((digit.into(), 1), |&w| leading(w));
        value = value.checked_mul(POWERS[count])?.checked_add(digits)?;
        at += count;
    }
    (at > start).then_some((value, at))
}

/// The number that `word` starts with, and how many digits it has.
#[inline]
fn leading(word: [u8; 8]) -> (u64, usize) {
    let digits = u64::from_le_bytes(word) ^ each(b'0');
    // A byte's high bit is set if it is above nine. Only the lowest such bit is reliable.
    let others = (digits.wrapping_add(each(0x80 - 10)) | digits) & each(0x80);
    let count = others.trailing_zeros() / 8;
    (join(digits.wrapping_shl(64 - 8 * count)), count as usize)
}

/// The number that has one digit in each byte, its first in the lowest.
#[inline]
fn join(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}
