//! Finding the one answer in a reply.
//!
//! Each bracket outside reasoning is read as the type. Those that prove to be attempts at it
//! must agree, and the rest are prose.

mod likeness;
pub(super) mod markup;
pub(crate) mod reasoning;
mod remainder;

use std::ops::Range;

pub(super) use likeness::Likeness;
use markup::Piece;

use super::outcome::RepairKind;
use super::scanner::{Mark, Scanner};
use super::stop::{Cause, Scan, Stop, Stopped};
use super::token::{key_at, skip_space, symbol_at};
use crate::graph::Class;
use crate::tape::Token;

/// Broken JSON is searched again for an answer inside it, up to this many times the reply's size.
const RESCANS: usize = 8;

#[derive(Default)]
struct Search {
    answer: Option<Answer>,
    /// It waits for the end, because a closing tag may yet show that it was in reasoning.
    failure: Option<Stop>,
    /// The longest JSON that was no attempt. If nothing is, its faults are the ones to report.
    runner_up: Range<usize>,
    /// A value that fits but stands in a sentence, where it may be a second answer.
    mention: Option<usize>,
    /// JSON that is no attempt, but has an answer as one of its members.
    enclosed: Option<usize>,
    /// How far JSON was read that broke, and was then taken for prose.
    broken_until: Option<usize>,
    /// The same for a broken object with a quoted key. Nothing inside one stands on its own.
    object_until: usize,
    /// The bytes of broken JSON that were read, which [`RESCANS`] limits.
    rescanned: usize,
    /// Something other than markup has been passed.
    begun: bool,
    /// The kinds of surrounding that are already reported, one bit each.
    noted: u64,
}

struct Answer {
    token: Token,
    text: Range<usize>,
}

impl Search {
    fn has_noted(&self, kind: RepairKind) -> bool {
        self.noted & (1 << kind as u8) != 0
    }
}

