//! A game that is open, and the changes that are made to it.

use std::collections::BTreeSet;
use std::fmt::Display;

use romdelve::diff::Diff;
use romdelve::edit::Edits;
use romdelve::games::lufia2::{Lufia2, Sprites};
use romdelve::games::project::{Files, Project};
use romdelve::games::{Bases, Layer, PatchBase, PatchStack};
use romdelve::snes::{Patch, PatchFormat};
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
    bases: Vec<Game>,
}

#[wasm_bindgen]
impl Revision {
    /// One that changes nothing.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file of YAML or CSV.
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
    pub fn add_base(&mut self, name: &str, file: Vec<u8>) -> Result<()> {
        self.bases.push(open(file).map_err(naming(name))?);
        Ok(())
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

/// The files of a project.
#[wasm_bindgen]
#[derive(Default)]
pub struct Folder {
    files: Files,
}

#[wasm_bindgen]
impl Folder {
    /// An empty one.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, by its path from the manifest's folder.
    pub fn add(&mut self, path: &str, file: Vec<u8>) {
        self.files.insert(path.into(), file);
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
    /// The names of the patches that could have been made for a copier header.
    ips_patches: Vec<String>,
}

#[wasm_bindgen]
impl Opened {
    /// Opens a dump. The page asks before it gives one whose hash is not known.
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, file: Vec<u8>) -> Result<Self> {
        let original = open(file).map_err(naming(name))?;
        Ok(Self { game: original.clone(), original, steps: Vec::new(), notes: Vec::new(), ips_patches: Vec::new() })
    }

    /// Takes another image, such as a finished hack, for what the game has become.
    #[wasm_bindgen(js_name = replaceImage)]
    pub fn replace_image(&mut self, name: &str, file: Vec<u8>) -> Result<()> {
        self.game = open(file).map_err(naming(name))?;
        Ok(())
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
                self.ips_patches.push(layer.name.clone());
            }
        }
        self.steps = stack.into_images();
        self.game = self.steps[layers.len()].clone();
        Ok(None)
    }

    /// Builds a project on the game. If it is refused, nothing changes, and the answer is as for patches.
    pub fn build(&mut self, name: &str, Folder { files }: Folder) -> Result<Option<String>> {
        match Project::from_files(&files).and_then(|project| project.build(self.game.clone())) {
            Ok(built) => {
                self.notes.extend(built.notes.iter().map(ToString::to_string));
                self.game = built.game().clone();
                self.steps.extend(built.images.into_iter().skip(1));
                Ok(None)
            }
            Err(error) => {
                json(&json!([{"files": [name], "message": format!("{name}: {error}"), "ask": null}])).map(Some)
            }
        }
    }

    /// Applies edits and pictures. If they are refused, nothing changes, and the answer is as for patches.
    pub fn revise(&mut self, Revision { edits, sprites, bases }: Revision) -> Result<Option<String>> {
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

fn open(file: Vec<u8>) -> romdelve::Result<Game> {
    Dump::from_bytes_of_any_cartridge(file)?.open(Trust::AllowModified)
}

/// Puts the file's name before an error.
fn naming<E: Display>(name: &str) -> impl Fn(E) -> JsError {
    move |error| JsError::new(&format!("{name}: {error}"))
}
