//! Compile errors. Each file in `cases` is a mistake, and the file of that name in `fixed` takes
//! the error's advice. After changing a message, run with `TRYBUILD=overwrite` and read the diff.

mod fixed;

use std::path::Path;

use structout_core::{Dialect, LlmSchema};

#[test]
fn mistakes_get_their_errors() {
    trybuild::TestCases::new().compile_fail("cases/*.rs");
}

#[test]
fn every_mistake_has_a_fix() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("cases");
    for case in cases.read_dir().unwrap() {
        let module = format!("mod {};", case.unwrap().path().file_stem().unwrap().display());
        assert!(include_str!("fixed/mod.rs").contains(&module), "fixed/mod.rs lacks `{module}`");
    }
}

#[track_caller]
fn reads<T: LlmSchema>(reply: &str) {
    T::schema().json_schema(Dialect::OpenAi).unwrap();
    T::schema().parse(reply).unwrap();
}
