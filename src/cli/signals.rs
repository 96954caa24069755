//! Putting off the signals that end a program while it has temporary files.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result};
use signal_hook::{consts, flag, low_level};

#[cfg(unix)]
const SIGNALS: [c_int; 5] = [consts::SIGINT, consts::SIGTERM, consts::SIGHUP, consts::SIGQUIT, consts::SIGXFSZ];
#[cfg(not(unix))]
const SIGNALS: [c_int; 2] = [consts::SIGINT, consts::SIGTERM];

static HANDLERS: LazyLock<io::Result<Handlers>> = LazyLock::new(Handlers::install);

struct Handlers {
    /// While this is set, a signal does what it would with no handler.
    acts_at_once: Arc<AtomicBool>,
    /// The last signal that was put off, or 0.
    pending: Arc<AtomicUsize>,
}

impl Handlers {
    fn install() -> io::Result<Self> {
        let handlers = Self { acts_at_once: Arc::new(true.into()), pending: Arc::default() };
        for signal in SIGNALS {
            flag::register_conditional_default(signal, handlers.acts_at_once.clone())?;
            flag::register_usize(signal, handlers.pending.clone(), signal as usize)?;
        }
        Ok(handlers)
    }
}

/// Does `work`, and only then lets a signal that came meanwhile end the program.
pub fn deferred(work: impl FnOnce() -> Result<()>) -> Result<()> {
    let handlers = HANDLERS.as_ref().context("cannot handle signals")?;
    handlers.acts_at_once.store(false, SeqCst);
    let result = work();
    handlers.acts_at_once.store(true, SeqCst);
    if let signal @ 1.. = handlers.pending.load(SeqCst) {
        low_level::emulate_default_handler(signal as c_int)?;
    }
    result
}

/// Whether a signal is waiting for the work to end.
pub fn is_pending() -> bool {
    HANDLERS.as_ref().is_ok_and(|handlers| handlers.pending.load(SeqCst) != 0)
}
