//! All the IO: sending, retrying, and reading a body or a stream within its limits.

use std::time::Duration;

use futures_util::stream;
use reqwest::header::CONTENT_TYPE;
use reqwest::{Method, Response, Url};
use serde_json::Value;
use structout_core::backend::{
    Backend, BackendError, Chunk, Chunks, Output, Profile, Reply, Request, async_trait,
};
use tokio::time::timeout;

use crate::fault::{Fault, Next, Report};
use crate::preset::Quirk;
use crate::retry::{self, Hints};
use crate::runtime::{Pools, on_any_executor};
use crate::wire::{Answer, Api, Decoder, Plan};
use crate::{Client, ollama};

#[async_trait]
impl Backend for Client {
    fn profile(&self) -> Profile {
        let mut profile = self.0.preset.profile(&self.0.model);
        profile.dialect = self.0.dialect.unwrap_or(profile.dialect);
        profile
    }

    async fn send(&self, request: &Request) -> Result<Reply, BackendError> {
        match on_any_executor(self.start(request, false)).await? {
            Started::Whole(reply) => Ok(*reply),
            Started::Streaming(_) => unreachable!("no stream was asked for"),
        }
    }

    async fn stream(&self, request: &Request) -> Result<Chunks, BackendError> {
        let must_be_whole = self.0.preset.has(Quirk::NoStreamedSchema)
            && matches!(request.output, Output::Schema(_));
        Ok(match on_any_executor(self.start(request, !must_be_whole)).await? {
            Started::Whole(reply) => {
                Box::pin(stream::iter(reply.into_chunks().into_iter().map(Ok)))
            }
            Started::Streaming(reading) => Box::pin(stream::unfold(reading, |mut reading| async {
                on_any_executor(reading.next()).await.map(|chunk| (chunk, reading))
            })),
        })
    }

    async fn sleep(&self, time: Duration) {
        // The timer must be made inside the runtime, so not before the first poll.
        on_any_executor(async { tokio::time::sleep(time).await }).await;
    }
}

/// What a successful status came with. A server may send a whole body in place of a stream.
enum Received {
    Body(Vec<u8>),
    Events(Response),
}

enum Started {
    Whole(Box<Reply>),
    Streaming(Box<Reading>),
}

impl Client {
    /// Sends `request` until it is answered or trying again is pointless.
    async fn start(&self, request: &Request, stream: bool) -> Result<Started, BackendError> {
        let mut retries = 0;
        loop {
            let (plan, mut hints) = (Plan::new(&self.0, request, stream), Hints::default());
            let fault = match self.try_once(&plan, &mut hints).await {
                Ok(started) => return Ok(started),
                Err(fault) => fault,
            };
            let failure = fault.explain(&self.0, &hints);
            let wait = match (failure.next, retry::wait(&failure, retries)) {
                (Next::SendWithout(param), _) if plan.sends(param) => {
                    self.0.refused.add(param);
                    Duration::ZERO
                }
                (_, Some(wait)) if retries < self.0.retries => {
                    retries += 1;
                    wait
                }
                _ => return Err(failure.error),
            };
            let (kind, status) = (failure.error.kind().name(), failure.error.status());
            tracing::debug!(kind, status, ?wait, "sending the request again");
            if !request.allowance.retry(self, &failure.error, wait).await {
                return Err(failure.error);
            }
        }
    }

    async fn try_once(&self, plan: &Plan<'_>, hints: &mut Hints) -> Result<Started, Fault> {
        let (api, request) = (plan.api, plan.request);
        match self.exchange(plan, hints).await? {
            Received::Body(body) => {
                self.conclude(api.decode(&body)?, api, request, hints).await.map(Started::Whole)
            }
            Received::Events(response) => Ok(Started::Streaming(Box::new(Reading {
                client: self.clone(),
                request: request.clone(),
                api,
                hints: std::mem::take(hints),
                decoder: Decoder::new(api, self.0.max_reply_bytes),
                response: Some(response),
                last: None,
            }))),
        }
    }

    async fn exchange(&self, plan: &Plan<'_>, hints: &mut Hints) -> Result<Received, Fault> {
        let exchange = async {
            let response = self.call(self.0.endpoint.url(plan.api), Some(plan.body()?)).await?;
            *hints = Hints::read(response.headers());
            let status = response.status();
            if !status.is_success() {
                // The status alone decides if its explanation does not arrive.
                let body = self.read_body(response).await.unwrap_or_default();
                Err(Report::from_body(status.as_u16(), &body).into())
            } else if plan.stream && !is_document(&response) {
                Ok(Received::Events(response))
            } else {
                self.read_body(response).await.map(Received::Body)
            }
        };
        timeout(self.0.timeout, exchange).await.map_err(|_| Fault::TimedOut)?
    }

