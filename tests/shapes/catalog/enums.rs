//! Enums in each of serde's four representations.

use structout_core::Scalar;

use super::structs::Point;
use super::support::{Action, Category};
use super::types;
use crate::shape::{Shape, shape};

pub(super) fn shapes() -> Vec<Shape> {
    vec![
        shape::<Category>(),
        shape::<Only>(),
        shape::<OddValues>(),
        shape::<External>(),
        shape::<Internal>(),
        shape::<Adjacent>(),
        shape::<TaggedUnits>(),
        shape::<ByType>(),
        shape::<ByKeys>(),
        shape::<OrNothing>(),
        shape::<Vec<Action>>(),
        shape::<Every>(),
        shape::<TagInTag>(),
        shape::<PartlyTagged>(),
        shape::<Outcome<Point>>(),
        shape::<Option<OrNothing>>(),
        shape::<Parameter>(),
    ]
}

types! {
    enum Only { One }

    enum OddValues {
        #[serde(rename = "in progress")]
        Spaced,
        #[serde(rename = "größer|kleiner")]
        Unicode,
        #[serde(rename = "// 1")]
        Comment,
    }

    pub(crate) enum External {
        /// Nothing to do.
        Idle,
        Done,
        /// Seconds to wait.
        Wait(u8),
        Go(Point),
        Say { text: String, loud: bool },
    }

    #[serde(tag = "type")]
    enum Internal { Idle, Go(Point), Say { text: String, loud: Option<bool> }, Blank {} }

    #[serde(tag = "t", content = "c")]
    pub(crate) enum Adjacent {
        Idle,
        Wait(u8),
        Go(Point),
        Say { text: String },
        Tags(Vec<String>),
        Maybe(Option<bool>),
    }

    #[serde(tag = "state")]
    enum TaggedUnits { On, Off }

    #[serde(untagged)]
    enum ByType { Flag(bool), Count(u8), Text(String), List(Vec<bool>), Place(Point) }

    #[serde(untagged)]
    enum ByKeys { Card { last_four: String, name: String }, Transfer { iban: String, name: String } }

    #[serde(untagged)]
    enum OrNothing { Topic(Category), Score(f64), Nothing }

    struct Every {
        external: Vec<External>,
        internal: Option<Internal>,
        adjacent: Adjacent,
        untagged: Option<ByType>,
    }

    #[serde(tag = "step")]
    enum TagInTag { Act { action: Action, then: Option<External> }, Pick { by: Vec<ByKeys> } }

    #[serde(tag = "kind")]
    enum PartlyTagged {
        Go(Point),
        Stop,
        #[serde(untagged)]
        Other(String),
    }

    #[serde(tag = "outcome", content = "data")]
    enum Outcome<T> { Found(T), Several(Vec<T>), Unclear { reason: String } }

    struct Parameter { value: Scalar, fallback: Option<Scalar> }
}
