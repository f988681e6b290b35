//! Calling from programs with no runtime, another one, or a blocked one; and cancelling.

use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};
use std::thread::{self, Thread};

use futures_util::StreamExt;
use serde_json::json;
use structout_core::backend::Backend;
use structout_openai::block_on;

use crate::fixtures::{KETTLE, delta, error, request, says, sse};
use crate::server::{Canned, End, Server};

#[test]
fn a_blocking_call_works_again_and_again_from_any_thread() {
    let server = Server::scripted([error(503, "", "Down"), says(KETTLE)]);
    let client = server.client();
    let call = || assert_eq!(block_on(client.send(&request())).unwrap().text, KETTLE);
    call();
    thread::scope(|scope| drop([scope.spawn(call), scope.spawn(call)]));
    assert_eq!(server.count(), 4);
}

#[tokio::test]
async fn a_blocking_call_works_inside_the_runtime_that_holds_a_connection() {
    let server = Server::scripted([says(KETTLE)]);
    let client = server.client();
    client.send(&request()).await.unwrap();
    assert_eq!(block_on(client.send(&request())).unwrap().text, KETTLE);
}

#[test]
fn an_executor_other_than_tokio_will_do() {
    struct Unpark(Thread);
    impl Wake for Unpark {
        fn wake(self: Arc<Self>) {
            self.0.unpark();
        }
    }
    let server = Server::scripted([error(503, "", "Down"), says(KETTLE)]);
    let (client, request) = (server.client(), request());
    let (waker, mut call) =
        (Waker::from(Arc::new(Unpark(thread::current()))), pin!(client.send(&request)));
    let reply = loop {
        match call.as_mut().poll(&mut Context::from_waker(&waker)) {
            Poll::Ready(reply) => break reply,
            Poll::Pending => thread::park(),
        }
    };
    assert_eq!(reply.unwrap().text, KETTLE);
}

#[tokio::test]
async fn dropping_a_call_closes_its_connection() {
    let server = Server::scripted([says("").then(End::Silent)]);
    let (client, request) = (server.client(), request());
    tokio::select! {
        reply = client.send(&request) => panic!("{reply:?}"),
        () = server.stalled() => server.hung_up().await,
    }
    assert_eq!(server.count(), 1);
}

#[tokio::test]
async fn dropping_a_stream_closes_its_connection() {
    let first = sse(&[delta(&json!({ "content": "{" }), None)]);
    let server = Server::scripted([Canned::events(first).then(End::Stall)]);
    let client = server.client();
    let mut chunks = client.stream(&request()).await.unwrap();
    chunks.next().await.unwrap().unwrap();
    server.stalled().await;
    drop(chunks);
    server.hung_up().await;
}
