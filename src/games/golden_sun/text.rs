//! The Huffman-coded text, in which the previous character picks the tree for the next.

use super::GoldenSun;
use super::records::enemy_row;
use super::release::{RELEASE, ROM_BASE, address};
use crate::{Error, Result};

/// Messages are filed in banks of this many. A bank has two pointers: to its messages, and to their lengths.
const BANK_MESSAGES: u16 = 256;
const POINTER_SIZE: usize = 4;
/// Characters have 12 bits, so no tree has more leaves than this.
const LEAF_LIMIT: usize = 1 << 12;
const MESSAGE_LIMIT: usize = 4096;
const NAME_LIMIT: usize = 255;
const NO_TREE: u16 = 0x8000;

/// A fault in the text, at a file offset.
struct Fault(usize, String);

impl GoldenSun {
    /// The message with this number. The game's control codes are kept as the characters below 32.
    pub fn message(&self, number: u16) -> Result<String> {
        self.message_within(number, MESSAGE_LIMIT)
    }

    pub(super) fn enemy_name(&self, id: u16) -> Result<String> {
        self.message_within(RELEASE.text.first_enemy_name + enemy_row(id)?, NAME_LIMIT)
    }

    fn message_within(&self, number: u16, limit: usize) -> Result<String> {
        Text(&self.image).decode(number, limit).map_err(|Fault(offset, problem)| {
            let problem = format!("the Huffman text is missing or damaged: {problem}; use a clean dump");
            Error::damaged("text", number.into(), address(offset), problem)
        })
    }
}

#[derive(Clone, Copy)]
struct Text<'image>(&'image [u8]);

/// Reads bits, the lowest of each byte first.
struct Bits<'image> {
    text: Text<'image>,
    position: usize,
}

impl Bits<'_> {
    fn next(&mut self) -> Result<bool, Fault> {
        let [byte] = self.text.bytes(self.position / 8)?;
        let bit = byte >> (self.position % 8) & 1;
        self.position += 1;
        Ok(bit == 1)
    }
}

impl<'image> Text<'image> {
    fn decode(self, number: u16, limit: usize) -> Result<String, Fault> {
        let start = self.start_of(number)?;
        let (trees, offsets) = (self.pointer(RELEASE.text.trees)?, self.pointer(RELEASE.text.trees + POINTER_SIZE)?);
        let mut code = self.bits(start);
        let mut message = String::new();
        let mut previous = 0;
        for _ in 0..=limit {
            let entry = offsets + 2 * usize::from(previous);
            previous = match u16::from_le_bytes(self.bytes(entry)?) {
                NO_TREE => return Err(Fault(entry, format!("there is no tree for what follows character {previous}"))),
                offset => self.character(trees + usize::from(offset), &mut code)?,
            };
            if previous == 0 {
                return Ok(message);
            }
            message.extend(char::from_u32(previous.into()));
        }
        Err(Fault(start, format!("the message does not end within {limit} characters")))
    }

    /// Adds up the lengths of the earlier messages in the bank. One of 255 goes on in the next byte.
    fn start_of(self, number: u16) -> Result<usize, Fault> {
        let bank = RELEASE.text.banks + 2 * POINTER_SIZE * usize::from(number / BANK_MESSAGES);
        let (mut start, mut lengths) = (self.pointer(bank)?, self.pointer(bank + POINTER_SIZE)?);
        let mut to_skip = number % BANK_MESSAGES;
        while to_skip > 0 {
            let [length] = self.bytes(lengths)?;
            start += usize::from(length);
            lengths += 1;
            to_skip -= u16::from(length != u8::MAX);
            if start >= self.0.len() {
                return Err(Fault(lengths, "the lengths of its messages run past the end of the file".into()));
            }
        }
        Ok(start)
    }

    /// Walks a tree, stored in preorder with 0 for a branch and 1 for a leaf, to the leaf that `code` spells.
    fn character(self, tree: usize, code: &mut Bits) -> Result<u16, Fault> {
        let mut nodes = self.bits(tree);
        let mut leaves_passed = 0;
        let mut subtrees_to_skip = 0;
        for _ in 0..2 * LEAF_LIMIT {
            match (nodes.next()?, subtrees_to_skip) {
                (true, 0) => return self.leaf(tree, leaves_passed),
                (false, 0) => subtrees_to_skip = usize::from(code.next()?),
                (true, _) => (leaves_passed, subtrees_to_skip) = (leaves_passed + 1, subtrees_to_skip - 1),
                (false, _) => subtrees_to_skip += 1,
            }
        }
        Err(Fault(tree, "a Huffman tree never ends".into()))
    }

    /// Leaves have 12 bits each, and are stored backwards from the start of their tree.
    fn leaf(self, tree: usize, index: usize) -> Result<u16, Fault> {
        let before_file = || Fault(tree, "a tree's leaves lie before the start of the file".into());
        // Each takes a byte and a half, and is read as the two bytes that hold it.
        let offset = tree.checked_sub(index + index / 2 + 2).ok_or_else(before_file)?;
        let pair = u16::from_le_bytes(self.bytes(offset)?);
        Ok(if index.is_multiple_of(2) { pair >> 4 } else { pair & 0xFFF })
    }

    fn pointer(self, offset: usize) -> Result<usize, Fault> {
        let pointer = u32::from_le_bytes(self.bytes(offset)?) as usize;
        let target = pointer.checked_sub(ROM_BASE).filter(|&target| target < self.0.len());
        target.ok_or_else(|| Fault(offset, format!("its pointer {pointer:#010X} leads outside the cartridge")))
    }

    fn bytes<const N: usize>(self, offset: usize) -> Result<[u8; N], Fault> {
        let bytes = self.0.get(offset..).and_then(<[u8]>::first_chunk).copied();
        bytes.ok_or_else(|| Fault(offset, "it runs past the end of the file".into()))
    }

    fn bits(self, offset: usize) -> Bits<'image> {
        Bits { text: self, position: 8 * offset }
    }
}
