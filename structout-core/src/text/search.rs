//! Finding a byte of a small class, a block at a time.
//!
//! `memchr` takes three bytes at most, and no range.

#![allow(clippy::needless_bitwise_bool, reason = "a branch would keep it from being vectorized")]

const BLOCK: usize = 32;
/// Up to this many bytes, as in a chunk of a stream, are quicker to test one by one.
const FEW: usize = 12;

/// The position of the first byte from `at` on that `stops`, or the end.
///
/// The compiler tests a whole block at once, but only as long as this is not inlined and `stops`
/// has no branch: join its comparisons with `|`.
#[inline(never)]
pub(crate) fn first_stop(bytes: &[u8], mut at: usize, stops: impl Fn(u8) -> bool) -> usize {
    while let Some(block) = bytes.get(at..at + BLOCK) {
        let mut marks = [[0_u8; BLOCK / 2]; 2];
        for (mark, &byte) in marks.as_flattened_mut().iter_mut().zip(block) {
            *mark = if stops(byte) { 0xff } else { 0 };
        }
        if marks.as_flattened().iter().fold(false, |any, &mark| any | (mark != 0)) {
            let [low, high] =
                marks.map(|half| u128::from_le_bytes(half).trailing_zeros() as usize / 8);
            // The second half counts only if the first has no stop.
            return at + low + high * (low / 16);
        }
        at += BLOCK;
    }
    if at + FEW < bytes.len() {
        return first_stop_in_tail(bytes, at, stops);
    }
    while bytes.get(at).is_some_and(|&byte| !stops(byte)) {
        at += 1;
    }
    at
}

/// `contains`, with no branch.
#[inline]
pub(crate) fn is_among<const N: usize>(byte: u8, class: [u8; N]) -> bool {
    class.iter().fold(false, |any, &member| any | (member == byte))
}

/// Less than a block is left, so it is filled up.
#[inline(never)]
fn first_stop_in_tail(bytes: &[u8], at: usize, stops: impl Fn(u8) -> bool) -> usize {
    let mut block = [0; BLOCK];
    block[..bytes.len() - at].copy_from_slice(&bytes[at..]);
    bytes.len().min(at + first_stop(&block, 0, stops))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_stop_is_found_from_any_start() {
        for len in 0..80 {
            for stop in 0..=len {
                let bytes: Vec<_> =
                    (0..len).map(|i| 1 + u8::from(i == stop || i == stop + 19)).collect();
                for at in 0..=len {
                    let expected = (at..len).find(|&i| bytes[i] == 2).unwrap_or(len);
                    assert_eq!(first_stop(&bytes, at, |byte| byte == 2), expected);
                    assert_eq!(first_stop(&bytes, at, |byte| byte != 1), expected);
                }
            }
        }
    }
}
