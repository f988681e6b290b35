#![doc = include_str!("../README.md")]

mod batch;
mod client;
mod endpoint;
mod env;
mod fault;
mod http;
mod ollama;
mod param;
mod preset;
mod retry;
mod runtime;
mod secrets;
mod wire;

pub use batch::{BatchResults, BatchWriter};
pub use client::Client;
pub use reqwest;
pub use runtime::block_on;
pub use wire::Api;
