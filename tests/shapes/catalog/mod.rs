//! The types under test: every kind that compiles and every serde attribute, alone and nested.

pub(crate) mod applications;
pub(crate) mod attributes;
pub(crate) mod collections;
pub(crate) mod constraints;
pub(crate) mod enums;
pub(crate) mod foreign;
pub(crate) mod structs;
pub(crate) mod support;

use crate::shape::Shape;

pub(crate) fn all() -> Vec<Shape> {
    let groups = [
        support::shapes(),
        applications::shapes(),
        structs::shapes(),
        enums::shapes(),
        collections::shapes(),
        constraints::shapes(),
        attributes::shapes(),
        foreign::shapes(),
    ];
    groups.into_iter().flatten().collect()
}

/// Gives each item the derives that the tests need.
macro_rules! types {
    ($($item:item)*) => {
        $(#[derive(Debug, PartialEq, serde::Deserialize, structout_core::LlmSchema)] $item)*
    };
}
use types;
