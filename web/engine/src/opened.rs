//! A game that is open, and the changes that are made to it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use romdelve::diff::Diff;
use romdelve::edit::Edits;
use romdelve::games::lufia2::{Lufia2, Sprites};
use romdelve::games::project::Project;
use romdelve::games::{Bases, Layer, PatchStack};
use romdelve::snes::{COPIER_HEADER_SIZE, Patch, PatchBase, PatchFormat};
use romdelve::spec::Spec;
use romdelve::table::Catalog;
use romdelve::{Diagnostic, Dump, Error, Game, Remedy, Trust};
use serde_json::{Value, json};
use wasm_bindgen::JsError;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Result, json};

/// Edits and pictures, which are applied all together.
#[wasm_bindgen]
#[derive(Default)]
pub struct Revision {
    edits: Edits,
    sprites: Option<Sprites>,
    bases: Vec<(String, Vec<u8>)>,
}

#[wasm_bindgen]
impl Revision {
    /// One that changes nothing.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds YAML, a sheet, a workbook, or an archive of those.
    #[wasm_bindgen(js_name = addEdits)]
    pub fn add_edits(&mut self, name: &str, file: &[u8]) {
        self.edits.add(name, file);
    }

    /// Adds a monster's picture.
    #[wasm_bindgen(js_name = addPicture)]
    pub fn add_picture(&mut self, name: &str, file: Vec<u8>) {
        self.sprites.get_or_insert_default().add(name, file);
    }

    /// Adds an image that some of the files were exported from.
    #[wasm_bindgen(js_name = addBase)]
    pub fn add_base(&mut self, name: &str, file: Vec<u8>) {
        self.bases.push((name.to_owned(), file));
    }
}

/// Patches, in the order in which they are applied.
#[wasm_bindgen]
#[derive(Default)]
pub struct Patches {
    layers: Vec<Layer>,
}

#[wasm_bindgen]
impl Patches {
    /// None yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a patch. Its user may have said whether it was made for a dump with a copier header.
    pub fn add(&mut self, name: &str, file: Vec<u8>, is_headered: Option<bool>, may_overlap: bool) -> Result<()> {
        let mut layer = Layer::new(name, Patch::unpack(file).map_err(naming(name))?);
        layer.base = is_headered.map(base);
        layer.may_overlap = may_overlap;
        self.layers.push(layer);
        Ok(())
    }
}

/// A spec, with its character tables.
#[wasm_bindgen]
pub struct Described {
    text: String,
    tables: Vec<(String, Vec<u8>)>,
}

#[wasm_bindgen]
impl Described {
    /// One that has no character table yet.
    #[wasm_bindgen(constructor)]
    pub fn new(spec: &[u8]) -> Result<Self> {
        Ok(Self { text: romdelve::text_of(spec)?.into(), tables: Vec::new() })
    }

    /// Adds a character table.
    pub fn add(&mut self, name: String, file: Vec<u8>) {
        self.tables.push((name, file));
    }
}

/// A game as it is in its file, and as it is after the changes so far.
#[wasm_bindgen]
pub struct Opened {
    pub(crate) original: Game,
    pub(crate) game: Game,
    /// The game before the patches, and after each.
    steps: Vec<Game>,
    notes: Vec<String>,
    /// For each IPS patch, by its name, whether it was applied as one that was made for a copier header.
    ips_patches: BTreeMap<String, bool>,
    spec: Option<Spec>,
}

