//! A small agent that looks an order up before it refunds it, in a bounded loop.
//!
//! The offline replies are scripted, so that one call has a bad argument.

mod support;

use serde::Deserialize;
use structout_core::testing::Step;
use structout_core::{LlmSchema, Messages};

#[derive(Debug, Deserialize, LlmSchema)]
#[serde(rename_all = "snake_case")]
enum Tool {
    /// Finds out what an order cost.
    LookUpOrder {
        #[llm(pattern = "^A-[0-9]{4}$")]
        order_id: String,
    },
    /// Pays money back. Look the order up first.
    Refund {
        order_id: String,
        #[llm(range(min = 1))]
        cents: u32,
    },
}

/// A shop with one order. What must never happen is refused here, whatever the prompt says.
struct Shop {
    order_id: &'static str,
    refundable_cents: u32,
    looked_up: bool,
}

impl Shop {
    fn run(&mut self, tool: &Tool) -> String {
        match tool {
            Tool::LookUpOrder { order_id } | Tool::Refund { order_id, .. }
                if order_id != self.order_id =>
            {
                "There is no such order.".into()
            }
            Tool::LookUpOrder { .. } => {
                self.looked_up = true;
                format!("One kettle; {} cents can be refunded.", self.refundable_cents)
            }
            Tool::Refund { .. } if !self.looked_up => "Look the order up first.".into(),
            Tool::Refund { cents, .. } if *cents > self.refundable_cents => "Too much.".into(),
            Tool::Refund { cents, .. } => {
                self.refundable_cents -= cents;
                format!("Refunded {cents} cents.")
            }
        }
    }
}

const REQUEST: &str = "The kettle from order A-1042 arrived broken. Please refund it.";
const MAX_TURNS: usize = 5;

#[tokio::main]
async fn main() -> support::Result {
    let script = [
        Step::call("look_up_order", r#"{"order_id": "1042"}"#),
        Step::call("look_up_order", r#"{"order_id": "A-1042"}"#),
        Step::call("refund", r#"{"order_id": "A-1042", "cents": 5990}"#),
        Step::text("I am sorry about the kettle. 59.90 is on its way back to you."),
    ];
    let agent = support::scripted(script)?
        .tools::<Tool>()
        .system("You handle refunds. Look an order up before you refund it.");
    let mut shop = Shop { order_id: "A-1042", refundable_cents: 5990, looked_up: false };

    println!("> {REQUEST}");
    let mut history = Messages::from(REQUEST);
    for _ in 0..MAX_TURNS {
        let turn = agent.resume(&mut history).await?.value;
        if turn.calls.is_empty() {
            println!("{}", turn.text);
            return Ok(());
        }
        for call in &turn.calls {
            let result = shop.run(&call.tool);
            println!("  {:?} → {result}", call.tool);
            history.push(call.result(result));
        }
    }
    Err(format!("the agent had not finished after {MAX_TURNS} turns").into())
}
