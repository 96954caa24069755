//! Kinds of field that several records have.

mod flags;
mod name;

pub(super) use flags::flags;
pub use name::Name;

flags! {
    /// A set of the seven characters, by their names in the retail game.
    Party(u8) = ["maxim", "selan", "guy", "artea", "tia", "dekar", "lexis", "bit_7"]
}
