//! The opcodes, in one table. Their operands and meanings are from the game's handlers, listed at $85:B483.

use super::operand::Operand::{self, *};

const COMPARE: &[Operand] = &[Register, Value, Target];
const CALCULATE: &[Operand] = &[Register, Value];

/// Makes [`Op`] from each opcode's number, variant, mnemonic and operands.
macro_rules! opcodes {
    ($($code:literal $op:ident $mnemonic:literal $operands:expr,)*) => {
        /// An opcode. The game traps on any other byte. docs/battle-scripts.md says what each does.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub(super) enum Op {
            $($op = $code,)*
        }

        impl Op {
            pub const MNEMONICS: &[&str] = &[$($mnemonic),*];

            pub fn from_code(code: u8) -> Option<Self> {
                match code {
                    $($code => Some(Self::$op),)*
                    _ => None,
                }
            }

            pub fn mnemonic(self) -> &'static str {
                match self {
                    $(Self::$op => $mnemonic,)*
                }
            }

            /// The operands that always follow it. [`Operand::followed_by`] may add more.
            pub fn operands(self) -> &'static [Operand] {
                match self {
                    $(Self::$op => $operands,)*
                }
            }
        }
    };
}

impl Op {
    /// The opcode with this mnemonic. `op_NN` will do for any, as in stored exports.
    pub fn named(mnemonic: &str) -> Option<Self> {
        let mnemonic = mnemonic.to_ascii_lowercase();
        match mnemonic.strip_prefix("op_") {
            Some(code) => Self::from_code(u8::from_str_radix(code, 16).ok()?),
            None => (0..=u8::MAX).filter_map(Self::from_code).find(|op| op.mnemonic() == mnemonic),
        }
    }

    /// Whether the script can go on to the instruction that follows.
    pub fn goes_on(self) -> bool {
        !matches!(self, Self::End | Self::Jump | Self::Return | Self::Cancel)
    }
}

opcodes! {
    0x00 End                 "end"                   &[],
    0x01 Apply               "apply"                 &[],
    0x03 Jump                "jump"                  &[Target],
    0x04 JumpIfFailed        "jump_if_failed"        &[Target],
    0x05 JumpByChance        "jump_by_chance"        &[Byte, Target],
    0x06 JumpIfEqual         "jump_if_equal"         COMPARE,
    0x07 JumpIfUnequal       "jump_if_unequal"       COMPARE,
    0x08 JumpIfGreater       "jump_if_greater"       COMPARE,
    0x09 JumpIfLess          "jump_if_less"          COMPARE,
    0x0A JumpIfAtLeast       "jump_if_at_least"      COMPARE,
    0x0B JumpIfAtMost        "jump_if_at_most"       COMPARE,
    0x0C Set                 "set"                   CALCULATE,
    0x0D Add                 "add"                   CALCULATE,
    0x0E Subtract            "subtract"              CALCULATE,
    0x0F Multiply            "multiply"              CALCULATE,
    0x10 Divide              "divide"                CALCULATE,
    0x11 Random              "random"                &[Register],
    0x12 Unexplained12       "op_12"                 &[Byte, Byte],
    0x13 GetStat             "get_stat"              &[Register, Stat],
    0x14 SetStat             "set_stat"              &[Register, Stat],
    0x15 GetOwnStat          "get_own_stat"          &[Register, Stat],
    0x16 And                 "and"                   CALCULATE,
    0x17 Or                  "or"                    CALCULATE,
    0x18 Xor                 "xor"                   CALCULATE,
    0x19 Absolute            "absolute"              &[Register],
    0x1A Negate              "negate"                &[Register],
    0x1B Sign                "sign"                  &[Register],
    0x1C Unexplained1C       "op_1c"                 &[Byte],
    0x1D ClearAction         "clear_action"          &[],
    0x1E ShowName            "show_name"             &[Id("attack_names")],
    0x1F AddElements         "add_elements"          &[Elements],
    0x20 CriticalHit         "critical_hit"          &[Byte, Byte],
    0x21 PhysicalDamage      "physical_damage"       &[Elements, Value, Byte],
    0x22 MagicDamage         "magic_damage"          &[Elements, Value, Byte],
    0x23 SetDamage           "set_damage"            &[SignedWord],
    0x24 Restore             "restore"               &[Stat, Value, Byte],
    0x25 ChangeStat          "change_stat"           &[Stat, SignedByte],
    0x26 Cure                "cure"                  &[Status, Byte],
    0x27 Inflict             "inflict"               &[Status, Byte],
    0x28 Attack              "attack"                &[],
    0x29 Defend              "defend"                &[],
    0x2A Flee                "flee"                  &[],
    0x2B UseItem             "use_item"              &[Item],
    0x2C Cast                "cast"                  &[Id("spells")],
    0x2D CallAlly            "call_ally"             &[Id("monsters")],
    0x2E Unexplained2E       "op_2e"                 &[],
    0x2F CountFallen         "count_fallen"          &[Register],
    0x30 CountAllies         "count_allies"          &[Register],
    0x32 Target              "target"                &[Aim],
    0x35 Result              "result"                &[Byte],
    0x36 ResultIfFailed      "result_if_failed"      &[Byte],
    0x37 WeaponAttack        "weapon_attack"         &[],
    0x3C AddIntelligence     "add_intelligence"      &[],
    0x3D PlayAnimation       "play_animation"        &[Byte],
    0x3E CapsuleAttack       "capsule_attack"        &[Byte],
    0x3F JumpIfLearned       "jump_if_learned"       &[Byte, Target],
    0x40 Unexplained40       "op_40"                 &[Byte],
    0x41 Wait                "wait"                  &[],
    0x42 Call                "call"                  &[Word],
    0x43 Return              "return"                &[],
    0x44 SetTimer            "set_timer"             &[Byte, Byte],
    0x45 GetTimer            "get_timer"             &[Register, Byte],
    0x46 JumpUnlessTimer     "jump_unless_timer"     &[Byte, Target],
    0x47 ShowNameNow         "show_name_now"         &[Value],
    0x48 Unexplained48       "op_48"                 &[],
    0x49 Unexplained49       "op_49"                 &[],
    0x4A Pause               "pause"                 &[Byte],
    0x4B Unexplained4B       "op_4b"                 &[],
    0x4C Unexplained4C       "op_4c"                 &[Byte],
    0x4D SkipFallen          "skip_fallen"           &[],
    0x4E GetAttackerStat     "get_attacker_stat"     &[Register, Stat],
    0x4F Cancel              "cancel"                &[],
    0x50 AllowFallen         "allow_fallen"          &[],
    0x51 Reflect             "reflect"               &[],
    0x52 Unexplained52       "op_52"                 &[],
    0x53 CastFreeNamed       "cast_free_named"       &[Id("spells")],
    0x54 CastFree            "cast_free"             &[Id("spells")],
    0x55 DivideUnsigned      "divide_unsigned"       CALCULATE,
    0x56 ShowNameFor         "show_name_for"         &[Value],
    0x57 BoostWithRing       "boost_with_ring"       &[Item, Byte],
    0x58 ClearPartyBonuses   "clear_party_bonuses"   &[],
    0x59 ClearMonsterBonuses "clear_monster_bonuses" &[],
    0x5A Animation           "animation"             &[Byte],
    0x5B Unexplained5B       "op_5b"                 &[],
    0x5C HideDamage          "hide_damage"           &[],
}
