//! The starting point: backends and observers.

use std::any::TypeId;
use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use super::backend::Backend;
use super::brief::Brief;
use super::format::{PlainText, Read};
use super::job::Job;
use super::route::Route;
use super::{Error, Extracted, Messages, Observer, Task};
use crate::{LlmSchema, Schema};

/// Gets typed values from a model. Clones are cheap, and share what the extractor learns: which
/// modes a provider refuses, and when it wants a pause.
#[derive(Clone)]
pub struct Extractor {
    setup: Arc<Setup>,
    /// Each type's brief before any rule or example, so that `extract` renders it only once.
    blank_briefs: Arc<Mutex<HashMap<TypeId, Arc<Brief>>>>,
}

#[derive(Clone)]
pub(super) struct Setup {
    /// The first backend, then its fallbacks.
    pub(super) routes: Vec<Arc<Route>>,
    pub(super) observers: Vec<Arc<dyn Observer>>,
}

impl Extractor {
    /// An extractor that asks `backend`.
    pub fn new(backend: impl Backend + 'static) -> Self {
        let routes = vec![Arc::new(Route::new(Box::new(backend)))];
        let setup = Arc::new(Setup { routes, observers: Vec::new() });
        Self { setup, blank_briefs: Arc::default() }
    }

    /// Adds a backend to ask when the earlier ones give only invalid replies or are out of
    /// service. It starts afresh, within the same deadline and cap on requests.
    ///
    /// A refusal, a filter, a truncation, a bad key or a bad setting never falls back.
    #[must_use]
    pub fn fallback(mut self, backend: impl Backend + 'static) -> Self {
        Arc::make_mut(&mut self.setup).routes.push(Arc::new(Route::new(Box::new(backend))));
        self.blank_briefs = Arc::default();
        self
    }

    /// Tells `observer` how each call ends, for the tasks made from here on.
    #[must_use]
    pub fn observe(mut self, observer: impl Observer + 'static) -> Self {
        Arc::make_mut(&mut self.setup).observers.push(Arc::new(observer));
        self
    }

    /// Gets a `T` from `input`, with the defaults of [`Extractor::task`].
    ///
    /// # Errors
    /// As for [`Task::run`].
    pub async fn extract<T: LlmSchema + Send + Sync + 'static>(
        &self,
        input: impl Into<Messages>,
    ) -> Result<Extracted<T>, Error> {
        self.task().run(input).await
    }

    /// A task that gets a `T`, to which rules, examples, checks and limits can be added.
    pub fn task<T: LlmSchema + Send + Sync + 'static>(&self) -> Task<T> {
        Task::new(self.job(self.blank_brief(TypeId::of::<T>())), Arc::new(Schema::<T>::new()))
    }

    /// A task that reads replies with a changed schema.
    pub fn task_with<T: LlmSchema + Send + Sync + 'static>(&self, schema: Schema<T>) -> Task<T> {
        self.task_in(schema)
    }

    /// A task whose answer is plain text, which must not be blank. Reasoning at its start, such
    /// as a `<think>` block, is left out, and stays in [`Extracted::reply`].
    pub fn text(&self) -> Task<String> {
        self.task_in(PlainText)
    }

    pub(super) fn task_in<T>(&self, format: impl Read<T> + 'static) -> Task<T> {
        Task::new(self.job(Arc::default()), Arc::new(format))
    }

    fn job(&self, brief: Arc<Brief>) -> Job {
        Job::new(Arc::clone(&self.setup), brief)
    }

    fn blank_brief(&self, of: TypeId) -> Arc<Brief> {
        let mut briefs = self.blank_briefs.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(briefs.entry(of).or_default())
    }
}

impl fmt::Debug for Extractor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let profiles: Vec<_> = self.setup.routes.iter().map(|route| &route.profile).collect();
        f.debug_struct("Extractor").field("backends", &profiles).finish_non_exhaustive()
    }
}
