//! The program that `check-install` builds: one extraction, from a server that answers once.

use std::io::{self, Read, Write};
use std::net::TcpListener;
use std::thread;

use serde::Deserialize;
use structout_core::{Extractor, LlmSchema};
use structout_openai::{Client, block_on};

/// Where someone lives.
#[derive(Debug, Deserialize, LlmSchema)]
struct Place {
    #[llm(length(min = 1))]
    city: String,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let client = Client::new(format!("http://{}/v1", listener.local_addr()?), "model")?;
    thread::spawn(move || answer_once(&listener));

    let place = block_on(Extractor::new(client).extract::<Place>("I live in Oslo."))?.value;
    assert_eq!(place.city, "Oslo");
    println!("{} extracted {place:?}", env!("CARGO_PKG_NAME"));
    Ok(())
}

fn answer_once(listener: &TcpListener) -> io::Result<u64> {
    let body = r#"{"choices":[{"message":{"content":"{\"city\":\"Oslo\"}"}}]}"#;
    let (mut socket, _) = listener.accept()?;
    socket.read_exact(&mut [0])?;
    write!(socket, "HTTP/1.1 200 OK\r\ncontent-length: {}\r\n\r\n{body}", body.len())?;
    // Closing a socket with unread bytes would reset it.
    io::copy(&mut socket, &mut io::sink())
}
