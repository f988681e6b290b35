//! However serde tags the enum, the model sees the same tools.

use serde::Deserialize;
use structout_core::{Dialect, LlmSchema, Reject};

/// A place.
#[derive(Debug, PartialEq, Deserialize, LlmSchema)]
#[llm(validate = not_nowhere)]
struct Place {
    city: String,
}

fn not_nowhere(place: &Place) -> Result<(), Reject> {
    match &*place.city {
        "nowhere" => Err(Reject::retry("/city", "no such city")),
        "Paris" => Err(Reject::flag("/city", "there are several")),
        _ => Ok(()),
    }
}

macro_rules! tagged {
    ($name:ident, $(#[$tagging:meta])?) => {
        #[test]
        fn $name() {
            #[derive(Debug, PartialEq, Deserialize, LlmSchema)]
            $(#[$tagging])?
            enum Tool {
                Stop,
                Weather(Place),
                Wait {
                    #[llm(range(max = 9))]
                    minutes: u8,
                },
            }
            let tools = Tool::schema().tools().unwrap();
            assert_eq!(tools.parse("Stop", "{}").unwrap().value, Tool::Stop);
            let wait = tools.parse("Wait", r#"{"minutes": 3}"#).unwrap();
            assert_eq!(wait.value, Tool::Wait { minutes: 3 });
            let paris = tools.parse("Weather", r#"{"city": "Paris"}"#).unwrap();
            assert_eq!(paris.value, Tool::Weather(Place { city: "Paris".into() }));
            let flags: Vec<_> = paris.flags.iter().map(|flag| flag.path().to_string()).collect();
            assert_eq!(flags, ["/city"]);

            for (name, arguments, path) in [
                ("Wait", r#"{"minutes": 10}"#, "/minutes"),
                ("Weather", r#"{"city": "nowhere"}"#, "/city"),
                ("Weather", r#"{"minutes": 3}"#, "/city"),
            ] {
                let error = tools.parse(name, arguments).unwrap_err();
                assert_eq!(error.violations()[0].path().to_string(), path);
            }

            let definitions = tools.definitions(Dialect::OpenAi).unwrap();
            let properties = |at: usize| {
                let schema = serde_json::to_value(&definitions[at].parameters).unwrap();
                schema["properties"].as_object().unwrap().keys().cloned().collect::<Vec<_>>()
            };
            assert_eq!([0, 1, 2].map(properties), [vec![], vec!["city"], vec!["minutes"]]);
            assert_eq!(definitions[1].description.as_deref(), Some("A place."));
        }
    };
}

tagged!(externally,);
tagged!(internally, #[serde(tag = "tool")]);
tagged!(adjacently, #[serde(tag = "tool", content = "with")]);
tagged!(not_at_all, #[serde(untagged)]);

#[test]
fn an_argument_cannot_pass_for_the_tag() {
    #[derive(Debug, PartialEq, Deserialize, LlmSchema)]
    #[serde(tag = "tool")]
    enum Tool {
        Read { file: String },
        Delete { file: String },
    }
    let parsed = Tool::schema().tools().unwrap().parse("Read", r#"{"tool":"Delete","file":"a"}"#);
    assert_eq!(parsed.unwrap().value, Tool::Read { file: "a".into() });
}

#[test]
fn data_that_is_not_a_struct_is_wrapped() {
    #[derive(Debug, PartialEq, Deserialize, LlmSchema)]
    enum Tool {
        Say(#[llm(length(max = 3))] String),
        Add(Vec<u8>),
        Then(Box<Tool>),
    }
    let tools = Tool::schema().tools().unwrap();
    assert_eq!(tools.parse("Say", r#"{"value":"hi"}"#).unwrap().value, Tool::Say("hi".into()));
    assert_eq!(tools.parse("Add", r#"{"items":[1,2]}"#).unwrap().value, Tool::Add(vec![1, 2]));
    let nested = tools.parse("Then", r#"{"value":{"Add":[]}}"#).unwrap();
    assert_eq!(nested.value, Tool::Then(Box::new(Tool::Add(vec![]))));
    tools.parse("Say", r#"{"value":"hello"}"#).unwrap_err();

    for definition in tools.definitions(Dialect::OpenAi).unwrap() {
        let schema = serde_json::to_value(&definition.parameters).unwrap();
        let validator = jsonschema::validator_for(&schema).unwrap();
        let accepts_nested = validator.is_valid(&serde_json::from_str(&nested.json()).unwrap());
        assert_eq!(accepts_nested, definition.name == "Then", "{schema}");
    }
}

#[test]
fn a_rule_on_the_whole_enum_points_into_the_arguments() {
    #[derive(Debug, Deserialize, LlmSchema)]
    #[llm(validate = modest)]
    enum Tool {
        Pay { cents: u32 },
    }
    fn modest(Tool::Pay { cents }: &Tool) -> Result<(), Reject> {
        match cents {
            0..100 => Ok(()),
            100..1000 => Err(Reject::flag("/Pay/cents", "a lot")),
            _ => Err(Reject::retry("/Pay/cents", "too much")),
        }
    }
    let tools = Tool::schema().tools().unwrap();
    let error = tools.parse("Pay", r#"{"cents":1000}"#).unwrap_err();
    assert_eq!(error.violations()[0].path().to_string(), "/cents");
    assert_eq!(
        tools.parse("Pay", r#"{"cents":100}"#).unwrap().flags[0].path().to_string(),
        "/cents"
    );
}

#[test]
fn choices_narrow_an_argument() {
    #[derive(Debug, PartialEq, Deserialize, LlmSchema)]
    struct Sku(String);
    #[derive(Debug, PartialEq, Deserialize, LlmSchema)]
    enum Tool {
        Order { sku: Sku },
    }
    let tools = Tool::schema().choices::<Sku>(["tea", "mug"]).unwrap().tools().unwrap();
    let definitions = tools.definitions(Dialect::OpenAi).unwrap();
    assert!(definitions[0].parameters.as_str().contains(r#"["tea","mug"]"#));
    let parsed = tools.parse("Order", r#"{"sku":"mug"}"#).unwrap();
    assert_eq!(parsed.value, Tool::Order { sku: Sku("mug".into()) });
    tools.parse("Order", r#"{"sku":"hat"}"#).unwrap_err();
}
