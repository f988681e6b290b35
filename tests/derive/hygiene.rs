//! The derive in awkward surroundings.

use serde::Deserialize;
use serde_json::json;
use structout_core::LlmSchema;

use crate::{definitions, keys, property, schema};

/// Types that use every kind of generated code, and name nothing from the prelude.
macro_rules! everything {
    () => {
        const MOST: ::std::primitive::u8 = 9;

        fn rule<T>(_: &T) -> ::std::result::Result<(), ::std::string::String> {
            ::std::result::Result::Ok(())
        }

        #[doc = ::std::concat!("All ", "of it.")]
        #[derive(::serde::Deserialize, ::structout_core::LlmSchema)]
        #[llm(validate = rule, partial)]
        pub(super) struct All {
            #[llm(range(max = MOST), example = 1, validate = rule)]
            count: ::std::primitive::u8,
            #[llm(as = ::std::string::String, format = "ipv4")]
            host: ::std::option::Option<::std::net::Ipv4Addr>,
            choice: Either<::std::primitive::bool, 2>,
        }

        #[derive(::serde::Deserialize, ::structout_core::LlmSchema)]
        #[llm(partial)]
        enum Either<T, const N: ::std::primitive::usize> {
            Nothing,
            Many(#[llm(length(max = N))] ::std::vec::Vec<T>),
        }
    };
}

#[allow(non_camel_case_types, unused_macros)]
mod shadowed {
    struct Option;
    struct Result;
    struct Some;
    struct None;
    struct Ok;
    struct Err;
    struct String;
    struct Vec;
    struct Box;
    struct i128;
    struct f64;
    trait Into {}
    mod core {}
    mod structout_core {}
    macro_rules! module_path {
        () => {};
    }

    everything!();
}

#[no_implicit_prelude]
mod bare {
    everything!();
}

#[test]
fn the_prelude_may_be_shadowed_or_missing() {
    assert_eq!(schema::<shadowed::All>(), schema::<bare::All>());
    assert_eq!(schema::<bare::All>()["description"], "All of it.");
    assert_eq!(property::<bare::All>("count")["maximum"], 9);
}

#[test]
fn a_familiar_name_may_be_another_type() {
    #[derive(Deserialize, LlmSchema)]
    struct Vec<T>(T);
    type String = u8;

    #[derive(Deserialize, LlmSchema)]
    struct Odd {
        #[llm(length(max = 2))]
        text: Vec<std::string::String>,
        number: String,
    }

    assert_eq!(property::<Odd>("text")["type"], "string");
    assert_eq!(property::<Odd>("number")["type"], "integer");
}

#[test]
fn fragments_of_macro_rules_are_understood() {
    macro_rules! bounded {
        ($name:ident { $field:ident: $ty:ty, $list:ty }, $min:literal, $max:expr, $rule:path,
         $pattern:literal, $format:expr, $extra:meta, $wire:ty, $key:ident) => {
            #[derive(Deserialize, LlmSchema)]
            struct $name {
                #[llm(range(min = $min, $key = $max * 2), validate = $rule, $extra)]
                $field: $ty,
                #[llm(each(pattern = $pattern, format = $format), as = $wire)]
                list: $list,
            }
        };
    }
    fn any<T>(_: &T) -> Result<(), String> {
        Err("no".into())
    }
    bounded!(
        Bounded { level: i32, Option<Vec<Box<str>>> },
        -3, 1 + 2, any, "^2", "date", multiple_of = 3, Vec<String>, max
    );

    let level = json!({"type": "integer", "minimum": -3, "maximum": 6, "multipleOf": 3});
    assert_eq!(property::<Bounded>("level"), level);
    let item = json!({"type": "string", "pattern": "^2", "format": "date"});
    assert_eq!(property::<Bounded>("list")["anyOf"][0]["items"], item);
}

#[test]
fn raw_identifiers_lose_their_prefix() {
    #[derive(Deserialize, LlmSchema)]
    #[allow(non_camel_case_types)]
    enum r#enum {
        r#match,
    }

    #[derive(Deserialize, LlmSchema)]
    #[serde(rename_all = "PascalCase")]
    struct Raw {
        r#type: r#enum,
        r#in: r#enum,
    }

    assert_eq!(keys::<Raw>(), ["Type", "In"]);
    assert_eq!(schema::<Raw>()["$defs"]["enum"]["enum"], json!(["match"]));
}

#[test]
fn conditions_are_resolved_first() {
    #[derive(Deserialize, LlmSchema)]
    struct Conditional {
        #[cfg(not(test))]
        off: NoSuchType,
        #[cfg(test)]
        #[cfg_attr(test, llm(range(max = 5)), doc = "On.")]
        #[cfg_attr(not(test), llm(no_such_key))]
        on: u8,
        mode: Mode,
    }

    #[derive(Deserialize, LlmSchema)]
    enum Mode {
        #[cfg(not(test))]
        Off(u8, u8),
        #[cfg(test)]
        On,
    }

    assert_eq!(keys::<Conditional>(), ["on", "mode"]);
    let on = json!({"type": "integer", "description": "On.", "minimum": 0, "maximum": 5});
    assert_eq!(property::<Conditional>("on"), on);
    assert_eq!(property::<Conditional>("mode")["enum"], json!(["On"]));
}

#[test]
fn docs_may_be_computed() {
    const GIVEN: &str = " As  given ";

    /// First.
    #[doc = include_str!("included.txt")]
    #[doc(alias = "unseen")]
    #[derive(Deserialize, LlmSchema)]
    struct Computed {
        #[doc = concat!(" Up to ", 3, ". ")]
        joined: bool,
        /// Unseen.
        #[llm(description = GIVEN)]
        given: bool,
    }

    assert_eq!(schema::<Computed>()["description"], "First. A text from a file.");
    assert_eq!(property::<Computed>("joined")["description"], "Up to 3.");
    assert_eq!(property::<Computed>("given")["description"], GIVEN);
}

#[test]
fn types_of_one_name_stay_apart() {
    macro_rules! item_in {
        ($module:ident, $ty:ty) => {
            mod $module {
                #[derive(serde::Deserialize, structout_core::LlmSchema)]
                pub(super) struct Item {
                    value: $ty,
                }
            }
        };
    }
    item_in!(a, bool);
    item_in!(b, String);

    #[derive(Deserialize, LlmSchema)]
    struct Both {
        first: a::Item,
        firsts: Vec<a::Item>,
        second: b::Item,
        seconds: Vec<b::Item>,
    }

    assert_eq!(definitions::<Both>(), ["Item", "Item_2"]);
    assert_eq!(schema::<Both>()["$defs"]["Item_2"]["properties"]["value"]["type"], "string");
}

#[deny(deprecated)]
mod deprecated {
    #[deprecated]
    #[derive(serde::Deserialize, structout_core::LlmSchema)]
    pub(super) struct Old {
        value: bool,
    }

    #[allow(deprecated)]
    #[derive(serde::Deserialize, structout_core::LlmSchema)]
    pub(super) struct Excused {
        old: Old,
    }
}

#[test]
fn deprecated_types_may_derive() {
    assert_eq!(keys::<deprecated::Excused>(), ["old"]);
}
