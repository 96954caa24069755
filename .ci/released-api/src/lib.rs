//! Every public item of romdelve 0.1.0 (commit 3644988), with its exact type. It is compiled, and never run.
//!
//! There is a module here for each of that release's, and a function for each type, made from its rustdoc JSON.
//! If this stops compiling, so does some user's program: mend the library, and leave these files as they are.
#![allow(dead_code, reason = "only the types matter")]

use std::panic::{RefUnwindSafe, UnwindSafe};

/// The traits that a type has without asking, and can lose by a change to a private field.
trait AutoTraits: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}

impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> AutoTraits for T {}

macro_rules! implements {
    ($type:ty: $($traits:tt)+) => {{
        fn check<'a, Checked: $($traits)+>(_: &'a ()) {}
        check::<$type>(&());
    }};
}

/// Raw pointers are compared, since a reference to another type might be coerced.
macro_rules! has_fields {
    ($type:ty => $($field:tt: $field_type:ty),+) => {
        let _ = |it: $type| {
            $(let _: *const $field_type = &raw const it.$field;)+
        };
    };
}

macro_rules! has_variant {
    ($type:ident::$variant:ident => $($field:ident: $field_type:ty),+) => {
        let _ = |it: $type| {
            if let $type::$variant { $($field,)+ .. } = it {
                $(let _: *const $field_type = &raw const $field;)+
            }
        };
    };
}

/// A program may have stored a variant as its number.
macro_rules! is_numbered {
    ($type:ident => $($variant:ident = $number:literal),+) => {
        $(const _: () = assert!($type::$variant as isize == $number);)+
    };
}

mod diff;
mod export;
mod games;
mod golden_sun;
mod lufia2;
mod lufia2_cave;
mod lufia2_tables;
mod number;
mod report;
mod rogue;
mod root;
mod slashem;
mod snes;
mod table;
