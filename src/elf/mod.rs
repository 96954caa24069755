//! Reading an ELF executable's data by virtual address, as it would be once loaded. Nothing is run.

mod pointers;

use std::ffi::CStr;

use goblin::container::Ctx;
use goblin::elf::program_header::PT_LOAD;
use goblin::elf::{Elf, ProgramHeader, header};

use pointers::Relocation;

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
