//! The derive and the validator each parse patterns. What one accepts, the other must.
//!
//! A macro cannot be called at run time, so both parsers are compiled into this test.

#[path = "../../structout-macros/src/pattern.rs"]
mod derive;
#[path = "../../structout-core/src/text/expression.rs"]
mod validator;

const PIECES: &str = r"a z 0 é 💩 - - - , & ~ : / < . ^ $ | ( ) ( ) (?: [ ] [ ] [^ { } * + ? {2} {1,} {0,3}
    \ \d \W \s \b \B \n \v \0 \- \] \. \x41 \u00e9 \A \pL";

#[test]
fn the_validator_reads_every_pattern_that_compiles() {
    let pieces: Vec<_> = PIECES.split_whitespace().chain([" "]).collect();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut accepted = 0;
    for round in 0..100_000 {
        let text: String = (0..rng.usize(1..7)).map(|_| *rng.choice(&pieces).unwrap()).collect();
        let source = if round % 2 == 0 { text } else { format!("[{text}]") };
        if derive::check(&source).is_ok() {
            assert!(validator::Expression::parse(&source).is_some(), "{source}");
            accepted += 1;
        }
    }
    assert!(accepted > 20_000, "{accepted}");
}