#[wasm_bindgen]
impl Opened {
    /// Opens a dump. The page asks before it gives one whose hash is not known.
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, file: Vec<u8>) -> Result<Self> {
        let original = open(file, None).map_err(naming(name))?;
        let (steps, notes, ips_patches, spec) = Default::default();
        Ok(Self { game: original.clone(), original, steps, notes, ips_patches, spec })
    }

    /// Reads the dump again, as a spec describes it. If that is refused, the answer is as for patches.
    pub fn describe(&mut self, name: &str, Described { text, tables }: Described) -> Result<Option<String>> {
        let spec = Spec::from_yaml(&text, &Vec::from_iter(tables.iter().map(|(name, file)| (&**name, &**file))));
        let header = vec![0; if self.original.verification().copier_header { COPIER_HEADER_SIZE } else { 0 }];
        match open([&header, self.original.image()].concat(), Some(&spec)) {
            Ok(game) => (self.original, self.game, self.spec) = (game.clone(), game, Some(spec)),
            Err(error) => return refused(name, error),
        }
        Ok(None)
    }

    /// Takes another image, such as a finished hack, for what the game has become. A refusal is as for patches.
    #[wasm_bindgen(js_name = replaceImage)]
    pub fn replace_image(&mut self, name: &str, file: Vec<u8>) -> Result<Option<String>> {
        match open(file, self.spec.as_ref()).and_then(|game| self.original.check_is_version(&game).map(|()| game)) {
            Ok(game) => self.game = game,
            Err(error) => return refused(name, error),
        }
        Ok(None)
    }

    /// Applies patches. If one is refused, nothing changes, and the answer lists the problems and the ways past them.
    pub fn patch(&mut self, Patches { mut layers }: Patches) -> Result<Option<String>> {
        let mut settled = Vec::new();
        let stack = loop {
            let problems = match PatchStack::new(self.game.clone(), &layers) {
                Ok(stack) => break stack,
                Err(Error::Patches { problems, .. }) => problems,
                Err(other) => return Err(other.into()),
            };
            let refused = layers.iter().position(|layer| problems[0].file.as_deref() == Some(layer.name.as_ref()));
            match (problems[0].remedy, refused) {
                // A known hash has settled which layout the patch is for, so there is nothing to ask.
                (Some(Remedy::UseBase(base)), Some(index)) if !settled.contains(&index) => {
                    layers[index].base = Some(base);
                    settled.push(index);
                }
                _ => return json(&Vec::from_iter(problems.iter().map(refusal))).map(Some),
            }
        };
        for (layer, doubt) in layers.iter().zip(stack.doubts()) {
            self.notes.extend(doubt.as_ref().map(|doubt| format!("{}: {doubt}", layer.name)));
            if layer.patch.format() == PatchFormat::Ips {
                self.ips_patches.insert(layer.name.clone(), layer.base == Some(PatchBase::Headered));
            }
        }
        self.steps = stack.into_images();
        self.game = self.steps[layers.len()].clone();
        Ok(None)
    }

    /// Builds a project on the game. If it is refused, nothing changes, and the answer is as for patches.
    pub fn build(&mut self, name: &str, archive: Vec<u8>) -> Result<Option<String>> {
        match Project::from_archive(archive).and_then(|project| project.build(self.game.clone())) {
            Ok(built) => {
                self.notes.extend(built.notes.iter().map(ToString::to_string));
                self.game = built.game().clone();
                self.steps.extend(built.images.into_iter().skip(1));
                Ok(None)
            }
            Err(error) => refused(name, error),
        }
    }

    /// Applies edits and pictures. If they are refused, nothing changes, and the answer is as for patches.
    pub fn revise(&mut self, Revision { edits, sprites, bases }: Revision) -> Result<Option<String>> {
        let open_base = |(name, file): (String, _)| open(file, self.spec.as_ref()).map_err(naming(&name));
        let bases = bases.into_iter().map(open_base).collect::<Result<Vec<_>>>()?;
        let mut earlier = vec![self.original.clone()];
        earlier.extend(self.steps.iter().rev().skip(1).rev().cloned());
        match self.game.with_edits_from(Bases { earlier: &earlier, others: &bases }, &edits, sprites.as_ref()) {
            Ok(edited) => {
                self.notes.extend(edited.notes.iter().map(ToString::to_string));
                self.game = edited.game;
                Ok(None)
            }
            Err(ref error @ Error::Edits { ref problems, .. }) => {
                let ask = problems.iter().any(|problem| problem.remedy == Some(Remedy::GiveBase)).then_some("base");
                let files = BTreeSet::from_iter(problems.iter().map(|problem| &problem.file));
                json(&json!([{"files": files, "message": error.to_string(), "ask": ask}])).map(Some)
            }
            Err(other) => Err(other.into()),
        }
    }

    /// What the game is before and after the changes, what their author should know, and which tables it has.
    pub fn summary(&self) -> Result<String> {
        let tables: Vec<&str> = self.game.tables().iter().map(|table| table.name()).collect();
        json(&json!({
            "original": self.original.verification(),
            "cleaning": self.original.verification().cleaning_notes(),
            "changed": self.is_changed().then(|| self.game.verification()),
            "label": self.game.verification().label(),
            "notes": self.notes,
            "ips_patches": self.ips_patches,
            "tables": tables,
            "is_lufia2": matches!(self.game, Game::Lufia2(_)),
            "is_snes": self.game.mapping().is_some(),
            "file_ending": self.game.file_ending(),
            "is_editable": self.game.is_editable() && !tables.is_empty(),
        }))
    }

    /// How many rows of each table the changes touch.
    pub fn differences(&self) -> Result<String> {
        let diff = Diff::between(&self.original, &self.game, &[])?;
        let sections = diff.notes();
        let tables = sections.iter().map(|section| json!({"table": section.table, "summary": section.summary()}));
        json(&json!({"bytes": diff.counted_bytes, "tables": Vec::from_iter(tables), "unreadable": diff.unreadable}))
    }
}

impl Opened {
    pub(crate) fn is_changed(&self) -> bool {
        self.game.image() != self.original.image()
    }

    pub(crate) fn lufia2(&self) -> Result<&Lufia2> {
        match &self.game {
            Game::Lufia2(game) => Ok(game),
            _ => Err(JsError::new("this is only for Lufia II")),
        }
    }
}

pub(crate) fn base(is_headered: bool) -> PatchBase {
    if is_headered { PatchBase::Headered } else { PatchBase::Headerless }
}

/// A problem as the page takes it. `ask` names the question that leads past it.
fn refusal(problem: &Diagnostic) -> Value {
    let ask = match problem.remedy {
        Some(Remedy::UseBase(_) | Remedy::StateBase(_)) => Some("header"),
        Some(Remedy::AllowOverlap) => Some("overlap"),
        Some(Remedy::ApplyAlone) => Some("alone"),
        Some(Remedy::GiveBase) => Some("base"),
        None => None,
    };
    json!({"files": [problem.file], "message": format!("{problem}."), "ask": ask})
}

fn refused(name: &str, error: Error) -> Result<Option<String>> {
    json(&json!([{"files": [name], "message": format!("{name}: {error}"), "ask": null}])).map(Some)
}

fn open(file: Vec<u8>, spec: Option<&Spec>) -> romdelve::Result<Game> {
    match spec {
        Some(spec) => Dump::from_bytes_with_spec(file, spec),
        None => Dump::from_bytes_of_any_cartridge(file),
    }?
    .open(Trust::AllowModified)
}

/// Puts the file's name before an error.
pub(crate) fn naming<E: Display>(name: &str) -> impl Fn(E) -> JsError {
    move |error| JsError::new(&format!("{name}: {error}"))
}
