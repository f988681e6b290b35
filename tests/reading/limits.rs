//! The limits on size and depth.

use std::thread;

use serde::Deserialize;
use structout_core::LlmSchema;
use structout_core::ParseErrorKind::{TooDeep, TooLarge};

use crate::types::Product;

/// Each level passes through a union, a tagged enum, an option and a newtype.
#[derive(Debug, Deserialize, LlmSchema)]
#[serde(untagged)]
#[allow(dead_code)]
enum Tree {
    Leaf(u8),
    Branch(Branch),
}

#[derive(Debug, Deserialize, LlmSchema)]
#[serde(tag = "kind")]
#[allow(dead_code)]
enum Branch {
    One { child: Option<Child> },
}

#[derive(Debug, Deserialize, LlmSchema)]
#[allow(dead_code)]
struct Child(Box<Tree>);

fn tree(levels: usize, leaf: &str) -> String {
    r#"{"child": "#.repeat(levels) + leaf + &r#", "kind": "One"}"#.repeat(levels)
}

fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn the_deepest_reply_fits_a_small_stack() {
    on_a_small_stack(|| {
        let parsed = Tree::schema().parse(&tree(128, "1")).unwrap();
        assert_eq!(parsed.json().matches("child").count(), 128);
        let error = Tree::schema().parse(&tree(128, "-1")).unwrap_err();
        assert_eq!(error.violations()[0].path().to_string(), "/child".repeat(128));

        let mug = r#"{"name": "Mug", "price": 1, "tags": []}"#;
        let wrapped = r#"{"a": ["#.repeat(63) + mug + &"]}".repeat(63);
        assert_eq!(Product::schema().parse(&wrapped).unwrap().repairs.len(), 126);
    });
}

#[test]
fn a_deeper_reply_is_refused_however_it_nests() {
    on_a_small_stack(|| {
        assert_eq!(Tree::schema().parse(&tree(129, "1")).unwrap_err().kind(), TooDeep);
        for opener in ["[", r#"{"a":"#, r#"[{"a":"#, r#"{"name":"f","arguments":"#, r#"{"child":"#]
        {
            for lead in ["", "Here: ", r#"{"name": "Mug", "x": "#, r#"{"tags": "#] {
                let reply = lead.to_owned() + &opener.repeat(50_000);
                assert_eq!(Product::schema().parse(&reply).unwrap_err().kind(), TooDeep);
                assert_eq!(Tree::schema().parse(&reply).unwrap_err().kind(), TooDeep);
            }
        }
        let encoded =
            (0..6).fold("[1]".to_owned(), |json, _| serde_json::to_string(&json).unwrap());
        assert_eq!(Vec::<u8>::schema().parse(&encoded).unwrap_err().kind(), TooDeep);
    });
}

#[test]
fn the_limits_can_be_changed() {
    assert_eq!(Tree::schema().max_depth(2).parse(&tree(3, "1")).unwrap_err().kind(), TooDeep);
    assert!(Tree::schema().max_depth(130).parse(&tree(130, "1")).is_ok());

    let large = format!("\"{}\"", "a".repeat(16 << 20));
    let error = String::schema().parse(&large).unwrap_err();
    assert_eq!(error.kind(), TooLarge);
    assert_eq!(error.to_string(), "the reply has more bytes than the limit, which is 16777216");
    assert!(String::schema().max_bytes(large.len()).parse(&large).is_ok());
}
