//! Filling for samples.

use std::iter::repeat_with;
use std::ops::RangeInclusive;

use fastrand::Rng;

const ENGLISH: [&str; 40] = [
    "the",
    "a",
    "my",
    "of",
    "to",
    "was",
    "not",
    "and",
    "after",
    "twice",
    "order",
    "invoice",
    "card",
    "phone",
    "screen",
    "refund",
    "parcel",
    "account",
    "password",
    "charged",
    "broken",
    "missing",
    "arrived",
    "late",
    "blue",
    "steel",
    "cable",
    "monthly",
    "update",
    "delivery",
    "customer",
    "subscription",
    "replacement",
    "warehouse",
    "north",
    "street",
    "market",
    "river",
    "oak",
    "new",
];
const CHINESE: [&str; 16] = [
    "我的", "订单", "发票", "已经", "没有", "收到", "退款", "手机", "屏幕", "客户", "快递", "因为",
    "需要", "更换", "，", "。",
];
/// What needs an escape in JSON, as in code or a letter.
const BREAKS: [&str; 6] = ["\n", "\n\n", "\n\t", " \"", "\" ", "\\"];

pub fn pick<T: Copy>(rng: &mut Rng, options: &[T]) -> T {
    options[rng.usize(..options.len())]
}

pub fn several<T>(
    rng: &mut Rng,
    count: RangeInclusive<usize>,
    mut make: impl FnMut(&mut Rng) -> T,
) -> Vec<T> {
    let count = rng.usize(count);
    repeat_with(|| make(rng)).take(count).collect()
}

/// `None` one time in three.
pub fn maybe<T>(rng: &mut Rng, make: impl FnOnce(&mut Rng) -> T) -> Option<T> {
    (rng.u8(..3) > 0).then(|| make(rng))
}

pub fn word(rng: &mut Rng) -> String {
    pick(rng, &ENGLISH).into()
}

pub fn phrase(rng: &mut Rng, words: RangeInclusive<usize>) -> String {
    several(rng, words, |rng| pick(rng, &ENGLISH)).join(" ")
}

/// A number with two decimals, up to `max`.
pub fn decimal(rng: &mut Rng, max: u32) -> f64 {
    f64::from(rng.u32(..=max * 100)) / 100.0
}

/// English with an escape about every 40 bytes.
pub fn escaped(rng: &mut Rng, bytes: usize) -> String {
    fill(bytes, || phrase(rng, 2..=11) + pick(rng, &BREAKS))
}

pub fn chinese(rng: &mut Rng, bytes: usize) -> String {
    fill(bytes, || pick(rng, &CHINESE).into())
}

fn fill(bytes: usize, mut piece: impl FnMut() -> String) -> String {
    let mut text = String::new();
    while text.len() < bytes {
        text += &piece();
    }
    text
}
