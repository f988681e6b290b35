//! Lists, sets, arrays and maps.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};

use serde::Deserialize;
use structout_core::{LlmSchema, Scalar};

use super::structs::Point;
use super::types;
use crate::shape::{Known, Shape, shape};

pub(super) fn shapes() -> Vec<Shape> {
    vec![
        shape::<Vec<Point>>(),
        shape::<Vec<String>>(),
        shape::<Lists>(),
        shape::<Arrays>(),
        shape::<Sets>().known(Known::Repeats),
        shape::<Scores>().with_map("scores"),
        shape::<Parameters>().with_map("parameters"),
        shape::<TypedKeys>().with_map("by_id").with_map("by_size"),
        shape::<MapInTag>().with_map("points"),
    ]
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, LlmSchema)]
enum Size {
    Small,
    Large,
}

types! {
    struct Lists { grid: Vec<Vec<u8>>, queue: VecDeque<String>, boxed: Box<[bool]> }

    struct Arrays { rgb: [u8; 3], corners: [Point; 2] }

    struct Sets { names: HashSet<String>, sizes: BTreeSet<Size>, numbers: BTreeSet<u8> }

    pub(crate) struct Scores {
        /// Points by player.
        #[llm(entries)]
        scores: HashMap<String, u8>,
    }

    struct Parameters {
        #[llm(entries)]
        parameters: Option<BTreeMap<String, Scalar>>,
    }

    struct TypedKeys {
        #[llm(entries)]
        by_id: BTreeMap<u8, String>,
        #[llm(entries)]
        by_size: BTreeMap<Size, Vec<bool>>,
    }

    #[serde(tag = "kind")]
    enum MapInTag {
        Plot {
            #[llm(entries)]
            points: BTreeMap<String, Point>,
        },
        Clear,
    }
}
