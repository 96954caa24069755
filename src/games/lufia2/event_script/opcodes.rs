//! The event opcodes, in one table for both directions: a row has all that listing or assembling its instruction needs.
//!
//! Operands are those that the game's handlers read (dispatch at $80:CA14). The names of the opcodes that only
//! stage a scene follow abyssonym's notes in Terror Wave.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use crate::table::finder;

use Operand::{Byte, Caption, Conditions, Id, Item, Message, Scroll, Target, Targets, Word};

/// What an operand holds. Its text is the name that a listing gives it; it is empty if the meaning is not known.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operand {
    Byte(&'static str),
    Word(&'static str),
    /// A byte that is an id in the table of the second name.
    Id(&'static str, &'static str),
    /// A byte that is an item's id, less this.
    Item(u16),
    /// A word that is an item's id.
    WholeItem,
    /// A word that is a distance from the block's start.
    Target,
    /// A count, and that many targets.
    Targets,
    /// Dialogue, up to the code that ends it.
    Message,
    /// Plain ASCII up to a NUL.
    Caption,
    /// Conditions and the jumps that follow from them, up to $FF.
    Conditions,
    /// Two bytes, and a third if the first is $6x and the second is not $FF.
    Scroll,
}

impl Operand {
    pub fn name(self) -> &'static str {
        match self {
            Byte(name) | Word(name) | Id(name, _) => name,
            Item(_) | Self::WholeItem => "item",
            _ => "",
        }
    }
}

/// An opcode or a condition, its mnemonic, and its operands.
pub(super) type Row = (u8, &'static str, &'static [Operand]);

/// A mnemonic, if the meaning is known, and the operands.
pub(super) type Form = (Option<&'static str>, &'static [Operand]);

const ACTOR: Operand = Byte("actor");
pub(super) const CHARACTER: Operand = Id("character", "characters");
const COUNT: Operand = Byte("count");
pub(crate) const FLAG: Operand = Id("flag", "flags");
const TRACK: Operand = Id("", "music");
pub(super) const SPELL: Operand = Id("spell", "spells");
pub(super) const VARIABLE: &[Operand] = &[Byte("variable"), Byte("value")];
const BYTES: &[Operand] = &[Byte(""); 7];

/// That many bytes of unknown meaning.
pub(super) const fn bytes(count: usize) -> &'static [Operand] {
    BYTES.split_at(count).0
}

pub(super) const JUMP: u8 = 0x1C;
/// Does nothing. It fills the place of a message that has become shorter.
pub(super) const PADDING: u8 = 0x39;

/// After these the script does not go on to the next instruction. Nor does it after a message that ends it.
pub(super) const FINAL: [u8; 12] = [0x00, 0x12, 0x16, 0x18, 0x19, 0x1C, 0x42, 0x5E, 0x83, 0x84, 0xA5, 0xBC];

