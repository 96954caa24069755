//! Running one routine of a cartridge on an emulated 65816.

mod arithmetic;
mod console;
mod cpu;
mod machine;
mod trace;

pub(crate) use machine::{Call, Linkage, Machine, Tracer, work_ram_index};
pub use trace::Step;
