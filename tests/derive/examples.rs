//! An `example` is held to its type before any model sees it.

use std::collections::BTreeMap;

use serde::Deserialize;
use structout_core::testing::Scripted;
use structout_core::{Dialect, ErrorKind, Extractor, LlmSchema, Mode};

#[track_caller]
fn refused<T: LlmSchema>(path: &str, reason: &str) {
    let error = T::schema().json_schema(Dialect::OpenAi).unwrap_err();
    assert_eq!(error.path(), path, "{error}");
    assert!(error.reason().contains(reason), "{error}");
    assert!(!T::schema().prompt().as_str().contains("e.g."));
}

#[track_caller]
fn shown<T>(schema: &structout_core::Schema<T>) -> String {
    schema.json_schema(Dialect::OpenAi).unwrap();
    schema.prompt().to_string()
}

#[derive(Debug, Deserialize, LlmSchema)]
struct Rent {
    #[llm(example = "lots")]
    cents: u64,
}

#[derive(Deserialize, LlmSchema)]
#[llm(pattern = "^[a-z-]+$", example = "late-delivery")]
struct Tag(String);

#[test]
fn an_unfit_example_is_an_error_with_its_path() {
    #[derive(Deserialize, LlmSchema)]
    #[serde(tag = "kind")]
    enum Term {
        Fixed {
            #[llm(format = "date", example = "tomorrow")]
            start: Option<String>,
        },
    }

    #[derive(Deserialize, LlmSchema)]
    #[llm(example = r#"{"stars": 9}"#)]
    struct Rating {
        #[llm(range(max = 5))]
        stars: u8,
    }

    #[derive(Deserialize, LlmSchema)]
    #[llm(pattern = "^[a-z]+$", example = "Loud")]
    struct Word(String);

    #[derive(Deserialize, LlmSchema)]
    struct Words {
        #[llm(each(length(max = 20)))]
        words: Vec<Word>,
    }

    refused::<Rent>("/cents", r#"`#[llm(example = "lots")]` does not fit"#);
    refused::<Vec<Term>>("/*/start", "date");
    refused::<Rating>("", "/stars: expected");
    refused::<Words>("/words/*", "Loud");
}

#[test]
fn it_stops_a_task_in_every_mode_but_not_the_reader() {
    #[derive(Debug, Deserialize, LlmSchema)]
    enum Tool {
        Pay(Rent),
    }

    let extractor = Extractor::new(Scripted::new(["unused"]));
    let modes = [Mode::Strict, Mode::Json, Mode::Prompt, Mode::Tool];
    let tasks = modes.map(|mode| extractor.task::<Rent>().mode(mode).request("Hello"));
    for result in tasks.into_iter().chain([extractor.tools::<Tool>().request("Hello")]) {
        let error = result.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Configuration);
        assert!(error.to_string().contains("lots"), "{error}");
    }
    assert_eq!(Rent::schema().parse(r#"{"cents": 5}"#).unwrap().value.cents, 5);
}

#[test]
fn a_types_example_is_left_out_where_a_field_or_choices_rule_it_out() {
    #[derive(Deserialize, LlmSchema)]
    struct Post {
        #[llm(length(max = 5))]
        tag: Tag,
    }

    assert!(!shown(&Post::schema()).contains("late-delivery"));
    let tags = Vec::<Tag>::schema();
    assert!(shown(&tags).contains("late-delivery"));
    assert!(!shown(&tags.choices::<Tag>(["lost"]).unwrap()).contains("late-delivery"));
}

#[test]
fn choices_do_not_hide_a_mistake() {
    #[derive(Deserialize, LlmSchema)]
    struct Lease {
        rent: Rent,
        tag: Tag,
    }

    let schema = Lease::schema().choices::<Tag>(["lost"]).unwrap();
    assert_eq!(schema.json_schema(Dialect::OpenAi).unwrap_err().path(), "/rent/cents");
}

#[test]
fn an_example_is_shown_in_the_form_of_a_reply_and_runs_no_rule() {
    fn unreachable(_: &str) -> Result<(), String> {
        panic!("a rule ran on an example")
    }

    #[derive(Deserialize, LlmSchema)]
    struct Search {
        #[llm(entries, example = r#"{"year": 1984}"#)]
        filters: BTreeMap<String, u16>,
        #[llm(validate = unreachable, example = "Orwell")]
        author: String,
    }

    let prompt = shown(&Search::schema());
    assert!(prompt.contains(r#"e.g. [{"key":"year","value":1984}]"#), "{prompt}");
    assert!(prompt.contains(r#"e.g. "Orwell""#), "{prompt}");
}
