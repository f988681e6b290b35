//! What a model says when it has tools, and the task that asks for it.

use std::sync::Arc;

use async_trait::async_trait;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::Tools;
use crate::extract::backend::{Output, Profile, Reply};
use crate::extract::check::Review;
use crate::extract::findings::{Findings, Piece, Place, call_json, no_answer};
use crate::extract::format::{Format, PlainText, Read};
use crate::read::Preview;
use crate::{
    Check, Dialect, Extractor, LlmSchema, Message, Mode, ParseError, Schema, SchemaError, Task,
};

/// One answer of a model that has tools: text, calls, or both.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn<T> {
    /// What the model says. It may be empty beside calls.
    pub text: String,
    /// The tools that it calls, in order. None has run yet.
    pub calls: Vec<ToolUse<T>>,
}

/// A call whose arguments have passed the schema and the checks.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ToolUse<T> {
    /// What the result must refer to.
    pub id: String,
    /// The tool, with its arguments.
    pub tool: T,
}

impl<T> ToolUse<T> {
    /// The message that gives the model this call's result.
    pub fn result(&self, text: impl Into<String>) -> Message {
        Message::tool(&self.id, text)
    }
}

impl Extractor {
    /// A task in which the model may call each variant of the enum `T` as a tool.
    ///
    /// A bad call goes back to the model as that call's result. Calls are released only when all
    /// in the turn are valid, so that none runs twice.
    pub fn tools<T: LlmSchema + Send + Sync>(&self) -> Task<Turn<T>> {
        self.tools_with(&T::schema())
    }

    /// [`Extractor::tools`] with a changed schema.
    pub fn tools_with<T: LlmSchema + Send + Sync>(&self, schema: &Schema<T>) -> Task<Turn<T>> {
        self.task_in(Turns { name: schema.name().to_owned(), tools: schema.tools() })
    }
}

impl<T: Send + Sync + 'static> Task<Turn<T>> {
    /// Adds a check on each call. Its paths start at the arguments, and what it says goes back as
    /// that call's result.
    pub fn check_call(mut self, check: impl Check<T> + 'static) -> Self {
        self.checks.push(Arc::new(EachCall(check)));
        self
    }

    /// Makes the model call at least one tool. That is checked too, since some servers ignore it.
    pub fn require_call(mut self) -> Self {
        self.job.brief_mut().requires_call = true;
        self.checks.insert(0, Arc::new(SomeCall));
        self
    }
}

struct EachCall<C>(C);

#[async_trait]
impl<T: Sync, C: Check<T>> Review<Turn<T>> for EachCall<C> {
    async fn review(&self, turn: &Turn<T>, findings: &mut Findings) {
        for (at, call) in turn.calls.iter().enumerate() {
            if let Err(reject) = self.0.check(&call.tool).await {
                findings.object(Place::Call(at), reject);
                if findings.is_aborted() {
                    return;
                }
            }
        }
    }
}

struct SomeCall;

#[async_trait]
impl<T: Sync> Review<Turn<T>> for SomeCall {
    async fn review(&self, turn: &Turn<T>, findings: &mut Findings) {
        if turn.calls.is_empty() {
            findings.fail(no_answer("a call to one of the tools"));
        }
    }
}

/// A type that is no tool set makes a task too, whose every call says why it cannot work.
struct Turns<T> {
    name: String,
    tools: Result<Tools<T>, SchemaError>,
}

impl<T> Turns<T> {
    fn tools(&self) -> &Tools<T> {
        self.tools.as_ref().expect("no call gets past `output` without tools")
    }
}

impl<T: LlmSchema> Format for Turns<T> {
    fn name(&self) -> &str {
        &self.name
    }

    fn only_mode(&self) -> Option<Mode> {
        Some(Mode::Tool)
    }

    fn output(&self, dialect: Dialect, _: Mode) -> Result<Output, String> {
        let tools = self.tools.as_ref().map_err(ToString::to_string)?;
        let tools = tools.definitions(dialect).map_err(|error| error.to_string())?;
        Ok(Output::Tools { tools: tools.into(), required: false })
    }

    /// Local servers show a model its tools, but Ollama drops references and constraints on the way.
    fn instructions(&self, profile: &Profile, _: Mode) -> Option<String> {
        (!profile.shows_schema).then(|| self.tools().describe_dropped(profile.dialect))
    }

    fn example(&self, answer: &str) -> Result<String, ParseError> {
        #[derive(Deserialize)]
        struct Written<'a> {
            name: String,
            #[serde(borrow)]
            arguments: Option<&'a RawValue>,
        }

        if !answer.trim_start().starts_with('{') {
            return PlainText.example(answer);
        }
        let Written { name, arguments } = serde_json::from_str(answer)
            .map_err(|_| no_answer(r#"text, or a call as {"name": .., "arguments": {..}}"#))?;
        let parsed = self.tools().parse(&name, arguments.map_or("", RawValue::get))?;
        Ok(call_json(&name, &parsed.json()))
    }

    fn preview(&self, tool: Option<&str>) -> Option<Preview> {
        let tools = self.tools();
        let (_, graph) = tools.set.reader(tool?).ok()?;
        Some(Preview::new(graph, tools.schema.options))
    }
}

impl<T: LlmSchema> Read<Turn<T>> for Turns<T> {
    fn read(&self, reply: &Reply) -> (Option<Turn<T>>, Findings) {
        let (tools, mut calls, mut pieces) = (self.tools(), Vec::new(), Vec::new());
        for call in &reply.calls {
            let (tool, piece) = Piece::of(tools.parse(&call.name, &call.arguments));
            calls.extend(tool.map(|tool| ToolUse { id: call.id.clone(), tool }));
            pieces.push(piece.of_tool(tools.own_name(&call.name)));
        }
        let mut findings = Findings::of_turn(pieces);
        let text = reply.prose();
        if reply.calls.is_empty() && text.trim().is_empty() {
            findings.fail(no_answer("an answer, or a call to one of the tools"));
        }
        (findings.is_valid().then(|| Turn { text: text.to_owned(), calls }), findings)
    }
}