/// The game traps on the opcodes that are left out, or takes them for text.
#[rustfmt::skip]
const INSTRUCTIONS: &[Row] = &[
    (0x00, "end", &[]),
    (0x08, "say", &[Message]),
    (0x10, "choices", &[Targets]),
    (0x12, "jump_by_counter", &[Byte("variable"), Targets]),
    (0x13, "say_actor", &[ACTOR, Message]),
    (0x14, "if", &[Conditions]),
    (0x15, "jump_if_flag", &[FLAG, Target]),
    (0x16, "warp", &[Id("map", "maps"), Byte("script"), Byte("spot")]),
    (0x17, "inn", &[Byte("price")]),
    (0x18, "shop", &[Byte("shop")]),
    (0x19, "church", &[]),
    (0x1A, "set_flag", &[FLAG]),
    (0x1B, "clear_flag", &[FLAG]),
    (0x1C, "jump", &[Target]),
    (0x1D, "set", VARIABLE),
    (0x1E, "add", VARIABLE),
    (0x1F, "subtract", VARIABLE),
    (0x20, "give_item", &[Item(0), COUNT]),
    (0x21, "give_item", &[Item(256), COUNT]),
    (0x22, "give_gold", &[Word("gold")]),
    (0x23, "teach_spell", &[CHARACTER, SPELL]),
    (0x24, "take_item", &[Item(0), COUNT]),
    (0x25, "take_item", &[Item(256), COUNT]),
    (0x26, "take_gold", &[Word("gold")]),
    (0x29, "raise_stat", &[CHARACTER, Byte("stat"), Byte("percent")]),
    (0x2B, "join", &[CHARACTER]),
    (0x2C, "leave", &[CHARACTER]),
    (0x2D, "show", &[ACTOR]),
    (0x2E, "hide", &[ACTOR]),
    (0x2F, "put_at", &[ACTOR, Byte("x"), Byte("y")]),
    (0x30, "put", &[ACTOR, Byte("spot")]),
    (0x31, "face", &[ACTOR, Byte("direction")]),
    (0x32, "set_behavior", &[ACTOR, Byte("behavior")]),
    (0x33, "walk", &[Byte("path"), ACTOR]),
    (0x34, "set_sprite", &[ACTOR, Byte("sprite")]),
    (0x35, "send", &[ACTOR, Id("map", "maps"), Byte("slot")]),
    (0x37, "wait_frames", &[Byte("frames")]),
    (0x38, "wait_seconds", &[Byte("seconds")]),
    (0x3B, "move_camera", bytes(1)),
    (0x3C, "gather_party", &[]),
    (0x3D, "follow_leader", bytes(1)),
    (0x41, "scroll", &[Scroll]),
    (0x43, "change_tiles", bytes(2)),
    (0x47, "set_thinking", bytes(1)),
    (0x4B, "music", &[TRACK]),
    (0x4C, "sound", bytes(1)),
    (0x53, "boss_battle", &[Id("formation", "boss_formations")]),
    (0x56, "stop_quake", &[]),
    (0x58, "fade_out", bytes(1)),
    (0x59, "brightness", bytes(1)),
    (0x5A, "start_quake", bytes(3)),
    (0x5B, "cutscene", bytes(2)),
    (0x5E, "take_exit", &[Byte("exit")]),
    (0x61, "say_maxim", &[Message]),
    (0x62, "say_selan", &[Message]),
    (0x63, "say_guy", &[Message]),
    (0x64, "say_artea", &[Message]),
    (0x65, "say_dekar", &[Message]),
    (0x66, "say_tia", &[Message]),
    (0x67, "say_lexis", &[Message]),
    (0x68, "place_actor", &[ACTOR, Byte("sprite")]),
    (0x69, "map_settings", bytes(1)),
    (0x6A, "jump_unless_flag", &[FLAG, Target]),
    (0x6C, "walk_by", bytes(3)),
    (0x6D, "credit_heading", &[Word("position"), Caption]),
    (0x6E, "credit", &[Word("position"), Caption]),
    (0x6F, "change_music", &[TRACK]),
    (0x70, "silence", &[]),
    (0x73, "animation", bytes(2)),
    (0x74, "battle_background", bytes(1)),
    (0x7B, "place_monster", &[ACTOR, Byte("sprite")]),
    (0x7C, "ship_type", bytes(1)),
    (0x7D, "move_ship", bytes(1)),
    (0x7E, "have_ship", bytes(1)),
    (0x7F, "board_ship", bytes(1)),
    (0x80, "ship_sprite", bytes(1)),
    (0x81, "capsule_joins", &[Byte("capsule")]),
    (0x84, "stall", &[]),
    (0x9E, "narrate", &[Byte("position"), Message]),
    (0xA5, "restart", &[]),
    (0xAD, "hide_dragon_eggs", &[]),
    (0xB9, "fill_ip", bytes(1)),
    (0xBB, "game_report", &[]),
];

