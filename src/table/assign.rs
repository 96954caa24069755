//! Putting an edited value into a record's field.

use serde_json::Value;

use super::Ref;

/// A record, or a field of one. `#[macro_rules_derive(Assign)]` implements it for a struct.
///
/// A type that only derived or hidden fields have needs an empty `impl`.
pub(crate) trait Assign {
    /// Takes a `value` that has been checked against the field's description.
    fn assign(&mut self, _value: &Value) -> Result<(), String> {
        Err(UNFIT.to_owned())
    }
}

/// Only a field whose description is wrong can say this, and a test looks for those.
const UNFIT: &str = "the field cannot hold this value";

/// Implements [`Assign`] for a struct: each of its fields takes what the value has under the field's name.
macro_rules! assign_fields {
    ($(#[$_outer:meta])* $_vis:vis struct $record:ident {
        $($(#[$_inner:meta])* $_field_vis:vis $field:ident: $_type:ty),* $(,)?
    }) => {
        impl $crate::table::Assign for $record {
            fn assign(&mut self, value: &serde_json::Value) -> Result<(), String> {
                $(if let Some(part) = value.get(stringify!($field)) {
                    $crate::table::Assign::assign(&mut self.$field, part)?;
                })*
                Ok(())
            }
        }
    };
}

pub(crate) use assign_fields as Assign;

macro_rules! assign_numbers {
    ($($int:ty),*) => {$(
        impl Assign for $int {
            fn assign(&mut self, value: &Value) -> Result<(), String> {
                *self = value.as_i64().and_then(|number| number.try_into().ok()).ok_or(UNFIT)?;
                Ok(())
            }
        }
    )*};
}
assign_numbers!(u8, u16, i16, u32);

impl Assign for String {}
impl Assign for &str {}

impl Assign for Ref {
    fn assign(&mut self, value: &Value) -> Result<(), String> {
        *self = Self::from_value(value).ok_or(UNFIT)?;
        Ok(())
    }
}

impl<T: Assign + Default> Assign for Option<T> {
    fn assign(&mut self, value: &Value) -> Result<(), String> {
        if value.is_null() {
            *self = None;
            return Ok(());
        }
        self.get_or_insert_default().assign(value)
    }
}

impl<T: Assign, const N: usize> Assign for [T; N] {
    fn assign(&mut self, value: &Value) -> Result<(), String> {
        assign_each(self, value.as_array().ok_or(UNFIT)?)
    }
}

impl<T: Assign + Default> Assign for Vec<T> {
    fn assign(&mut self, value: &Value) -> Result<(), String> {
        let values = value.as_array().ok_or(UNFIT)?;
        self.resize_with(values.len(), T::default);
        assign_each(self, values)
    }
}

fn assign_each(entries: &mut [impl Assign], values: &[Value]) -> Result<(), String> {
    entries.iter_mut().zip(values).try_for_each(|(entry, value)| entry.assign(value))
}

/// The bits that a list of flags stands for, given the `names` of all the bits.
pub(crate) fn bits_named(flags: &Value, names: &[impl AsRef<str>]) -> u64 {
    let is_set = |name: &str| flags.as_array().is_some_and(|flags| flags.iter().any(|flag| flag == name));
    (0..).zip(names).filter(|(_, name)| is_set(name.as_ref())).map(|(bit, _)| 1 << bit).sum()
}
