//! The `LlmSchema` trait, and the [`Schema`] that it gives.

mod advice;
mod choices;
mod examples;
mod impls;
mod parsing;
mod rendering;
mod scalar;
mod streaming;

use std::any::{TypeId, type_name};
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::sync::{Arc, PoisonError, RwLock};

use serde::de::DeserializeOwned;

use crate::graph::{self, Graph, Narrowing, Resolved};
use crate::read::Options;
use crate::render;
use crate::rules::{self, EnumSize};
use crate::shape::{Shape, ShapeRef};
use crate::{Dialect, SchemaError};
pub use advice::{Advice, AdviceKind};
pub use scalar::Scalar;
pub use streaming::ReplyStream;

/// A type that a model can be asked for. Derive it, beside serde's `Deserialize`.
///
/// ```
/// use serde::Deserialize;
/// use structout_core::LlmSchema;
///
/// /// A customer's support request.
/// #[derive(Deserialize, LlmSchema)]
/// struct Ticket {
///     /// One sentence, no personal data.
///     #[llm(length(max = 80))]
///     summary: String,
///     order_id: Option<String>,
/// }
///
/// let schema = Ticket::schema();
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not implement `LlmSchema`",
    label = "no schema describes this type",
    note = "add `#[derive(LlmSchema)]` to a type of your own, be it this one or one inside it",
    note = "for a field of another crate's type, say what it is in JSON: `#[llm(as = String)]`",
    note = "chrono, jiff, uuid, url and rust_decimal each need the feature of that name"
)]
pub trait LlmSchema: DeserializeOwned + 'static {
    #[doc(hidden)]
    const SHAPE: ShapeRef;

    /// The type's schema, prompt and validator. They are built once, so this is cheap to call.
    fn schema() -> Schema<Self> {
        Schema::new()
    }
}

/// What a model is told about `T`, and what its reply is checked against. Cheap to clone.
pub struct Schema<T> {
    pub(crate) compiled: Arc<Compiled>,
    pub(crate) options: Options,
    target: PhantomData<fn() -> T>,
}

impl<T: LlmSchema> Schema<T> {
    /// The same as [`LlmSchema::schema`].
    pub fn new() -> Self {
        let compiled = Compiled::shared(TypeId::of::<T>(), T::SHAPE.get(), type_name::<T>());
        Self { compiled, options: Options::default(), target: PhantomData }
    }
}

impl<T: LlmSchema> Default for Schema<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Clone for Schema<T> {
    fn clone(&self) -> Self {
        Self { compiled: Arc::clone(&self.compiled), ..*self }
    }
}

impl<T> fmt::Debug for Schema<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Schema").field("name", &self.compiled.graph.name).finish_non_exhaustive()
    }
}

/// All that is worked out once for a type.
#[derive(Debug)]
pub(crate) struct Compiled {
    pub(crate) graph: Arc<Graph>,
    /// Why the type cannot work at all. Only a generic root can get this far with a fault.
    fault: Option<SchemaError>,
    /// It keeps the type from being sent, but not from being read.
    bad_example: Option<SchemaError>,
    rendered: render::Cache,
    shape: &'static Shape,
    /// The derived types in it.
    types: Vec<TypeId>,
    narrowings: Vec<Narrowing>,
    /// The enums that those made.
    choices: Vec<EnumSize>,
}

impl Compiled {
    fn new(shape: &'static Shape, type_name: &str, narrowings: Vec<Narrowing>) -> Self {
        let Resolved { mut graph, fault, choices, types, constrained } =
            graph::resolve(shape, type_name, &narrowings);
        let checked = rules::check_root(shape).and_then(|()| rules::check_whole(shape, None, &[]));
        let fault = checked.err().or(fault);
        let bad_example = examples::check(&mut graph, &constrained);
        let (graph, rendered) = (Arc::new(graph), render::Cache::default());
        Self { graph, fault, bad_example, rendered, shape, types, narrowings, choices }
    }

    fn shared(type_id: TypeId, shape: &'static Shape, type_name: &str) -> Arc<Self> {
        static CACHE: RwLock<BTreeMap<TypeId, Arc<Compiled>>> = RwLock::new(BTreeMap::new());

        if let Some(known) = CACHE.read().unwrap_or_else(PoisonError::into_inner).get(&type_id) {
            return Arc::clone(known);
        }
        // Outside the lock, because an `example` is user code and may ask for a schema.
        let compiled = Arc::new(Self::new(shape, type_name, Vec::new()));
        let mut cache = CACHE.write().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(cache.entry(type_id).or_insert(compiled))
    }

    /// Whether a model can be asked for this type at all.
    pub(crate) fn check_type(&self) -> Result<(), SchemaError> {
        self.fault.as_ref().or(self.bad_example.as_ref()).cloned().map_or(Ok(()), Err)
    }

    /// Whether `dialect` takes this type.
    pub(crate) fn check(&self, dialect: Dialect) -> Result<(), SchemaError> {
        self.check_type()?;
        rules::check_whole(self.shape, Some(dialect), &self.choices)
    }
}