impl Scanner<'_> {
    /// Reads the whole text, and leaves the answer on the tape.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn answer(&mut self) -> Scan<Token> {
        let opens_with_json = matches!(self.peek(), b'{' | b'[');
        let origin = self.mark();
        let mut read = if opens_with_json { self.root() } else { Err(Stopped) };
        if read.is_err() || skip_space(self.bytes(), self.pos) < self.text.len() {
            read = self.search(origin, opens_with_json.then_some(read));
        }
        read
    }

    /// `first` is the reading of the JSON that the reply opens with, if it does.
    #[inline(never)]
    fn search(&mut self, origin: Mark, first: Option<Scan<Token>>) -> Scan<Token> {
        let mut search = Search::default();
        match first {
            // `[THINK]` only looks like a list.
            Some(_) if markup::piece(self.text, origin.pos).0 != Piece::Bracket => {
                self.rewind(origin);
            }
            Some(read) => self.candidate(&mut search, origin, read, origin.pos + 1)?,
            None => {}
        }
        loop {
            let start = skip_space(self.bytes(), self.pos);
            self.pos = start;
            if start == self.text.len() {
                return self.conclude(&search, origin);
            }
            let (piece, end) = markup::piece(self.text, start);
            match piece {
                Piece::Bracket | Piece::Encoded if search.failure.is_none() => {
                    let (mark, read) = (self.mark(), self.root());
                    self.candidate(&mut search, mark, read, end)?;
                }
                Piece::Markup(kind) => self.pass_over(&mut search, kind, start..end),
                Piece::OpenReasoning => return self.stop(Cause::OpenReasoning, start),
                Piece::ReasoningEnd => {
                    self.rewind(origin);
                    search = Search { rescanned: search.rescanned, ..Search::default() };
                    self.pass_over(&mut search, RepairKind::Think, 0..end);
                }
                _ if !search.begun && self.lone_value(&mut search)? => {}
                _ => self.pass_over(&mut search, RepairKind::Prose, start..end),
            }
        }
    }

    fn pass_over(&mut self, search: &mut Search, kind: RepairKind, text: Range<usize>) {
        if !search.has_noted(kind) {
            search.noted |= 1 << kind as u8;
            self.repair_at(kind, text.start);
        }
        search.begun |= kind == RepairKind::Prose;
        self.pos = text.end;
    }

    /// Weighs the value that was just `read` from `mark` on. Its first character ends at `inside`.
    fn candidate(
        &mut self,
        search: &mut Search,
        mark: Mark,
        read: Scan<Token>,
        inside: usize,
    ) -> Scan<()> {
        let read = read.map_err(|_| self.stop);
        let text = mark.pos..self.pos;
        let opens_reply = !search.begun;
        search.begun = true;
        match read {
            Ok(token) if opens_reply && skip_space(self.bytes(), text.end) == self.text.len() => {
                search.answer = Some(Answer { token, text });
                return Ok(());
            }
            Err(stop) if stop.cause.is_limit() => return self.stop(stop.cause, stop.offset),
            _ => self.return_to(mark),
        }

        let valid = read.is_ok() && !self.faulted_since(mark.journal);
        let likeness =
            if valid && self.has_required_key() { Likeness::Clear } else { self.likeness() };
        let token = match read {
            Ok(token) => token,
            Err(stop) => {
                self.rewind(mark);
                return self.broken(search, stop, likeness, opens_reply, inside..text.end);
            }
        };
        if self.is_attempt(&text, likeness, valid) {
            self.attempt(search, Answer { token, text }, mark);
            return Ok(());
        }
        if valid && matches!(token, Token::List { len: 1.., .. }) {
            search.mention = Some(text.start);
        }
        self.rewind(mark);
        if self.encloses_answer() {
            search.enclosed = Some(text.start);
        }
        self.dismiss(search, text.clone(), text.end);
        Ok(())
    }

    /// The less a value is like the type, the more it must do to count as an answer.
    fn is_attempt(&self, text: &Range<usize>, likeness: Likeness, valid: bool) -> bool {
        let is_list = self.byte(text.start) == b'[';
        match likeness {
            _ if markup::is_subscript_or_link(self.text, text) => false,
            Likeness::Clear => true,
            Likeness::Partial => valid,
            Likeness::Faint => (valid || is_list) && self.is_set_apart(text),
            Likeness::Unlike => valid && self.is_set_apart(text),
        }
    }

    /// Takes `answer`, which was read from `mark` on, unless it differs from an earlier one.
    fn attempt(&mut self, search: &mut Search, answer: Answer, mark: Mark) {
        let Range { start, end } = answer.text;
        let failure = |cause| Some(Stop { cause, offset: start });
        if start < search.object_until || self.is_embedded(&answer.text, search.broken_until) {
            search.failure = failure(Cause::Expected("a whole value, not a part of one"));
        } else if let Some(first) = &search.answer {
            let same = self.text[first.text.clone()] == self.text[start..end]
                || (self.tape().same(first.token, answer.token)
                    && !self.faulted_since(mark.journal));
            self.rewind(mark);
            self.pass_over(search, RepairKind::Repeated, start..end);
            search.failure = if same { None } else { failure(Cause::Conflict) };
        } else {
            search.answer = Some(answer);
        }
        self.pos = end;
        if self.check_remainder(mark.journal).is_err() {
            search.failure.get_or_insert(self.stop);
        }
    }

    /// Deals with JSON at the cursor that failed at `stop`, after `read` of its inside.
    fn broken(
        &mut self,
        search: &mut Search,
        stop: Stop,
        likeness: Likeness,
        opens_reply: bool,
        read: Range<usize>,
    ) -> Scan<()> {
        let start = self.pos;
        let reported = match search.answer {
            Some(_) => Stop { cause: Cause::Conflict, offset: start },
            None => stop,
        };
        let passed = &self.text[start..stop.offset.max(start)];
        search.rescanned += passed.len().max(read.len());
        let may_rescan = search.rescanned <= RESCANS * self.text.len();
        let abandoned = reasoning::closing_tag_at_line_break(passed).filter(|_| may_rescan);
        // Whatever looks like an answer inside a value that was cut off is a part of that value.
        let cut_off = self.ran_out(stop) && abandoned.is_none();
        if cut_off && (opens_reply || likeness >= Likeness::Partial || self.is_cut_too_soon(start))
        {
            return self.stop(reported.cause, reported.offset);
        }
        if likeness == Likeness::Clear || !may_rescan {
            search.failure = Some(reported);
            self.pos = abandoned.map_or(stop.offset.max(read.start), |at| start + at);
        } else {
            search.broken_until = search.broken_until.max(Some(read.end));
            if key_at(self.text, skip_space(self.bytes(), read.start)).is_some_and(|key| key.quoted)
            {
                search.object_until = search.object_until.max(read.end);
            }
            self.dismiss(search, start..read.end, read.start);
        }
        Ok(())
    }

    fn ran_out(&self, stop: Stop) -> bool {
        stop.cause == Cause::Truncated && stop.offset == self.text.len()
    }

    /// Whether the JSON from `start` to the end of the reply stops before it can be judged.
    fn is_cut_too_soon(&self, start: usize) -> bool {
        let rest = self.text[start..].trim_start_matches(['{', '[', ' ', '\n', '\r', '\t']);
        let is_first_token = match symbol_at(rest, 0) {
            b'"' | b'\'' => !rest.contains([':', '：']),
            b'0'..=b'9' => rest.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.'),
            _ => self.byte(start) == b'{' && rest.chars().all(|c| c.is_alphanumeric() || c == '_'),
        };
        self.byte(start) == b'"' || rest.is_empty() || is_first_token
    }

    /// Treats `text` as prose, and goes on from `resume`.
    fn dismiss(&mut self, search: &mut Search, text: Range<usize>, resume: usize) {
        if text.len() > search.runner_up.len() && self.text[text.clone()].contains(['"', '\'', ':'])
        {
            search.runner_up = text.clone();
        }
        self.pass_over(search, RepairKind::Prose, text.start..resume);
    }

    /// Reads a string or a bare scalar as the answer, if the reply has nothing else.
    fn lone_value(&mut self, search: &mut Search) -> Scan<bool> {
        let (graph, mark) = (self.graph, self.mark());
        let symbol = self.byte(self.pos);
        let is_json = symbol == b'"' || symbol.is_ascii_digit();
        let is_scalar = || graph.takes_scalars(graph.root) || graph.takes(graph.root, Class::Null);
        if !is_json && (graph.envelope().is_none() || !is_scalar()) {
            return Ok(false);
        }
        match self.root() {
            Ok(_) if self.options.cut_off && self.pos == self.text.len() && symbol != b'"' => {
                return self.truncated();
            }
            Ok(token) if markup::is_all_markup(self.text, self.pos) => {
                let is_prose = !is_json || !graph.takes_scalars(graph.root);
                if !(is_prose && matches!(token, Token::Invalid)) {
                    search.answer = Some(Answer { token, text: mark.pos..self.pos });
                    return Ok(true);
                }
            }
            Err(stopped) if self.stop.cause.is_limit() => return Err(stopped),
            Err(stopped) if symbol == b'"' && self.ran_out(self.stop) => {
                return Err(stopped);
            }
            _ => {}
        }
        self.rewind(mark);
        Ok(false)
    }

    fn is_set_apart(&self, text: &Range<usize>) -> bool {
        markup::is_set_apart(&self.text[..text.start], &self.text[text.end..])
    }

    /// Gives the answer, or else the most telling reason why there is none.
    fn conclude(&mut self, search: &Search, origin: Mark) -> Scan<Token> {
        if let Some(Stop { cause, offset }) = search.failure {
            return self.stop(cause, offset);
        }
        if let Some(answer) = &search.answer {
            let mention = search.mention.filter(|_| !self.is_set_apart(&answer.text));
            return match search.enclosed.or(mention) {
                Some(rival) => self.stop(Cause::Conflict, rival),
                None => Ok(answer.token),
            };
        }
        if !search.runner_up.is_empty() {
            self.rewind(origin);
            self.pos = search.runner_up.start;
            let token = self.root()?;
            if self.faulted_since(origin.journal) {
                return Ok(token);
            }
        }
        let reasoned = search.has_noted(RepairKind::Think);
        self.stop(if reasoned { Cause::OnlyReasoning } else { Cause::NoAnswer }, 0)
    }
}
