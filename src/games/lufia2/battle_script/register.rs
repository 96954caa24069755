//! The registers whose use is known. Register N is the word at $7F:F40E + 2 × N; from $80 they are the fighter's own.

use std::fmt;
use std::ops::RangeInclusive;

use super::operand::{AILMENTS, STATUSES};

/// Not 0 if the last spell or call could not be made.
pub(super) const FAILED: u8 = 0x10;
/// The fighters that the action is aimed at, as bits.
pub(super) const TARGETS: u8 = 0x21;
/// The registers that describe the action. The game zeroes them before a turn and after `apply`.
pub(super) const OF_ACTION: RangeInclusive<u8> = 0x22..=0x63;
/// Which kind of action it is.
pub(super) const KIND: u8 = 0x23;
/// The spell, item or monster that the action is about.
pub(super) const SUBJECT: u8 = 0x24;
/// A row of `attack_names`, or 0.
pub(super) const NAME: u8 = 0x25;
/// Bits that choose among the rules of damage.
pub(super) const RULES: u8 = 0x26;
pub(super) const ELEMENTS: u8 = 0x27;
pub(super) const CRITICAL_PERCENT: u8 = 0x28;
/// In sixteenths.
pub(super) const CRITICAL_FACTOR: u8 = 0x29;
/// What the action adds to HP: damage is negative.
pub(super) const HP_CHANGE: u8 = 0x2A;
/// The fighter's registers that subroutines use for their working.
pub(super) const SCRATCH: RangeInclusive<u8> = 0x80..=0x82;
/// An action can change the stats up to `magic_resistance`.
pub(super) const CHANGEABLE_STATS: u8 = 11;

/// The registers for a change to one stat.
pub(super) struct OfStat {
    pub amount: u8,
    pub spread: u8,
    pub percent: u8,
}

pub(super) const OF_HP: OfStat = of_stat(0);

pub(super) const fn of_stat(stat: u8) -> OfStat {
    let first = HP_CHANGE + 3 * stat;
    OfStat { amount: first, spread: first + 1, percent: first + 2 }
}

/// The register with the percentage that inflicts a status.
pub(super) fn inflicting(status: u8) -> u8 {
    0x4E + 2 * status
}

/// The register with the percentage that cures it.
pub(super) fn curing(status: u8) -> u8 {
    inflicting(status) + 1
}

pub(super) fn write_name(f: &mut fmt::Formatter<'_>, number: u8) -> fmt::Result {
    let ailment = (0..).zip(&STATUSES[..AILMENTS]).find(|&(status, _)| inflicting(status) == number);
    match (number, ailment) {
        (ELEMENTS, _) => f.write_str("elements"),
        (HP_CHANGE, _) => f.write_str("hp_change"),
        (_, Some((_, ailment))) => write!(f, "{ailment}_chance"),
        _ => write!(f, "r{number:02x}"),
    }
}

/// The register that [`write_name`] calls `name`, in any letter case.
pub(super) fn named(name: &str) -> Option<u8> {
    let name = name.to_ascii_lowercase();
    match (name.as_str(), name.strip_suffix("_chance")) {
        ("elements", _) => Some(ELEMENTS),
        ("hp_change", _) => Some(HP_CHANGE),
        (_, Some(ailment)) => Some(inflicting(STATUSES[..AILMENTS].iter().position(|it| *it == ailment)? as u8)),
        _ => u8::from_str_radix(name.strip_prefix('r')?, 16).ok(),
    }
}
