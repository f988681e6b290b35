//! From a doc comment, written for rustdoc, to the plain text that a model should read.

/// The sections of a doc comment that are about Rust, even when nothing comes before them.
const RUST_SECTIONS: [&str; 5] = ["Example", "Examples", "Errors", "Panics", "Safety"];

/// Cuts at the first heading, drops Rust code, unwraps links and joins wrapped lines. Paragraphs,
/// list items and table rows each get one line.
pub(super) fn clean(doc: &str) -> String {
    let lines = unindent(doc);
    let labels: Vec<_> = lines.iter().filter_map(|line| link_definition(line)).collect();
    let mut blocks: Vec<Block> = Vec::new();
    let mut in_paragraph = false;
    let mut lines = lines.iter();
    while let Some(line) = lines.next() {
        let text = line.trim();
        let continues = std::mem::take(&mut in_paragraph);
        if let Some((fence, info)) = opening_fence(text) {
            let code = lines.by_ref().take_while(|line| !line.trim_start().starts_with(fence));
            blocks.extend(code.filter(|_| !is_rust(info)).map(|line| Block::Code(line)));
        } else if heading(text).is_some_and(|h| !blocks.is_empty() || RUST_SECTIONS.contains(&h)) {
            break;
        } else if !text.is_empty() && link_definition(text).is_none() {
            match blocks.last_mut() {
                _ if is_item(text) => blocks.push(Block::Prose(line.trim_end().into())),
                Some(Block::Prose(prose)) if continues => prose.extend([" ", text]),
                _ => blocks.push(Block::Prose(text.into())),
            }
            in_paragraph = heading(text).is_none();
        }
    }
    let plain = blocks.iter().map(|block| match block {
        Block::Prose(prose) => unwrap_links(prose, &labels),
        Block::Code(code) => (*code).into(),
    });
    plain.collect::<Vec<_>>().join("\n")
}

enum Block<'a> {
    Prose(String),
    Code(&'a str),
}

/// The lines without their common indent, or the column of stars of a `/** */` comment.
fn unindent(doc: &str) -> Vec<&str> {
    let mut lines: Vec<_> = doc.trim_start_matches('\u{feff}').lines().collect();
    let is_blank = |line: &str| line.trim().is_empty();
    // Only a block comment ends in a line of spaces, the indent of its `*/`.
    if let [_, rest @ .., last] = &mut lines[..]
        && is_blank(last)
        && !last.is_empty()
        && rest.iter().all(|line| line.trim_start().starts_with('*'))
    {
        for line in rest {
            *line = &line.trim_start()[1..];
        }
    }
    let indent = |line: &&str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let common = lines.iter().filter(|line| !is_blank(line)).map(indent).min().unwrap_or(0);
    lines.iter().map(|line| line.get(common..).unwrap_or("")).collect()
}

/// The fence and the text after it.
fn opening_fence(line: &str) -> Option<(&str, &str)> {
    let mark = ["```", "~~~"].into_iter().find(|mark| line.starts_with(mark))?;
    let info = line.trim_start_matches(&mark[..1]);
    (!info.contains('`')).then(|| line.split_at(line.len() - info.len()))
}

fn is_rust(info: &str) -> bool {
    let marks = ["rust", "ignore", "no_run", "should_panic", "compile_fail", "edition"];
    info.trim().is_empty() || marks.iter().any(|mark| info.trim().starts_with(mark))
}

fn heading(line: &str) -> Option<&str> {
    line.strip_prefix('#')?.trim_start_matches('#').strip_prefix(' ')
}

fn is_item(line: &str) -> bool {
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let marks: &[_] =
        if after_number.len() < line.len() { &[". ", ") "] } else { &["- ", "* ", "+ ", "|"] };
    marks.iter().any(|mark| after_number.starts_with(mark))
}

