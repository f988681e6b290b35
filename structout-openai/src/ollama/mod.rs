//! Catching Ollama's silent loss of context.
//!
//! Through `/v1`, Ollama answers 200 after any of three losses, and has no switch against them:
//!
//! - It cuts the last message to the context, or in later versions to about half of it.
//! - It drops older messages, which on a second attempt is the very input.
//! - It forgets the start of the prompt when the reply fills the context.
//!
//! The first and the third show in the usage, given the context's length from `/api/ps`. The second
//! does not, but `/api/chat` with `truncate: false` refuses a prompt that does not fit. Where a proxy
//! hides those routes, a suspect prompt is sent again with a few more words, to see if they count.

mod native;

use structout_core::backend::{BackendError, Finish, Output, Reply, Request};
use structout_core::{ErrorKind, Message, Part};

use crate::Client;
use crate::fault::Fault;

/// No usable context is shorter.
const SHORTEST_CONTEXT: u64 = 256;
/// No version of Ollama has a shorter context by default.
const SHORTEST_DEFAULT_CONTEXT: u64 = 2048;
/// More tokens than a chat template adds to a message, or than a cut keeps of the prompt's start.
const TEMPLATE: u64 = 64;

/// Fails if `reply` is an answer to less than the whole of `request`.
pub(crate) async fn check_context(
    client: &Client,
    request: &Request,
    reply: &Reply,
) -> Result<(), Fault> {
    let model = &client.0.model;
    let prompt = Prompt::measure(request);
    let read = reply.usage.input.unwrap_or(0);
    // A reply that was cut off fails as such, unless the prompt is to blame.
    let held = read
        .saturating_add(reply.usage.output.filter(|_| reply.finish != Finish::CutOff).unwrap_or(0));
    // Cloud models run at their full context, and asking again would be paid for.
    let is_cloud = model.ends_with("cloud") || client.0.endpoint.origin == "https://ollama.com";
    if is_cloud || prompt.is_plainly_whole(read, held) {
        return Ok(());
    }

    let context = native::context_length(client, model).await;
    let is_whole = match context {
        Some(context) if read >= context || held > context => false,
        Some(context) if !prompt.may_hide_a_cut(read, context) => true,
        _ => match native::fits(client, model, request).await {
            Some(fits) => fits,
            // The count is evidence enough, unless a second one clears it.
            None if prompt.looks_cut(read) => {
                matches!(count_if_longer(client, request).await, Ok(Some(count)) if count != read)
            }
            None if prompt.may_lose_messages() => {
                count_if_longer(client, request).await? != Some(read)
            }
            None => true,
        },
    };
    if is_whole {
        return Ok(());
    }
    let length = context.map(|tokens| format!(" of {tokens} tokens")).unwrap_or_default();
    let message = format!(
        "the prompt and the reply do not fit in Ollama's context{length}, so it cut the prompt and the model saw only \
         a part: shorten the input, or raise OLLAMA_CONTEXT_LENGTH on the server or `num_ctx` in the Modelfile"
    );
    Err(BackendError::new(ErrorKind::BadInput, message).with_usage(reply.usage).into())
}

/// The prompt's tokens once its oldest message is longer. They stay the same if that is cut or
/// dropped.
async fn count_if_longer(client: &Client, request: &Request) -> Result<Option<u64>, Fault> {
    const MORE: &str = " . . .";
    let mut longer = request.clone();
    match longer.messages.first_mut() {
        Some(Message::User { parts }) => match parts.first_mut() {
            Some(Part::Text { text }) => text.push_str(MORE),
            _ => parts.insert(0, Part::text(MORE)),
        },
        Some(Message::Assistant { text, .. } | Message::Tool { text, .. }) => text.push_str(MORE),
        None => {}
    }
    client.clone().max_tokens(1).prompt_tokens(&longer).await
}

/// What bounds a prompt's tokens without its tokenizer.
#[derive(Default)]
struct Prompt {
    /// A token has at least one byte.
    bytes: u64,
    /// A word has at least one token.
    words: u64,
    /// Besides the system message. Ollama makes one of each part.
    messages: u64,
    has_images: bool,
}

impl Prompt {
    fn measure(request: &Request) -> Self {
        let mut prompt = Self::default();
        prompt.add(request.system.as_deref().unwrap_or_default());
        for message in &request.messages {
            prompt.messages +=
                if let Message::User { parts } = message { parts.len() as u64 } else { 1 };
            match message {
                Message::User { parts } => parts.iter().for_each(|part| match part {
                    Part::Text { text } => prompt.add(text),
                    _ => prompt.has_images = true,
                }),
                Message::Assistant { text, calls, state } => {
                    prompt.add(text);
                    // A template may or may not show these, so they count towards the upper bound alone.
                    let calls = calls.iter().map(|call| call.name.len() + call.arguments.len());
                    prompt.bytes += (calls.sum::<usize>()
                        + state.as_ref().map_or(0, |s| s.to_string().len()))
                        as u64;
                }
                Message::Tool { text, .. } => prompt.add(text),
            }
        }
        if let Output::Tools { tools, .. } = &request.output {
            prompt.bytes += serde_json::to_string(&**tools).map_or(0, |json| json.len() as u64);
        }
        prompt
    }

    fn add(&mut self, text: &str) {
        self.bytes += text.len() as u64;
        self.words += text.split_whitespace().count() as u64;
    }

    /// Whether the exchange is so short that the server need not be asked.
    fn is_plainly_whole(&self, read: u64, held: u64) -> bool {
        let is_short = match self.messages {
            ..=1 => {
                self.words <= read
                    && self.bytes <= read.saturating_mul(8)
                    && !is_usual_limit(read, 32)
            }
            _ => self.bytes < SHORTEST_CONTEXT,
        };
        is_short && held < SHORTEST_CONTEXT && !self.has_images
    }

    /// Whether the prompt could have been cut although only `read` tokens of `context` were used.
    fn may_hide_a_cut(&self, read: u64, context: u64) -> bool {
        let may_overflow = self.has_images || self.bytes + (self.messages + 2) * TEMPLATE > context;
        let is_at_a_cut =
            (context / 2..=context / 2 + TEMPLATE).contains(&read) || read + TEMPLATE >= context;
        may_overflow && (self.messages > 1 || is_at_a_cut || self.words > read)
    }

    /// Judges by the usage alone, where the context's length is unknown. A low count proves
    /// nothing, since old versions leave cached tokens out.
    fn looks_cut(&self, read: u64) -> bool {
        let is_too_few = read >= SHORTEST_CONTEXT && self.words > read;
        is_too_few || (is_usual_limit(read, SHORTEST_CONTEXT) && self.bytes + TEMPLATE >= read)
    }

    /// Whether older messages could have been dropped, which the usage does not show.
    fn may_lose_messages(&self) -> bool {
        self.messages > 1 && self.bytes > SHORTEST_DEFAULT_CONTEXT
    }
}

/// Contexts are nearly always powers of two. A cut to half of one keeps two tokens more.
fn is_usual_limit(tokens: u64, least: u64) -> bool {
    tokens >= least
        && (tokens.is_power_of_two() || (tokens > 1024 && (tokens - 2).is_power_of_two()))
}
