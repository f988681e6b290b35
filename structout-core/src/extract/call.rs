//! The loop: ask, judge, ask again, step down, fall back. None of it knows the answer's type.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use futures_util::future::{BoxFuture, Either, select};
use tracing::Instrument;

use super::backend::{BackendError, Output, Reply, Request};
use super::failure::Failure;
use super::findings::Findings;
use super::format::Format;
use super::job::Job;
use super::route::Route;
use super::source::Source;
use super::{
    Answer, Attempt, Error, ErrorKind, Message, Mode, Observation, Record, Verdict, cut_number,
    history, span,
};
use crate::Dialect;

/// Reads a reply and runs the checks on it. It keeps the value.
#[async_trait]
pub(super) trait Examiner: Send {
    async fn examine(&mut self, reply: &Reply) -> Findings;
}

/// What a successful call leaves beside the value.
pub(super) struct Accepted {
    pub(super) reply: Reply,
    pub(super) findings: Findings,
    pub(super) record: Record,
}

pub(super) struct Call<'a> {
    job: &'a Job,
    format: &'a dyn Format,
    examiner: &'a mut dyn Examiner,
    /// Its messages are the input, then the last bad reply and the feedback on it.
    request: Request,
    input_len: usize,
    record: Record,
    answers: Vec<Answer>,
}

impl<'a> Call<'a> {
    pub(super) fn new(
        job: &'a Job,
        format: &'a dyn Format,
        examiner: &'a mut dyn Examiner,
        input: Vec<Message>,
    ) -> Self {
        let input_len = input.len();
        let mut request = Request::new(input, Output::Text);
        request.is_sample = job.settings.samples;
        request.allowance.max_requests = job.settings.max_requests;
        let record = Record { schema: format.name().to_owned(), ..Record::default() };
        Self { job, format, examiner, request, input_len, record, answers: Vec::new() }
    }

    pub(super) async fn run(mut self, source: &mut dyn Source) -> Result<Accepted, Error> {
        let span = span::call(&self.record.schema);
        let result = self.ask_each_backend(source).instrument(span.clone()).await;
        let result = self.end(result);
        span::end_call(&span, result.as_ref().map_or_else(Error::record, |done| &done.record));
        result
    }

    /// Judges a reply to a request that someone else sent.
    pub(super) async fn accept(mut self, reply: Reply) -> Result<Accepted, Error> {
        let mode = match self.job.plan(self.format, 0) {
            Ok(plan) => plan.mode,
            Err(failure) => return self.end(Err(failure)),
        };
        let mut attempt = Attempt::new(&self.job.setup.routes[0].profile.model, mode);
        let result = self.judge(reply, None, &mut attempt).await;
        self.note(attempt, &result);
        let result = result.and_then(|findings| match findings.error() {
            Some(error) => Err(Failure::new(ErrorKind::Invalid, error.to_string())),
            None => Ok(findings),
        });
        self.end(result)
    }

    async fn ask_each_backend(&mut self, source: &mut dyn Source) -> Result<Findings, Failure> {
        self.job.admit(&self.request.messages)?;
        let routes = &self.job.setup.routes;
        let mut asked = Vec::new();
        loop {
            let next = Route::next(routes, &asked);
            let is_last = asked.len() + 1 == routes.len();
            match self.ask(next, source).await {
                Err(failure) if !is_last && failure.allows_fallback() && self.can_send() => {
                    asked.push(next);
                }
                result => return result,
            }
        }
    }

