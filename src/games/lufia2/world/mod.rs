//! Pictures of the fixed maps, marked with what the world's tables know of them.

mod atlas;
mod labels;
mod marks;
mod zones;

pub use atlas::Atlas;
