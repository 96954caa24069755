//! SLASH'EM, NetHack and Rogue, on small executables that are built in memory.

mod recognition;
mod rogue;
mod slashem;

/// `file` with the one occurrence of `old` overwritten.
fn replacing(mut file: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    let places: Vec<usize> = memchr::memmem::find_iter(&file, old).collect();
    assert_eq!(places.len(), 1, "{old:?}");
    file[places[0]..][..new.len()].copy_from_slice(new);
    file
}
