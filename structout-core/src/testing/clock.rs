//! A clock that jumps to the next timer whenever someone sleeps and nothing else is happening.

use std::collections::BTreeMap;
use std::future::poll_fn;
use std::sync::Mutex;
use std::task::{Poll, Waker};
use std::time::Duration;

use super::lock;

#[derive(Debug, Default)]
pub(super) struct Clock(Mutex<State>);

#[derive(Debug, Default)]
struct State {
    now: Duration,
    /// Rises whenever a timer starts or ends, or the time moves. It also numbers the timers.
    changes: u64,
    timers: BTreeMap<(Duration, u64), Option<Waker>>,
}

impl Clock {
    pub(super) fn now(&self) -> Duration {
        lock(&self.0).now
    }

    /// Moves the time on, one timer at a time, until `time` has passed.
    ///
    /// It yields before each jump, and jumps only if nothing changed meanwhile. So sleeps that
    /// run side by side overlap and end in order, as they would on a real clock.
    pub(super) async fn sleep(&self, time: Duration) {
        let timer = self.start(time);
        let mut seen = None;
        poll_fn(|context| {
            let mut state = lock(&self.0);
            if state.now >= timer.key.0 {
                return Poll::Ready(());
            }
            let due = if seen == Some(state.changes) { state.jump() } else { Vec::new() };
            seen = Some(state.changes);
            drop(state);
            due.into_iter().for_each(Waker::wake);
            context.waker().wake_by_ref();
            Poll::Pending
        })
        .await;
    }

    /// Waits until others have slept for `time`.
    pub(super) async fn alarm(&self, time: Duration) {
        let timer = self.start(time);
        poll_fn(|context| {
            let mut state = lock(&self.0);
            if state.now >= timer.key.0 {
                return Poll::Ready(());
            }
            state.timers.insert(timer.key, Some(context.waker().clone()));
            Poll::Pending
        })
        .await;
    }

    fn start(&self, time: Duration) -> Timer<'_> {
        let mut state = lock(&self.0);
        state.changes += 1;
        let key = (state.now.saturating_add(time), state.changes);
        state.timers.insert(key, None);
        Timer { clock: self, key }
    }
}

impl State {
    /// Goes to the next timer, and returns the alarms that are then due.
    fn jump(&mut self) -> Vec<Waker> {
        self.changes += 1;
        if let Some(((due, _), _)) = self.timers.range((self.now, u64::MAX)..).next() {
            self.now = *due;
        }
        self.timers
            .range_mut(..(self.now, u64::MAX))
            .filter_map(|(_, waker)| waker.take())
            .collect()
    }
}

struct Timer<'a> {
    clock: &'a Clock,
    key: (Duration, u64),
}

impl Drop for Timer<'_> {
    fn drop(&mut self) {
        let mut state = lock(&self.clock.0);
        state.changes += 1;
        state.timers.remove(&self.key);
    }
}
