use serde::Deserialize;
use serde_json::json;
use structout_core::report::{Case, Evaluation};
use structout_core::{Extractor, LlmSchema};

use crate::fixtures::{Ticket, parrot, score, ticket};

#[tokio::test]
async fn text_from_anywhere_stays_text() {
    #[derive(Deserialize, LlmSchema)]
    #[expect(dead_code)]
    struct Note {
        #[serde(rename = "<b>kind")]
        kind: Kind,
        text: String,
    }
    #[derive(Deserialize, LlmSchema)]
    enum Kind {
        #[serde(rename = "<b>bold")]
        Bold,
        Plain,
    }
    let markup = "</td><b>&amp;\u{1b}[2J";
    let answer = json!({"<b>kind": "<b>bold", "text": format!("{markup}\u{200b}")});
    let case = Case::new(markup, answer.to_string())
        .expecting(json!({"<b>kind": "Plain", "text": markup}));
    let task = Extractor::new(parrot()).task::<Note>();
    let report =
        Evaluation::new([case].into_iter().collect()).task(markup, task).run().await.unwrap();

    let page = report.html();
    assert!(page.contains(r"&lt;/td&gt;&lt;b&gt;&amp;amp;\u001b[2J\u200b"), "{page}");
    assert!(page.contains("&lt;b&gt;bold") && page.contains("<svg"));
    for banned in ["<b>", "<script", "<link", "src=", "href=", "url(", "@import"] {
        assert!(!page.contains(banned), "{banned}");
    }
    assert!(!report.to_string().contains('\u{1b}'));
}

#[tokio::test]
async fn advice_stands_beside_the_fields_that_fail() {
    let answer = serde_json::from_str(&ticket("billing", "ok", 1.0)).unwrap();
    let expected = json!({"category": "shipping", "confidence": 1});
    let page = score::<Ticket>([(answer, expected)]).await.unwrap().html();
    let (fields, other) = page.split_once("Other advice").unwrap();
    let (_, beside) = fields.split_once(">/category</th>").unwrap();
    let (beside, rest) = beside.split_once(">/confidence</th>").unwrap();
    assert!(beside.contains("even when none fits") && !rest.contains("Advice on"));
    assert!(other.contains("<code>/confidence</code> this field has no description"));
}
