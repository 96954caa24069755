//! Kinds of field that several records have.

pub(super) mod lists;

mod flags;
mod name;

pub(super) use flags::flags;
pub use name::Name;
pub(super) use name::Width;

flags! {
    /// A set of the seven characters, by their names in the retail game.
    Party(u8) = ["maxim", "selan", "guy", "artea", "tia", "dekar", "lexis", "bit_7"]
}
