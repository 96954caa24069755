//! Saying what any file is, so that none is blamed for being a bad file of another kind.

use std::path::Path;

use serde::Serialize;

use super::Dump;
use super::lufia2::cave::{BatterySave, RamDump};
use super::project::MANIFEST;
use crate::edit::Edits;
use crate::io::archive::Archive;
use crate::io::input::{self, Input};
use crate::snes::{Patch, PatchFormat, state};
use crate::{Error, Reason, Result};

const PNG: &[u8] = b"\x89PNG";

/// What a file is meant as. It may still be damaged, which its own reader will say.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FileKind {
    /// A cartridge or an executable.
    Dump,
    /// IPS, BPS or Archipelago's.
    Patch,
    /// An archive that has a project's folder.
    Project,
    /// A project's `romdelve.yaml` without its folder.
    Manifest,
    /// Tables as YAML, JSON or a sheet, or an archive of those.
    Edits,
    /// Tables as a spreadsheet's own file.
    Workbook,
    /// A PNG file.
    Picture,
    /// A map from Tiled.
    Map,
    /// Source code for Asar.
    Assembly,
    /// A description of a cartridge's tables.
    Spec,
    /// A spec's `.tbl` file.
    Characters,
    /// A party, its foes and its commands.
    Battle,
    /// A save state, or a dump of work RAM.
    State,
    /// A battery save.
    Save,
}

impl FileKind {
    /// What `file` is, by its content or else by the ending of its `name`. The error says why it is nothing known.
    pub fn of(name: &str, file: &[u8]) -> Result<Self> {
        let single = match Input::from_bytes(file.to_vec())? {
            Input::Single(content) => Some(content.bytes),
            // Its names come first, since a project's folder may also hold the image that was built from it.
            Input::Archive(mut archive) => match Self::of_archive(&mut archive) {
                Some(kind) => return Ok(kind),
                None => None,
            },
        };
        let dump = Dump::from_bytes(file.to_vec());
        let found = dump.as_ref().map(Dump::verification);
        if found.is_ok_and(|found| found.game.is_some()) {
            return Ok(Self::Dump);
        }
        // Part of a state can look like some other game's header.
        let kind = single
            .and_then(|content| Self::of_content(&content))
            .or_else(|| RamDump::from_bytes(file.to_vec()).is_ok_and(|ram| ram.is_of_the_game()).then_some(Self::State))
            .or_else(|| found.is_ok_and(|found| found.reason != Some(Reason::NotARom)).then_some(Self::Dump))
            .or_else(|| Patch::unpack(file.to_vec()).is_ok().then_some(Self::Patch))
            .or_else(|| holds_a_saved_game(file).then_some(Self::Save))
            .or_else(|| Self::of_ending(name));
        kind.ok_or_else(|| {
            dump.map_or_else(|error| error, |dump| Error::Unverified(Box::new(dump.verification().clone())))
        })
    }

    /// What a file that is in no archive is, if it is no dump.
    pub(super) fn of_content(file: &[u8]) -> Option<Self> {
        match input::text(file) {
            _ if PatchFormat::is_any_patch(file) => Some(Self::Patch),
            _ if state::state_name(file).is_some() => Some(Self::State),
            _ if file.starts_with(PNG) => Some(Self::Picture),
            _ if holds_a_saved_game(file) => Some(Self::Save),
            text => Self::of_text(&text.ok()?),
        }
    }

    fn of_text(text: &str) -> Option<Self> {
        let keys = outer_keys(text);
        let has = |key| keys.contains(&key);
        Some(match () {
            () if has("spec") => Self::Spec,
            () if has("project") => Self::Manifest,
            () if has("tables") => Self::Edits,
            () if has("party") || has("foes") || has("rounds") => Self::Battle,
            () if text.trim_start().starts_with('<') && text.contains("<tileset") => Self::Map,
            () => Edits::is_sheet(text).then_some(Self::Edits)?,
        })
    }

    /// The kinds that are known by the names of an archive's entries.
    pub(super) fn of_archive(archive: &mut Archive) -> Option<Self> {
        let names = archive.names().ok()?;
        let has = |file: &str| names.iter().any(|name| Path::new(name).ends_with(file));
        let mut files =
            names.iter().filter(|name| !name.ends_with('/') && !input::is_hidden(Path::new(name))).peekable();
        match () {
            () if has(MANIFEST) => Some(Self::Project),
            () if has("xl/workbook.xml") || has("mimetype") && has("content.xml") => Some(Self::Workbook),
            () => (files.peek().is_some() && files.all(|name| Self::of_ending(name) == Some(Self::Edits)))
                .then_some(Self::Edits),
        }
    }

    fn of_ending(name: &str) -> Option<Self> {
        Some(match Path::new(name).extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "yaml" | "yml" | "json" | "csv" | "tsv" => Self::Edits,
            "xlsx" | "xlsm" | "xls" | "xlsb" | "ods" => Self::Workbook,
            "ips" | "bps" | "apl2ac" => Self::Patch,
            "tmx" => Self::Map,
            "asm" => Self::Assembly,
            "tbl" => Self::Characters,
            "state" => Self::State,
            "srm" | "sav" => Self::Save,
            _ => return None,
        })
    }

    /// Such as `a battery save`.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Dump => "a dump",
            Self::Patch => "a patch",
            Self::Project => "a project",
            Self::Manifest => "a project's list of steps",
            Self::Edits => "a file of tables or edits",
            Self::Workbook => "a workbook",
            Self::Picture => "a picture",
            Self::Map => "a map from Tiled",
            Self::Assembly => "source code for Asar",
            Self::Spec => "a spec",
            Self::Characters => "a spec's character table",
            Self::Battle => "a battle file",
            Self::State => "a save state",
            Self::Save => "a battery save",
        }
    }

    /// What to do with it, if it is of use only within a project.
    pub fn way_into_a_project(self) -> Option<&'static str> {
        match self {
            Self::Manifest => Some("give its whole folder, or a zip of that"),
            Self::Map => Some("put it in a project's `maps` step, and give that project"),
            Self::Assembly => Some("put it in a project's `asm` step, and build that on the command line"),
            _ => None,
        }
    }
}

fn holds_a_saved_game(file: &[u8]) -> bool {
    BatterySave::from_bytes(file.to_vec()).is_ok_and(|save| !save.used_slots().is_empty())
}

/// The least indented keys of YAML or JSON. It is not parsed, so that a file with a mistake still finds its own reader.
fn outer_keys(text: &str) -> Vec<&str> {
    fn key(line: &str) -> Option<(usize, &str)> {
        let (key, _) = line.split_once(':')?;
        let bare = key.trim_start_matches([' ', '{']).trim_matches(['"', '\'']);
        bare.chars().all(char::is_alphanumeric).then_some((key.len() - key.trim_start().len(), bare))
    }
    let least = text.lines().filter_map(key).map(|(indent, _)| indent).min();
    text.lines().filter_map(key).filter(|&(indent, _)| Some(indent) == least).map(|(_, key)| key).collect()
}
