//! Reading an ELF executable's data by virtual address, as it would be once loaded. Nothing is run.

use std::ffi::CStr;

use goblin::container::Ctx;
use goblin::elf::dynamic::{DT_RELA, DT_RELASZ};
use goblin::elf::program_header::PT_LOAD;
use goblin::elf::{Dynamic, Elf, ProgramHeader, RelocSection, header};

/// Linkers make up to six. The limit keeps every look-up by address quick.
const SEGMENT_LIMIT: usize = 16;
/// With its terminator.
const STRING_LIMIT: usize = 256;

/// Why a file that starts as an executable cannot be read as one.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("the executable is cut short: it has {size} bytes, and its headers describe at least {needed}")]
    Cut { size: usize, needed: u64 },
    #[error("the executable is damaged: {0}")]
    Damaged(String),
    #[error("the executable is for a big-endian processor ({0}), and only little-endian ones can be read")]
    BigEndian(&'static str),
}

impl From<goblin::error::Error> for Fault {
    fn from(cause: goblin::error::Error) -> Self {
        Self::Damaged(cause.to_string())
    }
}

/// A little-endian executable, position-independent or not. Its symbols and sections are not needed.
pub(crate) struct Executable<'file> {
    segments: Vec<Segment<'file>>,
    /// In order of slot.
    relocations: Vec<Relocation>,
    word_size: usize,
    machine: u16,
}

/// A part of the file that is loaded into memory.
pub(crate) struct Segment<'file> {
    pub address: u64,
    pub bytes: &'file [u8],
    offset: usize,
    writable: bool,
}

pub(crate) fn has_magic(file: &[u8]) -> bool {
    file.starts_with(header::ELFMAG)
}

fn processor(machine: u16, word_size: usize) -> &'static str {
    match (machine, word_size) {
        (header::EM_X86_64, _) => "x86-64",
        (header::EM_386, _) => "i386",
        (header::EM_AARCH64, _) => "arm64",
        (header::EM_RISCV, 8) => "riscv64",
        _ => header::machine_to_str(machine),
    }
}

impl<'file> Executable<'file> {
    pub fn parse(file: &'file [u8]) -> Result<Self, Fault> {
        let reaches = |start: u64, size: u64| match start.saturating_add(size) {
            needed if needed > file.len() as u64 => Err(Fault::Cut { size: file.len(), needed }),
            _ => Ok(()),
        };
        reaches(0, header::header64::SIZEOF_EHDR as u64)?;
        let header = Elf::parse_header(file)?;
        let context = Ctx::new(header.container()?, header.endianness()?);
        if !context.is_little_endian() {
            return Err(Fault::BigEndian(processor(header.e_machine, context.size())));
        }
        // The section headers come last, so they tell a file that has lost only its tail.
        reaches(header.e_shoff, u64::from(header.e_shnum) * u64::from(header.e_shentsize))?;
        reaches(header.e_phoff, u64::from(header.e_phnum) * u64::from(header.e_phentsize))?;

        let headers = ProgramHeader::parse(file, header.e_phoff as usize, header.e_phnum.into(), context)?;
        let mut segments = Vec::new();
        for load in headers.iter().filter(|header| header.p_type == PT_LOAD) {
            reaches(load.p_offset, load.p_filesz)?;
            if segments.len() == SEGMENT_LIMIT {
                return Err(Fault::Damaged(format!("it has more than {SEGMENT_LIMIT} segments")));
            }
            if load.p_vaddr > i64::MAX as u64 {
                return Err(Fault::Damaged("its segments cannot be laid out in memory".into()));
            }
            let (offset, writable) = (load.p_offset as usize, load.is_write());
            segments.push(Segment { address: load.p_vaddr, bytes: &file[load.file_range()], offset, writable });
        }
        let mut executable =
            Self { segments, relocations: Vec::new(), word_size: context.size(), machine: header.e_machine };
        executable.relocations = executable.relative_relocations(file, &headers, context)?;
        Ok(executable)
    }

    /// The size of a pointer, and of a C `long`.
    pub fn word_size(&self) -> usize {
        self.word_size
    }

