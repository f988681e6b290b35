//! Sorts Chinese support messages with a prompt alone, helped by good and bad examples.
//!
//! The offline replies are scripted, so that the second names a category that does not exist.

mod support;

use serde::Deserialize;
use structout_core::{LlmSchema, Mode};

/// 一条用户反馈的分类。
#[derive(Debug, Deserialize, LlmSchema)]
struct Classification {
    category: Category,
    priority: Priority,
    /// 一句话概括问题。
    #[llm(length(max = 50))]
    summary: String,
    /// 客服接下来要做的事。
    action_items: Vec<String>,
}

#[derive(Debug, Deserialize, LlmSchema)]
enum Category {
    #[serde(rename = "登录问题")]
    Login,
    #[serde(rename = "支付问题")]
    Payment,
    #[serde(rename = "订单问题")]
    Order,
    #[serde(rename = "物流问题")]
    Delivery,
    /// 拿不准时选这一项。
    #[serde(rename = "其他问题")]
    Other,
}

#[derive(Debug, Deserialize, LlmSchema)]
#[serde(rename_all = "lowercase")]
enum Priority {
    Low,
    Medium,
    High,
}

const MESSAGES: [&str; 2] = ["同一笔订单扣了我两次钱。", "包裹五天没有动静了。"];

const SCRIPT: [&str; 3] = [
    r#"{"category": "支付问题", "priority": "high", "summary": "同一订单重复扣款",
        "action_items": ["核对扣款记录", "退回多扣的款项"]}"#,
    r#"{"category": "快递", "priority": "medium", "summary": "包裹五天未更新",
        "action_items": ["联系承运商"]}"#,
    r#"{"category": "物流问题", "priority": "medium", "summary": "包裹五天未更新",
        "action_items": ["联系承运商"]}"#,
];

#[tokio::main]
async fn main() -> support::Result {
    let classify = support::scripted(SCRIPT)?
        .task::<Classification>()
        .mode(Mode::Prompt)
        .system("你负责给用户反馈分类。涉及资金损失的，优先级为 high。")
        .example(
            "收不到验证码，登不上去。",
            r#"{"category": "登录问题", "priority": "medium", "summary": "收不到登录验证码",
                "action_items": ["检查短信通道"]}"#,
        )
        .bad_example(
            r#"好的，分类如下：{"category": "登录"}"#,
            "JSON 前有多余的话，类别不在列表里",
        );

    for message in MESSAGES {
        println!("> {message}");
        match classify.run(message).await {
            Ok(done) => {
                support::print_attempts(&done.record);
                let Classification { category, priority, summary, action_items } = &done.value;
                println!("  {category:?}, {priority:?}: {summary} → {}", action_items.join("；"));
            }
            Err(error) => println!("  not classified: {error}"),
        }
    }
    Ok(())
}
