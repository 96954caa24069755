//! A linker for tests: constants and data in, a stripped ELF file out.

const CONSTANTS_AT: usize = 0x100;
/// How much higher the data is in memory than in the file, so that addresses are not offsets.
const DATA_SHIFT: usize = 0x10_0000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Build {
    X86_64,
    Arm64,
    Riscv64,
    I386,
    /// x86-64 at a fixed address, with no relocations.
    NotPie,
}

pub const BUILDS: [Build; 5] = [Build::X86_64, Build::Arm64, Build::Riscv64, Build::I386, Build::NotPie];

pub struct Program {
    build: Build,
    constants: Vec<u8>,
    data: Vec<u8>,
    /// A position in `data`, and the position in `constants` that it points at.
    pointers: Vec<(usize, usize)>,
}

impl Build {
    pub fn word(self) -> usize {
        if self == Self::I386 { 4 } else { 8 }
    }

    fn words(self, values: &[usize]) -> Vec<u8> {
        values.iter().flat_map(|value| value.to_le_bytes().into_iter().take(self.word())).collect()
    }

    fn segment(self, kind: u32, flags: u32, offset: usize, address: usize, size: usize) -> Vec<u8> {
        let (kind, flags) = (kind.to_le_bytes(), flags.to_le_bytes());
        let (place, alignment) = (self.words(&[offset, address, address, size, size]), self.words(&[8]));
        match self {
            Self::I386 => [&kind[..], &place, &flags, &alignment].concat(),
            _ => [&kind[..], &flags, &place, &alignment].concat(),
        }
    }
}

impl Program {
    pub fn new(build: Build) -> Self {
        Self { build, constants: Vec::new(), data: Vec::new(), pointers: Vec::new() }
    }

    pub fn constant(&mut self, bytes: &[u8]) -> usize {
        let position = self.constants.len();
        self.constants.extend(bytes);
        self.constants.resize(self.constants.len().next_multiple_of(8), 0xEE);
        position
    }

    /// Adds a record that starts with a pointer to `name`, which is stored as the tail of a longer string.
    pub fn record(&mut self, name: &str, size: usize, fields: &[(usize, &[u8])]) {
        let target = self.constant(format!("the {name}\0").as_bytes()) + 4;
        let start = self.data.len();
        self.pointers.push((start, target));
        self.data.resize(start + size, 0);
        for (offset, bytes) in fields {
            self.data[start + offset..][..bytes.len()].copy_from_slice(bytes);
        }
    }

    pub fn link(self) -> Vec<u8> {
        let Self { build, constants, mut data, pointers } = self;
        let (word, base) = (build.word(), if build == Build::NotPie { 0x40_0000 } else { 0 });
        let entry_words = match build {
            Build::X86_64 | Build::Arm64 | Build::Riscv64 => 3,
            Build::I386 => 2,
            Build::NotPie => 0,
        };
        let relocations_at = CONSTANTS_AT + constants.len();
        let relocations_size = pointers.len() * entry_words * word;
        let tags = if build == Build::I386 { [17, 18] } else { [7, 8] };
        let dynamic = build.words(&[tags[0], base + relocations_at, tags[1], relocations_size, 0, 0]);
        let dynamic_at = relocations_at + relocations_size;
        let data_at = dynamic_at + dynamic.len();

        let mut relocations = Vec::new();
        for (slot, target) in pointers {
            let target = base + CONSTANTS_AT + target;
            let kind = match build {
                Build::Arm64 => 1027,
                Build::Riscv64 => 3,
                _ => 8,
            };
            relocations.extend(build.words(&[DATA_SHIFT + data_at + slot, kind, target][..entry_words]));
            if entry_words < 3 {
                data[slot..][..word].copy_from_slice(&build.words(&[target]));
            }
        }
        let segments = [
            build.segment(1, 4, 0, base, dynamic_at),
            build.segment(1, 6, dynamic_at, base + DATA_SHIFT + dynamic_at, dynamic.len() + data.len()),
            build.segment(2, 6, dynamic_at, base + DATA_SHIFT + dynamic_at, dynamic.len()),
        ];
        let mut file = [header(build, segments[0].len() as u16), segments.concat()].concat();
        file.resize(CONSTANTS_AT, 0);
        [file, constants, relocations, dynamic, data].concat()
    }
}

fn header(build: Build, segment_size: u16) -> Vec<u8> {
    let halves = |values: &[u16]| values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<u8>>();
    let (kind, machine) = match build {
        Build::X86_64 => (3, 62),
        Build::Arm64 => (3, 183),
        Build::Riscv64 => (3, 243),
        Build::I386 => (3, 3),
        Build::NotPie => (2, 62),
    };
    let size = 40 + 3 * build.word();
    [
        vec![0x7F, b'E', b'L', b'F', build.word() as u8 / 4, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0],
        halves(&[kind, machine, 1, 0]),
        build.words(&[0, size, 0]),
        halves(&[0, 0, size as u16, segment_size, 3, 0, 0, 0]),
    ]
    .concat()
}
