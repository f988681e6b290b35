//! Size, depth and memory while a reply streams.

use serde::Deserialize;
use structout_core::testing::Scripted;
use structout_core::{Extractor, LlmSchema, ParseErrorKind};

use crate::types::Product;
use crate::{collect, snapshot};

#[derive(Debug, Deserialize, LlmSchema)]
#[serde(tag = "kind")]
#[expect(dead_code, reason = "only previewed")]
enum Nest {
    Box { text: String, inner: Vec<Nest> },
}

#[test]
fn nothing_is_kept_past_the_size_limit() {
    let (schema, chunk) = (Product::schema().max_bytes(100), "中".repeat(10));
    let mut stream = schema.stream();
    let used = allocation_counter::measure(|| {
        stream.push(r#"{"name": ""#);
        (0..10_000).for_each(|_| stream.push(&chunk));
    });
    assert!(stream.is_too_large() && used.bytes_total < 10_000, "{used:?}");
    assert_eq!(stream.partial().get("name").text().unwrap().len(), 90);
    let whole = schema.parse(&chunk.repeat(10)).unwrap_err();
    assert_eq!(stream.finish().unwrap_err().to_string(), whole.to_string());
}

#[test]
fn a_task_stops_reading_a_reply_that_is_too_large() {
    let reply = format!(r#"{{"name": "{}"#, "x".repeat(100_000));
    let extractor = Extractor::new(Scripted::new([reply]).chunk_size(10));
    let task = extractor.task_with(Product::schema().max_bytes(100)).attempts(1).record_replies();
    let (events, end) = collect(task.stream("go"));
    let error = end.unwrap_err();
    assert_eq!((events.len(), error.violations()[0].rule()), (9, "too_large"));
    assert_eq!(error.record().attempts[0].reply.as_ref().unwrap().len(), 101);
}

#[test]
fn nothing_is_shown_past_the_depth_limit() {
    let mut stream = Nest::schema().max_depth(3).stream();
    (0..10_000).for_each(|_| stream.push(r#"{"kind": "Box", "inner": ["#));
    let inner = serde_json::json!([{"kind": "Box"}]);
    assert_eq!(snapshot(&stream)["inner"], inner);
    assert_eq!(stream.finish().unwrap_err().kind(), ParseErrorKind::TooDeep);
}

#[test]
fn memory_is_linear_in_the_reply() {
    fn allocated(reply: &str) -> u64 {
        let mut stream = Nest::schema().stream();
        let used = allocation_counter::measure(|| {
            for chunk in reply.as_bytes().chunks(4) {
                stream.push(str::from_utf8(chunk).unwrap());
                std::hint::black_box(stream.partial().get("text").text());
            }
        });
        assert!(stream.partial().is_complete());
        used.bytes_total
    }
    let item = r#"{"kind": "Box", "text": "a\nb", "inner": []},"#;
    let many = format!(r#"{{"kind": "Box", "text": "", "inner": [{}]}}"#, item.repeat(2000));
    // Each level is read again once its tag has come.
    let deep = (0..50)
        .fold(format!(r#"{{"kind": "Box", "text": "{}"}}"#, r"\n".repeat(20_000)), |inner, _| {
            format!(r#"{{"inner": [{inner}], "kind": "Box"}}"#)
        });
    for reply in [many, deep] {
        let allocated = allocated(&reply);
        assert!(allocated < 24 * reply.len() as u64, "{allocated} for {}", reply.len());
    }
}