    /// The processor's name for people.
    pub fn machine(&self) -> &'static str {
        processor(self.machine, self.word_size)
    }

    /// The segments from the last, since data follows code.
    pub fn segments(&self) -> impl Iterator<Item = &Segment<'file>> {
        self.segments.iter().rev()
    }

    fn locate(&self, address: u64) -> Option<(&Segment<'file>, usize)> {
        self.segments.iter().find_map(|segment| {
            let position = usize::try_from(address.checked_sub(segment.address)?).ok()?;
            (position < segment.bytes.len()).then_some((segment, position))
        })
    }

    /// The bytes from `address` to the end of its segment; none if the file has nothing there.
    pub fn bytes_from(&self, address: u64) -> &'file [u8] {
        self.locate(address).map_or(&[], |(segment, position)| &segment.bytes[position..])
    }

    /// The C string that the pointer at `slot` leads to.
    pub fn string_via(&self, slot: u64) -> Option<&'file [u8]> {
        let bytes = self.bytes_from(self.pointer_at(slot).filter(|&target| target != 0)?);
        CStr::from_bytes_until_nul(&bytes[..bytes.len().min(STRING_LIMIT)]).ok().map(CStr::to_bytes)
    }

    /// Where in the file the byte at `address` is.
    pub fn offset(&self, address: u64) -> Option<usize> {
        let (segment, position) = self.locate(address)?;
        Some(segment.offset + position)
    }
}

/// No real program has more than a few pointers to one string.
const SLOT_LIMIT: usize = 64;

/// Most processors keep a position-independent pointer's target in a relocation (`RELA`). i386, 32-bit ARM and
/// MIPS (`REL`), packed relocations (`RELR`) and executables with a fixed address keep it in the pointer's own slot.
struct Relocation {
    slot: u64,
    target: u64,
}

impl Executable<'_> {
    fn relative_relocations(
        &self,
        file: &[u8],
        headers: &[ProgramHeader],
        context: Ctx,
    ) -> Result<Vec<Relocation>, Fault> {
        let entries = Dynamic::parse(file, headers, context)?.map_or_else(Vec::new, |dynamic| dynamic.dyns);
        let value = |tag| entries.iter().find(|entry| entry.d_tag == tag).map_or(0, |entry| entry.d_val);
        let table = RelocSection::parse(self.bytes_from(value(DT_RELA)), 0, value(DT_RELASZ) as usize, true, context)?;
        // Each processor has its own number for a relative relocation, but on all of them it names no symbol.
        let mut relocations: Vec<Relocation> = (table.iter().filter(|entry| entry.r_sym == 0))
            .map(|entry| Relocation { slot: entry.r_offset, target: entry.r_addend.unwrap_or(0).cast_unsigned() })
            .collect();
        relocations.sort_by_key(|relocation| relocation.slot);
        Ok(relocations)
    }

    /// Where the pointer at `slot` leads once the program is loaded.
    pub fn pointer_at(&self, slot: u64) -> Option<u64> {
        match self.relocations.binary_search_by_key(&slot, |relocation| relocation.slot) {
            Ok(index) => Some(self.relocations[index].target),
            Err(_) => self.bytes_from(slot).get(..self.word_size).map(word),
        }
    }

    /// The slots in writable data that point at the C string `text`.
    ///
    /// The pointers are followed, and the text is not searched for, since a linker may store it as
    /// the tail of a longer string.
    pub fn slots_pointing_at(&self, text: &str) -> Vec<u64> {
        let terminated = [text.as_bytes(), &[0]].concat();
        let relocated = self.relocations.iter().map(|relocation| (relocation.slot, relocation.target));
        let in_place = self.segments.iter().filter(|segment| segment.writable).flat_map(|segment| {
            let first = segment.address.next_multiple_of(self.word_size as u64);
            let aligned = segment.bytes.get((first - segment.address) as usize..).unwrap_or(&[]);
            (first..).step_by(self.word_size).zip(aligned.chunks_exact(self.word_size).map(word))
        });
        let mut slots: Vec<u64> = (relocated.chain(in_place))
            .filter(|&(_, target)| target != 0 && self.bytes_from(target).starts_with(&terminated))
            .filter(|&(slot, target)| self.locate(slot).is_some() && self.pointer_at(slot) == Some(target))
            .map(|(slot, _)| slot)
            .take(SLOT_LIMIT)
            .collect();
        slots.sort_unstable();
        slots.dedup();
        slots
    }
}

fn word(bytes: &[u8]) -> u64 {
    match bytes.first_chunk() {
        Some(&wide) => u64::from_le_bytes(wide),
        None => bytes.first_chunk().copied().map_or(0, u32::from_le_bytes).into(),
    }
}
