//! Each constraint, in each place where it can stand, and the values that break grammars.

use super::types;
use crate::shape::{Known, Shape, shape};

pub(super) fn shapes() -> Vec<Shape> {
    vec![
        shape::<IntegerRanges>(),
        shape::<HugeBounds>().known(Known::Capacity),
        shape::<LoneBounds>().known(Known::Capacity),
        shape::<NumberRanges>(),
        shape::<Multiples>(),
        shape::<TextLengths>().known(Known::TextLength),
        shape::<ListLengths>(),
        shape::<LongLists>(),
        shape::<Grid>(),
        shape::<PlainPatterns>(),
        shape::<RewrittenPatterns>(),
        shape::<HazardousPatterns>(),
        shape::<TimeFormats>(),
        shape::<NetworkFormats>().known(Known::Described),
        shape::<FormatAndPattern>(),
        shape::<EachItem>().known(Known::TextLength),
        shape::<Reaching>(),
        shape::<KeptLocal>().known(Known::Described),
        shape::<Validated>().known(Known::Rule),
        shape::<Exemplified>(),
    ]
}

const MOST: u8 = 20;

fn is_ordered(span: &Span) -> Result<(), &'static str> {
    if span.start <= span.end { Ok(()) } else { Err("it ends before it starts") }
}

types! {
    struct IntegerRanges {
        #[llm(range(min = 1, max = MOST))]
        both: u8,
        #[llm(range(min = -5))]
        least: i16,
        #[llm(range(exclusive_min = -3, exclusive_max = 3))]
        open: i64,
    }

    struct HugeBounds {
        #[llm(range(min = 1, max = u64::MAX))]
        unsigned: u64,
        #[llm(range(min = i64::MIN, max = i64::MAX))]
        signed: i64,
        #[llm(range(max = 9_000_000_000_000_000))]
        large: u64,
    }

    pub(crate) struct LoneBounds {
        #[llm(range(min = 115))]
        large: u32,
        #[llm(range(min = 115, max = u64::MAX))]
        open_ended: u64,
        #[llm(range(min = 18))]
        small: u32,
        #[llm(range(min = 115, max = 2000))]
        paired: u32,
    }

    pub(crate) struct NumberRanges {
        #[llm(range(min = -1.5, max = 1.5))]
        closed: f64,
        #[llm(range(exclusive_min = 0.0, exclusive_max = 1.0))]
        open: f64,
        #[llm(range(min = 0.0, max = 0.5))]
        single: f32,
    }

    struct Multiples {
        #[llm(multiple_of = 5)]
        minutes: u8,
        #[llm(multiple_of = 0.25, range(min = 0.0, max = 100.0))]
        hours: f64,
        #[llm(multiple_of = 0.01, range(max = 1000.0))]
        price: f64,
    }

    struct TextLengths {
        #[llm(length(min = 1, max = 12))]
        short: String,
        #[llm(length(max = 5000))]
        long: String,
    }

    struct ListLengths {
        #[llm(length(min = 2, max = 3))]
        few: Vec<bool>,
        #[llm(length(min = 1))]
        some: Vec<u8>,
    }

    struct LongLists {
        #[llm(length(max = 256))]
        long: Vec<Span>,
        #[llm(length(max = 5000))]
        longer: Vec<bool>,
    }

    struct Grid {
        #[llm(length(max = 256), each(length(max = 256)))]
        rows: Vec<Vec<bool>>,
        #[llm(length(max = 200), each(pattern = "^[a-z]{1,200}$"))]
        labels: Vec<String>,
    }

    struct PlainPatterns {
        #[llm(pattern = "^[A-Z]{2}$")]
        country: String,
        #[llm(pattern = "^(red|green)$")]
        colour: String,
    }

    pub(crate) struct RewrittenPatterns {
        #[llm(pattern = r"^\w\d{4}$")]
        code: String,
        #[llm(pattern = r"^(?:v|é)\d{1,2}?\.\d$")]
        version: String,
        #[llm(pattern = r"^[a-z\-\]]{1,250}$")]
        slug: String,
    }

    struct HazardousPatterns {
        #[llm(pattern = "[0-9]")]
        unanchored: String,
        #[llm(pattern = "^A.+$")]
        dot: String,
        #[llm(pattern = r"^[^\s]+$")]
        negated: String,
        #[llm(pattern = "^red|green$")]
        half_anchored: String,
        #[llm(pattern = "^[a-z]{1,3000}$")]
        long: String,
    }

    struct TimeFormats {
        #[llm(format = "date")]
        date: String,
        #[llm(format = "time")]
        time: String,
        #[llm(format = "date-time")]
        moment: String,
        #[llm(format = "duration")]
        duration: String,
    }

    struct NetworkFormats {
        #[llm(format = "uuid")]
        id: String,
        #[llm(format = "email")]
        email: String,
        #[llm(format = "hostname")]
        host: String,
        #[llm(format = "ipv4")]
        ipv4: String,
        #[llm(format = "ipv6")]
        ipv6: String,
        #[llm(format = "uri")]
        uri: String,
    }

    struct FormatAndPattern {
        #[llm(format = "date", pattern = "^2024[0-9-]+$")]
        day: String,
    }

    pub(crate) struct EachItem {
        /// Search terms.
        #[llm(length(max = 3), each(length(max = 10)))]
        terms: Vec<String>,
        #[llm(each(range(min = 1, max = 5)))]
        stars: Vec<u8>,
    }

    /// A share of the whole.
    #[llm(range(max = 100))]
    struct Percent(u8);

    struct Reaching {
        plain: Percent,
        #[llm(range(min = 10))]
        narrowed: Percent,
        #[llm(range(max = 5))]
        through: Option<Box<u8>>,
    }

    pub(crate) struct KeptLocal {
        #[llm(local, range(min = 0.0, max = 500.0))]
        amount: f64,
        #[llm(local, pattern = "^[A-Z]")]
        code: String,
        #[llm(local, length(max = 2))]
        flags: Vec<bool>,
    }

    struct Span { start: u8, end: u8 }

    struct Validated {
        #[llm(validate = is_ordered)]
        span: Span,
    }

    pub(crate) struct Exemplified {
        /// This comment is for programmers.
        #[llm(description = "The city, in English", example = "Oslo")]
        city: String,
    }
}
