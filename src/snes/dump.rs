//! From a file as a copier or dumper left it to the clean image.

use md5::{Digest, Md5};

use super::{BANK_SIZE, COPIER_HEADER_SIZE, Cartridge, Header, Mapping, sfrom};
use crate::Verification;

/// An image that is known by its hash.
pub(crate) struct Known<'a> {
    pub size: usize,
    pub md5: &'a str,
    /// The checksum in its header, where that has been seen.
    pub checksum: Option<u16>,
}

/// Gives the place in the file of the image's 32 KiB block `bank`, where `half` of its blocks make half of the file.
type Interleaving = fn(bank: usize, half: usize) -> usize;

/// The orders in which copiers store an image's blocks.
const INTERLEAVINGS: [Interleaving; 5] = [
    // All the odd blocks and then all the even ones, or the even ones first.
    |bank, half| bank / 2 + half * (1 - bank % 2),
    |bank, half| bank / 2 + half * (bank % 2),
    // Each pair swapped.
    |bank, _| bank ^ 1,
    // The image's two halves in turn, starting with the second or with the first.
    |bank, half| bank % half * 2 + 1 - bank / half,
    |bank, half| bank % half * 2 + bank / half,
];

/// Whether `file` has a cartridge header in any place that [`clean`] looks.
pub(crate) fn is_cartridge(file: &[u8]) -> bool {
    let file = &file[sfrom::rom_in(file).unwrap_or(0..file.len())];
    has_header(&file[copier_header_size(file)..])
}

/// The header of the cartridge in `file`, unless its blocks are out of order.
pub(crate) fn header_of(file: &[u8]) -> Option<Header> {
    let file = &file[sfrom::rom_in(file).unwrap_or(0..file.len())];
    Header::find(&file[copier_header_size(file)..]).map(|(header, _)| header)
}

/// Whether a file of this size is whole banks of a cartridge, with or without a copier header.
pub(crate) fn is_whole_banks(size: u64) -> bool {
    const LARGEST: usize = 0x80_0000 + COPIER_HEADER_SIZE;
    usize::try_from(size).is_ok_and(|size| {
        (BANK_SIZE..=LARGEST).contains(&size) && [0, COPIER_HEADER_SIZE].contains(&(size % BANK_SIZE))
    })
}

/// Whether `file` has no more than half of the bytes that its header states, which are rounded up to a power of two.
pub(crate) fn is_far_too_short(file: &[u8]) -> bool {
    let image = &file[copier_header_size(file)..];
    Header::find(image).is_some_and(|(header, _)| header.stated_size().is_some_and(|size| image.len() <= size / 2))
}

/// Drops a wrapper, a copier header and an overdump and undoes interleaving, reporting each. The last two are
/// told from a hack's own data only by giving a `known` image.
pub(crate) fn clean(mut file: Vec<u8>, known: &[Known]) -> (Vec<u8>, Verification) {
    let wrapped = sfrom::rom_in(&file).filter(|rom| is_cartridge(&file[rom.clone()]));
    if let Some(rom) = wrapped.clone() {
        file = file[rom].to_vec();
    }
    let copier_header: Vec<u8> = file.drain(..copier_header_size(&file)).collect();
    let file_size = file.len();

    let (size, mut md5) = trim_overdump(&file, known);
    file.truncate(size);
    let mut interleaved = false;
    if !known.iter().any(|image| image.md5 == md5) {
        if let Some(restored) = restore_order(&file, known) {
            (file, md5) = restored;
            interleaved = true;
        } else {
            interleaved = seems_interleaved(&file);
        }
    }
    let verification = Verification {
        sfrom: wrapped.is_some(),
        copier_header: !copier_header.is_empty(),
        copier_header_bytes: Some(copier_header).filter(|bytes| !bytes.is_empty()),
        overdump: file_size - size,
        interleaved,
        ..Verification::with_md5(size, md5)
    };
    (file, verification)
}

