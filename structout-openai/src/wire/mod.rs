//! The two wire formats. Nothing here does IO.

mod body;
mod chat;
mod plan;
mod responses;
mod state;
mod stream;
mod usage;

pub(crate) use plan::Plan;
pub(crate) use stream::Decoder;
use structout_core::backend::{Finish, Reply};

use crate::client::Settings;
use crate::fault::Fault;

/// Which of OpenAI's APIs a [`Client`](crate::Client) speaks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Api {
    /// `/chat/completions`, which every compatible server has.
    Chat,
    /// `/responses`, always with `store: false`. OpenAI's reasoning models need it for tools.
    Responses,
}

impl Api {
    pub(crate) const ALL: [Self; 2] = [Self::Chat, Self::Responses];

    pub(crate) fn path(self) -> &'static str {
        match self {
            Self::Chat => "/chat/completions",
            Self::Responses => "/responses",
        }
    }

    /// Reads a whole body that came with a successful status.
    pub(crate) fn decode(self, body: &[u8]) -> Result<Answer, Fault> {
        match body.trim_ascii_start().first() {
            Some(b'<') => Err(Fault::WebPage),
            // Gemini wraps its errors in an array.
            Some(b'[') => Err(crate::fault::Report::from_json(&parse(body)?).into()),
            _ if self == Self::Chat => chat::decode(body),
            _ => responses::decode(parse(body)?),
        }
    }
}

/// A decoded reply, and what it tells about the server.
#[derive(Default)]
pub(crate) struct Answer {
    pub(crate) reply: Reply,
    pub(crate) is_from_ollama: bool,
}

impl Answer {
    /// The reply as the task gets it: its state marked as this server's, and without our secrets.
    pub(crate) fn into_reply(
        self,
        settings: &Settings,
        api: Api,
        request_id: Option<&str>,
    ) -> Reply {
        let (mut reply, secrets) = (self.reply, &settings.endpoint.secrets);
        reply.state = reply.state.map(|content| state::seal(content, settings, api));
        reply.refusal = reply.refusal.map(|refusal| secrets.remove_from(&refusal));
        reply.request_id =
            request_id.or(reply.request_id.as_deref()).map(|id| secrets.remove_from(id));
        // Ollama's and llama.cpp's Responses say `completed` even when they stop at the cap.
        let is_at_cap =
            || plan::cap(settings).is_some_and(|cap| reply.usage.output == Some(cap.into()));
        if api == Api::Responses && !settings.preset.is_hosted() && is_at_cap() {
            reply.finish = Finish::CutOff;
        }
        reply
    }
}

fn parse<'a, T: serde::Deserialize<'a>>(json: &'a [u8]) -> Result<T, Fault> {
    serde_json::from_slice(json).map_err(|error| Fault::unreadable(&error))
}
