//! A running server, which one test has to itself at a time.

use std::env;
use std::io::{self, Write};

use structout_openai::Client;
use tokio::sync::{Mutex, MutexGuard};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Program {
    Ollama,
    LlamaCpp,
}

pub(crate) struct Local {
    pub(crate) program: Program,
    pub(crate) url: String,
    pub(crate) model: String,
    _turn: MutexGuard<'static, ()>,
}

impl Local {
    /// The server, or `None` after saying that the test is skipped.
    pub(crate) async fn take(program: Program) -> Option<Self> {
        static TURNS: [Mutex<()>; 2] = [Mutex::const_new(()), Mutex::const_new(())];
        let variable = match program {
            Program::Ollama => "STRUCTOUT_OLLAMA_URL",
            Program::LlamaCpp => "STRUCTOUT_LLAMACPP_URL",
        };
        let (Ok(url), Ok(model)) = (env::var(variable), env::var("STRUCTOUT_LOCAL_MODEL")) else {
            // Not `eprintln!`, which the test harness hides.
            let note = format!("skipped: no real {program:?}; see scripts/model-servers\n");
            io::stderr().write_all(note.as_bytes()).unwrap();
            return None;
        };
        Some(Self { program, url, model, _turn: TURNS[program as usize].lock().await })
    }

    /// A client by the server's preset, with a cap that keeps a rambling model short.
    pub(crate) fn client(&self) -> Client {
        let preset = format!("{:?}", self.program);
        Client::new(&self.url, &self.model).unwrap().preset(&preset).unwrap().max_tokens(48)
    }

    /// The same model in Ollama, with a context of 256 tokens.
    pub(crate) fn short_model(&self) -> String {
        format!("{}-short", self.model)
    }

    /// A client that is not told which server this is, and the tokens of its context. Ollama has
    /// to read a prompt before it overflows, so its context is short.
    pub(crate) fn unknown_client(&self) -> (Client, usize) {
        let (model, context) = match self.program {
            Program::Ollama => (self.short_model(), 256),
            Program::LlamaCpp => (self.model.clone(), 2048),
        };
        (Client::new(&self.url, model).unwrap().max_tokens(4), context)
    }
}
