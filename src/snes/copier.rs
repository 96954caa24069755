//! The 512 bytes that a copier device puts before an image.

/// Bytes in the header that copier devices put before the image.
pub const COPIER_HEADER_SIZE: usize = 512;

/// The header that gives a file of it and `image` this CRC-32, among those that the usual copiers write.
///
/// A header could be forged for any CRC, which would then prove nothing about the image. These are too few for that.
pub(crate) fn header_giving(crc: u32, image: &[u8]) -> Option<Vec<u8>> {
    let mut of_image = crc32fast::Hasher::new();
    of_image.update(image);
    usual_headers(image.len()).find(|header| {
        let mut of_file = crc32fast::Hasher::new();
        of_file.update(header);
        of_file.combine(&of_image);
        of_file.finalize() == crc
    })
}

/// A size in blocks of 8 KiB, a byte of modes, and for a Super Wild Card its mark.
fn usual_headers(image_size: usize) -> impl Iterator<Item = Vec<u8>> {
    const WILD_CARD_MARK: &[u8] = &[0xAA, 0xBB, 0x04];
    let [low, high] = ((image_size / 0x2000) as u16).to_le_bytes();
    (0..=u8::MAX).flat_map(move |modes| {
        [&[], WILD_CARD_MARK].map(|mark| {
            let mut header = [&[low, high, modes, 0, 0, 0, 0, 0], mark].concat();
            header.resize(COPIER_HEADER_SIZE, 0);
            header
        })
    })
}
