//! The kinds of operand, and the names that listings give to their values.

/// The stats by their numbers. A bonus is what the battle has added to a stat so far.
pub(crate) const STATS: [&str; 21] = [
    "hp",
    "mp",
    "max_hp",
    "max_mp",
    "attack",
    "defense",
    "strength",
    "agility",
    "intelligence",
    "guts",
    "magic_resistance",
    "ip",
    "level",
    "attack_bonus",
    "defense_bonus",
    "strength_bonus",
    "agility_bonus",
    "intelligence_bonus",
    "guts_bonus",
    "magic_resistance_bonus",
    "status",
];

/// The statuses by their numbers: the ailments, then the two that turn an attack back.
pub(crate) const STATUSES: [&str; 8] =
    ["poison", "silence", "death", "paralysis", "confusion", "sleep", "physical_mirror", "mirror"];
pub(super) const AILMENTS: usize = 6;

/// What `target` can do, by its operand. The handlers are listed at $85:BBB6.
pub(super) const AIMS: [&str; 9] = [
    "unchanged",
    "random_foe",
    "lowest",
    "highest",
    "whole_side_with_fallen",
    "whole_side",
    "self",
    "random_ally",
    "random_character",
];

pub(super) const ELEMENTS: [&str; 16] = [
    "wind",
    "fire",
    "water",
    "soil",
    "light",
    "shadow",
    "anti_hard",
    "anti_flying",
    "anti_dragon",
    "anti_insect",
    "ice",
    "thunder",
    "earth",
    "anti_sea",
    "bit_14",
    "bit_15",
];

/// What an operand holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Operand {
    Byte,
    SignedByte,
    /// A byte that names the register which the instruction tests or changes.
    Register,
    /// A byte that names one of [`STATS`].
    Stat,
    /// A byte that names one of [`STATUSES`].
    Status,
    /// A byte that names one of [`AIMS`].
    Aim,
    /// A byte that is the id of a row in this table.
    Id(&'static str),
    Word,
    SignedWord,
    /// A word that is an item's id.
    Item,
    /// A word of element bits.
    Elements,
    /// A word that is a number or, with bit 15 set, names a register in its low byte.
    Value,
    /// A word that is an offset from the record's start.
    Target,
}

impl Operand {
    pub fn size(self) -> usize {
        match self {
            Self::Byte | Self::SignedByte | Self::Register | Self::Stat | Self::Status | Self::Aim | Self::Id(_) => 1,
            Self::Word | Self::SignedWord | Self::Item | Self::Elements | Self::Value | Self::Target => 2,
        }
    }

    /// The further operands that this one brings when it holds `value`.
    pub fn followed_by(self, value: u16) -> &'static [Self] {
        match (self, AIMS.get(usize::from(value))) {
            // The stat to rank the side by, how many fighters to skip, and how many to take.
            (Self::Aim, Some(&"lowest" | &"highest")) => &[Self::Stat, Self::Byte, Self::Byte],
            _ => &[],
        }
    }

    /// The names of its values from 0, if they have any.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::Stat => &STATS,
            Self::Status => &STATUSES,
            Self::Aim => &AIMS,
            _ => &[],
        }
    }

    /// The table of which it names a row.
    pub fn table(self) -> Option<&'static str> {
        match self {
            Self::Id(table) => Some(table),
            Self::Item => Some("items"),
            _ => None,
        }
    }
}

/// The register that a [`Operand::Value`] names, if it is not a plain number.
pub(super) fn register_in(value: u16) -> Option<u8> {
    (value & 0x8000 != 0).then_some(value as u8)
}

/// The name of each element in `bits`.
pub(crate) fn elements_in(bits: u16) -> Vec<&'static str> {
    (0..).zip(ELEMENTS).filter(|(bit, _)| bits >> bit & 1 == 1).map(|(_, name)| name).collect()
}

/// Element bits as `fire`, `fire+earth` or `neutral`.
pub(super) fn element_names(bits: u16) -> String {
    if bits == 0 { "neutral".to_owned() } else { elements_in(bits).join("+") }
}