/// The label of a line such as `[label]: target`.
fn link_definition(line: &str) -> Option<&str> {
    let (label, target) = line.trim().strip_prefix('[')?.split_once("]: ")?;
    let is_target = !target.contains(' ') && (target.contains([':', '/']) || label.contains('`'));
    is_target.then_some(label)
}

fn unwrap_links(mut text: &str, labels: &[&str]) -> String {
    let mut plain = String::new();
    while let Some(at) = text.find(['[', '`']) {
        let (before, rest) = text.split_at(at);
        let (shown, after) = match rest.strip_prefix('`') {
            Some(code) => rest.split_at(code.find('`').map_or(1, |end| end + 2)),
            None => link(rest, labels).unwrap_or(rest.split_at(1)),
        };
        plain.extend([before, shown]);
        text = after;
    }
    plain + text
}

/// The text of the link that `text` starts with, and what follows the link. Brackets that may
/// mean something else, as in `[0, 1]` or `[A-Z](-[0-9])?`, are no link.
fn link<'a>(text: &'a str, labels: &[&str]) -> Option<(&'a str, &'a str)> {
    let (shown, after) = text.strip_prefix('[')?.split_once(']')?;
    let is_item_path = |path: &str| {
        path.starts_with(|c: char| c.is_alphabetic())
            && path.chars().all(|c| c.is_alphanumeric() || "_:".contains(c))
    };
    let is_label = |label: &str| {
        labels.iter().any(|known| known.eq_ignore_ascii_case(label))
            || (label.len() > 2 && label.starts_with('`') && label.ends_with('`'))
            || (label.contains("::") && is_item_path(label))
    };
    if let Some((target, after)) = parenthesized(after)
        && (is_item_path(target.trim_end_matches("()"))
            || target.contains("://")
            || target.starts_with(['#', '.', '/']))
    {
        return Some((shown, after));
    }
    match after.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        Some((label, after)) if is_label(label) => Some((shown, after)),
        _ => is_label(shown).then_some((shown, after)),
    }
}

/// What is inside the balanced parentheses that `text` starts with, and what follows them.
fn parenthesized(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('(')?;
    let mut depth = 1;
    let end = inside.find(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    })?;
    Some((&inside[..end], &inside[end + 1..]))
}

#[cfg(test)]
mod tests {
    use super::clean;

    #[test]
    fn cleans_doc_comments() {
        let cases = [
            ("", ""),
            (" One\n sentence.\n\n Another.", "One sentence.\nAnother."),
            (
                " Kinds:\n - a\n   wrapped\n   - nested\n 1. b",
                "Kinds:\n- a wrapped\n  - nested\n1. b",
            ),
            (" Text.\n\n # Examples\n More.", "Text."),
            (" # Examples\n More.", ""),
            (" # of items\n in the cart", "# of items\nin the cart"),
            (" Issue\n #12 or so", "Issue #12 or so"),
            (" A\n ```\n # hidden();\n ```\n B", "A\nB"),
            (" A\n ```json\n {\n  \"a\": [`x`]\n }\n ```", "A\n{\n \"a\": [`x`]\n}"),
            (" See [`Order`], [it](crate::Order) and [a::B].", "See `Order`, it and a::B."),
            (" [ISO\n 4217](https://x.org/a_(b)) code", "ISO 4217 code"),
            (" A [code][iso], [iso].\n\n [iso]: https://x.org", "A code, iso."),
            (
                " In [0, 1], a[i][j], [REDACTED], [A-Z](-[0-9])?",
                "In [0, 1], a[i][j], [REDACTED], [A-Z](-[0-9])?",
            ),
            (" Write `[text](url)`.", "Write `[text](url)`."),
            ("\n * Block\n * comment.\n ", "Block comment."),
            (" Kinds:\n * a\n * b", "Kinds:\n* a\n* b"),
            ("\u{feff}From a\r\nfile.\r\n", "From a file."),
        ];
        for (doc, expected) in cases {
            assert_eq!(clean(doc), expected, "{doc:?}");
        }
    }
}
