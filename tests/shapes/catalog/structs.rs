//! Structs, options, newtypes, generics and recursion.

use structout_core::Dialect::{Anthropic, Gemini};

use super::support::{Category, Party};
use super::types;
use crate::shape::{Known, Shape, shape};

pub(super) fn shapes() -> Vec<Shape> {
    vec![
        shape::<Point>(),
        shape::<Empty>(),
        shape::<Primitives>(),
        shape::<NarrowIntegers>(),
        shape::<WideIntegers>().known(Known::Capacity),
        shape::<Single>().known(Known::Capacity),
        shape::<Optional>(),
        shape::<Pointers>(),
        shape::<RawNames>(),
        shape::<OddNames>(),
        shape::<GrammarWords>(),
        shape::<Newtypes>(),
        shape::<Located>(),
        shape::<Twice>(),
        shape::<SameNames>(),
        shape::<Deep>(),
        shape::<Page<Point>>(),
        shape::<Pages>(),
        shape::<Tree>().refused_by(&[Anthropic]),
        shape::<Chain>().refused_by(&[Anthropic]),
        shape::<Team>().refused_by(&[Anthropic]),
        shape::<Vec<Tree>>().refused_by(&[Anthropic]),
        shape::<Sum>().refused_by(&[Anthropic, Gemini]),
        shape::<Filter>().refused_by(&[Anthropic]),
        shape::<String>(),
        shape::<bool>(),
        shape::<Option<Point>>(),
        shape::<Name>(),
    ]
}

type Maybe<T> = Option<T>;

types! {
    pub(crate) struct Point { x: f64, y: f64 }

    struct Empty {}

    struct Primitives { text: String, flag: bool, real: f64, nothing: () }

    struct NarrowIntegers { a: u8, b: i8, c: u16, d: i16 }

    struct WideIntegers { a: u32, b: i32, c: u64, d: i64, e: usize }

    struct Single { ratio: f32 }

    struct Optional {
        text: Option<String>,
        aliased: Maybe<u8>,
        object: Option<Point>,
        choice: Option<Category>,
        list: Option<Vec<Option<bool>>>,
    }

    struct Pointers { boxed: Box<Point>, text: Box<str>, maybe: Option<Box<u8>> }

    struct RawNames { r#type: String, r#match: bool }

    pub(crate) struct OddNames {
        #[serde(rename = "first name")]
        spaced: String,
        #[serde(rename = "a/b~c")]
        pointer: bool,
        größe: u8,
        #[serde(rename = "$id")]
        keyword: bool,
        description: bool,
    }

    struct GrammarWords { root: u8, space: bool, string: f64, items: Vec<bool>, properties: Point }

    /// A person's full name.
    struct Name(String);

    struct Newtypes { name: Name, maybe: Option<Name>, place: Located }

    /// A point on the map.
    struct Located(Point);

    pub(crate) struct Twice {
        /// Who sends it.
        from: Party,
        to: Party,
        /// Who gets a copy.
        copy: Option<Party>,
        first: Category,
        rest: Vec<Category>,
    }

    struct SameNames { a: shop::Item, b: menu::Item, c: Vec<shop::Item>, d: Vec<menu::Item> }

    struct Deep { pages: Vec<Page<Vec<Option<Located>>>> }

    struct Page<T> { items: Vec<T>, next: Option<String> }

    struct Pages { a: Page<Point>, b: Page<bool>, c: Option<Page<Point>>, d: Option<Page<bool>> }

    /// A heading and what stands under it.
    pub(crate) struct Tree { label: String, category: Category, children: Vec<Tree> }

    struct Chain { value: u8, next: Option<Box<Chain>> }

    struct Team { name: String, members: Vec<Member> }

    struct Member { name: String, leads: Option<Box<Team>> }

    #[serde(tag = "op")]
    enum Sum { Value { value: u8 }, Add { left: Box<Sum>, right: Box<Sum> } }

    #[allow(clippy::enum_variant_names, reason = "a key and a definition share the name")]
    enum Filter { Always, Word(String), Filter(Option<Box<Filter>>), AnyOf(Vec<Filter>) }
}

mod shop {
    super::types! { pub(super) struct Item { price: f64 } }
}

mod menu {
    super::types! { pub(super) struct Item { label: String } }
}
