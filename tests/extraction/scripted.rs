//! The scripted backend itself.

use futures_util::{StreamExt, future};
use structout_core::backend::{Backend, BackendError, Chunk, Output, Request};
use structout_core::testing::{Scripted, Step};
use structout_core::{ErrorKind, Message};

use crate::{BAD, INPUT, SECOND, scripted};

async fn streamed(step: Step, size: usize) -> Vec<Result<Chunk, BackendError>> {
    let request = Request::new(vec![Message::user(INPUT)], Output::Text);
    Scripted::new([step]).chunk_size(size).stream(&request).await.unwrap().collect().await
}

#[tokio::test]
async fn it_streams_text_and_calls_in_chunks_that_end_on_characters() {
    let chunks = streamed(Step::text("abc九d").and_call("f", "{ }"), 2).await;
    let mut chunks: Vec<_> = chunks.into_iter().map(Result::unwrap).collect();
    assert!(matches!(chunks.pop(), Some(Chunk::Done(reply)) if reply.text == "abc九d"));
    let expected = [
        Chunk::Text("ab".into()),
        Chunk::Text("c九".into()),
        Chunk::Text("d".into()),
        Chunk::Call {
            index: 0,
            id: Some(String::new()),
            name: Some("f".into()),
            arguments: "{ ".into(),
        },
        Chunk::Call { index: 0, id: None, name: None, arguments: "}".into() },
    ];
    assert_eq!(chunks, expected);
}

#[tokio::test]
async fn a_stream_can_break_after_its_text() {
    let chunks =
        streamed(Step::text("ab").and_fail(BackendError::new(ErrorKind::Transport, "cut")), 1)
            .await;
    assert!(matches!(chunks[..], [Ok(Chunk::Text(_)), Ok(Chunk::Text(_)), Err(_)]), "{chunks:?}");
}

#[tokio::test]
async fn sleeps_overlap_and_end_in_order() {
    let model = Scripted::new([""]);
    let wake_after = async |seconds: u32| {
        model.sleep(seconds * SECOND).await;
        model.elapsed().as_secs()
    };
    assert_eq!(future::join_all([3600, 1, 60, 1].map(wake_after)).await, [3600, 1, 60, 1]);
}

#[tokio::test]
async fn a_request_past_the_script_is_an_error() {
    let error = scripted([BAD[0]]).0.run(INPUT).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Configuration);
    assert!(error.to_string().contains("script"), "{error}");
}
