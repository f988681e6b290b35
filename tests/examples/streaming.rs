//! The example of streaming.

use crate::prints;

#[test]
fn stream_types_the_ticket_out_and_starts_over() {
    let pieces = [
        "/category  \"billing\"",
        "/summary  Charged twice.\n   /order_id  A-1042\n\nThat will not do",
        "/summary  The customer was charged twice and wants one payment back.\n",
        "/confidence  0.95",
        "= Billing (0.95)",
        "/confidence failed `range`",
    ];
    prints("stream", "scripted", &pieces);
}
