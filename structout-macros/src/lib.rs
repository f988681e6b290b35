#![doc = include_str!("../README.md")]

// `attr` reads the attributes, `model` lays the item out as it is on the wire, `check` refuses
// what spelling alone shows to be wrong, and `expand` writes the shape. Whatever depends on
// types is left to const evaluation.

mod attr;
mod check;
mod errors;
mod expand;
mod look;
mod model;
mod number;
mod pattern;
mod tokens;

use proc_macro::TokenStream;
use syn::{DeriveInput, parse_macro_input};

/// Describes a struct or an enum to a language model. It honours serde's attributes, and adds
/// these, each inside `#[llm(..)]`:
///
/// | Attribute | On | Meaning |
/// |---|---|---|
/// | `description = ".."` | type, field, variant | What the model reads, in place of the doc comment |
/// | `range(min = .., max = .., exclusive_min = .., exclusive_max = ..)` | numbers | Bounds: literals or constants |
/// | `multiple_of = ..` | numbers | `0.01` means whole cents |
/// | `length(min = .., max = ..)` | strings, lists, maps | Unicode scalar values, or items |
/// | `pattern = ".."`, `format = ".."` | strings | As in JSON Schema |
/// | `each(..)` | lists, maps | Constraints on every item or value |
/// | `local` | field | Check the constraints, but keep them out of the provider's grammar |
/// | `entries` | field | Send a map as a list of keys and values |
/// | `as = Type` | field, type | The type in JSON, for `serde(with)`, foreign types and a `Deserialize` of your own |
/// | `validate = path` | type, field | A rule: `fn(&T) -> Result<(), impl Into<Reject>>` |
/// | `example = ..` | type, field | Shown in the prompt |
/// | `name = ".."` | type | The schema's name |
/// | `dialects(openai, anthropic, gemini, local)` | type | Whose limits are checked at compile time. Default: `openai` |
/// | `partial` | type | Generates `PartialX<'_>`, with a typed view of each field while it streams |
/// | `crate = path` | type | Where `structout_core` is, if it is renamed or re-exported |
#[proc_macro_derive(LlmSchema, attributes(llm, serde))]
pub fn derive_llm_schema(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    let errors = errors::Errors::default();
    let item = model::Item::new(&input, &errors);
    check::item(&item, &errors);
    expand::partial::check(&item, &errors);
    // What is left of a faulty item still gets its impl, so that its users stay quiet.
    let mut output = expand::item(&item);
    output.extend(errors.into_compile_errors());
    output.into()
}
