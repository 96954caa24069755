//! Names for the numbers and bits of a record. One without a name is `code_N` or `bit_N`.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::variant::Variant;
use crate::io::yaml;
use crate::table::{nearest, plain_name};
use crate::{Error, Result, number};

/// The name of a number or a bit, such as `bite` or `nasty`.
pub type Name = Cow<'static, str>;

pub(super) type Vocabulary = BTreeMap<Field, BTreeMap<u8, String>>;

static COMMON: LazyLock<Vocabulary> = LazyLock::new(|| yaml::spec(include_str!("../../../specs/slashem/common.yaml")));

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Field {
    Class,
    Generation,
    AttackKind,
    Damage,
    Sound,
    Size,
    Resistance,
    Flag,
    Color,
}

impl Field {
    fn is_set(self) -> bool {
        matches!(self, Self::Generation | Self::Resistance | Self::Flag)
    }

    fn unnamed_prefix(self) -> &'static str {
        if self.is_set() { "bit_" } else { "code_" }
    }
}

impl Variant {
    /// The names that both games have for `field`, and then this game's own.
    fn glossaries(&self, field: Field) -> impl Iterator<Item = &BTreeMap<u8, String>> {
        COMMON.get(&field).into_iter().chain(self.names.get(&field))
    }

    pub fn name(&'static self, field: Field, code: u8) -> Name {
        let name = self.glossaries(field).find_map(|names| names.get(&code));
        name.map_or_else(|| format!("{}{code}", field.unnamed_prefix()).into(), Name::from)
    }

    pub fn names_of_bits(&'static self, field: Field, bits: u128) -> Vec<Name> {
        (0..u128::BITS as u8).filter(|bit| bits >> bit & 1 == 1).map(|bit| self.name(field, bit)).collect()
    }

    /// Respells what a person typed under `key` as it is exported, so that the rules can compare names.
    pub fn normalise(&'static self, field: Field, key: &str, typed: &mut Name) -> Result<()> {
        let names = || self.glossaries(field).flat_map(BTreeMap::values);
        let wanted = plain_name(typed);
        // In a set, a bare number could be a bit or a mask.
        let digits = wanted.strip_prefix(field.unnamed_prefix()).or((!field.is_set()).then_some(&wanted));
        *typed = match digits.and_then(|digits| number::parse(digits).ok()) {
            Some(code) => self.name(field, code),
            None if names().any(|name| *name == wanted) => wanted.into(),
            None => {
                let names: Vec<&String> = names().collect();
                let candidates = nearest(&names, &wanted, |name| name).into_iter().map(ToString::to_string).collect();
                return Err(Error::Name { kind: key.into(), name: typed.to_string(), shared: false, candidates });
            }
        };
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::super::variant::VARIANTS;
    use super::*;

    #[test]
    fn no_number_has_two_names_and_no_name_two_numbers() {
        for variant in &*VARIANTS {
            for &field in COMMON.keys() {
                let pairs: Vec<(&u8, &String)> = variant.glossaries(field).flatten().collect();
                let (codes, names): (BTreeSet<&u8>, BTreeSet<&String>) = pairs.iter().copied().unzip();
                assert_eq!((codes.len(), names.len()), (pairs.len(), pairs.len()), "{field:?}");
            }
        }
    }
}
