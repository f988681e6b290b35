//! Keeps a `pattern` to what ECMAScript, Python and Rust all read in the same way: the provider
//! uses one of the first two, and the validator the third.

use regex_syntax::ast::parse::ParserBuilder;
use regex_syntax::ast::{
    AssertionKind, Ast, ClassSet, ClassSetItem, ErrorKind, GroupKind, HexLiteralKind, Literal,
    LiteralKind, Repetition, RepetitionKind, RepetitionRange, Span, SpecialLiteralKind,
};

/// The most characters and classes in a pattern, once its repetitions are written out.
const MAX_SIZE: u64 = 5_000;
const MAX_NESTING: u32 = 50;

const USE_A_RULE: &str = "check that part in a `validate` rule";

/// The problem with a pattern, and what to do about it.
pub(crate) fn check(source: &str) -> Result<(), (String, &'static str)> {
    let ast =
        ParserBuilder::new().nest_limit(MAX_NESTING).build().parse(source).map_err(|fault| {
            let help = match fault.kind() {
                ErrorKind::UnsupportedLookAround | ErrorKind::UnsupportedBackreference => {
                    USE_A_RULE
                }
                _ => "put `\\` before a special character that should match itself",
            };
            (format!("bad pattern: {}", fault.kind()), help)
        })?;
    match size(&ast, source) {
        Ok(size) if size <= MAX_SIZE => Ok(()),
        Ok(_) => Err((
            format!("the pattern repeats to more than {MAX_SIZE} characters"),
            "use `*` or `+`, and limit the string with `length`",
        )),
        Err(Unportable(span, help)) => {
            Err((format!("providers do not all read `{}` in a pattern", text(&span, source)), help))
        }
    }
}

/// A part of the pattern, and what to write instead.
struct Unportable(Span, &'static str);

const LIST_THEM: &str = "list the characters in one plain class, such as `[A-Za-z]`";
const NO_FLAGS: &str = "do without flags: `[Aa]` matches either case";

fn text<'a>(span: &Span, source: &'a str) -> &'a str {
    &source[span.start.offset..span.end.offset]
}

fn size(ast: &Ast, source: &str) -> Result<u64, Unportable> {
    let refuse = |help| Err(Unportable(*ast.span(), help));
    let total = |parts: &[Ast]| {
        parts.iter().try_fold(0_u64, |sum, part| Ok(sum.saturating_add(size(part, source)?)))
    };
    match ast {
        Ast::Empty(_) | Ast::Dot(_) | Ast::ClassPerl(_) => Ok(1),
        Ast::Literal(literal) => character(literal).map(|()| 1),
        Ast::Flags(_) => refuse(NO_FLAGS),
        Ast::ClassUnicode(_) => refuse(LIST_THEM),
        Ast::Assertion(assertion) => match assertion.kind {
            AssertionKind::StartLine
            | AssertionKind::EndLine
            | AssertionKind::WordBoundary
            | AssertionKind::NotWordBoundary => Ok(1),
            _ => refuse("use `^`, `$` or `\\b`; `<` and `>` need no `\\`"),
        },
        Ast::ClassBracketed(class) => match &class.kind {
            // To ECMAScript this starts a range, and to Rust it is two hyphens.
            _ if text(&class.span, source).trim_start_matches(['[', '^']).starts_with("--") => {
                refuse("write `\\-` for the first hyphen")
            }
            ClassSet::Item(item) => class_item(item).map(|()| 1),
            ClassSet::BinaryOp(_) => refuse(LIST_THEM),
        },
        Ast::Group(group) => match &group.kind {
            GroupKind::CaptureName { .. } => refuse("remove the group's name"),
            GroupKind::NonCapturing(flags) if !flags.items.is_empty() => refuse(NO_FLAGS),
            _ => size(&group.ast, source),
        },
        Ast::Repetition(repetition) => match *repetition.ast {
            Ast::Repetition(_) | Ast::Assertion(_) => refuse("put what is repeated in parentheses"),
            _ if text(&repetition.op.span, source).contains(char::is_whitespace) => {
                refuse("remove the spaces between the braces")
            }
            _ => Ok(size(&repetition.ast, source)?.saturating_mul(copies(repetition))),
        },
        Ast::Alternation(alternation) => total(&alternation.asts),
        Ast::Concat(concat) => total(&concat.asts),
    }
}

fn copies(repetition: &Repetition) -> u64 {
    match repetition.op.kind {
        RepetitionKind::Range(
            RepetitionRange::Exactly(count)
            | RepetitionRange::AtLeast(count)
            | RepetitionRange::Bounded(_, count),
        ) => count.max(1).into(),
        _ => 1,
    }
}

fn class_item(item: &ClassSetItem) -> Result<(), Unportable> {
    // To ECMAScript, `[]` is a whole class.
    let member = |literal: &Literal| match (literal.c, &literal.kind) {
        (']', LiteralKind::Verbatim) => Err(Unportable(literal.span, "write `\\]` inside a class")),
        _ => character(literal),
    };
    match item {
        ClassSetItem::Empty(_) | ClassSetItem::Perl(_) => Ok(()),
        ClassSetItem::Literal(literal) => member(literal),
        ClassSetItem::Range(range) => member(&range.start).and(member(&range.end)),
        ClassSetItem::Union(union) => union.items.iter().try_for_each(class_item),
        ClassSetItem::Ascii(_) | ClassSetItem::Unicode(_) | ClassSetItem::Bracketed(_) => {
            Err(Unportable(*item.span(), LIST_THEM))
        }
    }
}

fn character(literal: &Literal) -> Result<(), Unportable> {
    match literal.kind {
        LiteralKind::Octal
        | LiteralKind::HexBrace(_)
        | LiteralKind::HexFixed(HexLiteralKind::UnicodeLong)
        | LiteralKind::Special(SpecialLiteralKind::Bell) => Err(Unportable(
            literal.span,
            "write the character itself, or `\\u` and four hex digits",
        )),
        _ => Ok(()),
    }
}
