//! The library, with no command line.

mod event_edits;
mod free_space;
mod limits;
mod real_world;
