//! `romdelve`

use std::fmt::{Debug, Display};
use std::path::{Path, PathBuf};

use romdelve::games::golden_sun::GoldenSun;
use romdelve::games::lufia2::Lufia2;
use romdelve::games::rogue::Rogue;
use romdelve::games::slashem::Slashem;
use romdelve::games::{PatchBase, Patched};
use romdelve::snes::Patch;
use romdelve::table::Table;
use romdelve::{
    Checksum, Dump, EditProblem, Error, Game, Picture, Reason, Result, Source, Status, Trust, Verification,
};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::AutoTraits;

fn free_items() {
    let _ = |it: romdelve::Result<u8>| -> std::result::Result<u8, Error> { it };
    let _ = |it: romdelve::Result<u8, u16>| -> std::result::Result<u8, u16> { it };
}

fn checksum() {
    implements! { Checksum: Clone + Copy + Debug + Eq + PartialEq + Serialize + AutoTraits }
    has_fields! { Checksum => stored: u16, computed: u16 }
}

fn dump() {
    implements! { Dump: Debug + AutoTraits }
    let _: fn(Vec<u8>) -> Result<Dump> = Dump::from_bytes;
    let _: fn() -> Dump = Dump::demo;
    let _: fn(&Dump) -> &Verification = Dump::verification;
    let _: fn(Dump, Trust) -> Result<Game> = Dump::open;
    fn read(path: impl AsRef<Path>) -> Result<Dump> {
        Dump::read(path)
    }
}

fn edit_problem() {
    implements! { EditProblem: Clone + Debug + Display + Eq + PartialEq + AutoTraits }
    has_fields! { EditProblem =>
        file: PathBuf, table: Option<String>, row: Option<u16>, field: Option<String>, message: String
    }
}

fn error() {
    implements! { Error: Debug + Display + std::error::Error + Send + Sync + Unpin }
    has_variant! { Error::Read => path: PathBuf, cause: std::io::Error }
    has_variant! { Error::Write => path: PathBuf, cause: std::io::Error }
    has_variant! { Error::TooLarge => what: String, limit: u64 }
    has_variant! { Error::Archive => problem: String }
    has_variant! { Error::Patch => problem: String }
    let _: fn(Box<Verification>) -> Error = Error::Unverified;
    has_variant! { Error::WrongGame => found: String, wanted: String }
    has_variant! { Error::Anchor => table: String, anchor: String, problem: String }
    has_variant! { Error::Damaged => table: String, row: usize, address: String, problem: String }
    has_variant! { Error::Emulation => address: String, problem: String }
    has_variant! { Error::UnknownCode => routines: String }
    has_variant! { Error::Invalid => what: String, found: String, allowed: String }
    has_variant! { Error::Name => kind: String, name: String, shared: bool, candidates: Vec<String> }
    has_variant! { Error::Edits => problems: Vec<EditProblem>, more: bool }
    has_variant! { Error::Format => problem: String }
}

fn game() {
    implements! { Game: Clone + Debug + AutoTraits }
    let _: fn(Lufia2) -> Game = Game::Lufia2;
    let _: fn(Slashem) -> Game = Game::Slashem;
    let _: fn(Rogue) -> Game = Game::Rogue;
    let _: fn(GoldenSun) -> Game = Game::GoldenSun;
    let _: fn(&Game, &Patch, PatchBase) -> Result<Patched> = Game::patched;
    let _: fn(&Game, PatchBase) -> &[u8] = Game::file_start;
    let _: fn(&Game) -> &Verification = Game::verification;
    let _: fn(&Game) -> &[u8] = Game::image;
    let _: fn(&Game) -> Vec<Table<'_>> = Game::tables;
    let _: for<'s> fn(&'s Game, &str) -> Result<Table<'s>> = Game::table;
    let _: fn(Game) -> Result<Lufia2> = Game::into_lufia2;
    let _: fn(Game) -> Result<Slashem> = Game::into_slashem;
    let _: fn(Game) -> Result<Rogue> = Game::into_rogue;
    let _: fn(Game) -> Result<GoldenSun> = Game::into_golden_sun;
    fn choose_tables<'a>(it: &'a Game, names: &[impl AsRef<str>]) -> Result<Vec<Table<'a>>> {
        Game::choose_tables(it, names)
    }
}

fn picture() {
    implements! { Picture: Clone + Debug + Eq + PartialEq + AutoTraits }
    let _: fn(&Picture) -> usize = Picture::width;
    let _: fn(&Picture) -> usize = Picture::height;
    let _: fn(&Picture) -> &[[u8; 4]] = Picture::pixels;
    let _: fn(&Picture, usize) -> Picture = Picture::enlarged;
    let _: fn(&Picture) -> Result<Vec<u8>> = Picture::to_png;
}

fn reason() {
    implements! { Reason: Clone + Copy + Debug + Eq + PartialEq + Serialize + AutoTraits }
    is_numbered! { Reason =>
        UnknownHash = 0, Cut = 1, OtherRegion = 2, OtherVersion = 3, Interleaved = 4, OtherGame = 5, Script = 6,
        Damaged = 7, Extracted = 8, NotARom = 9
    }
}

fn source() {
    implements! { Source: Clone + Debug + DeserializeOwned + Eq + JsonSchema + PartialEq + Serialize + AutoTraits }
    has_fields! { Source => game: String, release: String, md5: String, verified: bool }
}

fn status() {
    implements! { Status: Clone + Copy + Debug + Eq + PartialEq + Serialize + AutoTraits }
    is_numbered! { Status => Verified = 0, Modified = 1, Unsupported = 2, Unknown = 3 }
}

fn trust() {
    implements! { Trust: Clone + Copy + Debug + Default + Eq + PartialEq + AutoTraits }
    is_numbered! { Trust => KnownOnly = 0, AllowModified = 1 }
}

fn verification() {
    implements! { Verification: Clone + Debug + Eq + PartialEq + Serialize + AutoTraits }
    has_fields! { Verification =>
        game: Option<String>, release: Option<String>, name: Option<String>, status: Status, reason: Option<Reason>,
        message: String, md5: String, sha1: Option<String>, size: usize, copier_header: bool, overdump: usize,
        interleaved: bool, zip_entry: Option<String>, title: Option<String>, checksum: Option<Checksum>,
        broken_anchors: Vec<String>
    }
    let _: fn(&Verification) -> String = Verification::label;
}
