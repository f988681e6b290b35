//! Types of the standard library and of other crates.

use super::types;
use crate::shape::{Known, Shape, shape};

pub(super) fn shapes() -> Vec<Shape> {
    vec![
        shape::<Chrono>().known(Known::Conversion),
        shape::<Jiff>().known(Known::Conversion),
        shape::<Standard>().known(Known::Conversion).known(Known::TextLength),
        shape::<Composites>().known(Known::Capacity),
        shape::<Id>(),
        shape::<Link>().known(Known::Conversion).known(Known::Described),
        shape::<Price>().known(Known::Conversion),
    ]
}

types! {
    struct Chrono {
        moment: chrono::DateTime<chrono::Utc>,
        day: chrono::NaiveDate,
        local: chrono::NaiveDateTime,
    }

    struct Jiff { moment: jiff::Timestamp, day: jiff::civil::Date }

    struct Standard { address: std::net::IpAddr, count: std::num::NonZeroU8, initial: char }

    struct Composites {
        wait: std::time::Duration,
        span: std::ops::Range<u8>,
        outcome: Result<bool, String>,
        number: serde_json::Number,
    }

    struct Id { id: uuid::Uuid }

    struct Link { url: url::Url }

    struct Price { amount: rust_decimal::Decimal }
}
