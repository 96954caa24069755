//! The files of a new project.

use std::path::PathBuf;

use serde_json::json;

use super::manifest::{VERSION, check_name};
use super::{Files, MANIFEST, Project};
use crate::export::{edits_schema, to_json};
use crate::{Dump, Error, Game, Result, Trust};

const IGNORED: &str = "\
# These hold the game itself, or its art.
/build/
/maps/*.png
*.sfc
*.smc
# What an editor needs for completion. `romdelve init` writes it.
*.schema.json
";

const LUFIA2_EDITS: &str = "\
# Give only what is to change. `romdelve extract ROM` shows what there is.
format: 1
tables:
  monsters:
    - {id: 0, gold: 100}
";

const OTHER_EDITS: &str = "\
# Give only what is to change. `romdelve tables ROM` lists the tables.
format: 1
tables: {}
";

/// The first line of a file of edits, by which editors find its schema.
pub(super) const EDITS_HEADING: &str = "# yaml-language-server: $schema=../edits.schema.json\n";

impl Project {
    /// The files of a small project that builds. With a `game`, it is one for that release.
    pub fn starter(name: &str, game: Option<&Game>) -> Result<Files> {
        let mut files = skeleton(name, game, &[("edits", "tables")])?;
        let edits = if game.is_none_or(|game| game.as_lufia2().is_some()) { LUFIA2_EDITS } else { OTHER_EDITS };
        files.insert("tables/changes.yaml".into(), [EDITS_HEADING, edits].concat().into());
        Ok(files)
    }
}

/// What every project has, with these `steps`.
pub(super) fn skeleton(name: &str, game: Option<&Game>, steps: &[(&str, &str)]) -> Result<Files> {
    check_name(name).map_err(Error::format)?;
    let release = match game.and_then(|game| game.verification().release.as_ref()) {
        Some(release) => format!("release: {} # The dump that it needs.", json!(release)),
        None => "# release: usa # The dump that it needs.".to_owned(),
    };
    let steps = String::from_iter(steps.iter().map(|(kind, path)| format!("  - {kind}: {path}\n")));
    let manifest = format!(
        "# yaml-language-server: $schema=project.schema.json\nproject: {VERSION}\nname: {}\n{release}\n\n\
         # Names for flags, as in `set_flag met_the_ogre`. Each is given a free one.\nflags: []\n\n\
         # They are applied in order. A step is one of patch, edits, asm, sprites and maps.\nsteps:\n{steps}",
        json!(name)
    );
    let game = game.cloned().map_or_else(|| Dump::demo().open(Trust::KnownOnly), Ok)?;
    let files = [
        (MANIFEST, manifest),
        (".gitignore", IGNORED.to_owned()),
        ("project.schema.json", include_str!("../../../specs/project.schema.json").to_owned()),
        ("edits.schema.json", to_json(&edits_schema(&game.tables()))?),
    ];
    Ok(files.into_iter().map(|(name, text)| (PathBuf::from(name), text.into_bytes())).collect())
}
