//! The client against real HTTP servers on loopback, which play each provider and each fault.

mod batch;
mod captures;
mod extraction;
mod faults;
mod fixtures;
mod load;
mod mistakes;
mod ollama;
mod presets;
mod privacy;
mod retries;
mod runtimes;
mod server;
mod settings;
mod spec;
mod streaming;
mod tools;
