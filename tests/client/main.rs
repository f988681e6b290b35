//! The client against real HTTP servers on loopback, which play each provider and each fault.

mod captures;
mod faults;
mod fixtures;
mod ollama;
mod presets;
mod retries;
mod runtimes;
mod server;
mod settings;
mod streaming;