    /// Asks one backend until its reply is valid.
    async fn ask(&mut self, index: usize, source: &mut dyn Source) -> Result<Findings, Failure> {
        let (job, first_answer) = (self.job, self.answers.len());
        let route = &*job.setup.routes[index];
        self.request.allowance.backoff = Arc::clone(&route.backoff);
        self.request.messages.truncate(self.input_len);
        let mut avoids_grammar = false;
        loop {
            let plan = if avoids_grammar {
                job.plan_in(self.format, index, Mode::Prompt)?
            } else {
                job.plan(self.format, index)?
            };
            plan.apply(&mut self.request);
            let findings = match self.attempt(route, plan.mode, source).await {
                Err(failure) if self.steps_down(route, plan.mode, &failure) => continue,
                Err(failure) if failure.blames_grammar && self.may_drop_grammar(first_answer) => {
                    avoids_grammar = true;
                    continue;
                }
                result => result?,
            };
            let Some(error) = findings.error() else { return Ok(findings) };
            let (latest, earlier) = self.answers[first_answer..].split_last().expect("just judged");
            if let Some(ending) = self.ending(latest, earlier) {
                return Err(Failure::invalid(&ending, &error));
            }
            self.request.messages.truncate(self.input_len);
            self.request.messages.extend(history::correction(&latest.reply, &findings));
        }
    }

    fn steps_down(&self, route: &Route, mode: Mode, failure: &Failure) -> bool {
        failure.is_unsupported_mode()
            && self.job.fixed_mode(self.format).is_none()
            && route.step_down(mode)
            && self.request.allowance.has_requests()
    }

    fn may_drop_grammar(&self, first_answer: usize) -> bool {
        self.job.fixed_mode(self.format).is_none()
            && self.answers.len() - first_answer < self.job.settings.attempts as usize
            && self.request.allowance.has_requests()
    }

    /// Why the backend that gave these bad replies is not asked again, if it is not.
    fn ending(&self, latest: &Answer, earlier: &[Answer]) -> Option<String> {
        let attempts = self.job.settings.attempts;
        if earlier.iter().any(|answer| history::says_the_same(answer, latest)) {
            // The next request would be one that was sent before.
            Some("gave up when the model repeated itself".into())
        } else if earlier.len() + 1 >= attempts as usize {
            let plural = if attempts == 1 { "" } else { "s" };
            Some(format!("gave up after {attempts} attempt{plural}"))
        } else if self.request.allowance.has_requests() {
            None
        } else {
            Some(format!("gave up at `max_requests` ({})", self.record.requests()))
        }
    }

    fn can_send(&self) -> bool {
        self.request.allowance.has_requests() && self.time_left() != Some(Duration::ZERO)
    }

    /// Each attempt is timed on its own backend's clock, so the deadline goes by their sum.
    fn time_left(&self) -> Option<Duration> {
        Some(self.job.settings.deadline?.saturating_sub(self.record.elapsed))
    }

    /// One exchange, within the deadline, and its place in the record.
    async fn attempt(
        &mut self,
        route: &Route,
        mode: Mode,
        source: &mut dyn Source,
    ) -> Result<Findings, Failure> {
        let (limit, time_left) = (self.job.settings.deadline.unwrap_or_default(), self.time_left());
        if time_left == Some(Duration::ZERO) {
            return Err(Failure::deadline(limit));
        }
        let (started, sent) = (route.backend.now(), self.request.allowance.sent());
        let deadline = time_left.and_then(|left| Some((left, started.checked_add(left)?)));
        self.request.allowance.deadline = deadline.map(|(_, instant)| instant);

        let span = span::attempt(&route.profile, mode, self.format.is_json());
        let mut attempt = Attempt::new(&route.profile.model, mode);
        let exchange = self.exchange(route, source, &mut attempt).instrument(span.clone());
        let result = match deadline {
            None => Some(exchange.await),
            Some((left, _)) => before(route.backend.alarm(left), exchange).await,
        };

        attempt.requests = self.request.allowance.sent() - sent;
        attempt.elapsed = route.backend.now().saturating_duration_since(started);
        let result = result.unwrap_or_else(|| {
            // A timer may ring a little early, and no fallback should start in that gap.
            attempt.elapsed = attempt.elapsed.max(time_left.unwrap_or_default());
            Err(Failure::deadline(limit))
        });
        span::end_attempt(&span, self.note(attempt, &result));
        result
    }

