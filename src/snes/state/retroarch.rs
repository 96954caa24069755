//! RetroArch: named blocks, of which `MEM ` is the state of whichever core was running.

use super::fields::Fields;
use super::{Signature, format_of, search};
use crate::Result;

pub(super) const MAGIC: &[u8] = b"RASTATE";
const ALIGNMENT: usize = 8;

pub(super) fn work_ram(mut file: Fields, signature: &Signature) -> Result<Vec<u8>> {
    let _magic_and_version = file.take(MAGIC.len() + 1)?;
    let mut core_state = None;
    loop {
        let (name, data) = (file.array()?, file.sized::<4>()?);
        match &name {
            b"END " => break,
            b"MEM " => core_state = Some(data),
            _ => {}
        }
        file.take(data.len().next_multiple_of(ALIGNMENT) - data.len())?;
    }
    let core_state = core_state.ok_or_else(|| file.damaged("it has no block MEM"))?;
    match format_of(core_state).filter(|format| format.magic != MAGIC) {
        Some(format) => (format.work_ram)(file.within(core_state), signature),
        None => search(file.within(core_state), &[], signature),
    }
}
