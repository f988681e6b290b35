//! Types of other crates, each behind the feature of that name.
//!
//! A type claims a `format` only if its `Deserialize` reads that format.

#[cfg(any(feature = "chrono", feature = "jiff"))]
mod clock {
    use crate::shape::Limit;
    use crate::text::Format;

    const TIME: Limit = Limit::Pattern(r"^[0-9]{2}:[0-9]{2}:[0-9]{2}(\.[0-9]{1,9})?$");
    const DATE_AND_TIME: Limit =
        Limit::Pattern(r"^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}(\.[0-9]{1,9})?$");

    macro_rules! civil {
        ($date:ty, $time:ty, $both:ty) => {
            shape!(stringify!($date), $date => refined!(String, "", [Limit::Format(Format::Date)]));
            shape!(stringify!($time), $time => refined!(String, "HH:MM:SS", [TIME]));
            shape!(stringify!($both), $both => {
                refined!(String, "YYYY-MM-DDTHH:MM:SS, without an offset", [DATE_AND_TIME])
            });
        };
    }

    #[cfg(feature = "chrono")]
    civil!(chrono::NaiveDate, chrono::NaiveTime, chrono::NaiveDateTime);
    #[cfg(feature = "chrono")]
    shape!("chrono::DateTime", chrono::DateTime<Tz>, for[Tz: chrono::TimeZone] => {
        refined!(String, "", [Limit::Format(Format::DateTime)])
    });

    #[cfg(feature = "jiff")]
    civil!(jiff::civil::Date, jiff::civil::Time, jiff::civil::DateTime);
    #[cfg(feature = "jiff")]
    shape!("jiff::Timestamp", jiff::Timestamp => {
        refined!(String, "", [Limit::Format(Format::DateTime)])
    });
    #[cfg(feature = "jiff")]
    shape!("jiff::Zoned", jiff::Zoned => {
        refined!(String, "With its time zone, as in 2030-01-31T09:00:00+01:00[Europe/Oslo]", [])
    });
    #[cfg(feature = "jiff")]
    shape!("jiff::Span", jiff::Span => refined!(String, "", [Limit::Format(Format::Duration)]));
    #[cfg(feature = "jiff")]
    shape!("jiff::SignedDuration", jiff::SignedDuration => {
        refined!(String, "Hours, minutes and seconds, as in PT36H30M", [])
    });
}

#[cfg(feature = "uuid")]
shape!("Uuid", uuid::Uuid => {
    refined!(String, "", [crate::shape::Limit::Format(crate::text::Format::Uuid)])
});

#[cfg(feature = "url")]
shape!("Url", url::Url => {
    refined!(String, "", [crate::shape::Limit::Format(crate::text::Format::Uri)])
});

#[cfg(feature = "rust_decimal")]
shape!("Decimal", rust_decimal::Decimal => {
    use crate::shape::{Limit, flag};
    refined!(String, "", [Limit::Pattern(r"^-?[0-9]+(\.[0-9]+)?$")], flag::TAKES_NUMBERS)
});
