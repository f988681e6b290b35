//! A JSON number, kept in decimal so that `3.0` is an integer and `0.3` a multiple of `0.1`.

use super::digits;

/// `mantissa` × 10^`exponent`.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Numeral {
    pub(crate) negative: bool,
    pub(crate) mantissa: u64,
    pub(crate) exponent: i32,
    /// It is written with no point and no exponent.
    pub(crate) plain_integer: bool,
    /// It has more significant digits than the mantissa holds.
    pub(crate) rounded: bool,
}

/// The powers of ten that a double holds exactly.
const POWERS: [f64; 23] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
];

impl Numeral {
    /// The sign and the digits at `at`, and their end, if they fit the mantissa. It takes them a
    /// word at a time, because a loop over digits is mispredicted at each end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn short_integer(text: &[u8], at: usize) -> Option<(Self, usize)> {
        let negative = *text.get(at)? == b'-';
        let start = at + usize::from(negative);
        let (mantissa, end) = digits::append(0, text, start)?;
        let is_padded = text[start] == b'0' && end > start + 1;
        let numeral = Self { negative, mantissa, plain_integer: true, ..Self::default() };
        (!is_padded).then_some((numeral, end))
    }

    /// The same with a fraction, if one follows. It stops before an exponent.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn short_decimal(text: &[u8], at: usize) -> Option<(Self, usize)> {
        let (whole, point) = Self::short_integer(text, at)?;
        if text.get(point) != Some(&b'.') {
            return Some((whole, point));
        }
        let (mantissa, end) = digits::append(whole.mantissa, text, point + 1)?;
        let exponent = -i32::try_from(end - point - 1).ok()?;
        Some((Self { mantissa, exponent, plain_integer: false, ..whole }, end))
    }

    /// The number that `text` starts with, and its length.
    pub(crate) fn prefix(text: &[u8]) -> Option<(Self, usize)> {
        let negative = text.first() == Some(&b'-');
        let start = usize::from(negative);
        let mut numeral = Self { negative, plain_integer: true, ..Self::default() };

        let mut end = numeral.push_digits(text, start, 0);
        if end == start || (end > start + 1 && text[start] == b'0') {
            return None;
        }
        if text.get(end) == Some(&b'.') {
            let point = end;
            end = numeral.push_digits(text, point + 1, 1);
            numeral.plain_integer = false;
            if end == point + 1 {
                return None;
            }
        }
        if matches!(text.get(end), Some(b'e' | b'E')) {
            end = numeral.push_exponent(text, end + 1)?;
        }
        Some((numeral, end))
    }

    /// The number that is the whole of `text`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        Self::prefix(text.as_bytes()).filter(|&(_, len)| len == text.len()).map(|(this, _)| this)
    }

    /// The shortest decimal that stands for `value`.
    pub(crate) fn shortest(value: f64) -> Self {
        Self::parse(&format!("{value:e}")).unwrap_or_default()
    }

    /// Each digit moves the point by `places`.
    #[inline]
    fn push_digits(&mut self, text: &[u8], mut at: usize, places: i32) -> usize {
        while let Some(digit @ 0..=9) = text.get(at).map(|byte| byte.wrapping_sub(b'0')) {
            match self.mantissa.checked_mul(10).and_then(|tens| tens.checked_add(digit.into())) {
                Some(mantissa) if !self.rounded => self.mantissa = mantissa,
                _ => {
                    self.rounded |= digit != 0;
                    self.exponent += 1;
                }
            }
            self.exponent -= places;
            at += 1;
        }
        at
    }

    #[cold]
    fn push_exponent(&mut self, text: &[u8], at: usize) -> Option<usize> {
        let sign = if text.get(at) == Some(&b'-') { -1 } else { 1 };
        let start = at + usize::from(matches!(text.get(at), Some(b'-' | b'+')));
        let len = text[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let power = text[start..start + len].iter().fold(0_i32, |power, digit| {
            power.saturating_mul(10).saturating_add((digit - b'0').into())
        });
        self.exponent = self.exponent.saturating_add(sign * power);
        self.plain_integer = false;
        (len > 0).then_some(start + len)
    }

    /// Its value if it has no fraction. One that is too large for 64 bits saturates.
    pub(crate) fn integer(self) -> Option<i128> {
        let mantissa = i128::from(self.mantissa);
        let power = || 10_i128.checked_pow(self.exponent.unsigned_abs());
        let size = match self.exponent {
            _ if mantissa == 0 => 0,
            ..=0 if self.rounded => return None,
            0 => mantissa,
            1.. if self.rounded => i128::MAX,
            1.. => power().map_or(i128::MAX, |power| mantissa.saturating_mul(power)),
            _ => power().filter(|power| mantissa % power == 0).map(|power| mantissa / power)?,
        };
        Some(if self.negative { -size } else { size })
    }

    /// The nearest double. `source` gives the text that this was read from.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[allow(clippy::cast_precision_loss, reason = "the mantissa is checked to fit")]
    pub(crate) fn real<'a>(self, source: impl FnOnce() -> &'a str) -> f64 {
        match POWERS.get(self.exponent.unsigned_abs() as usize) {
            // One division of two exact doubles rounds correctly.
            Some(power) if self.exponent <= 0 && self.mantissa < 1 << 53 => {
                let size = self.mantissa.cast_signed() as f64 / power;
                f64::from_bits(size.to_bits() | u64::from(self.negative) << 63)
            }
            _ => source().parse().unwrap_or(f64::NAN),
        }
    }

    pub(crate) fn is_multiple_of(self, step: Self) -> bool {
        let (value, mut divisor) = (u128::from(self.mantissa), u128::from(step.mantissa));
        let shift = i64::from(self.exponent) - i64::from(step.exponent);
        if shift < 0 {
            let power = u32::try_from(-shift).ok().and_then(|power| 10_u128.checked_pow(power));
            divisor = power.map_or(u128::MAX, |power| power.saturating_mul(divisor));
        }
        // Past 64 tens, the divisor has no factor of two or five left to cancel.
        let remainder = value.checked_rem(divisor);
        remainder.map(|first| (0..shift.min(64)).fold(first, |rest, _| rest * 10 % divisor))
            == Some(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_way_agrees_with_the_long_one() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut compared = 0;
        for _ in 0..20_000 {
            let any = |_| rng.choice(b"00112345678999999-..,/:\xb5").copied();
            let text: Vec<u8> = (0..compared % 30).filter_map(any).collect();
            let text = [&b"[7"[..], &text, &b"1"[..rng.usize(..2)]].concat();
            let Some((short, end)) = Numeral::short_decimal(&text, 2) else { continue };
            assert_eq!(Some((short, end - 2)), Numeral::prefix(&text[2..]), "{text:?}");
            compared += 1;
        }
        assert!(compared > 5_000);
    }
}
