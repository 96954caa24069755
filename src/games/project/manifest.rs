//! Reading `romdelve.yaml`, and the files that its steps name.

use std::path::Path;

use serde_json::{Map, Value};

use super::folder::{Folder, Wanted, within};
use super::{MANIFEST, Project, Step};
use crate::diagnostic::{At, Diagnostics, quoted, shown};
use crate::edit::Edits;
use crate::games::Layer;
use crate::games::lufia2::Sprites;
use crate::games::lufia2::tiled::Maps;
use crate::io::yaml;
use crate::number::whole_number;
use crate::snes::{Patch, PatchBase};
use crate::table::check_version;
use crate::table::finder::unknown;
use crate::{Error, Result, number};

/// The `project` that this release writes.
pub(super) const VERSION: u32 = 1;

const KEYS: [&str; 5] = ["project", "name", "release", "flags", "steps"];
const STEPS: [&str; 5] = ["patch", "edits", "asm", "sprites", "maps"];
const PATCH_OPTIONS: [&str; 2] = ["header", "overlap"];
/// Every step's image is kept, since a later step's files may have been exported from it.
const MOST_STEPS: usize = 64;
const LONGEST_NAME: usize = 64;

pub(super) fn read(folder: &Folder) -> Result<Project> {
    let manifest = folder.label(Path::new(MANIFEST));
    let content = folder
        .read(Path::new(MANIFEST), Wanted::OneFile)
        .map_err(|cause| Error::format(format!("{cause}; `romdelve init DIR` starts a project")))?;
    let (at, problems) = (At::file(&manifest), Diagnostics::default());
    let root = folder.root().map(Path::to_owned);
    let mut project = Project {
        name: String::new(),
        manifest: manifest.clone(),
        release: None,
        flags: Vec::new(),
        steps: Vec::new(),
        root,
        inputs: vec![manifest.clone()],
    };
    match problems.ok(&at, yaml::read_marking_repeats(&content[0].1)) {
        Some(Value::Object(keys)) => {
            let version = check_version("project", keys.get("project").and_then(whole_number), VERSION);
            if problems.ok(&at.field("project"), version).is_some() {
                project.fill(&keys, folder, at, &problems);
            }
        }
        None => {}
        Some(_) => problems.add(&at, format!("it must be a map with the keys {}", KEYS.join(", "))),
    }
    problems.into_result().map_err(|problems| Error::Project { problems })?;
    Ok(project)
}

/// A name that makes the same plain file on every system.
pub(super) fn check_name(name: &str) -> Result<(), String> {
    if name.is_empty() {
        return Err("give the project a name, such as `name: mint`".to_owned());
    }
    // macOS may store an accent, or a kana's voicing, apart from its letter.
    let is_mark = |letter| matches!(letter, '\u{300}'..='\u{36F}' | '\u{3099}' | '\u{309A}');
    let is_plain = |letter: char| letter.is_alphanumeric() || is_mark(letter) || " -_.+()'".contains(letter);
    if name.starts_with(char::is_alphanumeric) && name.chars().all(is_plain) && name.len() <= LONGEST_NAME {
        return Ok(());
    }
    Err(format!(
        "{} cannot name the files that are built; take up to {LONGEST_NAME} letters, digits, spaces and dashes",
        quoted(name)
    ))
}

