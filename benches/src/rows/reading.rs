//! From a whole reply to a validated value, or to its violations.

use std::collections::BTreeSet;
use std::hint::black_box;

use anyhow::{Result, bail, ensure};
use garde::Validate;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value;
use structout_core::LlmSchema;

use crate::documents::{self, Batch, Sample, Size, Spoil, Style, pool};
use crate::figure::{Row, Run};
use crate::race::{Outcome, race};
use crate::types::plain::{Order, Weather};
use crate::types::shapes::{Claim, Letter, Listing, PeerListing, Translation};
use crate::types::unseen::{Grade, Mentions, Minutes, Query, Recipe};
use crate::types::yardstick::{Invoice, Step, Ticket};

const GARDE: &str = "serde_json + garde";

pub fn measure(run: &mut Run) -> Result<()> {
    for (name, style, must) in [
        ("Compact", Style::Compact, 1.4),
        ("Pretty", Style::Pretty, 1.25),
        ("Shuffled", Style::Shuffled, 1.25),
    ] {
        let row = |of| Row::speed(format!("{name}: {of}"), GARDE, must, 1.8);
        valid::<Ticket, Ticket>(run, &row("ticket"), style)?;
        valid::<Order, Order>(run, &row("order"), style)?;
        valid::<Weather, Weather>(run, &row("numbers"), style)?;
    }

    let row = |of| Row::speed(format!("Shape: {of}"), GARDE, 1.1, 1.5);
    valid::<Step, Step>(run, &row("tagged enum"), Style::Compact)?;
    valid::<Claim, Claim>(run, &row("flatten"), Style::Compact)?;
    valid::<Listing, PeerListing>(run, &row("entries"), Style::Compact)?;
    valid::<Letter, Letter>(run, &row("escaped text"), Style::Compact)?;
    valid::<Translation, Translation>(run, &row("Chinese text"), Style::Compact)?;
    valid::<Invoice, Invoice>(run, &row("patterns and formats"), Style::Compact)?;

    let row = |of, must| Row::speed(format!("Untuned, {of}"), GARDE, must, 1.8);
    valid::<Recipe, Recipe>(run, &row("compact: recipe", 1.4), Style::Compact)?;
    valid::<Mentions, Mentions>(run, &row("compact: entities", 1.4), Style::Compact)?;
    valid::<Minutes, Minutes>(run, &row("pretty: minutes", 1.25), Style::Pretty)?;
    valid::<Grade, Grade>(run, &row("shuffled: grade", 1.25), Style::Shuffled)?;
    let unions = Row::speed("Untuned, shape: unions", GARDE, 1.1, 1.5);
    valid::<Query, Query>(run, &unions, Style::Compact)?;

    invalid::<Ticket>(run, "Invalid: ticket")?;
    invalid::<Order>(run, "Invalid: order")?;
    invalid::<Recipe>(run, "Untuned, invalid: recipe")?;
    messy::<Ticket>(run, "Messy: ticket")?;
    messy::<Order>(run, "Messy: order")?;
    messy::<Recipe>(run, "Untuned, messy: recipe")
}

/// What structout reads.
trait Ours: LlmSchema + Validate<Context = ()> + PartialEq {}
impl<T: LlmSchema + Validate<Context = ()> + PartialEq> Ours for T {}

/// What a peer reads. It is the same type, unless serde needs other attributes.
trait Theirs: Sample + DeserializeOwned + Validate<Context = ()> {}
impl<T: Sample + DeserializeOwned + Validate<Context = ()>> Theirs for T {}

fn valid<T: Ours + From<P>, P: Theirs>(run: &mut Run, row: &Row, style: Style) -> Result<()> {
    for size in Size::ALL {
        valid_at::<T, P>(run, row.clone(), size, style)?;
    }
    Ok(())
}

fn messy<T: Ours + Theirs>(run: &mut Run, work: &str) -> Result<()> {
    for size in Size::ALL {
        let must = if size == Size::Large { 4.0 } else { 5.0 };
        let row = Row::speed(work, "jsonrepair + serde_json", must, 6.0);
        valid_at::<T, T>(run, row, size, Style::Messy)?;
    }
    Ok(())
}

fn valid_at<T: Ours + From<P>, P: Theirs>(
    run: &mut Run,
    row: Row,
    size: Size,
    style: Style,
) -> Result<()> {
    let convert = |batch: Batch<P>| Batch { items: batch.items.into_iter().map(T::from).collect() };
    run.add(row, Some(size), &mut || match size {
        Size::Small => race_values(size, style, T::from),
        _ => race_values(size, style, convert),
    })
}

fn race_values<T: Ours, P: Theirs>(
    size: Size,
    style: Style,
    convert: fn(P) -> T,
) -> Result<Outcome> {
    let (schema, options) = (T::schema(), jsonrepair::Options::default());
    let peer = |reply: &str| -> Result<P> {
        if style == Style::Messy {
            return Ok(serde_json::from_str(&jsonrepair::repair_to_string(reply, &options)?)?);
        }
        let value: P = serde_json::from_str(reply)?;
        value.validate()?;
        Ok(value)
    };
    let replies = pool(size, style, documents::valid::<P>);
    for reply in &replies {
        ensure!(schema.parse(reply)?.value == convert(peer(reply)?), "the values differ: {reply}");
    }
    Ok(race_over(&replies, |reply| schema.parse(reply), peer))
}

fn invalid<T: Ours + Sample + Spoil + JsonSchema>(run: &mut Run, work: &str) -> Result<()> {
    for size in Size::ALL {
        run.add(
            Row::speed(work, "`Value` + jsonschema", 3.0, 5.0),
            Some(size),
            &mut || match size {
                Size::Small => race_violations::<T>(size),
                _ => race_violations::<Batch<T>>(size),
            },
        )?;
    }
    Ok(())
}

/// Neither side puts its violations into words while it is timed.
fn race_violations<T: LlmSchema + Sample + Spoil + JsonSchema>(size: Size) -> Result<Outcome> {
    let schema = T::schema();
    let validator = jsonschema::validator_for(schemars::schema_for!(T).as_value())?;
    let replies = pool(size, Style::Compact, documents::invalid::<T>);
    for reply in &replies {
        let (Err(error), value) = (schema.parse(reply), serde_json::from_str(reply)?) else {
            bail!("an invalid reply passed: {reply}");
        };
        let ours: BTreeSet<_> = error.violations().iter().map(|v| v.path().to_string()).collect();
        let theirs = validator.iter_errors(&value).map(|e| e.instance_path().to_string()).collect();
        ensure!(ours == theirs, "the violations differ: {ours:?} and {theirs:?}");
    }
    let peer = |reply: &str| {
        serde_json::from_str(reply).map(|value: Value| validator.iter_errors(&value).count())
    };
    Ok(race_over(&replies, |reply| schema.parse(reply), peer))
}

/// The time for one reply, dropping the result included.
pub(super) fn race_over<A, B>(
    replies: &[String],
    ours: impl Fn(&str) -> A,
    theirs: impl Fn(&str) -> B,
) -> Outcome {
    race(
        replies.len(),
        &mut || replies.iter().for_each(|reply| _ = black_box(&ours(reply))),
        &mut || replies.iter().for_each(|reply| _ = black_box(&theirs(reply))),
    )
}
