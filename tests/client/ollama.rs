//! Ollama's silent loss of context, against a model of how it counts, drops and cuts.

use serde_json::{Value, json};
use structout_core::backend::{Backend, BackendError, Output, Reply, Request};
use structout_core::{ErrorKind, Message};

use crate::fixtures::{DONE, KETTLE, Streamed, completion, sse};
use crate::server::{Canned, Seen, Server};

const CONTEXT: usize = 2048;
const REPLY: usize = 9;
/// The tokens that the chat template adds to a message.
const TEMPLATE: usize = 5;

#[derive(Debug, Clone, Copy)]
struct Ollama {
    context: usize,
    /// How dense the text is. Digits are 1, prose is about 4 and padded tables are far more.
    bytes_per_token: usize,
    /// A proxy may pass `/v1` alone.
    has_own_routes: bool,
    /// The tokens that are left of a prompt that is cut.
    cut_to: usize,
    /// The tokens that an old version leaves out of its count, because they were cached.
    uncounted: usize,
}

const DIRECT: Ollama = Ollama {
    context: CONTEXT,
    bytes_per_token: 4,
    has_own_routes: true,
    cut_to: CONTEXT,
    uncounted: 0,
};
const PROXIED: Ollama = Ollama { has_own_routes: false, ..DIRECT };

impl Ollama {
    fn answer(self, seen: &Seen) -> Canned {
        match &*seen.path {
            "/v1/chat/completions" => self.complete(&seen.json()),
            "/api/ps" if self.has_own_routes => {
                let model = json!({ "name": "model:latest", "context_length": self.context });
                Canned::json(200, &json!({ "models": [model] }))
            }
            "/api/chat" if self.has_own_routes => {
                assert_eq!(seen.json()["truncate"], false);
                if self.tokens(&seen.json()).iter().sum::<usize>() > self.context {
                    Canned::json(
                        400,
                        &json!({ "error": "the input length exceeds the context length" }),
                    )
                } else {
                    Canned::json(200, &json!({ "done": true }))
                }
            }
            _ => Canned::new(404, "text/plain", "404 page not found"),
        }
    }

    fn tokens(self, body: &Value) -> Vec<usize> {
        let texts = body["messages"].as_array().unwrap().iter().map(|message| &message["content"]);
        texts.map(|text| TEMPLATE + text.as_str().unwrap().len() / self.bytes_per_token).collect()
    }

    fn complete(self, body: &Value) -> Canned {
        let mut tokens = self.tokens(body);
        while tokens.len() > 1 && tokens.iter().sum::<usize>() > self.context {
            tokens.remove(0);
        }
        let read = Some(tokens.iter().sum()).filter(|read| *read <= self.context);
        let read = read.map_or(self.cut_to, |read: usize| read - self.uncounted);
        let mut reply = completion(&json!({ "content": KETTLE }), "stop");
        reply["system_fingerprint"] = json!("fp_ollama");
        reply["usage"] = json!({ "prompt_tokens": read, "completion_tokens": REPLY });
        if body["stream"] == true {
            Canned::events(sse(&[reply]) + DONE)
        } else {
            Canned::json(200, &reply)
        }
    }

    /// A conversation whose messages have these numbers of tokens.
    fn prompt(self, lengths: &[usize]) -> Request {
        let word = format!("{:>1$}", 7, self.bytes_per_token);
        let messages = lengths.iter().map(|tokens| Message::user(word.repeat(tokens - TEMPLATE)));
        Request::new(messages.collect(), Output::Text)
    }

    async fn ask(self, lengths: &[usize]) -> (Result<Reply, BackendError>, Vec<String>) {
        let server = Server::answering(move |seen| self.answer(seen));
        (server.client().send(&self.prompt(lengths)).await, server.paths())
    }

    async fn assert_cut(self, lengths: &[usize]) {
        let (outcome, _) = self.ask(lengths).await;
        let Err(error) = outcome else { panic!("{self:?} lost a part of {lengths:?} unnoticed") };
        assert_eq!(error.kind(), ErrorKind::BadInput);
        assert!(error.to_string().contains("OLLAMA_CONTEXT_LENGTH"), "{error}");
        assert_eq!(error.usage().output, Some(REPLY as u64));
    }

