//! Each case, changed as its error suggests.
#![allow(dead_code, reason = "the types are read, but their fields are not used")]

mod bad_number;
mod bad_pattern;
mod constraint_on_wrong_type;
mod duplicate_name;
mod empty_enum;
mod flatten;
mod flatten_with_deny_unknown_fields;
mod generic_instance;
mod internal_tag;
mod lifetime;
mod map_without_entries;
mod misplaced_attribute;
mod missing_derive;
mod no_cascade;
mod no_finite_value;
mod recursion_in_dialect;
mod recursive_generic;
mod refused_literal;
mod tag_is_a_field;
mod too_deep;
mod too_many_enum_values;
mod too_many_unions;
mod tuple;
mod unhonoured_serde;
mod unknown_attribute;
mod unsatisfiable;
mod unsupported_type;
mod untagged_hidden_overlap;
mod untagged_overlap;
mod with_without_as;
mod wrong_rule;
