//! Types of the standard library and of other crates.

use super::types;
use crate::shape::{Known, Shape, shape};

pub(super) fn shapes() -> Vec<Shape> {
    vec![
        shape::<Chrono>(),
        shape::<Jiff>(),
        shape::<Host>().known(Known::Conversion),
        shape::<Letter>().known(Known::TextLength),
        shape::<Composites>().known(Known::Capacity),
        shape::<Id>(),
        shape::<Link>().known(Known::Described),
        shape::<Price>(),
    ]
}

types! {
    struct Chrono {
        moment: chrono::DateTime<chrono::Utc>,
        day: chrono::NaiveDate,
        local: chrono::NaiveDateTime,
    }

    struct Jiff { moment: jiff::Timestamp, day: jiff::civil::Date }

    struct Host { address: std::net::IpAddr, port: std::num::NonZeroU16 }

    struct Letter { initial: char }

    struct Composites {
        wait: std::time::Duration,
        span: std::ops::Range<u8>,
        outcome: Result<bool, String>,
    }

    struct Id { id: uuid::Uuid }

    struct Link { url: url::Url }

    struct Price { amount: rust_decimal::Decimal }
}
