//! The string formats of JSON Schema that providers know.

use std::net::{Ipv4Addr, Ipv6Addr};

use email_address::EmailAddress;
use iri_string::spec::UriSpec;

use super::time;

/// A value of the `format` keyword.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Format {
    DateTime,
    Time,
    Date,
    Duration,
    Email,
    Hostname,
    Ipv4,
    Ipv6,
    Uuid,
    Uri,
}

impl Format {
    /// The keyword's value in a schema.
    pub const fn name(self) -> &'static str {
        match self {
            Self::DateTime => "date-time",
            Self::Time => "time",
            Self::Date => "date",
            Self::Duration => "duration",
            Self::Email => "email",
            Self::Hostname => "hostname",
            Self::Ipv4 => "ipv4",
            Self::Ipv6 => "ipv6",
            Self::Uuid => "uuid",
            Self::Uri => "uri",
        }
    }

    /// A short value in this format, to show a model that got it wrong.
    pub(crate) const fn example(self) -> &'static str {
        match self {
            Self::DateTime => "2024-01-31T09:30:00Z",
            Self::Time => "09:30:00Z",
            Self::Date => "2024-01-31",
            Self::Duration => "P1DT2H30M",
            Self::Email => "name@example.com",
            Self::Hostname => "www.example.com",
            Self::Ipv4 => "192.0.2.1",
            Self::Ipv6 => "2001:db8::1",
            Self::Uuid => "3f2b8c1e-5d47-4a90-b6e3-7c1d9e0a4f58",
            Self::Uri => "https://example.com/page",
        }
    }

    /// Whether the whole of `text` is in this format.
    pub(crate) fn accepts(self, text: &str) -> bool {
        match self {
            Self::DateTime => time::is_date_time(text.as_bytes()),
            Self::Time => time::is_time(text.as_bytes()),
            Self::Date => time::is_date(text.as_bytes()),
            Self::Duration => time::is_duration(text.as_bytes()),
            Self::Email => is_email(text),
            Self::Hostname => is_hostname(text),
            Self::Ipv4 => text.parse::<Ipv4Addr>().is_ok(),
            Self::Ipv6 => text.parse::<Ipv6Addr>().is_ok(),
            Self::Uuid => is_uuid(text),
            Self::Uri => iri_string::validate::iri::<UriSpec>(text).is_ok(),
        }
    }
}

/// A bare ASCII mailbox. The crate's check of a whole address also takes `Name <a@b.org>` and
/// Unicode, which JSON Schema keeps for `idn-email`.
fn is_email(text: &str) -> bool {
    text.is_ascii()
        && text.rsplit_once('@').is_some_and(|(local, domain)| {
            EmailAddress::is_valid_local_part(local) && EmailAddress::is_valid_domain(domain)
        })
}

/// RFC 1123. A punycode label is held to the same rules as any other.
fn is_hostname(text: &str) -> bool {
    text.len() <= 253
        && text.split('.').all(|label| {
            (1..=63).contains(&label.len())
                && !label.starts_with('-')
                && !label.ends_with('-')
                && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
        })
}

fn is_uuid(text: &str) -> bool {
    text.len() == 36
        && text.bytes().enumerate().all(|(at, byte)| match at {
            8 | 13 | 18 | 23 => byte == b'-',
            _ => byte.is_ascii_hexdigit(),
        })
}

#[cfg(test)]
mod tests {
    use super::Format::{Date, DateTime, Duration, Email, Hostname, Ipv4, Ipv6, Time, Uri, Uuid};

    #[test]
    fn each_format_accepts_its_example_with_nothing_around_it() {
        for format in [DateTime, Time, Date, Duration, Email, Hostname, Ipv4, Ipv6, Uuid, Uri] {
            let example = format.example();
            assert!(format.accepts(example), "{example}");
            for bad in [String::new(), format!(" {example}"), format!("{example}\n")] {
                assert!(!format.accepts(&bad), "{bad:?}");
            }
        }
    }
}
