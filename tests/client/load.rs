//! Many calls at once, and very many in a row.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use futures_util::StreamExt;
use structout_core::{ErrorKind, Extractor};
use tokio::sync::Barrier;
use tokio::task::JoinSet;

use crate::fixtures::{Product, error, says};
use crate::server::{Canned, Seen, Server};

fn input(number: usize) -> String {
    format!("Item #{number}#")
}

fn number_in(seen: &Seen) -> usize {
    let (_, rest) = seen.text.split_once("Item #").unwrap();
    rest.split('#').next().unwrap().parse().unwrap()
}

fn product(number: usize, price: i32) -> Canned {
    says(&format!(r#"{{"title":"{number}","price":{price}}}"#))
}

#[tokio::test(flavor = "multi_thread")]
async fn a_thousand_calls_at_once_each_get_their_own_answer() {
    const CALLS: usize = 1000;
    // A call takes a socket on either side, and some systems allow a process only 1,024.
    let sockets = rlimit::increase_nofile_limit(4096).unwrap();
    assert!(sockets >= 4096, "the system allows only {sockets} open files");

    // No answer comes until all the requests are in.
    let barrier = Arc::new(Barrier::new(CALLS));
    let server = Server::answering(move |seen| product(number_in(seen), 1).after(&barrier));
    let task = Extractor::new(server.client().retries(0)).task::<Product>();
    let calls: JoinSet<_> = (0..CALLS)
        .map(|number| (number, task.clone()))
        .map(|(number, task)| async move { (number, task.run(input(number)).await) })
        .collect();
    for (number, result) in calls.join_all().await {
        assert_eq!(result.unwrap().value.title, number.to_string());
    }
    assert_eq!(server.count(), CALLS);
}

/// What the server does to each input, by its number, and what must come of it.
fn fate(number: usize) -> (Option<ErrorKind>, u8) {
    match number % 500 {
        0 => (Some(ErrorKind::Transport), 3),
        1 => (Some(ErrorKind::Invalid), 2),
        2 => (None, 4),
        _ if number % 20 < 3 => (None, 2),
        _ => (None, 1),
    }
}

fn faulty_answer(number: usize, earlier_requests: u8) -> Canned {
    match (number % 500, number % 20, earlier_requests) {
        (0, ..) | (2, _, 1) | (3.., 0, 0) => error(500, "", "Down"),
        (2, _, 0) | (3.., 1, 0) => error(429, "", "Slow down"),
        (1, ..) => product(number, -1),
        (2, _, 2) | (3.., 2, 0) => says("Sorry, what?"),
        _ => product(number, 1),
    }
}

/// Runs `inputs` calls on this thread, and returns the most heap that it held.
fn peak_bytes(inputs: usize) -> u64 {
    let requests: Vec<_> = (0..inputs).map(|_| AtomicU8::new(0)).collect();
    let server = Server::answering(move |seen| {
        let number = number_in(seen);
        faulty_answer(number, requests[number].fetch_add(1, Relaxed))
    });
    let mut results = vec![0_u8; inputs];
    let run = async {
        let task = Extractor::new(server.client()).task::<Product>();
        let mut run = task.run_all((0..inputs).map(|number| (number, input(number))), 32);
        while let Some((number, result)) = run.next().await {
            let (kind, record) = match &result {
                Ok(done) => (None, &done.record),
                Err(error) => (Some(error.kind()), error.record()),
            };
            assert_eq!(
                (kind, record.requests()),
                (fate(number).0, fate(number).1.into()),
                "{number}"
            );
            assert!(result.ok().is_none_or(|done| done.value.title == number.to_string()));
            results[number] += 1;
        }
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let heap = allocation_counter::measure(|| runtime.block_on(run));

    assert!(results.iter().all(|results| *results == 1), "an input was lost or repeated");
    assert_eq!(
        server.count(),
        (0..inputs).map(|number| usize::from(fate(number).1)).sum::<usize>()
    );
    heap.bytes_max
}

#[test]
fn fifty_thousand_inputs_survive_faults_in_the_memory_of_five_thousand() {
    let (small, large) = (peak_bytes(5_000), peak_bytes(50_000));
    println!("peak heap: {small} bytes for 5,000 inputs, {large} for 50,000");
    // Two words kept for each input would be too many.
    assert!(large < small + 45_000 * 16, "{small} bytes grew to {large}");
}
