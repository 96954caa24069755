//! YAML as plain data, with a budget on what its aliases expand to.

use std::cell::Cell;
use std::fmt;

use serde::Deserializer;
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::screen::ENTRY_LIMIT;

/// Marks a key that was given again. No key that a file is meant to hold has this character.
pub(crate) const REPEATED: char = '\0';
/// How much text costs as much as a value.
const TEXT_PER_VALUE: usize = 16;

pub(super) fn parse(text: &str) -> serde_yaml::Result<Value> {
    // Enough for any text that is within the limits and has no alias.
    let budget = &Cell::new(1 + ENTRY_LIMIT + text.len() / TEXT_PER_VALUE);
    Budgeted { budget }.deserialize(serde_yaml::Deserializer::from_str(text))
}

/// Builds a value, paying for each node out of a shared budget.
#[derive(Clone, Copy)]
struct Budgeted<'a> {
    budget: &'a Cell<usize>,
}

impl Budgeted<'_> {
    fn spend<E: de::Error>(self, nodes: usize) -> Result<(), E> {
        let left =
            self.budget.get().checked_sub(nodes).ok_or_else(|| E::custom("its aliases expand to too much data"))?;
        self.budget.set(left);
        Ok(())
    }

    fn spend_on_text<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.spend(text.len() / TEXT_PER_VALUE)
    }
}

impl<'de> DeserializeSeed<'de> for Budgeted<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        self.spend(1)?;
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Budgeted<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("plain data, with no !tag and no number past 64 bits")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Value, E> {
        if value.is_finite() { Ok(value.into()) } else { Err(E::custom(format!("{value} is not a finite number"))) }
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<Value, E> {
        self.spend_on_text(value)?;
        Ok(value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let mut list = Vec::new();
        while let Some(item) = items.next_element_seed(self)? {
            list.push(item);
        }
        Ok(list.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut map = Map::new();
        while let Some(mut key) = entries.next_key::<String>()? {
            self.spend_on_text(&key)?;
            if map.contains_key(&key) {
                key.insert(0, REPEATED);
            }
            map.insert(key, entries.next_value_seed(self)?);
        }
        Ok(map.into())
    }
}
