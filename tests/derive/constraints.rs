//! Constraints that suit their type or not, and that leave a value or not, on both sides of each edge.

use std::collections::BTreeMap;

use serde::Deserialize;
use structout_core::{Dialect, LlmSchema};

/// The error for a field of this type with these constraints. The holder is generic, so that the
/// verdict comes at run time.
macro_rules! fault {
    ($type:ty: $($constraint:tt)*) => {{
        #[derive(Deserialize, LlmSchema)]
        struct Holder<T> {
            #[llm($($constraint)*)]
            it: T,
        }
        Holder::<$type>::schema().json_schema(Dialect::OpenAi).err().map(|error| error.to_string())
    }};
}

#[track_caller]
fn says(fault: Option<String>, reason: &str) {
    let fault = fault.expect("the constraints were accepted");
    assert!(fault.contains(reason), "{fault}");
}

#[track_caller]
fn leaves_nothing(fault: Option<String>) {
    says(fault, "leaves no value for `it`");
}

#[test]
fn a_constraint_needs_a_sensible_number() {
    says(fault!(String: length(min = -1)), "not negative");
    says(fault!(String: length(max = 2.5)), "a whole number");
    says(fault!(f64: multiple_of = 0), "above zero");
    says(fault!(f64: multiple_of = -2), "above zero");
    says(fault!(f64: multiple_of = f64::INFINITY), "above zero");
    says(fault!(u8: multiple_of = 0.5), "must be a whole number");
    says(fault!(f64: range(exclusive_min = f64::NAN)), "must be finite");
    assert_eq!(fault!(String: length(min = 0, max = 0)), None);
    assert_eq!(fault!(f64: multiple_of = 0.5), None);
}

#[test]
fn some_integer_must_be_left() {
    leaves_nothing(fault!(u8: range(min = 256)));
    leaves_nothing(fault!(u8: range(exclusive_min = 4, exclusive_max = 5)));
    leaves_nothing(fault!(i8: range(min = -9, max = -1), multiple_of = 10));
    assert_eq!(fault!(u8: range(min = 255)), None);
    assert_eq!(fault!(i8: range(min = -10, max = -1), multiple_of = 10), None);
}

#[test]
fn some_float_must_be_left() {
    leaves_nothing(fault!(f64: range(min = 2.0, max = 1.0)));
    leaves_nothing(fault!(f64: range(min = 1.0, exclusive_max = 1.0)));
    leaves_nothing(fault!(f32: range(min = 1e39, max = 1e40)));
    leaves_nothing(fault!(f32: range(max = -1e39, min = -1e40)));
    leaves_nothing(fault!(f64: range(min = 0.31, max = 0.39), multiple_of = 0.1));
    leaves_nothing(fault!(f64: range(exclusive_min = 0.3, exclusive_max = 0.4), multiple_of = 0.1));
    assert_eq!(fault!(f64: range(min = 1.0, max = 1.0)), None);
    assert_eq!(fault!(f64: range(min = 1e39)), None);
    assert_eq!(fault!(f32: range(max = -1.0)), None);
    // In binary, 0.3 / 0.1 is a little under 3 and 0.07 / 0.01 a little over 7.
    assert_eq!(fault!(f64: range(min = 0.25, max = 0.3), multiple_of = 0.1), None);
    assert_eq!(fault!(f64: range(min = 0.07, max = 0.075), multiple_of = 0.01), None);
}

#[test]
fn a_length_must_leave_room_for_the_format_or_the_array() {
    leaves_nothing(fault!(String: format = "date", length(max = 9)));
    leaves_nothing(fault!(String: format = "date", length(min = 11)));
    leaves_nothing(fault!(String: format = "uuid", length(max = 35)));
    leaves_nothing(fault!(String: format = "ipv4", length(min = 16)));
    leaves_nothing(fault!(String: length(min = 3, max = 2)));
    leaves_nothing(fault!([u8; 2]: length(min = 3)));
    assert_eq!(fault!(String: format = "date", length(min = 10, max = 10)), None);
    assert_eq!(fault!(String: format = "ipv4", length(max = 7)), None);
    assert_eq!(fault!([u8; 2]: length(min = 2, max = 2)), None);
}

#[test]
fn a_constraint_meets_those_of_the_types_that_it_passes() {
    #[derive(Deserialize, LlmSchema)]
    struct Stars(#[llm(range(max = 5))] u8);

    #[derive(Deserialize, LlmSchema)]
    struct Day(#[llm(format = "date")] String);

    says(fault!(Option<Stars>: range(min = 6)), "given its type `Stars`");
    says(fault!(Vec<Stars>: each(range(min = 6))), "given its type `Stars`");
    leaves_nothing(fault!(BTreeMap<String, Stars>: entries, each(range(min = 6))));
    leaves_nothing(fault!(Day: format = "uuid"));
    assert_eq!(fault!(Vec<Stars>: length(min = 6), each(range(min = 5))), None);
    assert_eq!(fault!(Vec<String>: length(min = 6), each(length(max = 2))), None);
}

#[test]
fn a_constraint_on_the_wrong_type_says_where_it_belongs() {
    says(fault!(Vec<u8>: range(min = 1)), "put it inside `each(..)`");
    says(fault!(Vec<bool>: each(range(min = 1))), "but each item of `it` has the type `bool`");
    says(fault!(u8: each(range(min = 1))), "`each` applies to lists and maps, but `it` has");
    says(fault!(String: multiple_of = 2), "`multiple_of` applies to numbers");
    says(fault!(u8: pattern = "^a$"), "`pattern` applies to strings");
    says(fault!(u8: format = "date"), "`format` applies to strings");
}
