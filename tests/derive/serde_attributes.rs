//! Serde's attributes mean what they mean to serde, which these tests ask as well.

use std::fmt::Debug;
use std::time::Duration;

use serde::{Deserialize, Deserializer};
use structout_core::LlmSchema;

use crate::{faults, keys, read};

#[track_caller]
fn reads_as_serde<T: LlmSchema + Debug>(reply: &str) {
    let expected = serde_json::from_str::<T>(reply).unwrap();
    assert_eq!(format!("{:?}", read::<T>(reply)), format!("{expected:?}"));
}

#[track_caller]
fn refuses_as_serde<T: LlmSchema + Debug>(reply: &str, path: &str) {
    serde_json::from_str::<T>(reply).unwrap_err();
    assert_eq!(faults::<T>(reply), [path]);
}

/// Keeps a value from being the root, which would be wrapped.
#[derive(Debug, Deserialize, LlmSchema)]
struct In<T> {
    v: T,
}

#[test]
fn names_and_aliases() {
    #[derive(Debug, Deserialize, LlmSchema)]
    #[serde(rename_all = "camelCase")]
    struct Event {
        #[serde(alias = "id", alias = "key")]
        event_id: u8,
        #[serde(rename(serialize = "out", deserialize = "in"))]
        kind: Kind,
    }
    #[derive(Debug, Deserialize, LlmSchema)]
    #[serde(rename_all = "snake_case", rename_all_fields = "UPPERCASE")]
    enum Kind {
        #[serde(alias = "tick")]
        HeartBeat,
        #[serde(alias = "signin")]
        LogIn { user_id: u8 },
    }

    assert_eq!(keys::<Event>(), ["eventId", "in"]);
    reads_as_serde::<Event>(r#"{"eventId": 1, "in": "heart_beat"}"#);
    reads_as_serde::<Event>(r#"{"key": 1, "in": "tick"}"#);
    reads_as_serde::<Event>(r#"{"id": 1, "in": {"signin": {"USER_ID": 2}}}"#);
    assert!(Event::schema().parse(r#"{"id": 1, "key": 2, "in": "tick"}"#).is_err());
}

#[test]
fn defaults_and_skipped_fields() {
    #[derive(Debug, Deserialize, LlmSchema)]
    #[serde(default)]
    struct Settings {
        #[serde(skip)]
        cache: (u8, u8),
        retries: u8,
        #[serde(skip_deserializing)]
        spent: u8,
        #[serde(default = "Settings::slow")]
        wait: Duration,
        limit: Option<u8>,
    }
    impl Settings {
        fn slow() -> Duration {
            Duration::from_secs(9)
        }
    }
    impl Default for Settings {
        fn default() -> Self {
            Self { cache: (1, 2), retries: 3, spent: 4, wait: Duration::ZERO, limit: Some(5) }
        }
    }

    assert_eq!(keys::<Settings>(), ["retries", "wait", "limit"]);
    reads_as_serde::<Settings>(r#"{"retries": 1}"#);
    reads_as_serde::<Settings>(r#"{"limit": null, "wait": {"secs": 1, "nanos": 2}}"#);
}

#[test]
fn a_missing_key_is_none_only_where_serde_says_so() {
    fn given<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u8>, D::Error> {
        Option::deserialize(from)
    }
    type Alias = Box<Option<u8>>;
    #[derive(Debug, Deserialize, LlmSchema)]
    struct Newtype(Option<u8>);
    #[derive(Debug, Deserialize, LlmSchema)]
    #[serde(transparent)]
    struct Transparent(Option<u8>);
    #[derive(Debug, Deserialize, LlmSchema)]
    #[serde(from = "Option<u8>")]
    struct OrSeven(u8);
    impl From<Option<u8>> for OrSeven {
        fn from(value: Option<u8>) -> Self {
            Self(value.unwrap_or(7))
        }
    }
    #[derive(Debug, Deserialize, LlmSchema)]
    struct Fields {
        a: Alias,
        b: Transparent,
        c: OrSeven,
        #[llm(as = String)]
        d: Option<Box<std::ffi::CStr>>,
        newtype: Newtype,
        #[serde(deserialize_with = "given")]
        #[llm(as = Option<u8>)]
        with: Option<u8>,
    }

    reads_as_serde::<Fields>(r#"{"newtype": null, "with": null}"#);
    reads_as_serde::<Fields>(r#"{"d": null, "newtype": 1, "with": 2}"#);
    refuses_as_serde::<Fields>(r#"{"with": null}"#, "/newtype");
    refuses_as_serde::<Fields>(r#"{"newtype": null}"#, "/with");
}

#[test]
fn other_takes_unknown_variants() {
    #[derive(Debug, Deserialize, LlmSchema)]
    enum Topic {
        Billing,
        #[serde(skip)]
        Internal,
        #[serde(other)]
        Other,
    }
    #[derive(Debug, Deserialize, LlmSchema)]
    #[serde(tag = "type")]
    enum Event {
        Paid {
            cents: u32,
        },
        #[serde(other)]
        Unknown,
    }

    reads_as_serde::<In<Vec<Topic>>>(r#"{"v": ["Billing", "Other", "Internal", "Weather"]}"#);
    reads_as_serde::<In<Vec<Event>>>(
        r#"{"v": [{"cents": 1, "type": "Paid"}, {"type": "Lost", "x": 1}]}"#,
    );
}

#[test]
fn untagged_variants() {
    #[derive(Debug, Deserialize, LlmSchema)]
    #[serde(untagged)]
    enum Contact {
        Nobody,
        Many(Vec<Contact>),
        Id(u64),
        Language(Language),
        Mail { address: String, name: Option<String> },
        Call { phone: String, name: String },
    }
    #[derive(Debug, Deserialize, LlmSchema)]
    enum Language {
        English,
        #[serde(untagged)]
        Other(String),
    }
    #[derive(Debug, Deserialize, LlmSchema)]
    #[serde(tag = "t", content = "c")]
    enum Limit {
        Fixed(Option<f32>),
        Off,
        #[serde(untagged)]
        Bare(f32),
    }

    reads_as_serde::<In<Contact>>(
        r#"{"v": [null, 7, "English", "Norsk", {"address": "a"}, {"name": "b", "phone": "1"}, []]}"#,
    );
    reads_as_serde::<In<Vec<Limit>>>(
        r#"{"v": [{"c": 1, "t": "Fixed"}, {"t": "Fixed"}, {"t": "Off"}, 2]}"#,
    );
    refuses_as_serde::<In<Contact>>(r#"{"v": [{"phone": "1"}]}"#, "/v/0/name");
}

#[test]
fn flatten_inside_flatten_inside_a_tagged_enum() {
    #[derive(Debug, Deserialize, LlmSchema)]
    struct Stamp {
        #[serde(alias = "time")]
        at: u64,
        #[serde(default)]
        score: f32,
    }
    #[derive(Debug, Deserialize, LlmSchema)]
    struct Wrapped(Stamp);
    #[derive(Debug, Deserialize, LlmSchema)]
    struct Audit {
        by: Option<char>,
        #[serde(flatten)]
        stamp: Wrapped,
    }
    #[derive(Debug, Deserialize, LlmSchema)]
    struct Post<T> {
        #[serde(flatten)]
        audit: Audit,
        #[serde(flatten)]
        rest: T,
    }
    #[derive(Debug, Deserialize, LlmSchema)]
    #[serde(tag = "kind")]
    enum Entry {
        Post(Post<In<[i8; 2]>>),
        Empty(Post<()>),
    }

    assert_eq!(keys::<Post<In<u8>>>(), ["by", "at", "score", "v"]);
    reads_as_serde::<In<Entry>>(r#"{"v": {"v": [-1, 1], "time": 5, "kind": "Post"}}"#);
    reads_as_serde::<In<Entry>>(r#"{"v": {"kind": "Empty", "by": "é", "at": 5, "score": 1}}"#);
    refuses_as_serde::<In<Entry>>(r#"{"v": {"kind": "Empty", "by": "a"}}"#, "/v/at");
}

#[test]
fn unknown_keys_are_refused_on_request() {
    #[derive(Debug, Deserialize, LlmSchema)]
    #[serde(deny_unknown_fields)]
    struct Closed {
        id: u8,
        #[serde(flatten)]
        rest: In<bool>,
    }

    reads_as_serde::<Closed>(r#"{"id": 1, "v": true}"#);
    reads_as_serde::<In<bool>>(r#"{"id": 1, "v": true}"#);
    assert_eq!(faults::<Closed>(r#"{"id": 1, "v": true, "more": 2}"#).len(), 1);
}

#[test]
fn the_standard_library_s_records() {
    type Records = In<Vec<Result<std::ops::RangeInclusive<i8>, std::ops::Range<Duration>>>>;
    reads_as_serde::<Records>(
        r#"{"v": [{"Ok": {"start": -1, "end": 1}},
            {"Err": {"start": {"secs": 1, "nanos": 0}, "end": {"secs": 2, "nanos": 5}}}]}"#,
    );
}
