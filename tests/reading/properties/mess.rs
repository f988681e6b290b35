//! Writes a sample with a random mix of the faults that have one reading.

use fastrand::Rng;
use serde_json::Value;

/// Valid JSON, with the keys of each object in a random order.
pub(super) fn shuffled(value: &Value, rng: &mut Rng) -> String {
    Mess { rng, rarity: None }.value(value, "")
}

pub(super) fn reply(value: &Value, rng: &mut Rng) -> String {
    let rarity = Some(rng.u8(2..20));
    let mut mess = Mess { rng, rarity };
    let mut json = mess.value(value, "");
    json = mess.maybe(json, &[r#"{"result": @}"#, r#"{"name": "save", "arguments": @}"#, "[@]"]);
    if mess.happens() {
        json = Value::from(json).to_string();
    } else if json.ends_with('}') {
        json = mess.maybe(json, &["@}", "@\n@"]);
    }
    json = mess.maybe(json, &["```json\n@\n```", "~~~\n@", "<tool_call>@</tool_call>"]);
    json = mess.maybe(json, &["Sure {ok} [1]: @", "@\nDone, see {\"a\": 1}.", "好的：@。"]);
    json = mess.maybe(json, &["<think>{\"title\": \"draft\"}</think>@", "{\"title\": 1}</THINK>@"]);
    mess.maybe(json, &["\u{feff}@", "@<|im_end|>"])
}

struct Mess<'a> {
    rng: &'a mut Rng,
    /// One in this many chances is taken.
    rarity: Option<u8>,
}

impl Mess<'_> {
    fn happens(&mut self) -> bool {
        self.rarity.is_some_and(|rarity| self.rng.u8(..rarity) == 0)
    }

    /// `text`, or one of `forms` with `text` at its `@`.
    fn maybe(&mut self, text: impl Into<String>, forms: &[&str]) -> String {
        let text = text.into();
        if self.happens() { self.rng.choice(forms).unwrap().replace('@', &text) } else { text }
    }

    fn gap(&mut self) -> String {
        self.maybe("", &[" ", "\r\n", "\u{a0}", "\u{200b}", " // note\n", " /* a */ ", " # it\n"])
    }

    /// `key` is the field that holds the value.
    fn value(&mut self, value: &Value, key: &str) -> String {
        let text = match value {
            Value::Null => self.maybe("null", &["None"]),
            Value::Bool(true) => self.maybe("true", &["True", "\"TRUE\""]),
            Value::Bool(false) => self.maybe("false", &["False", "'false'"]),
            Value::Number(number) if number.is_f64() => self.maybe(number.to_string(), &["\"@\""]),
            Value::Number(number) => self.maybe(number.to_string(), &["\"@\"", "@.0"]),
            Value::String(name) if matches!(key, "category" | "kind") => {
                let name = if self.happens() { name.to_uppercase() } else { name.clone() };
                if self.happens() { name } else { self.string(&name) }
            }
            Value::String(text) => self.string(text),
            Value::Array(items) => {
                let are_objects = items.first().is_some_and(Value::is_object);
                let items = items.iter().map(|item| self.value(item, "")).collect();
                self.joined(("[", "]"), items, are_objects)
            }
            Value::Object(members) => self.object(members, key == "scores"),
        };
        // JSON in a string is tried on the innermost containers, to stay within its limit.
        let is_leaf = matches!(key, "tags" | "sizes" | "action" | "scores");
        if is_leaf && self.happens() { Value::from(text).to_string() } else { text }
    }

    fn object(&mut self, members: &serde_json::Map<String, Value>, is_map: bool) -> String {
        let mut written = Vec::new();
        for (key, value) in members {
            let copies = match value {
                Value::Null if self.happens() => 0,
                _ => 1 + usize::from(self.happens() && key != "child"),
            };
            for _ in 0..copies {
                let name = if is_map { Value::from(&**key).to_string() } else { self.key(key) };
                let colon = self.maybe(":", &["：", " : "]);
                let (gap, value) = (self.gap(), self.value(value, if is_map { "" } else { key }));
                written.push(format!("{name}{colon}{gap}{value}"));
            }
        }
        if !is_map && self.happens() {
            written.push(r#""unasked": {"title": [1, "x"]}"#.into());
        }
        self.rng.shuffle(&mut written);
        let braces = if self.happens() && self.happens() { ("{{", "}}") } else { ("{", "}") };
        self.joined(braces, written, !is_map)
    }

    fn key(&mut self, key: &str) -> String {
        let key = match self.happens().then(|| self.rng.u8(..3)) {
            Some(0) => key.to_uppercase(),
            Some(1) => key.replace('_', ""),
            Some(_) => key.replace('_', "\\_"),
            None => key.into(),
        };
        if self.happens() { key } else { self.maybe(format!("\"{key}\""), &[&format!("'{key}'")]) }
    }

    fn string(&mut self, text: &str) -> String {
        let json = Value::from(text).to_string();
        let content = &json[1..json.len() - 1];
        match self.happens().then(|| self.rng.u8(..4)) {
            Some(0) => format!("'{}'", content.replace('\'', "\\'")),
            Some(1) if !text.contains(['“', '”']) => format!("“{content}”"),
            Some(2) if !text.contains('\\') => json.replace("\\n", "\n").replace("\\t", "\t"),
            Some(3) => json.replace('\'', "\\'"),
            _ => json,
        }
    }

    fn joined(&mut self, (open, close): (&str, &str), parts: Vec<String>, loose: bool) -> String {
        let mut text = format!("{open}{}", self.gap());
        let count = parts.len();
        for (index, part) in parts.into_iter().enumerate() {
            let comma = match index + 1 == count {
                true => self.maybe("", &[","]),
                false if loose => self.maybe(",", &["，", "\n", " "]),
                false => self.maybe(",", &["，"]),
            };
            text += &[part, self.gap(), comma, self.gap()].concat();
        }
        text + close
    }
}
