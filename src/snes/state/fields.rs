//! Taking an emulator's file apart from the front, one field after another.

use std::fmt::Display;

use super::unusable;
use crate::number::little_endian;
use crate::{Error, Result};

/// What is left of a file, and what messages call it.
#[derive(Clone, Copy)]
pub(crate) struct Fields<'a> {
    pub rest: &'a [u8],
    pub what: &'static str,
}

impl<'a> Fields<'a> {
    pub fn of(what: &'static str, rest: &'a [u8]) -> Self {
        Self { rest, what }
    }

    pub fn take(&mut self, size: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..size).ok_or_else(|| self.cut())
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.take(N).map(|bytes| std::array::from_fn(|at| bytes[at]))
    }

    /// A little-endian number of `N` bytes.
    pub fn number<const N: usize>(&mut self) -> Result<usize> {
        Ok(little_endian(&self.array::<N>()?).try_into().unwrap_or(usize::MAX))
    }

    /// Data that follows its own size, which has `N` bytes.
    pub fn sized<const N: usize>(&mut self) -> Result<&'a [u8]> {
        let size = self.number::<N>()?;
        self.take(size)
    }

    /// The same file's `part`, to be taken apart in its turn.
    pub fn within<'b>(&self, part: &'b [u8]) -> Fields<'b> {
        Fields::of(self.what, part)
    }

    pub fn cut(&self) -> Error {
        unusable(format!("this {} is cut short; save it again, or copy the whole file", self.what))
    }

    pub fn damaged(&self, cause: impl Display) -> Error {
        unusable(format!("this {} is damaged ({cause}); save it again, or get a fresh copy", self.what))
    }
}
