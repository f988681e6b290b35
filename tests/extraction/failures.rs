use structout_core::backend::{BackendError, Finish, Reply};
use structout_core::testing::Step;
use structout_core::{ErrorKind, Message, Messages, Part};

use crate::{BAD, GOOD, INPUT, SECOND, scripted};

#[tokio::test]
async fn a_cut_off_reply_is_never_accepted_or_retried() {
    let (task, model) = scripted([Step::cut_off(GOOD).usage(10, 64), GOOD.into()]);
    let error = task.run(INPUT).await.unwrap_err();
    assert_eq!((error.kind(), error.reply()), (ErrorKind::Truncated, Some(GOOD)));
    let message = error.to_string();
    assert!(message.contains("64 tokens") && message.contains("max_tokens"), "{message}");
    assert_eq!(model.requests().len(), 1);
}

#[tokio::test]
async fn a_refusal_is_quoted_and_a_filter_is_named() {
    let mut filtered = Reply::new(GOOD);
    filtered.finish = Finish::Filtered;
    for (step, kind, words) in [
        (Step::refusal("I cannot help."), ErrorKind::Refused, "I cannot help."),
        (filtered.into(), ErrorKind::Filtered, "content filter"),
    ] {
        let (task, model) = scripted([step, GOOD.into()]);
        let error = task.run(INPUT).await.unwrap_err();
        assert_eq!((error.kind(), model.requests().len()), (kind, 1));
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[tokio::test]
async fn a_backend_error_keeps_its_kind_and_its_details() {
    use ErrorKind::{Auth, BadInput, Configuration, Quota, RateLimit, Timeout, Transport};
    for kind in [Auth, Quota, Configuration, BadInput, RateLimit, Timeout, Transport] {
        let cause = BackendError::new(kind, "the reason").with_status(418).with_retry_after(SECOND);
        let (task, model) = scripted([Step::from(BAD[0]), cause.into(), GOOD.into()]);
        let error = task.run(INPUT).await.unwrap_err();
        assert_eq!((error.kind(), error.record().error), (kind, Some(kind)));
        assert_eq!(error.is_transient(), matches!(kind, RateLimit | Timeout | Transport));
        assert_eq!(error.to_string(), "the reason");
        assert_eq!(error.backend_error().unwrap().status(), Some(418));
        assert_eq!((error.retry_after(), error.reply()), (Some(SECOND), Some(BAD[0])));
        assert_eq!(model.requests().len(), 2);
    }
}

#[tokio::test]
async fn bad_input_is_refused_before_any_request() {
    let (task, model) = scripted([GOOD]);
    let task = task.max_input_chars(4);
    let inputs: [(Messages, _); 7] = [
        ("".into(), "empty"),
        ("\u{feff} \r\n".into(), "empty"),
        (Messages::new(), "empty"),
        (Part::image("image/png", []).into(), "attachment is empty"),
        ("五个汉字了".into(), "5 characters, but the limit is 4"),
        (vec![Message::user("a"), Message::assistant("b")].into(), "ends with the model's answer"),
        (vec![Message::user("a"), Message::tool("x", "b")].into(), "no open tool call"),
    ];
    for (input, words) in inputs {
        let error = task.run(input).await.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BadInput);
        assert!(error.to_string().contains(words), "{error}");
    }
    assert!(model.requests().is_empty());
    task.run("四个汉字").await.unwrap();
}

#[test]
fn attachments_are_data_urls_with_a_limit_of_their_own() {
    let (task, _) = scripted([GOOD]);
    let task = task.max_input_chars(4);
    let request = task.request([Part::image("image/png", b"abc"), Part::pdf("a.pdf", b"%PDF")]);
    let parts = vec![
        Part::image_url("data:image/png;base64,YWJj"),
        Part::Pdf { name: "a.pdf".into(), url: "data:application/pdf;base64,JVBERg==".into() },
    ];
    assert_eq!(request.unwrap().messages, [Message::User { parts }]);

    let error = task.request(Part::image_url("a".repeat(70 << 20))).unwrap_err();
    assert!(error.to_string().contains("50 MiB"), "{error}");
}

#[tokio::test]
async fn a_limit_of_zero_is_a_configuration_error() {
    let (task, model) = scripted([GOOD]);
    for task in [task.clone().attempts(0), task.max_requests(0)] {
        assert_eq!(task.run(INPUT).await.unwrap_err().kind(), ErrorKind::Configuration);
    }
    assert!(model.requests().is_empty());
}
