//! Serde's attributes, alone and inside one another.

use serde::{Deserialize, Deserializer};

use super::structs::Point;
use super::types;
use crate::shape::{Known, Shape, shape};

pub(super) fn shapes() -> Vec<Shape> {
    vec![
        shape::<Renamed>(),
        shape::<CamelCase>(),
        shape::<RenamedVariants>(),
        shape::<Aliased>().known(Known::Alias),
        shape::<Defaults>(),
        shape::<AllDefaults>(),
        shape::<Skipping>(),
        shape::<Flat>(),
        shape::<FlatTwice>(),
        shape::<Transparent>(),
        shape::<Open>(),
        shape::<OpenTag>(),
        shape::<Converted>(),
        shape::<Even>().known(Known::Conversion),
        shape::<With>().known(Known::Conversion),
        shape::<Closed>(),
        shape::<Nested>().known(Known::Conversion),
        shape::<InVariants>().known(Known::Conversion),
    ]
}

fn seven() -> u8 {
    7
}

fn digits<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
}

impl From<Point> for Converted {
    fn from(point: Point) -> Self {
        Self { shown: format!("{point:?}") }
    }
}

impl TryFrom<u8> for Even {
    type Error = &'static str;

    fn try_from(value: u8) -> Result<Self, Self::Error> {
        if value.is_multiple_of(2) { Ok(Self(value)) } else { Err("it is odd") }
    }
}

types! {
    struct Renamed {
        #[serde(rename = "ID")]
        id: u8,
        #[serde(rename(deserialize = "in", serialize = "out"))]
        way: bool,
    }

    #[serde(rename_all = "camelCase")]
    struct CamelCase { first_name: String, r#in_use: bool }

    #[serde(tag = "kind", rename_all = "SCREAMING_SNAKE_CASE", rename_all_fields = "kebab-case")]
    enum RenamedVariants {
        SignUp { user_name: String },
        #[serde(rename = "bye", rename_all = "PascalCase")]
        SignOut { all_devices: bool },
    }

    struct Aliased {
        #[serde(alias = "extra")]
        colour: Colour,
    }

    #[serde(rename_all = "lowercase")]
    enum Colour {
        #[serde(alias = "green")]
        Teal,
        Red,
    }

    struct Defaults {
        #[serde(default)]
        tags: Vec<String>,
        #[serde(default = "seven")]
        count: u8,
        #[serde(default)]
        note: Option<String>,
    }

    #[derive(Default)]
    #[serde(default)]
    struct AllDefaults { name: String, on: bool }

    struct Skipping {
        kept: SomeSkipped,
        #[serde(skip)]
        cache: (u8, u8),
        #[serde(skip_deserializing)]
        id: u8,
    }

    #[allow(dead_code, reason = "serde never makes the skipped variant")]
    enum SomeSkipped {
        First,
        #[serde(skip)]
        Hidden,
        Last,
    }

    struct Flat {
        before: bool,
        #[serde(flatten)]
        point: Point,
        after: Option<u8>,
    }

    struct FlatTwice {
        #[serde(flatten)]
        flat: Flat,
        #[serde(flatten)]
        names: CamelCase,
        #[serde(flatten)]
        defaults: Defaults,
    }

    #[serde(transparent)]
    struct Transparent { inner: Vec<u8> }

    enum Open {
        Known,
        #[serde(other)]
        Unknown,
    }

    #[serde(tag = "kind")]
    enum OpenTag {
        Known { value: bool },
        #[serde(other)]
        Unknown,
    }

    #[serde(from = "Point")]
    struct Converted { shown: String }

    #[serde(try_from = "u8")]
    struct Even(u8);

    struct With {
        #[serde(deserialize_with = "digits")]
        #[llm(as = String)]
        number: u32,
    }

    #[serde(deny_unknown_fields)]
    struct Closed { name: String, age: Option<u8> }

    struct Nested {
        renamed: Vec<RenamedVariants>,
        aliased: Option<Aliased>,
        flat: Vec<FlatTwice>,
        transparent: Option<Transparent>,
        open: Vec<Open>,
        open_tag: OpenTag,
        converted: Converted,
        even: Option<Even>,
        closed: Vec<Closed>,
        skipping: Skipping,
        defaults: AllDefaults,
    }

    #[serde(tag = "kind")]
    enum InVariants {
        Flat(Flat),
        Closed(Closed),
        Spliced {
            #[serde(flatten)]
            renamed: Renamed,
            #[serde(default)]
            even: Option<Even>,
            transparent: Transparent,
        },
    }
}
