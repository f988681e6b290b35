//! Prints what one piece of work allocates, as `[ours, theirs]`. The memory rows run it.

use std::hint::black_box;
use std::thread;

use allocation_counter::measure;
use anyhow::{Result, bail};
use fastrand::Rng;
use garde::Validate;
use structout_benches::documents::{Batch, Sample, Style, valid};
use structout_benches::rows::rendering::{render, render_with_peer};
use structout_benches::rows::streaming::{Shown, stream};
use structout_benches::types::plain::{Order, Weather};
use structout_benches::types::yardstick::Invoice;
use structout_core::LlmSchema;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let counts = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["order", bytes] => clean::<Batch<Order>>(bytes.parse()?),
        ["numbers", bytes] => clean::<Batch<Weather>>(bytes.parse()?),
        ["messy", bytes] => messy::<Batch<Order>>(bytes.parse()?),
        ["streaming", bytes] => streamed::<Batch<Order>>(bytes.parse()?),
        ["rendering"] => {
            render::<Invoice>();
            [render::<Invoice>, render_with_peer::<Invoice>].map(|work| measure(work).count_total)
        }
        _ => bail!("no such work: {arguments:?}"),
    };
    println!("{counts:?}");
    Ok(())
}

/// The most bytes in use at once, the result included. A new thread has no buffers to reuse.
fn peak<R>(work: impl FnOnce() -> R + Send) -> u64 {
    let count = || measure(|| drop(black_box(work()))).bytes_max;
    thread::scope(|scope| scope.spawn(count).join().expect("the reply is valid"))
}

fn clean<T: LlmSchema + Sample + Validate<Context = ()>>(bytes: usize) -> [u64; 2] {
    let (schema, reply) = (T::schema(), valid::<T>(&mut Rng::with_seed(7), bytes));
    let theirs = || serde_json::from_str::<T>(&reply).unwrap().validate().unwrap();
    [peak(|| schema.parse(&reply).unwrap()), peak(theirs)]
}

fn messy<T: LlmSchema + Sample>(bytes: usize) -> [u64; 2] {
    let (schema, rng) = (T::schema(), &mut Rng::with_seed(7));
    // This style about doubles the length.
    let reply = Style::Messy.write(&valid::<T>(rng, bytes / 2), rng);
    let theirs = || {
        let json = jsonrepair::repair_to_string(&reply, &jsonrepair::Options::default()).unwrap();
        serde_json::from_str::<T>(&json).unwrap()
    };
    [peak(|| schema.parse(&reply).unwrap()), peak(theirs)]
}

fn streamed<T: Shown>(bytes: usize) -> [u64; 2] {
    let reply = valid::<T>(&mut Rng::with_seed(7), bytes);
    // The schema is built once for the whole program.
    T::schema();
    let theirs = || jiter::JsonValue::parse(reply.as_bytes(), false).unwrap();
    [peak(|| stream::<T>(&reply).unwrap()), peak(theirs)]
}
