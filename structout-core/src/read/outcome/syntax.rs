//! The messages for a reply that could not be read to its end.

use super::quoting::is_unseen;
use super::{ParseError, ParseErrorKind as Kind, Repair, RepairKind, Violation};
use crate::read::stop::{Cause, Stop};
use crate::read::{MAX_ENCODINGS, Options};

impl ParseError {
    #[cold]
    pub(in crate::read) fn stopped(stop: Stop, reply: &str, options: Options) -> Self {
        let at = |kind, rule, says: &str| Self::at(kind, rule, says, reply, stop.offset);
        let syntax = |says: &str| at(Kind::Syntax, "syntax", says);
        let no_answer = |says| Self::fault(Kind::NoAnswer, "no_answer", says);
        let too_large = |says: String| Self::fault(Kind::TooLarge, "too_large", says);
        let too_deep = |says: String| at(Kind::TooDeep, "too_deep", &says);
        match stop.cause {
            Cause::Expected(what) => syntax(&format!("expected {what}")),
            Cause::AmbiguousQuote => {
                syntax("a quote is missing, or one in a string is not escaped")
            }
            Cause::AmbiguousEscape => syntax("a backslash is not escaped, or its escape is broken"),
            Cause::Elision => syntax("`...` stands in for data that must be written out"),
            Cause::EarlyClose => syntax("more data follows the bracket that closes the value"),
            Cause::Truncated => at(Kind::Truncated, "truncated", TRUNCATED),
            Cause::Conflict => at(Kind::Conflict, "conflict", "a second, different answer starts"),
            Cause::NoAnswer if reply.trim().is_empty() => no_answer("the reply is empty"),
            Cause::NoAnswer => no_answer("the reply has no JSON of the type asked for"),
            Cause::OnlyReasoning => no_answer("the reply has no answer after its reasoning"),
            Cause::OpenReasoning => no_answer("the reply's reasoning never closes"),
            Cause::TooLarge => too_large(format!(
                "the reply has more bytes than the limit, which is {}",
                options.byte_limit()
            )),
            Cause::TooManyFindings => too_large("the reply has millions of faults".into()),
            Cause::TooDeep => {
                too_deep(format!("the reply nests deeper than {} levels", options.max_depth))
            }
            Cause::TooManyEncodings => {
                too_deep(format!("JSON is encoded in strings more than {MAX_ENCODINGS} deep"))
            }
        }
    }

    /// The error for a repair of syntax that the caller has ruled out.
    #[cold]
    pub(in crate::read) fn inexact(repair: &Repair, reply: &str) -> Self {
        let offset = repair.offset().unwrap_or(0);
        if repair.kind() == RepairKind::MissingBrace {
            return Self::at(Kind::Truncated, "truncated", TRUNCATED, reply, offset);
        }
        let says = format!("expected plain JSON ({})", repair.kind().name().replace('_', " "));
        Self::at(Kind::Syntax, "syntax", &says, reply, offset)
    }

    fn at(kind: Kind, rule: &'static str, says: &str, reply: &str, offset: usize) -> Self {
        let (before, rest) = reply.split_at_checked(offset).unwrap_or((reply, ""));
        let line = 1 + before.matches('\n').count();
        let column = 1 + before.chars().rev().take_while(|&c| c != '\n').count();
        let unseen = rest.chars().next().filter(|&c| is_unseen(c) && !matches!(c, '\n' | '\r'));
        let unseen = unseen.map(|c| format!(", which has the invisible U+{:04X}", u32::from(c)));
        let says = format!("{says} at line {line}, column {column}{}", unseen.unwrap_or_default());
        let found = Some(rest.trim_start()).filter(|rest| !rest.is_empty());
        Self::located(kind, Violation::of_reply(rule, says, found), (line, column))
    }
}

const TRUNCATED: &str = "the reply ends before its value does";
