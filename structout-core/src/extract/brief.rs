//! What a task tells the model, rendered once for each backend and mode.

use std::sync::{Arc, OnceLock};

use super::backend::{Output, Profile, Request};
use super::failure::Failure;
use super::format::Format;
use super::route::Route;
use super::system_message::SystemMessage;
use super::{ErrorKind, Mode};

#[derive(Debug, Clone, Default)]
pub(super) struct Brief {
    pub(super) rules: Vec<String>,
    /// The user's own description of the format, in place of ours.
    pub(super) instructions: Option<String>,
    /// Each an input and its answer.
    pub(super) examples: Vec<(String, String)>,
    /// Each a reply and what is wrong with it.
    pub(super) bad_examples: Vec<(String, String)>,
    pub(super) requires_call: bool,
    plans: OnceLock<Box<[PlanPerMode]>>,
}

type PlanPerMode = [OnceLock<Result<Plan, String>>; Mode::COUNT];

/// All of a request but its messages and its allowance.
#[derive(Debug, Clone)]
pub(super) struct Plan {
    pub(super) mode: Mode,
    system: Option<Arc<str>>,
    output: Output,
}

impl Plan {
    pub(super) fn apply(&self, request: &mut Request) {
        request.system.clone_from(&self.system);
        request.output.clone_from(&self.output);
    }
}

impl Brief {
    pub(super) fn forget_plans(&mut self) {
        self.plans.take();
    }

    pub(super) fn plan(
        &self,
        format: &dyn Format,
        routes: &[Arc<Route>],
        route: usize,
        mode: Mode,
    ) -> Result<&Plan, Failure> {
        let plans = self.plans.get_or_init(|| routes.iter().map(|_| <_>::default()).collect());
        plans[route][mode as usize]
            .get_or_init(|| self.render(format, &routes[route].profile, mode))
            .as_ref()
            .map_err(|why| Failure::new(ErrorKind::Configuration, why))
    }

    fn render(&self, format: &dyn Format, profile: &Profile, mode: Mode) -> Result<Plan, String> {
        let mut output = format.output(profile.dialect, mode)?;
        if let Output::Tools { required, .. } = &mut output {
            *required |= self.requires_call;
        }

        let mut system = SystemMessage::default();
        system.rules(&self.rules);
        let instructions = self.instructions.clone().or_else(|| format.instructions(profile, mode));
        system.format(instructions.unwrap_or_default(), mode);
        system.examples(&self.checked_examples(format)?);
        system.bad_examples(&self.bad_examples);
        Ok(Plan { mode, system: system.finish().map(Arc::from), output })
    }

    /// The good examples, with each answer as the model should write it.
    fn checked_examples(&self, format: &dyn Format) -> Result<Vec<(&str, String)>, String> {
        let numbered = self.examples.iter().zip(1..);
        numbered
            .map(|((input, answer), number)| match format.example(answer) {
                Ok(answer) => Ok((input.as_str(), answer)),
                Err(error) => Err(format!("good example {number} is not valid: {error}")),
            })
            .collect()
    }
}
