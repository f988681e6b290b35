//! What each provider's strict mode refuses or mishandles, written from the providers' own rules.
//! It shares no code and no table with the renderer.

use std::collections::HashSet;

use structout_core::Dialect::{self, Anthropic, Gemini, Local, OpenAi};

use crate::document::Node;

const NINE_FORMATS: [&str; 9] =
    ["date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"];

/// Every reason for which `dialect` would not take the schema in `text`.
pub(crate) fn faults(text: &str, dialect: Dialect) -> Vec<String> {
    let root: Node = match serde_json::from_str(text) {
        Ok(root) => root,
        Err(error) => return vec![error.to_string()],
    };
    let mut nodes = vec![&root];
    let mut next = 0;
    while let Some(&node) = nodes.get(next) {
        nodes.extend(node.children());
        next += 1;
    }
    let mut rules = whole(&root, &nodes, dialect);
    for node in nodes {
        rules.extend(structure(&root, node, dialect));
        rules.extend(constraints(node, dialect));
    }
    rules.into_iter().filter(|(broken, _)| *broken).map(|(_, fault)| fault.into()).collect()
}

/// Whether each rule is broken, and its name.
type Rules = Vec<(bool, &'static str)>;

fn whole(root: &Node, nodes: &[&Node], dialect: Dialect) -> Rules {
    let total = |count: fn(&Node) -> usize| nodes.iter().map(|node| count(node)).sum::<usize>();
    let is_used = |target| {
        nodes.iter().any(|node| {
            node.reference.is_some() && std::ptr::eq(root.resolve(node), root.resolve(target))
        })
    };
    let mut rules = vec![
        (root.r#type.as_deref() != Some("object"), "the root is not an object"),
        (nodes[1..].iter().any(|node| !node.definitions.0.is_empty()), "$defs below the root"),
        (!root.definitions.0.iter().all(|(_, target)| is_used(target)), "an unused definition"),
    ];
    match dialect {
        OpenAi | Local => rules.extend([
            (total(|node| node.fields().len()) > 5000, "too many properties"),
            (total(|node| node.literals().len()) > 1000, "too many enum values"),
            (total(name_chars) > 120_000, "too many characters"),
            (depth(root) > 10, "nested too deeply"),
        ]),
        Anthropic => rules.extend([
            (recurs(root, root, &mut vec![], false), "recursion"),
            (total(|node| node.any_of.iter().count()) > 16, "too many unions"),
        ]),
        _ => rules.push((recurs(root, root, &mut vec![], true), "a cycle that cannot end")),
    }
    rules
}

fn structure(root: &Node, node: &Node, dialect: Dialect) -> Rules {
    let is = |name| node.r#type.as_deref() == Some(name);
    let forms = [node.r#type.is_some(), node.any_of.is_some(), node.reference.is_some()];
    let keys: Vec<_> = node.fields().iter().map(|(key, _)| key.clone()).collect();
    let literals = node.literals();
    let dangles = node.reference.as_ref().is_some_and(|it| root.definition(it).is_none());
    let like_openai = matches!(dialect, OpenAi | Local);
    vec![
        (forms.iter().filter(|&&form| form).count() != 1, "not one of type, anyOf and $ref"),
        (is("object") != node.properties.is_some(), "properties and type disagree"),
        (is("object") && node.additional_properties != Some(false), "an open object"),
        (
            is("object") && node.required.as_ref() != Some(&keys),
            "required is not the keys in order",
        ),
        (has_repeats(&keys) || has_repeats(&literals), "a repeated key or value"),
        (is("array") != node.items.is_some(), "items and type disagree"),
        (!literals.is_empty() && !is("string"), "a literal with no type"),
        (node.r#enum.as_ref().is_some_and(Vec::is_empty), "an empty enum"),
        (node.any_of.as_ref().is_some_and(Vec::is_empty), "an empty anyOf"),
        (node.r#const.is_some() && dialect == Gemini, "const"),
        (dangles, "a $ref that is not to a definition"),
        (
            node.reference.is_some() && node.description.is_some() && dialect != Anthropic,
            "a keyword beside $ref",
        ),
        (like_openai && literals.iter().any(|it| it.contains(['"', '\n'])), "a refused literal"),
        (like_openai && shares_first_key(root, node), "branches share their first key"),
    ]
}

fn constraints(node: &Node, dialect: Dialect) -> Rules {
    let bounds: Vec<_> = node.minimum.iter().chain(&node.maximum).collect();
    let exclusive = node.exclusive_minimum.or(node.exclusive_maximum).is_some();
    let fine_numbers = exclusive || node.multiple_of.is_some();
    let format_outside =
        |known: &[&str]| node.format.as_deref().is_some_and(|it| !known.contains(&it));
    let pattern_has = |parts: &[&str]| {
        node.pattern.as_ref().is_some_and(|pattern| parts.iter().any(|part| pattern.contains(part)))
    };
    let mut rules =
        vec![(pattern_has(&["(?=", "(?!", "(?<", r"\p", r"\1", r"\b"]), "regex syntax")];
    rules.extend(match dialect {
        OpenAi => vec![(format_outside(&NINE_FORMATS), "format")],
        Anthropic => vec![
            (format_outside(&NINE_FORMATS) && format_outside(&["uri"]), "format"),
            (!bounds.is_empty() || fine_numbers, "a numeric constraint"),
            (node.min_items > Some(1) || node.max_items.is_some(), "an array constraint"),
        ],
        Gemini => vec![(fine_numbers || node.pattern.is_some(), "an unsupported keyword")],
        _ => vec![
            (format_outside(&["date-time", "time", "date", "uuid"]), "format"),
            (fine_numbers, "an ignored keyword"),
            (!bounds.is_empty() && node.r#type.as_deref() != Some("integer"), "an ignored bound"),
            (bounds.iter().any(|bound| bound.abs() >= 1e16), "a huge bound"),
            (matches!(bounds[..], [lone] if lone.abs() > 110.0), "a lone bound that skips values"),
            (node.min_items.max(node.max_items) >= Some(2000), "a huge count"),
            (pattern_has(&[r"\d", r"\w", r"\s", "(?", "[^", "\""]), "regex syntax for a grammar"),
            (node.pattern.as_deref().is_some_and(breaks_grammar), "an unanchored pattern or a dot"),
        ],
    });
    rules
}

fn breaks_grammar(pattern: &str) -> bool {
    let mut outside_classes = pattern.split('[').map(|part| part.rsplit(']').next().unwrap());
    !pattern.starts_with('^')
        || !pattern.ends_with('$')
        || outside_classes.any(|it| it.contains('.'))
}

/// Allowed only when that key has another single value in each branch.
fn shares_first_key(root: &Node, node: &Node) -> bool {
    let branches = node.any_of.iter().flatten();
    let firsts: Vec<_> = (branches.filter_map(|branch| root.resolve(branch).fields().first()))
        .map(|(key, value)| (key, value.literals()))
        .collect();
    firsts.iter().enumerate().any(|(index, (key, values))| {
        firsts[..index].iter().any(|(earlier_key, earlier)| {
            key == earlier_key && (values.len() != 1 || earlier.len() != 1 || values == earlier)
        })
    })
}

fn has_repeats<T: Eq + std::hash::Hash>(items: &[T]) -> bool {
    items.iter().collect::<HashSet<_>>().len() < items.len()
}

fn name_chars(node: &Node) -> usize {
    let names = node.fields().iter().chain(&node.definitions.0).map(|(name, _)| name);
    names.chain(node.literals()).map(|name| name.chars().count()).sum()
}

fn depth(node: &Node) -> usize {
    node.children()
        .map(|child| depth(child) + usize::from(node.any_of.is_none()))
        .max()
        .unwrap_or(0)
}

/// Whether a `$ref` leads back to itself; if `unavoidably`, without a null or an empty array.
fn recurs<'a>(root: &'a Node, node: &'a Node, open: &mut Vec<&'a str>, unavoidably: bool) -> bool {
    let is_null = |branch: &Node| branch.r#type.as_deref() == Some("null");
    let may_end = node.any_of.iter().flatten().any(is_null)
        || (node.items.is_some() && node.min_items.unwrap_or(0) == 0);
    if unavoidably && may_end {
        return false;
    }
    let Some(reference) = node.reference.as_deref() else {
        return node.children().any(|child| recurs(root, child, open, unavoidably));
    };
    if open.contains(&reference) {
        return true;
    }
    open.push(reference);
    let found = root.definition(reference).is_some_and(|it| recurs(root, it, open, unavoidably));
    open.pop();
    found
}

#[test]
fn the_checker_refuses_what_providers_refuse() {
    let closed = |property: &str| {
        format!(
            r#"{{"type":"object","properties":{{"a":{property}}},"required":["a"],"additionalProperties":false}}"#
        )
    };
    let plain = closed(r#"{"type":"string"}"#);
    assert_eq!(faults(&plain, OpenAi), [""; 0]);
    for (dialect, property, fault) in [
        (OpenAi, "{}", "not one of"),
        (OpenAi, r#"{"oneOf":[]}"#, "unknown field"),
        (OpenAi, r#"{"type":"object","properties":{},"required":[]}"#, "an open object"),
        (OpenAi, r#"{"type":"string","format":"uri"}"#, "format"),
        (OpenAi, r##"{"$ref":"#"}"##, "a $ref"),
        (OpenAi, r##"{"$ref":"#/$defs/A","description":"x"}"##, "beside $ref"),
        (OpenAi, &format!(r#"{{"anyOf":[{plain},{plain}]}}"#), "first key"),
        (OpenAi, &(0..10).fold(plain.clone(), |inner, _| closed(&inner)), "too deeply"),
        (Anthropic, r#"{"type":"integer","minimum":0}"#, "numeric"),
        (Gemini, r#"{"type":"string","const":"x"}"#, "const"),
        (Local, r#"{"type":"string","pattern":"^\\d$"}"#, "for a grammar"),
        (Local, r#"{"type":"string","pattern":"^[a].$"}"#, "a dot"),
        (Local, r#"{"type":"integer","minimum":115}"#, "skips values"),
        (Local, r#"{"type":"integer","maximum":18446744073709551615}"#, "huge"),
    ] {
        let faults = faults(&closed(property), dialect);
        assert!(faults.iter().any(|found| found.contains(fault)), "{property}: {faults:?}");
    }
}
