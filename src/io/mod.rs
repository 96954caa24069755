//! Users' files: reading them within limits, and writing them without losing anything.

pub(crate) mod archive;
pub(crate) mod elf;
pub(crate) mod input;
pub(crate) mod output;
pub(crate) mod xlsx;
pub(crate) mod yaml;
