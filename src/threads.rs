//! Spreading work over threads, with its results in order.

use std::sync::Mutex;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{Error, Result};

const MOST_THREADS: usize = 256;

/// Some threads, each of which may keep a tool of its own, such as a machine with the code that it has decoded.
pub(crate) struct Threads<Tool> {
    /// `None` if the calling thread does all the work, as it must in a browser.
    pool: Option<ThreadPool>,
    tools: Vec<Mutex<Option<Tool>>>,
}

impl<Tool: Send> Threads<Tool> {
    /// That many threads, or else one to a core.
    pub fn new(count: Option<usize>) -> Result<Self> {
        let refusal = |found: usize, allowed: String| Error::invalid("the number of threads", found, allowed);
        let pool = match count {
            Some(1) => None,
            Some(count) if !(1..=MOST_THREADS).contains(&count) => {
                return Err(refusal(count, format!("it must be from 1 to {MOST_THREADS}")));
            }
            count => Some(ThreadPoolBuilder::new().num_threads(count.unwrap_or(0)).build()),
        };
        let pool = pool.transpose().map_err(|cause| refusal(count.unwrap_or(0), cause.to_string()))?;
        let count = pool.as_ref().map_or(1, ThreadPool::current_num_threads);
        Ok(Self { pool, tools: (0..count).map(|_| Mutex::default()).collect() })
    }

    pub fn count(&self) -> usize {
        self.tools.len()
    }

    pub fn map<I: Sync, O: Send>(&self, inputs: &[I], work: impl Fn(&I) -> O + Sync) -> Vec<O> {
        match &self.pool {
            Some(pool) => pool.install(|| inputs.par_iter().with_max_len(1).map(&work).collect()),
            None => inputs.iter().map(work).collect(),
        }
    }

    /// Lends this thread's tool, which is made when it is first needed.
    pub fn with_tool<O>(&self, make: impl FnOnce() -> Tool, work: impl FnOnce(&mut Tool) -> O) -> O {
        let thread = self.pool.as_ref().and_then(ThreadPool::current_thread_index).unwrap_or(0);
        work(self.tools[thread].lock().expect("no thread panics").get_or_insert_with(make))
    }
}
