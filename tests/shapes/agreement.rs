//! The `jsonschema` crate, our validator and serde judge the same generated values.
//!
//! - What we accept, serde accepts, as the same value. Serde accepts more: it knows no constraints.
//! - We and the schema give the same verdict, but for the reasons in [`Known`]. A shape names
//!   those that apply to it, and each must really come up.
//! - Our verdict is that of `exact()`. Where a repair makes a value acceptable, and serde takes
//!   it too, the two values are the same.

use serde_json::Value;
use structout_core::Dialect;

use crate::catalog;
use crate::document::Node;
use crate::generate::{Damage, Generator, validator};
use crate::shape::{DIALECTS, Known, Readings, Shape};

const VALUES: usize = 300;

#[test]
fn the_three_judges_agree() {
    let wrong: Vec<_> = (catalog::all().iter())
        .filter_map(|shape| Some(format!("{}: {}", shape.name, judge(shape).err()?)))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn judge(shape: &Shape) -> Result<(), String> {
    let text = |dialect| (shape.json_schema)(dialect).ok().map(|schema| schema.to_string());
    let compile = |text: String| validator(&serde_json::from_str(&text).unwrap());
    let root: Node = serde_json::from_str(&text(Dialect::OpenAi).unwrap()).unwrap();
    let schema = compile(text(Dialect::OpenAi).unwrap());
    let dialects: Vec<_> = DIALECTS.into_iter().filter_map(text).map(compile).collect();

    let mut generator = Generator::new(&root, 1);
    let (mut good, mut bad, mut unused) = (0, 0, shape.known.clone());
    for _ in 0..VALUES {
        let (reply, damage) = generator.next();
        let readings = (shape.read)(&reply, &plain(shape, &root, &reply));
        let fault = |what| format!("{what}: {reply} ({damage:?}, {readings:?})");
        let (allowed, accepted) = (schema.is_valid(&reply), readings.broken.is_empty());
        if accepted && !readings.same {
            return Err(fault("serde differs"));
        }
        match (allowed, accepted) {
            (true, true) if dialects.iter().all(|it| it.is_valid(&reply)) => good += 1,
            (true, true) => return Err(fault("a dialect refuses a good value")),
            (false, false) => bad += 1,
            _ => {
                let reasons = reasons(shape, damage, &readings);
                let reasons = reasons.ok_or_else(|| fault("the schema differs"))?;
                unused.retain(|known| !reasons.contains(known));
            }
        }
    }
    if good == 0 || bad == 0 || !unused.is_empty() {
        return Err(format!("{good} good values, {bad} bad ones, and never {unused:?}"));
    }
    Ok(())
}

/// Why we and the schema differ, if that is known.
fn reasons(shape: &Shape, damage: Damage, readings: &Readings) -> Option<Vec<Known>> {
    let known = || shape.known.iter().copied();
    if !readings.broken.is_empty() {
        let reason = |rule: &String| known().find(|it| it.explains_refusal(rule));
        return readings.broken.iter().map(reason).collect();
    }
    let lenient: Vec<_> = known().filter(|it| it.explains_acceptance()).collect();
    (damage == Damage::Replaced && !lenient.is_empty()).then_some(lenient)
}

/// The reply as serde would have it: out of its wrapper, and with maps as objects.
fn plain(shape: &Shape, root: &Node, reply: &Value) -> Value {
    let mut plain = match root.fields() {
        [(key, _)] if key == "value" || key == "items" => reply.get(key).unwrap_or(reply).clone(),
        _ => reply.clone(),
    };
    shape.restore_maps(&mut plain);
    plain
}
