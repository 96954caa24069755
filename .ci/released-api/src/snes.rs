//! `romdelve::snes`

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::path::Path;
use std::str::FromStr;

use romdelve::snes::{Address, Offset, Patch, PatchFormat};
use romdelve::{Error, Result, snes};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::AutoTraits;

fn free_items() {
    const _: usize = snes::COPIER_HEADER_SIZE;
}

fn address() {
    implements! { Address:
        Clone + Copy + Debug + DeserializeOwned + Display + Eq + FromStr<Err = Error> + Hash + Ord + PartialEq +
        PartialOrd + Serialize + AutoTraits
    }
    let _: fn(Address) -> Result<Offset> = Address::offset;
    const fn new(bank: u8, within: u16) -> Address {
        Address::new(bank, within)
    }
    const fn from_long(long: u32) -> Address {
        Address::from_long(long)
    }
    const fn long(it: Address) -> u32 {
        Address::long(it)
    }
    const fn bank(it: Address) -> u8 {
        Address::bank(it)
    }
    const fn within_bank(it: Address) -> u16 {
        Address::within_bank(it)
    }
}

fn offset() {
    implements! { Offset:
        Clone + Copy + Debug + Display + Eq + Hash + Ord + PartialEq + PartialOrd + Serialize + AutoTraits
    }
    has_fields! { Offset => 0: usize }
    let _ = |it: Offset| Offset(it.0);
    let _: fn(Offset) -> Result<Address> = Offset::address;
}

fn patch() {
    implements! { Patch: Clone + Debug + Eq + PartialEq + AutoTraits }
    let _: fn(Vec<u8>) -> Result<Patch> = Patch::from_bytes;
    let _: fn(&[u8], &[u8], PatchFormat) -> Result<Patch> = Patch::between;
    let _: fn(&Patch, &[u8]) -> Result<Vec<u8>> = Patch::apply;
    let _: fn(&Patch) -> PatchFormat = Patch::format;
    let _: fn(Patch) -> Vec<u8> = Patch::into_bytes;
    fn read(path: impl AsRef<Path>) -> Result<Patch> {
        Patch::read(path)
    }
}

fn patch_format() {
    implements! { PatchFormat: Clone + Copy + Debug + Eq + PartialEq + AutoTraits }
    is_numbered! { PatchFormat => Ips = 0, Bps = 1 }
}