    /// Turns an answer into a reply, unless the model saw only a part of the prompt.
    async fn conclude(
        &self,
        answer: Answer,
        api: Api,
        request: &Request,
        hints: &Hints,
    ) -> Result<Box<Reply>, Fault> {
        if answer.is_from_ollama || self.0.preset.name == "ollama" {
            Box::pin(ollama::check_context(self, request, &answer.reply)).await?;
        }
        Ok(Box::new(answer.into_reply(&self.0, api, hints.request_id.as_deref())))
    }

    /// Sends `request` once, only to learn how many of its tokens the server reads.
    pub(crate) async fn prompt_tokens(&self, request: &Request) -> Result<Option<u64>, Fault> {
        let plan = Plan::new(&self.0, request, false);
        match self.exchange(&plan, &mut Hints::default()).await? {
            Received::Body(body) => Ok(plan.api.decode(&body)?.reply.usage.input),
            Received::Events(_) => Ok(None),
        }
    }

    /// Asks one of the server's own routes, and gives up on any failure.
    pub(crate) async fn ask(&self, route: &str, body: Option<Value>) -> Option<Value> {
        let exchange = async {
            let body = body.map(|body| body.to_string().into_bytes());
            let response = self.call(&self.0.endpoint.native_url(route), body).await.ok()?;
            serde_json::from_slice(&self.read_body(response).await.ok()?).ok()
        };
        timeout(self.0.timeout, exchange).await.ok()?
    }

    /// Posts `body`, or gets the URL if there is none.
    async fn call(&self, url: &Url, body: Option<Vec<u8>>) -> Result<Response, Fault> {
        let settings = &self.0;
        // A client that follows a redirect withholds `Authorization` from the next host, but not `api-key`.
        let as_api_key =
            settings.preset.has(Quirk::ApiKeyHeader) && matches!(settings.pools, Pools::Ours(_));
        let http = settings.pools.get(&settings.endpoint)?;
        let mut request =
            http.request(if body.is_some() { Method::POST } else { Method::GET }, url.clone());
        if let Some(body) = body {
            request = request.body(body);
        }
        let response = request.headers(settings.endpoint.headers(as_api_key)?).send().await?;
        let is_elsewhere =
            response.url().host_str() != url.host_str() || response.url().port() != url.port();
        if response.status().is_redirection() || is_elsewhere {
            Err(Fault::Redirected)
        } else {
            Ok(response)
        }
    }

    async fn read_body(&self, mut response: Response) -> Result<Vec<u8>, Fault> {
        let mut body = Vec::new();
        while let Some(bytes) = response.chunk().await? {
            if body.len() + bytes.len() > self.0.max_reply_bytes {
                return Err(Fault::TooLarge);
            }
            body.extend_from_slice(&bytes);
        }
        Ok(body)
    }
}

fn is_document(response: &Response) -> bool {
    let media_type = response.headers().get(CONTENT_TYPE).map_or(&[][..], |value| value.as_bytes());
    media_type.starts_with(b"application/json") || media_type.starts_with(b"text/html")
}

/// A stream in progress.
struct Reading {
    client: Client,
    request: Request,
    api: Api,
    hints: Hints,
    decoder: Decoder,
    /// Dropped, which closes the connection, as soon as the outcome is known.
    response: Option<Response>,
    /// The outcome, which follows the chunks that were decoded before it.
    last: Option<Result<Chunk, BackendError>>,
}

impl Reading {
    async fn next(&mut self) -> Option<Result<Chunk, BackendError>> {
        loop {
            if let Some(chunk) = self.decoder.chunks.pop_front() {
                return Some(Ok(chunk));
            }
            let Some(response) = &mut self.response else { return self.last.take() };
            let step = match timeout(self.client.0.timeout, response.chunk()).await {
                Ok(Ok(Some(bytes))) => self.decoder.push(&bytes),
                Ok(Ok(None)) => self.decoder.end().map(Some),
                Ok(Err(error)) => Err(error.into()),
                Err(_) => Err(Fault::TimedOut),
            };
            let outcome = match step {
                Ok(None) => continue,
                Ok(Some(answer)) => {
                    self.client.conclude(answer, self.api, &self.request, &self.hints).await
                }
                Err(fault) => Err(fault),
            };
            let explain = |fault: Fault| fault.explain(&self.client.0, &self.hints).error;
            self.last = Some(outcome.map(Chunk::Done).map_err(explain));
            self.response = None;
        }
    }
}
