//! The `jsonschema` crate and serde judge the same generated values.

use structout_core::Dialect;

use crate::catalog;
use crate::generate::{Generator, validator};
use crate::shape::Known;

#[test]
fn serde_reads_what_the_schema_allows() {
    let mut wrong = Vec::new();
    for shape in catalog::all() {
        let schema = (shape.json_schema)(Dialect::OpenAi).unwrap();
        let judge = validator(&serde_json::from_str(schema.as_str()).unwrap());
        let root = serde_json::from_str(schema.as_str()).unwrap();
        let mut generator = Generator::new(&root, 1);
        let excused =
            shape.known.iter().any(|it| matches!(it, Known::Capacity | Known::Conversion));
        for _ in 0..300 {
            let (value, _) = generator.next();
            let mut plain = value.clone();
            shape.restore_maps(&mut plain);
            let inner = plain.get("value").or(plain.get("items")).unwrap_or(&plain);
            let reads = |it: &serde_json::Value| (shape.read)("", &it.to_string()).serde_accepts;
            let mut restored = inner.clone();
            shape.restore_maps(&mut restored);
            if judge.is_valid(&value) && !excused && !reads(&plain) && !reads(&restored) {
                wrong.push(format!("{}: {value}", shape.name));
                break;
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
