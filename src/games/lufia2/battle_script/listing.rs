//! A script as lines of text.

use std::fmt::{self, Write};

use super::operand::{Operand, element_names, register_in};
use super::{Instruction, Script, register};
use crate::asm::Labels;
use crate::table::Names;

impl Script {
    /// A line for each instruction, the entry point first.
    pub fn listing(&self, names: &Names) -> Vec<String> {
        let in_order = self.in_order();
        // Hacks jump into the middle of instructions, and run on into the entry point from before it.
        let continuation = |index: usize| {
            in_order[index].next().filter(|&next| in_order.get(index + 1).is_none_or(|line| line.offset != next))
        };
        let targets = self.instructions().filter_map(Instruction::target);
        let labels = Labels::new(self.entry, targets.chain((0..in_order.len()).filter_map(continuation)));
        let context = Context { labels, names };
        (0..in_order.len()).map(|index| Line(&context, in_order[index], continuation(index)).to_string()).collect()
    }
}

struct Context<'a> {
    labels: Labels,
    names: &'a Names<'a>,
}

/// An instruction, and where it goes on if that is not the next line.
struct Line<'a>(&'a Context<'a>, &'a Instruction, Option<u16>);

impl fmt::Display for Line<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &Self(context, instruction, continuation) = self;
        if let Some(label) = context.labels.at(instruction.offset) {
            write!(f, "L{label}: ")?;
        }
        f.write_str(instruction.op.mnemonic())?;
        for (operand, value) in instruction.operands() {
            f.write_char(' ')?;
            context.operand(f, operand, value)?;
        }
        if let Some(label) = continuation.and_then(|offset| context.labels.at(offset)) {
            write!(f, " then L{label}")?;
        }
        let named = instruction.operands().find_map(|(operand, id)| context.names.get(operand.table()?, id));
        named.map_or(Ok(()), |row| write!(f, " ; {}", row.name))
    }
}

impl Context<'_> {
    fn operand(&self, f: &mut fmt::Formatter<'_>, operand: Operand, value: u16) -> fmt::Result {
        match operand {
            _ if let Some(name) = operand.names().get(usize::from(value)) => f.write_str(name),
            Operand::Register => register::write_name(f, value as u8),
            Operand::Value if let Some(number) = register_in(value) => register::write_name(f, number),
            Operand::Target => write!(f, "L{}", self.labels.at(value).unwrap_or_default()),
            Operand::Elements => f.write_str(&element_names(value)),
            Operand::SignedByte => write!(f, "{}", value as i8),
            Operand::SignedWord => write!(f, "{}", value as i16),
            _ => write!(f, "{value}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::{RECORD, holding};
    use super::*;
    use crate::games::lufia2::Lufia2;

    fn listing(code: &[u8]) -> Vec<String> {
        let script = Script::read(&holding(code), RECORD, 0).unwrap();
        script.listing(&Lufia2::demo().unwrap().names())
    }

    #[test]
    fn an_instruction_is_listed_by_name_and_assembles_from_the_first_releases_spelling() {
        let spellings: [(&[u8], _, _); 7] = [
            (&[0x25, 5, 236], "change_stat defense -20", "change_stat defense 236"),
            (&[0x23, 0x88, 0xFF], "set_damage -120", "op_23 65416"),
            (&[0x32, 5], "target whole_side", "target 5"),
            (&[0x27, 7, 100], "inflict mirror 100", "inflict 7 100"),
            (&[0x15, 0x80, 20], "get_own_stat r80 status", "get_own_stat r80 20"),
            (&[0x4E, 0x82, 7], "get_attacker_stat r82 agility", "op_4e 130 7"),
            (&[0x57, 36, 0, 96], "boost_with_ring 36 96 ; Daisy ring", "op_57 36 96"),
        ];
        for (code, current, first) in spellings {
            let code = [code, &[0]].concat();
            assert_eq!(listing(&code), [current, "end"]);
            let assembled = Script::assemble(&[first.into(), "end".into()], &Lufia2::demo().unwrap().names());
            assert_eq!(assembled.unwrap().code.bytes, code);
        }
    }

    #[test]
    fn a_target_chosen_by_rank_has_three_more_operands() {
        let weakest_foe = [0x32, 2, 0, 0, 1, 0x28, 0x00];
        assert_eq!(listing(&weakest_foe), ["target lowest hp 0 1", "attack", "end"]);
    }
}
