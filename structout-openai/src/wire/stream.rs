//! From the bytes of an event stream to chunks, for either API.

use std::collections::VecDeque;
use std::num::NonZeroUsize;

use sse_core::{SseDecoder, SseEvent};
use structout_core::backend::Chunk;

use super::{Answer, Api, chat, responses};
use crate::fault::{Fault, Report};

/// An event wraps a few bytes of text in a few hundred, so a stream may be this many times the
/// size of a reply.
const FRAMING: usize = 16;

/// Decodes one stream. It does no IO.
pub(crate) struct Decoder {
    /// Decoded and not yet taken.
    pub(crate) chunks: VecDeque<Chunk>,
    sse: SseDecoder,
    events: Events,
    text_left: usize,
    bytes_left: usize,
}

enum Events {
    Chat(Box<chat::Events>),
    Responses(responses::Events),
}

impl Decoder {
    pub(crate) fn new(api: Api, max_reply_bytes: usize) -> Self {
        Self {
            chunks: VecDeque::new(),
            sse: SseDecoder::with_limit(
                NonZeroUsize::new(max_reply_bytes).unwrap_or(NonZeroUsize::MIN),
            ),
            events: match api {
                Api::Chat => Events::Chat(Box::default()),
                Api::Responses => Events::Responses(responses::Events::default()),
            },
            text_left: max_reply_bytes,
            bytes_left: max_reply_bytes.saturating_mul(FRAMING),
        }
    }

    /// Reads more of the stream, cut anywhere. Returns the answer with the terminal event.
    pub(crate) fn push(&mut self, mut bytes: &[u8]) -> Result<Option<Answer>, Fault> {
        self.bytes_left = self.bytes_left.checked_sub(bytes.len()).ok_or(Fault::TooLarge)?;
        while let Some(event) = self.sse.next(&mut bytes) {
            let SseEvent::Message(event) = event.map_err(|_| Fault::TooLarge)? else { continue };
            let data = event.data.trim().as_bytes();
            if event.event == "error" {
                let report = super::parse(data)
                    .map_or_else(|_| Report::saying(&event.data), |json| Report::from_json(&json));
                return Err(report.into());
            }
            if data.is_empty() || matches!(&*event.event, "ping" | "keepalive") {
                continue;
            }
            let known = self.chunks.len();
            let answer = match &mut self.events {
                Events::Chat(events) => events.read(data, &mut self.chunks)?,
                Events::Responses(events) => events.read(data, &mut self.chunks)?,
            };
            let added = self.chunks.range(known..).map(|chunk| match chunk {
                Chunk::Text(text) | Chunk::Call { arguments: text, .. } => text.len(),
                _ => 0,
            });
            self.text_left = self.text_left.checked_sub(added.sum()).ok_or(Fault::TooLarge)?;
            if answer.is_some() {
                return Ok(answer);
            }
        }
        Ok(None)
    }

    /// Ends the stream. Some servers leave out the blank line after their last event.
    pub(crate) fn end(&mut self) -> Result<Answer, Fault> {
        match self.push(b"\n\n") {
            Ok(Some(answer)) => Ok(answer),
            Ok(None) | Err(Fault::Broken(_)) => {
                Err(Fault::broken("a stream that ended before its last event"))
            }
            Err(fault) => Err(fault),
        }
    }
}
