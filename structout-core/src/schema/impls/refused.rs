//! Types that no strict schema can describe. They have the trait so that each gets its own error.

use serde_json::{Map, Value};

use crate::shape::Def;

const ANY_JSON: Def = Def::Refused {
    why: "a strict schema cannot say \"any JSON\"",
    help: "use a struct, or a map of `Scalar` with `#[llm(entries)]`",
};
shape!("serde_json::Value", Value => ANY_JSON);
shape!("serde_json::Map", Map<String, Value> => ANY_JSON);

const TOO_WIDE: Def = Def::Refused {
    why: "JSON does not carry integers of more than 64 bits reliably",
    help: "use `i64` or `u64`",
};
shape!("i128", i128 => TOO_WIDE);
shape!("u128", u128 => TOO_WIDE);

const TUPLE: Def = Def::Refused {
    why: "a strict schema cannot give each place in a list a type of its own",
    help: "use a struct with named fields, or an array `[T; N]`",
};

macro_rules! tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        shape!("(..)", ($first, $($rest,)*), for[$first, $($rest),*] => TUPLE);
        tuples!($($rest)*);
    };
}
tuples!(A B C D E F G H I J K L M N O P);
