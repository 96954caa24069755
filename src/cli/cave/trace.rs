//! `--trace`.

use std::io::{self, BufWriter, Write};
use std::sync::Mutex;

use anyhow::{Result, ensure};
use romdelve::games::lufia2::Lufia2;
use romdelve::games::lufia2::cave::{Cave, Step};

use super::options::Start;
use crate::cli::output::{Format, Output};

#[derive(clap::Args)]
pub struct Trace {
    /// Print each instruction as it runs, with the registers before it; implies --engine emulated
    ///
    /// The trace goes to standard output before a table, and to standard error beside YAML or JSON.
    #[arg(long)]
    trace: bool,
}

impl Trace {
    /// Runs `job` on the cave that `start` asks for, tracing it if that was asked for too.
    pub fn run<T>(
        &self,
        game: &Lufia2,
        start: &Start,
        output: &Output,
        job: impl FnOnce(&Cave) -> Result<T>,
    ) -> Result<T> {
        if !self.trace {
            return job(&start.cave(game));
        }
        ensure!(!start.forces_native(), "--trace shows the emulated engine; leave out --engine native");
        let stream: Box<dyn Write + Send> =
            if output.format == Format::Table { Box::new(io::stdout()) } else { Box::new(io::stderr()) };
        // The first failure, such as a closed pipe, takes the stream's place and ends the trace.
        let sink = Mutex::new(Ok(BufWriter::new(stream)));
        let print = |step: &Step| {
            let mut sink = sink.lock().expect("no writer panics");
            if let Ok(stream) = &mut *sink
                && let Err(error) = writeln!(stream, "{step}")
            {
                *sink = Err(error);
            }
        };
        let result = job(&Cave::new(game).with_trace(&print));
        sink.into_inner().expect("no writer panics")?.flush()?;
        result
    }
}