impl Project {
    fn fill(&mut self, keys: &Map<String, Value>, folder: &Folder, at: At, problems: &Diagnostics) {
        keys.keys()
            .filter(|key| !KEYS.contains(&key.as_str()))
            .for_each(|key| problems.add(&at, unknown("key", key, &KEYS)));
        let given = |key: &str| keys.get(key).filter(|value| !value.is_null());
        let text = |key: &str| {
            given(key).map(|value| value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned()))
        };
        (self.name, self.release) = (text("name").unwrap_or_default(), text("release"));
        problems.ok(&at.field("name"), check_name(&self.name));
        self.flags =
            given("flags").and_then(|flags| problems.ok(&at.field("flags"), flags_in(flags))).unwrap_or_default();
        match given("steps").map(Value::as_array) {
            None => {}
            Some(Some(steps)) if steps.len() <= MOST_STEPS => {
                for (number, step) in (1..).zip(steps) {
                    problems
                        .ok(&at, self.add_step(step, folder).map_err(|problem| format!("step {number}: {problem}")));
                }
            }
            Some(_) => problems.add(
                &at.field("steps"),
                format!("it must be a list of up to {MOST_STEPS}, each such as `- edits: tables`"),
            ),
        }
    }

    fn add_step(&mut self, step: &Value, folder: &Folder) -> Result<(), String> {
        let step = step
            .as_object()
            .ok_or_else(|| format!("{} is no step; write one such as `- edits: tables`", shown(step)))?;
        let is_option = |key: &&String| step.contains_key("patch") && PATCH_OPTIONS.contains(&key.as_str());
        let [kind] = Vec::from_iter(step.keys().filter(|key| !is_option(key)))[..] else {
            return Err(format!("it must have just one of {}; put `- ` before each step", STEPS.join(", ")));
        };
        let wanted = match kind.as_str() {
            "patch" | "asm" => Wanted::OneFile,
            "edits" => Wanted::Edits,
            "sprites" => Wanted::Ending("png"),
            "maps" => Wanted::Ending("tmx"),
            other => return Err(unknown("step", other, &STEPS)),
        };
        let written = step[kind].as_str().ok_or_else(|| format!("{} is no file's name", shown(&step[kind])))?;
        let path = within(written).filter(|path| !path.as_os_str().is_empty());
        let path = path.ok_or_else(|| {
            format!("{} is not a file or a folder within the project; copy it there", quoted(written))
        })?;
        let mut files = folder.read(&path, wanted)?;
        self.inputs.extend(files.iter().map(|(name, _)| name.clone()));
        let step = match kind.as_str() {
            "patch" => {
                let (name, content) = files.remove(0);
                let layer = layer_of(&name, content, step)?;
                if let Some(Step::Patches(layers)) = self.steps.last_mut() {
                    layers.push(layer);
                    return Ok(());
                }
                Step::Patches(vec![layer])
            }
            "asm" if self.root.is_none() => {
                return Err("it needs Asar, so this project must be built on the command line, with `romdelve build`"
                    .to_owned());
            }
            "asm" => Step::Asm(path),
            "edits" => {
                let (mut edits, own) = (Edits::default(), folder.label(&path));
                files.into_iter().for_each(|(name, content)| edits.add_found(name, &content, &own));
                Step::Edits(edits)
            }
            "sprites" => {
                let mut sprites = Sprites::default();
                files.into_iter().for_each(|(name, content)| sprites.add(name, content));
                Step::Sprites(sprites)
            }
            _ => {
                let mut maps = Maps::default();
                files.into_iter().for_each(|(name, content)| maps.add(name, content));
                Step::Maps(maps)
            }
        };
        self.steps.push(step);
        Ok(())
    }
}

fn layer_of(name: &Path, content: Vec<u8>, step: &Map<String, Value>) -> Result<Layer, String> {
    let option = |key: &str| {
        step.get(key).map(|value| value.as_bool().ok_or(format!("`{key}` must be true or false"))).transpose()
    };
    let patch = Patch::unpack(content).map_err(|error| format!("{}: {error}", name.display()))?;
    let base = option("header")?.map(|has_header| if has_header { PatchBase::Headered } else { PatchBase::Headerless });
    Ok(Layer {
        base,
        may_overlap: option("overlap")?.unwrap_or(false),
        ..Layer::new(name.display().to_string(), patch)
    })
}

/// A list of names, or a map from each name to its flag or to `new`.
fn flags_in(given: &Value) -> Result<Vec<(String, Option<u8>)>, String> {
    let pairs: Vec<(&str, &Value)> = match given {
        Value::Object(flags) => flags.iter().map(|(name, flag)| (name.as_str(), flag)).collect(),
        Value::Array(names) if names.iter().all(Value::is_string) => {
            names.iter().filter_map(Value::as_str).map(|name| (name, &Value::Null)).collect()
        }
        _ => return Err("write a list of names, as in `[met]`, or names with their flags, as in `{met: 5}`".to_owned()),
    };
    let mut flags: Vec<(String, Option<u8>)> = Vec::new();
    for (name, flag) in pairs {
        if !name.starts_with(char::is_alphabetic) || flags.iter().any(|(other, _)| other.eq_ignore_ascii_case(name)) {
            return Err(format!(
                "{} cannot name a flag; each name must start with a letter, and be given once",
                quoted(name)
            ));
        }
        let flag = match flag.as_str().map_or(flag.to_string(), str::to_lowercase).as_str() {
            "null" | "new" => None,
            text => Some(number::parse(text).map_err(|_| format!("{name} must be a flag from 0 to 255, or `new`"))?),
        };
        flags.push((name.to_owned(), flag));
    }
    Ok(flags)
}
