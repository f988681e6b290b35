//! What one sending of a request carries, given the settings and what the server has refused.

use structout_core::backend::{BackendError, Output, Request};
use structout_core::{ErrorKind, Message, Part};

use super::{Api, chat, responses};
use crate::client::Settings;
use crate::param::{Param, Params};
use crate::preset::Quirk;

const DEFAULT_CAP: u32 = 4096;
/// At 0, samples would agree only because they are copies of one answer.
const SAMPLING_TEMPERATURE: f64 = 0.7;

pub(crate) struct Plan<'a> {
    pub(crate) api: Api,
    pub(super) settings: &'a Settings,
    pub(crate) request: &'a Request,
    pub(crate) stream: bool,
    refused: Params,
}

impl<'a> Plan<'a> {
    pub(crate) fn new(settings: &'a Settings, request: &'a Request, stream: bool) -> Self {
        Self {
            api: settings.current_api(),
            settings,
            request,
            stream,
            refused: settings.refused_params(),
        }
    }

    pub(crate) fn body(&self) -> Result<Vec<u8>, BackendError> {
        self.check_input()?;
        Ok(match self.api {
            Api::Chat => chat::encode(self),
            Api::Responses => responses::encode(self),
        })
    }

    /// Whether the request has `param` by our own choice, so that it can be sent without.
    pub(crate) fn sends(&self, param: Param) -> bool {
        let settings = self.settings;
        let is_ours = |name| !settings.body_fields.contains_key(name);
        !self.refused.contains(param)
            && match param {
                Param::Temperature => {
                    settings.temperature.is_none() && is_ours("temperature") && !self.reasons()
                }
                Param::MaxTokens => self.api == Api::Chat && is_ours("max_tokens"),
                Param::DefaultCap => settings.max_tokens.is_none() && !settings.preset.is_hosted(),
                Param::StreamOptions => self.stream && self.api == Api::Chat,
                Param::ToolChoice => {
                    matches!(self.request.output, Output::Tools { required: true, .. })
                }
                Param::StrictTools => self.has_tools(),
                Param::EncryptedReasoning => {
                    self.api == Api::Responses
                        && self.has_tools()
                        && gpt_version(&settings.model).is_none_or(|v| v.0 >= 5)
                }
                Param::ChatApi => settings.api.is_none(),
            }
    }

    pub(super) fn temperature(&self) -> Option<f64> {
        let default = if self.request.is_sample { SAMPLING_TEMPERATURE } else { 0.0 };
        self.settings.temperature.or(self.sends(Param::Temperature).then_some(default))
    }

    pub(super) fn cap(&self) -> Option<u32> {
        let is_users = |name: &&str| self.settings.body_fields.contains_key(*name);
        cap(self.settings).filter(|_| !["max_tokens", "max_completion_tokens"].iter().any(is_users))
    }

    pub(super) fn has_tools(&self) -> bool {
        matches!(self.request.output, Output::Tools { .. })
    }

    /// Whether this is an OpenAI model with its reasoning on, which refuses any temperature.
    fn reasons(&self) -> bool {
        let model = own_name(&self.settings.model);
        let is_o_series = model
            .strip_prefix('o')
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        match (gpt_version(model), self.settings.reasoning_effort.as_deref()) {
            (_, Some("none")) | (Some((..5, _)), _) | (Some((5, 1..=4)), None) => false,
            (Some(_), _) => true,
            (None, _) => is_o_series,
        }
    }

    /// Refuses parts that the server would refuse obscurely, or drop.
    fn check_input(&self) -> Result<(), BackendError> {
        let preset = self.settings.preset;
        let parts = self.request.messages.iter().flat_map(|message| match message {
            Message::User { parts } => parts.as_slice(),
            _ => &[],
        });
        for part in parts {
            let refusal = match part {
                Part::Pdf { .. } if preset.has(Quirk::NoPdfInChat) && self.api == Api::Chat => {
                    "takes a PDF only through `Api::Responses`"
                }
                Part::Pdf { .. } if preset.has(Quirk::NoPdf) => {
                    "takes no PDF: send its text, or its pages as images"
                }
                Part::Image { url }
                    if preset.has(Quirk::NoImageUrl) && !url.starts_with("data:") =>
                {
                    "does not fetch images: give the bytes to `Part::image`"
                }
                Part::Text { .. } | Part::Image { .. } | Part::Pdf { .. } => continue,
                _ => "is not sent this kind of part by this version of `structout-openai`",
            };
            return Err(BackendError::new(
                ErrorKind::BadInput,
                format!("{} {refusal}", preset.name),
            ));
        }
        Ok(())
    }
}

impl Settings {
    fn refused_params(&self) -> Params {
        self.preset.refuses.union(self.refused.get())
    }

    pub(crate) fn current_api(&self) -> Api {
        self.api.unwrap_or(if self.refused_params().contains(Param::ChatApi) {
            Api::Responses
        } else {
            Api::Chat
        })
    }
}

/// The most tokens that a reply may have.
pub(super) fn cap(settings: &Settings) -> Option<u32> {
    let has_default =
        !settings.preset.is_hosted() && !settings.refused_params().contains(Param::DefaultCap);
    settings.max_tokens.or(has_default.then_some(DEFAULT_CAP))
}

/// A model's name without a router's `vendor/` or a fine-tune's `ft:`.
fn own_name(model: &str) -> &str {
    model.rsplit('/').next().unwrap_or(model).trim_start_matches("ft:")
}

/// `(5, 1)` for `gpt-5.1-mini`.
fn gpt_version(model: &str) -> Option<(u32, u32)> {
    let version = own_name(model)
        .strip_prefix("gpt-")?
        .split(|c: char| !c.is_ascii_digit() && c != '.')
        .next()?;
    let (major, minor) = version.split_once('.').unwrap_or((version, "0"));
    // Azure spells 3.5 as 35.
    Some((major.get(..1)?.parse().ok()?, minor.parse().ok()?))
}