    async fn exchange(
        &mut self,
        route: &Route,
        source: &mut dyn Source,
        attempt: &mut Attempt,
    ) -> Result<Findings, Failure> {
        if !self.request.allowance.admit(&*route.backend).await {
            return Err(Failure::held_back());
        }
        let error = match source.reply(&*route.backend, &self.request).await {
            Ok(reply) if self.has_cut_number(route, &reply) => {
                self.receive(reply, attempt)?;
                return Err(Failure::cut_number());
            }
            Ok(reply) => return self.judge(reply, None, attempt).await,
            Err(error) => error,
        };
        attempt.request_id = error.request_id().map(str::to_owned);
        attempt.usage = error.usage();
        if let Some(output) = error.output() {
            let (request_id, usage) = (attempt.request_id.take(), attempt.usage);
            let reply = Reply { usage, request_id, ..Reply::new(output) };
            return self.judge(reply, Some(&error), attempt).await;
        }
        route.back_off(&error);
        Err(error.into())
    }

    fn has_cut_number(&self, route: &Route, reply: &Reply) -> bool {
        route.profile.dialect == Dialect::Local
            && !matches!(self.request.output, Output::Text)
            && cut_number::is_in(reply, &self.request)
    }

    /// Keeps `reply` as the latest answer, and fails if it must not be read.
    fn receive(&mut self, mut reply: Reply, attempt: &mut Attempt) -> Result<(), Failure> {
        history::name_calls(&mut reply.calls, &self.request.messages);
        attempt.received(&reply);
        let unusable = Failure::of_unusable(&reply);
        let answer = Answer { attempt: self.record.attempts.len(), reply, error: None };
        attempt.reply = self.job.settings.record_replies.then(|| answer.raw().into_owned());
        self.answers.push(answer);
        unusable.map_or(Ok(()), Err)
    }

    /// `objection` is the provider's own, if it sent the reply inside an error.
    async fn judge(
        &mut self,
        reply: Reply,
        objection: Option<&BackendError>,
        attempt: &mut Attempt,
    ) -> Result<Findings, Failure> {
        self.receive(reply, attempt)?;
        let answer = self.answers.last_mut().expect("just received");

        // Where any text would pass, only the provider can tell a broken call from an answer.
        let findings = if objection.is_some() && !self.format.is_json() {
            Findings::refused_by_provider()
        } else {
            self.examiner.examine(&answer.reply).await
        };
        answer.error = findings.error();
        if findings.is_aborted() { Err(Failure::aborted()) } else { Ok(findings) }
    }

    fn note(&mut self, mut attempt: Attempt, result: &Result<Findings, Failure>) -> &Attempt {
        match result {
            Ok(findings) => findings.report(&mut attempt),
            Err(failure) if failure.is_unsupported_mode() => attempt.verdict = Verdict::Unsupported,
            Err(failure) => attempt.verdict = Verdict::Failed(failure.kind),
        }
        self.record.elapsed += attempt.elapsed;
        self.record.attempts.push(attempt);
        &self.record.attempts[self.record.attempts.len() - 1]
    }

    fn end(mut self, result: Result<Findings, Failure>) -> Result<Accepted, Error> {
        let mut record = std::mem::take(&mut self.record);
        match result {
            Ok(findings) => {
                record.flags = findings.flagged_paths();
                self.tell_observers(&record, None);
                let reply = self.answers.pop().expect("findings are about a reply").reply;
                Ok(Accepted { reply, findings, record })
            }
            Err(failure) => {
                let error = Error::new(failure, record, self.answers.last());
                self.tell_observers(error.record(), Some(&error));
                Err(error)
            }
        }
    }

    fn tell_observers(&self, record: &Record, error: Option<&Error>) {
        let input = &self.request.messages[..self.input_len];
        let observation = Observation { record, error, input, answers: &self.answers };
        for observer in &self.job.setup.observers {
            observer.observe(&observation);
        }
    }
}

/// The output of `work`, unless `alarm` rings first.
async fn before<T>(alarm: BoxFuture<'_, ()>, work: impl Future<Output = T>) -> Option<T> {
    match select(pin!(work), alarm).await {
        Either::Left((output, _)) => Some(output),
        Either::Right(_) => None,
    }
}
