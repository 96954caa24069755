//! The mark at the start of each bank that room was taken in.

use crate::snes::BANK_SIZE;

/// A RATS tag over the rest of the bank, which keeps Asar and its like out of it, and then our own name.
const MARK: &[u8; 14] = b"STAR\xF7\x7F\x08\x80delve\0";

pub(super) struct Ledger {
    /// How many bytes of the bank are in use, these included.
    pub used: usize,
}

impl Ledger {
    pub const SIZE: usize = MARK.len() + 2;

    pub fn of(bank: &[u8]) -> Option<Self> {
        let used = u16::from_le_bytes(*bank.strip_prefix(MARK)?.first_chunk()?).into();
        (Self::SIZE..=BANK_SIZE).contains(&used).then_some(Self { used })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        [&MARK[..], &(self.used as u16).to_le_bytes()].concat()
    }
}
