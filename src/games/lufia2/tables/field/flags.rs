//! Bit sets, which are written as lists of names.

/// Declares a set of flags from the names of its bits, lowest first. `bit_N` is one that nobody has explained.
macro_rules! flags {
    ($(#[$doc:meta])* $set:ident($int:ty) = $names:expr) => {
        $(#[$doc])*
        #[binrw::binrw]
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
        pub struct $set($int);

        impl $set {
            const NAMES: [&str; <$int>::BITS as usize] = $names;

            /// The bits as they are stored.
            pub fn bits(self) -> $int {
                self.0
            }

            /// The names of the bits that are set, lowest first.
            pub fn names(self) -> impl Iterator<Item = &'static str> {
                (0..).zip(Self::NAMES).filter(move |(bit, _)| self.0 >> bit & 1 == 1).map(|(_, name)| name)
            }

            /// Whether the bit called `name` is set.
            pub fn contains(self, name: &str) -> bool {
                self.names().any(|set| set == name)
            }
        }

        impl $crate::table::Assign for $set {
            fn assign(&mut self, value: &serde_json::Value) -> Result<(), String> {
                self.0 = $crate::table::bits_named(value, &Self::NAMES) as $int;
                Ok(())
            }
        }

        impl serde::Serialize for $set {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $crate::yaml::inline_list(&self.names().collect::<Vec<_>>(), serializer)
            }
        }

        impl schemars::JsonSchema for $set {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($set).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                let names = Self::NAMES;
                schemars::json_schema!({"type": "array", "uniqueItems": true, "items": {"type": "string", "enum": names}})
            }
        }
    };
}

pub(in super::super) use flags;