    async fn assert_whole(self, lengths: &[usize]) {
        let (outcome, _) = self.ask(lengths).await;
        assert!(outcome.is_ok(), "{self:?} raised a false alarm for {lengths:?}");
    }
}

#[tokio::test]
async fn a_cut_or_dropped_message_is_an_error() {
    for ollama in [DIRECT, PROXIED] {
        for (bytes_per_token, cut_to) in [(1, CONTEXT), (4, CONTEXT), (4, CONTEXT / 2 + 2)] {
            let ollama = Ollama { bytes_per_token, cut_to, ..ollama };
            ollama.assert_cut(&[CONTEXT + 1]).await;
            ollama.assert_cut(&[50_000]).await;
            // A second attempt, in which the bad reply and the feedback push the input out.
            ollama.assert_cut(&[2000, 30, 40]).await;
        }
    }
}

#[tokio::test]
async fn an_unusual_context_and_a_reply_that_overflows_it_are_noticed() {
    let ollama = Ollama { context: 3000, cut_to: 3000, bytes_per_token: 1, ..DIRECT };
    ollama.assert_cut(&[3001]).await;
    ollama.assert_cut(&[3000 - REPLY + 1]).await;
    ollama.assert_whole(&[3000 - REPLY]).await;
}

#[tokio::test]
async fn dense_or_sparse_text_and_round_counts_raise_no_alarm() {
    for ollama in [DIRECT, PROXIED] {
        for bytes_per_token in [1, 4, 6] {
            let ollama = Ollama { bytes_per_token, context: 8192, cut_to: 8192, ..ollama };
            for tokens in [32, 256, 1024, 2048, 4096, 4098, 8000] {
                ollama.assert_whole(&[tokens]).await;
            }
            ollama.assert_whole(&[4000, 3000, 96]).await;
        }
        Ollama { bytes_per_token: 40, ..ollama }.assert_whole(&[1500]).await;
    }
}

#[tokio::test]
async fn a_cached_prompt_raises_no_alarm() {
    for ollama in [DIRECT, PROXIED] {
        for uncounted in [1799, 1500, 776] {
            Ollama { uncounted, ..ollama }.assert_whole(&[1800]).await;
        }
    }
}

#[tokio::test]
async fn the_check_costs_nothing_for_a_short_prompt_and_one_look_for_a_long_one() {
    let (chat, loaded) = ("/v1/chat/completions", "/api/ps");
    assert_eq!(DIRECT.ask(&[100]).await.1, [chat]);
    assert_eq!(DIRECT.ask(&[1500]).await.1, [chat, loaded]);
    assert_eq!(DIRECT.ask(&[5000]).await.1, [chat, loaded]);
    assert_eq!(DIRECT.ask(&[900, 900]).await.1, [chat, loaded, "/api/chat"]);
}

#[tokio::test]
async fn a_doubt_that_cannot_be_cleared_is_no_success() {
    for (lengths, kind) in
        [(&[5000][..], ErrorKind::BadInput), (&[2000, 30, 40], ErrorKind::Transport)]
    {
        let server = Server::answering(|seen| match seen.number {
            0 => PROXIED.answer(seen),
            _ => Canned::new(503, "text/plain", "Down"),
        });
        let error = server.client().retries(0).send(&PROXIED.prompt(lengths)).await.unwrap_err();
        assert_eq!(error.kind(), kind, "{error}");
    }
}

#[tokio::test]
async fn a_stream_ends_with_the_error() {
    let server = Server::answering(|seen| DIRECT.answer(seen));
    let streamed = Streamed::read(&server.client(), &DIRECT.prompt(&[5000])).await;
    assert_eq!(streamed.outcome.unwrap_err().kind(), ErrorKind::BadInput);
}

#[tokio::test]
async fn other_servers_are_not_checked() {
    let mut reply = completion(&json!({ "content": KETTLE }), "stop");
    reply["usage"]["prompt_tokens"] = json!(CONTEXT);
    let server = Server::scripted([Canned::json(200, &reply)]);
    server.client().send(&DIRECT.prompt(&[5000])).await.unwrap();
    assert_eq!(server.count(), 1);
}
