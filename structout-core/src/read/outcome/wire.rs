//! A valid reply, kept so that its value can be shown as JSON without the Rust type's help.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value;

use super::{Flag, ParseError, Path, Rule, Violation};
use crate::Reject;
use crate::graph::Graph;
use crate::read::{Options, revisit};
use crate::reject::Objection;
use crate::tape::{Json, Maps, Tape, Token};

/// Few callers want the JSON, so it is made by reading the reply again.
#[derive(Clone)]
pub(crate) struct Wire {
    graph: Arc<Graph>,
    reply: Box<str>,
    options: Options,
}

impl Wire {
    #[inline]
    pub(in crate::read) fn new(graph: &Arc<Graph>, reply: &str, options: Options) -> Self {
        Self { graph: Arc::clone(graph), reply: reply.into(), options }
    }

    /// The value in the schema's form: in its envelope, and with maps as entries.
    pub(crate) fn json(&self) -> String {
        let json = self.view(|tape, token| {
            let json = Json { tape, token, maps: Maps::AsEntries };
            match self.graph.wrapper() {
                Some(key) => serde_json::to_string(&BTreeMap::from([(key, json)])),
                None => serde_json::to_string(&json),
            }
        });
        json.expect("JSON can hold any tape")
    }

    /// The value in the form that paths point into: bare, and with maps as objects.
    pub(crate) fn plain(&self) -> Value {
        self.view(|tape, token| serde_json::to_value(Json { tape, token, maps: Maps::AsObjects }))
            .expect("JSON can hold any tape")
    }

    /// What a check's objection to this value comes to.
    pub(crate) fn judge(&self, reject: Reject) -> Result<Flag, ParseError> {
        judge(reject, &self.graph, |path, why| {
            self.view(|tape, root| Violation::objected(path, Rule::Check, &why, tape, root))
        })
    }

    /// The same for what was not read as one value: plain text, or a turn with its calls.
    pub(crate) fn judge_unread(reject: Reject) -> Result<Flag, ParseError> {
        judge(reject, &Graph::default(), Violation::objected_unread)
    }

    fn view<R>(&self, view: impl FnOnce(&Tape<'_>, Token) -> R) -> R {
        revisit(&self.graph, &self.reply, self.options, view)
            .expect("a reply reads the same way twice")
    }
}

fn judge(
    Reject(objection): Reject,
    graph: &Graph,
    violation: impl FnOnce(Path, String) -> Violation,
) -> Result<Flag, ParseError> {
    let at = |pointer: &str| Path::default().join(pointer, graph);
    match objection {
        Objection::Flag { path, why } => Ok(Flag::new(at(&path), why)),
        Objection::Abort(cause) => Err(ParseError::aborted(cause)),
        Objection::Retry { path, why } => Err(ParseError::invalid(vec![violation(at(&path), why)])),
    }
}