/// The other opcodes, by their number of operand bytes. They are listed as `op_` and their number.
#[rustfmt::skip]
const UNEXPLAINED: [(usize, &[u8]); 7] = [
    (0, &[0x28, 0x39, 0x3E, 0x3F, 0x40, 0x42, 0x4E, 0x50, 0x51, 0x57, 0x6B, 0x71, 0x72, 0x75, 0x76, 0x78, 0x79, 0x82,
          0x88, 0x8A, 0x97, 0xA4, 0xA6, 0xAA, 0xB5, 0xB8, 0xBC, 0xC5, 0xC7, 0xCC]),
    (1, &[0x36, 0x49, 0x4A, 0x4D, 0x4F, 0x52, 0x54, 0x55, 0x5F, 0x77, 0x83, 0x89, 0x92, 0x99, 0x9A, 0x9D, 0xA2, 0xA7,
          0xA8, 0xAB, 0xAE, 0xB0, 0xB3, 0xB7, 0xBA, 0xBE, 0xCB]),
    (2, &[0x27, 0x3A, 0x48, 0x60, 0x7A, 0x85, 0x86, 0x87, 0x91, 0x98, 0xA1, 0xA3, 0xA9, 0xAC, 0xAF, 0xB1, 0xB2, 0xB6,
          0xBD, 0xC1, 0xC4, 0xC6]),
    (3, &[0x2A, 0x44, 0x45, 0x46, 0x8B, 0x8C, 0x8E, 0x8F, 0x90, 0x93, 0x94, 0x95, 0x96, 0x9C, 0x9F, 0xB4, 0xBF, 0xC0,
          0xCA]),
    (5, &[0x9B]),
    (6, &[0x8D, 0xA0, 0xC2, 0xC3]),
    (7, &[0xC8, 0xC9]),
];

/// The form of an opcode; `None` if it is invalid.
pub(super) fn form(opcode: u8) -> Option<Form> {
    static FORMS: LazyLock<[Option<Form>; 256]> = LazyLock::new(|| {
        let mut forms = [None; 256];
        for &(opcode, mnemonic, operands) in INSTRUCTIONS {
            forms[usize::from(opcode)] = Some((Some(mnemonic), operands));
        }
        for (count, opcodes) in UNEXPLAINED {
            opcodes.iter().for_each(|&opcode| forms[usize::from(opcode)] = Some((None, bytes(count))));
        }
        forms
    });
    FORMS[usize::from(opcode)]
}

/// The first byte to which `form` gives this `name`, and its operands. Any can also be named by `prefix` and its number.
pub(super) fn named(
    what: &str,
    name: &str,
    prefix: &str,
    form: fn(u8) -> Option<Form>,
) -> Result<(u8, &'static [Operand]), String> {
    let number = name.strip_prefix(prefix).and_then(|hex| u8::from_str_radix(hex, 16).ok());
    let code = number.or_else(|| (0..=u8::MAX).find(|&code| form(code).is_some_and(|form| form.0 == Some(name))));
    code.and_then(|code| Some((code, form(code)?.1))).ok_or_else(|| {
        let names = BTreeSet::from_iter((0..=u8::MAX).filter_map(|code| form(code)?.0));
        finder::unknown(what, name, &Vec::from_iter(names))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_of_a_listing_can_mean_only_one_opcode() {
        let forms: BTreeSet<String> =
            INSTRUCTIONS.iter().map(|(_, name, operands)| format!("{name}{operands:?}")).collect();
        let mnemonics: BTreeSet<&str> = INSTRUCTIONS.iter().map(|row| row.1).collect();
        // The item's id tells apart the two opcodes of `give_item`, and those of `take_item`.
        assert_eq!((forms.len(), mnemonics.len() + 2), (INSTRUCTIONS.len(), INSTRUCTIONS.len()));
    }

    #[test]
    fn every_handler_that_does_not_trap_has_one_row() {
        let unexplained = UNEXPLAINED.iter().flat_map(|(_, opcodes)| opcodes.iter().copied());
        let mut listed: Vec<u8> = INSTRUCTIONS.iter().map(|row| row.0).chain(unexplained).collect();
        listed.sort_unstable();
        let valid = [0x00, 0x08, 0x10].into_iter().chain(0x12..=0x5B).chain(0x5E..=0xCC);
        assert_eq!(listed, valid.collect::<Vec<u8>>());
    }
}
