//! An HTTP server on loopback that answers as it is told, and keeps the requests.

use std::io;
use std::sync::{Arc, Mutex};
use std::thread;

use axum::body::{Body, Bytes};
use axum::extract::Request;
use axum::http::HeaderMap;
use axum::response::Response;
use axum::serve::ListenerExt;
use futures_util::{StreamExt, future, stream};
use serde_json::Value;
use structout_openai::Client;
use tokio::net::TcpSocket;
use tokio::sync::{Barrier, Notify, oneshot};

/// It has a thread of its own, so that it serves blocking callers too. It stops when dropped.
pub(crate) struct Server {
    pub(crate) origin: String,
    log: Arc<Log>,
    _stop: oneshot::Sender<()>,
}

#[derive(Default)]
struct Log {
    requests: Mutex<Vec<Seen>>,
    stalled: Notify,
    hung_up: Notify,
}

impl Server {
    /// Gives these answers in turn, and then repeats the last.
    pub(crate) fn scripted(answers: impl Into<Vec<Canned>>) -> Self {
        let answers = answers.into();
        Self::answering(move |seen| answers[seen.number.min(answers.len() - 1)].clone())
    }

    pub(crate) fn answering(answer: impl Fn(&Seen) -> Canned + Send + Sync + 'static) -> Self {
        let socket = TcpSocket::new_v4().unwrap();
        socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
        let origin = format!("http://{}", socket.local_addr().unwrap());
        let (answer, log) = (Arc::new(answer), Arc::<Log>::default());
        let app = axum::Router::new().fallback({
            let log = Arc::clone(&log);
            async move |request: Request| answer(&log.keep(request).await).respond(log).await
        });

        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let listener = {
            let _entered = runtime.enter();
            socket.listen(2048).unwrap().tap_io(|socket| socket.set_nodelay(true).unwrap())
        };
        let (stop, stopped) = oneshot::channel();
        thread::spawn(move || {
            runtime.spawn(axum::serve(listener, app).into_future());
            let _ = runtime.block_on(stopped);
        });
        Self { origin, log, _stop: stop }
    }

    pub(crate) fn url(&self) -> String {
        format!("{}/v1", self.origin)
    }

    /// A client that knows nothing about this server.
    pub(crate) fn client(&self) -> Client {
        Client::new(self.url(), "model").unwrap()
    }

    /// A client that takes this server for a provider.
    pub(crate) fn posing_as(&self, preset: &str) -> Client {
        self.client().preset(preset).unwrap()
    }

    pub(crate) fn count(&self) -> usize {
        self.log.requests.lock().unwrap().len()
    }

    pub(crate) fn requests(&self) -> Vec<Seen> {
        self.log.requests.lock().unwrap().clone()
    }

    pub(crate) fn bodies(&self) -> Vec<Value> {
        self.requests().iter().map(Seen::json).collect()
    }

    pub(crate) fn paths(&self) -> Vec<String> {
        self.requests().into_iter().map(|seen| seen.path).collect()
    }

    /// Waits until an answer has stalled.
    pub(crate) async fn stalled(&self) {
        self.log.stalled.notified().await;
    }

    /// Waits until a client has closed the connection of a stalled answer.
    pub(crate) async fn hung_up(&self) {
        self.log.hung_up.notified().await;
    }
}

impl Log {
    async fn keep(&self, request: Request) -> Seen {
        let (head, body) = request.into_parts();
        let body = axum::body::to_bytes(body, usize::MAX).await.unwrap();
        let text = String::from_utf8(body.into()).unwrap();
        let mut requests = self.requests.lock().unwrap();
        let (number, path, headers) = (requests.len(), head.uri.to_string(), head.headers);
        requests.push(Seen { number, path, headers, text });
        requests[number].clone()
    }

    /// Never ends. The server drops it when the client hangs up.
    async fn stall<T>(self: Arc<Self>) -> T {
        struct OnDrop(Arc<Log>);
        impl Drop for OnDrop {
            fn drop(&mut self) {
                self.0.hung_up.notify_one();
            }
        }
        self.stalled.notify_one();
        let _guard = OnDrop(self);
        future::pending().await
    }
}

/// A request that the server got.
#[derive(Clone)]
pub(crate) struct Seen {
    /// How many came before it.
    pub(crate) number: usize,
    pub(crate) path: String,
    pub(crate) headers: HeaderMap,
    pub(crate) text: String,
}

impl Seen {
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap()
    }

    pub(crate) fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(|value| value.to_str().unwrap())
    }
}

/// An answer for the server to give.
#[derive(Clone)]
pub(crate) struct Canned {
    status: u16,
    headers: Vec<(String, String)>,
    body: Bytes,
    /// The lengths of the body's first HTTP chunks. The rest is one more.
    cuts: Vec<usize>,
    end: End,
    barrier: Option<Arc<Barrier>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum End {
    Clean,
    /// Not even the status is sent.
    Silent,
    /// Nothing follows the body, and the connection stays open.
    Stall,
    /// The connection breaks after the body.
    Break,
}

impl Canned {
    pub(crate) fn new(status: u16, media_type: &str, body: impl Into<String>) -> Self {
        let headers = vec![("content-type".into(), media_type.into())];
        Self {
            status,
            headers,
            body: body.into().into(),
            cuts: Vec::new(),
            end: End::Clean,
            barrier: None,
        }
    }

    pub(crate) fn json(status: u16, body: &Value) -> Self {
        Self::new(status, "application/json", body.to_string())
    }

    pub(crate) fn events(body: impl Into<String>) -> Self {
        Self::new(200, "text/event-stream", body)
    }

    pub(crate) fn header(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.into(), value.into()));
        self
    }

    /// Spares the test the client's back-off.
    pub(crate) fn retry_soon(self) -> Self {
        self.header("retry-after-ms", "1")
    }

    pub(crate) fn cut(self, cuts: Vec<usize>) -> Self {
        Self { cuts, ..self }
    }

    pub(crate) fn byte_by_byte(self) -> Self {
        let cuts = vec![1; self.body.len()];
        self.cut(cuts)
    }

    pub(crate) fn then(self, end: End) -> Self {
        Self { end, ..self }
    }

    /// Holds the answer back until `barrier` opens.
    pub(crate) fn after(self, barrier: &Arc<Barrier>) -> Self {
        Self { barrier: Some(Arc::clone(barrier)), ..self }
    }

    async fn respond(mut self, log: Arc<Log>) -> Response {
        if let Some(barrier) = &self.barrier {
            barrier.wait().await;
        }
        if self.end == End::Silent {
            return log.stall().await;
        }
        let mut response = Response::builder().status(self.status);
        for (name, value) in &self.headers {
            response = response.header(name, value);
        }
        if self.cuts.is_empty() && self.end == End::Clean {
            return response.body(self.body.into()).unwrap();
        }
        let cuts = self.cuts.iter().chain(&[usize::MAX]);
        let chunks: Vec<_> =
            cuts.map(|n| Ok(self.body.split_to(self.body.len().min(*n)))).collect();
        let end = async move {
            // Lets the chunks be flushed first.
            tokio::task::yield_now().await;
            match self.end {
                End::Stall => log.stall().await,
                End::Break => Err(io::Error::other("the test breaks the connection")),
                End::Clean | End::Silent => Ok(Bytes::new()),
            }
        };
        response.body(Body::from_stream(stream::iter(chunks).chain(stream::once(end)))).unwrap()
    }
}
