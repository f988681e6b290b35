//! Seeded properties of the reader, over generated values and generated faults.

mod mess;
mod sample;

use fastrand::Rng;
use sample::Sample;
use structout_core::LlmSchema;

/// Each seed, so that a failure can name its own. `STRUCTOUT_ROUNDS` multiplies their number.
fn seeds(count: u64) -> impl Iterator<Item = (u64, Rng)> {
    let rounds = std::env::var("STRUCTOUT_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    (0..count * rounds).map(|seed| (seed, Rng::with_seed(seed)))
}

#[test]
fn valid_json_gives_the_value_that_serde_json_does() {
    for (seed, mut rng) in seeds(200) {
        let sample = Sample::new(&mut rng, true);
        let tree = serde_json::to_value(&sample).unwrap();
        let compact = serde_json::to_string(&sample).unwrap();
        for json in [compact, format!("{tree:#}"), mess::shuffled(&tree, &mut rng)] {
            let parsed = Sample::schema().parse(&json);
            let parsed = parsed.unwrap_or_else(|error| panic!("seed {seed}: {error}\n{json}"));
            assert_eq!(parsed.value, serde_json::from_str(&json).unwrap(), "seed {seed}");
            assert_eq!(parsed.repairs, [], "seed {seed}");
            assert_eq!(Sample::schema().exact().parse(&parsed.json()).unwrap().value, sample);
        }
    }
}

#[test]
fn any_mix_of_recoverable_faults_gives_the_value_back() {
    for (seed, mut rng) in seeds(600) {
        let sample = Sample::new(&mut rng, seed % 2 == 0);
        let reply = mess::reply(&serde_json::to_value(&sample).unwrap(), &mut rng);
        match Sample::schema().parse(&reply) {
            Ok(parsed) => assert_eq!(parsed.value, sample, "seed {seed}:\n{reply}"),
            Err(error) => panic!("seed {seed}: {}\n{reply}", error.feedback()),
        }
    }
}

#[test]
fn a_reply_cut_at_any_byte_never_gives_another_value() {
    fn check<T: LlmSchema + PartialEq + std::fmt::Debug>(value: &T, json: &str) {
        for (cut, _) in json.char_indices() {
            if let Ok(parsed) = T::schema().parse(&json[..cut]) {
                assert_eq!(&parsed.value, value, "{}", &json[..cut]);
            }
            assert!(T::schema().parse_cut_off(&json[..cut]).is_err(), "{}", &json[..cut]);
        }
    }
    for (_, mut rng) in seeds(8) {
        let sample = Sample::new(&mut rng, true);
        check(&sample, &serde_json::to_string(&sample).unwrap());
        check(&sample.steps, &serde_json::to_string_pretty(&sample.steps).unwrap());
        check(&sample.tags, &serde_json::json!({ "items": sample.tags }).to_string());
        check(&sample.title, &serde_json::to_string(&sample.title).unwrap());
        check(&sample.extra, &serde_json::json!({ "value": sample.extra }).to_string());
    }
}

#[test]
fn nothing_panics_on_a_damaged_reply() {
    for (_, mut rng) in seeds(600) {
        let sample = serde_json::to_value(Sample::new(&mut rng, true)).unwrap();
        let mut reply: Vec<char> = mess::reply(&sample, &mut rng).chars().collect();
        for _ in 0..rng.usize(1..6) {
            let start = rng.usize(..=reply.len());
            let end = reply.len().min(start + rng.usize(..4));
            reply.splice(start..end, rng.choice(sample::AWKWARD).unwrap().chars());
        }
        let reply = String::from_iter(reply);
        match Sample::schema().parse(&reply) {
            Ok(parsed) => {
                let again = Sample::schema().parse(&parsed.json()).unwrap();
                assert_eq!(again.value, parsed.value, "{reply}");
            }
            Err(error) => assert!(error.feedback().contains("\n- "), "{reply}"),
        }
    }
}
