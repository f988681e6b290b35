//! JSON Pointers as text.

use serde_json::Value;

/// The values at `pointer`, in which `*` is any item or any value of a map.
pub(crate) fn select<'v>(root: &'v Value, pointer: &str) -> Vec<&'v Value> {
    steps(pointer).into_iter().flatten().fold(vec![root], |values, step| {
        let inside = |value: &'v Value| match value {
            Value::Array(items) if step == "*" => items.iter().collect(),
            Value::Object(members) if step == "*" => members.values().collect(),
            Value::Array(items) => {
                Vec::from_iter(step.parse().ok().and_then(|at: usize| items.get(at)))
            }
            _ => Vec::from_iter(value.get(&step)),
        };
        values.into_iter().flat_map(inside).collect()
    })
}

pub(crate) fn child(pointer: &str, name: &str) -> String {
    format!("{pointer}/{}", name.replace('~', "~0").replace('/', "~1"))
}

pub(crate) fn steps(pointer: &str) -> Option<impl Iterator<Item = String>> {
    let mut steps = pointer.split('/');
    steps.next()?.is_empty().then(|| steps.map(unescape))
}

pub(crate) fn unescape(step: &str) -> String {
    step.replace("~1", "/").replace("~0", "~")
}