impl Verification {
    /// This verdict with what the header of `cartridge` says.
    pub(crate) fn with_header_of(self, cartridge: &Cartridge) -> Self {
        let title = cartridge.header().map(|header| header.title());
        let mapping = title.as_ref().map(|_| cartridge.mapping());
        Self { title, mapping, checksum: cartridge.checksum(), ..self }
    }
}

/// Whether the header is not where its own map mode wants it.
fn seems_interleaved(image: &[u8]) -> bool {
    match Header::find(image) {
        Some((header, mapping)) => mapping == Mapping::HiRom && !header.agrees_with(mapping),
        None => has_header(image),
    }
}

/// Looks where each mapping has it, and in the middle block, where interleaving puts it.
fn has_header(image: &[u8]) -> bool {
    let middle = image.len() / BANK_SIZE / 2 * BANK_SIZE;
    Header::find(image).is_some() || Header::at(image, middle + Mapping::LoRom.header_offset()).is_some()
}

/// Goes by where the cartridge's header is, since the size of a cut file says nothing.
pub(crate) fn copier_header_size(file: &[u8]) -> usize {
    let fits_with_one = file.get(COPIER_HEADER_SIZE..).is_some_and(has_header);
    let has_extra_bytes = file.len() % 1024 == COPIER_HEADER_SIZE;
    if fits_with_one && (has_extra_bytes || !has_header(file)) { COPIER_HEADER_SIZE } else { 0 }
}

/// The size and MD5 of the known image that `file` is an overdump of, or else its own, in one pass.
fn trim_overdump(file: &[u8], known: &[Known]) -> (usize, String) {
    let mut sizes: Vec<usize> = known.iter().map(|image| image.size).filter(|&size| size < file.len()).collect();
    sizes.sort_unstable();
    sizes.dedup();
    let (mut hasher, mut hashed) = (Md5::new(), 0);
    for size in sizes {
        hasher.update(&file[hashed..size]);
        hashed = size;
        let md5 = hex::encode(hasher.clone().finalize());
        if known.iter().any(|image| image.md5 == md5) && is_overdump(&file[..size], &file[size..]) {
            return (size, md5);
        }
    }
    hasher.update(&file[hashed..]);
    (file.len(), hex::encode(hasher.finalize()))
}

/// Past the ROM's end a dumper reads $00, $FF or a mirror of some bank.
fn is_overdump(image: &[u8], tail: &[u8]) -> bool {
    tail.chunks(BANK_SIZE).all(|block| {
        [0x00, 0xFF].iter().any(|fill| block.iter().all(|byte| byte == fill))
            || image.chunks(BANK_SIZE).any(|bank| bank.starts_with(block))
    })
}

/// The known image that `file` is an interleaving of, and its MD5.
fn restore_order(file: &[u8], known: &[Known]) -> Option<(Vec<u8>, String)> {
    if !file.len().is_multiple_of(2 * BANK_SIZE) || !known.iter().any(|image| image.size == file.len()) {
        return None;
    }
    let blocks: Vec<&[u8]> = file.chunks(BANK_SIZE).collect();
    let half = blocks.len() / 2;
    // A hack with a checksum of its own is ruled out here, without being hashed again.
    let checksums: Vec<u16> = known.iter().filter_map(|image| image.checksum).collect();
    let has_known_header = |block: &[u8], mapping| {
        let Some(header) = Header::at(block, Mapping::LoRom.header_offset()) else { return false };
        checksums.is_empty() || checksums.contains(&header.checksum) && header.agrees_with(mapping)
    };
    for place_of in INTERLEAVINGS {
        let banks: Vec<&[u8]> = (0..blocks.len()).map(|bank| blocks[place_of(bank, half)]).collect();
        // LoROM has its header in the first block, and HiROM in the second.
        if !has_known_header(banks[0], Mapping::LoRom) && !has_known_header(banks[1], Mapping::HiRom) {
            continue;
        }
        let image = banks.concat();
        let md5 = crate::md5_of(&image);
        if known.iter().any(|image| image.md5 == md5) {
            return Some((image, md5));
        }
    }
    None
}
