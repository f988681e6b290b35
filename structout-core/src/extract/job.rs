//! The part of a task that does not depend on its type.

use std::sync::Arc;
use std::time::Duration;

use super::backend::{Output, Request};
use super::brief::{Brief, Plan};
use super::extractor::Setup;
use super::failure::Failure;
use super::format::Format;
use super::{ErrorKind, Message, Mode, input};

#[derive(Clone)]
pub(super) struct Job {
    pub(super) setup: Arc<Setup>,
    brief: Arc<Brief>,
    pub(super) settings: Settings,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Settings {
    pub(super) mode: Option<Mode>,
    pub(super) attempts: u32,
    pub(super) deadline: Option<Duration>,
    pub(super) max_requests: Option<u32>,
    pub(super) max_input_chars: usize,
    pub(super) record_replies: bool,
    pub(super) samples: bool,
}

impl Job {
    pub(super) fn new(setup: Arc<Setup>, brief: Arc<Brief>) -> Self {
        let settings = Settings {
            mode: None,
            attempts: 3,
            deadline: None,
            max_requests: None,
            max_input_chars: input::DEFAULT_MAX_CHARS,
            record_replies: false,
            samples: false,
        };
        Self { setup, brief, settings }
    }

    /// The brief, to be changed. What was rendered from it is dropped.
    pub(super) fn brief_mut(&mut self) -> &mut Brief {
        let brief = Arc::make_mut(&mut self.brief);
        brief.forget_plans();
        brief
    }

    /// Refuses settings and inputs that no request could help.
    pub(super) fn admit(&self, messages: &[Message]) -> Result<(), Failure> {
        if self.settings.attempts == 0 || self.settings.max_requests == Some(0) {
            let why = "`attempts` and `max_requests` must be at least 1";
            return Err(Failure::new(ErrorKind::Configuration, why));
        }
        input::check(messages, self.settings.max_input_chars)
            .map_err(|why| Failure::new(ErrorKind::BadInput, why))
    }

    /// The one mode that this job may use, if it may not choose.
    pub(super) fn fixed_mode(&self, format: &dyn Format) -> Option<Mode> {
        format.only_mode().or(self.settings.mode)
    }

    /// How the backend at `route` is to be asked now.
    pub(super) fn plan(&self, format: &dyn Format, route: usize) -> Result<&Plan, Failure> {
        let mode = self.fixed_mode(format).unwrap_or_else(|| self.setup.routes[route].mode());
        self.plan_in(format, route, mode)
    }

    pub(super) fn plan_in(
        &self,
        format: &dyn Format,
        route: usize,
        mode: Mode,
    ) -> Result<&Plan, Failure> {
        self.brief.plan(format, &self.setup.routes, route, mode)
    }

    /// The first request of a call.
    pub(super) fn request(
        &self,
        format: &dyn Format,
        messages: Vec<Message>,
    ) -> Result<Request, Failure> {
        self.admit(&messages)?;
        let mut request = Request::new(messages, Output::Text);
        self.plan(format, 0)?.apply(&mut request);
        Ok(request)
    }
}
