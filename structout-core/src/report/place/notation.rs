//! One way to write each number, decimal, UUID and time, so that equal values have equal text.

use serde_json::Number;

use crate::graph::Text;
use crate::text::Format;

/// None if `text` is only ever equal to itself.
pub(super) fn canonical(text: &str, kind: &Text) -> Option<String> {
    match kind.format.filter(|format| format.accepts(text)) {
        _ if kind.decimal => decimal(text),
        Some(Format::Uuid) => Some(text.to_ascii_lowercase()),
        Some(Format::DateTime | Format::Time) => Some(time(&text.to_ascii_uppercase())),
        _ => None,
    }
}

fn decimal(text: &str) -> Option<String> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, "0"));
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
    if !is_digits(whole) || !is_digits(fraction) {
        return None;
    }
    let digits = without_idle_zeros(digits.trim_start_matches('0'));
    let sign = if text.starts_with('-') && !digits.is_empty() { "-" } else { "" };
    let zero = if digits.is_empty() || digits.starts_with('.') { "0" } else { "" };
    Some(format!("{sign}{zero}{digits}"))
}

/// The offset stays, since it is part of what the text says.
fn time(text: &str) -> String {
    let (clock, zone) = text.split_at(text.rfind(['Z', '+', '-']).unwrap_or(text.len()));
    let zone = if matches!(zone, "+00:00" | "-00:00") { "Z" } else { zone };
    format!("{}{zone}", without_idle_zeros(clock))
}

fn without_idle_zeros(text: &str) -> &str {
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { text }
}

/// The number as an integer, if it is one.
pub(super) fn whole(number: &Number) -> Number {
    digits(number).parse().ok().and_then(Number::from_i128).unwrap_or_else(|| number.clone())
}

/// A float displays with neither an exponent nor a needless `.0`.
pub(super) fn digits(number: &Number) -> String {
    let float = number.as_f64().filter(|_| number.is_f64());
    float.map_or_else(|| number.to_string(), |float| float.to_string())
}
