//! Reading the monster table back from the YAML that was extracted, edited or not.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Slashem;
use super::monster::{ATTACK_SLOTS, FREQUENCY_MASK, Monster};
use super::names::Field;
use super::variant::{VARIANTS, Variant};
use crate::io::input;
use crate::io::yaml::read;
use crate::table::{FORMAT_VERSION, check_version};
use crate::{Error, Reason, Result, Status, Verification};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "the game's executable, or the YAML that `romdelve extract` made of it")]
struct Document<T> {
    format: u32,
    source: Origin,
    tables: T,
}

/// The rest of `source` describes the executable, which this file no longer is.
#[derive(Deserialize)]
struct Origin {
    game: String,
    release: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Tables {
    monsters: Vec<Monster>,
}

impl<T> Document<T> {
    fn variant(&self) -> Result<&'static Variant> {
        check_version("format", Some(self.format.into()), FORMAT_VERSION).map_err(Error::format)?;
        let game = &self.source.game;
        VARIANTS.iter().find(|variant| variant.game.eq_ignore_ascii_case(game)).ok_or_else(|| Error::WrongGame {
            found: format!("a table extracted from {game:?}"),
            wanted: "SLASH'EM or NetHack".into(),
        })
    }
}

impl Slashem {
    /// Reads the YAML or JSON that `extract` made of either game. Monsters may have been changed or added.
    pub fn from_yaml(file: &[u8]) -> Result<Self> {
        let document: Document<Tables> = read(file).or_else(|error| {
            // Another game or a later format explains a fault in the rows better than the fault does.
            if let Ok(outline) = read::<Document<serde::de::IgnoredAny>>(file) {
                outline.variant()?;
            }
            Err(error)
        })?;
        let variant = document.variant()?;
        let mut monsters = document.tables.monsters;
        let mut names_by_id = BTreeMap::new();
        for monster in &mut monsters {
            let checked = match names_by_id.insert(monster.id, monster.name.clone()) {
                Some(other) => {
                    Err(Error::invalid("id", monster.id, format!("{other:?} has it too; give each its own")))
                }
                None => check(variant, monster),
            };
            checked.map_err(|cause| Error::format(format!("monster {} ({:?}): {cause}", monster.id, monster.name)))?;
        }
        let release = document.source.release.unwrap_or_else(|| variant.version.clone());
        let name = format!("{} {release}", variant.title);
        let message = format!(
            "this is the monster table extracted from {name}, and it may have been edited. \
             Give the executable."
        );
        let found = Verification::of(file).named(&variant.game, &release, &name);
        let verification = found.refused(Status::Modified, Reason::Extracted, message);
        Ok(Self { variant, monsters, place: None, image: file.to_vec(), verification })
    }
}

fn check(variant: &'static Variant, monster: &mut Monster) -> Result<()> {
    if monster.name.is_empty() {
        return Err(Error::invalid("name", "\"\"", "an empty name would end the game's table"));
    }
    if monster.frequency > FREQUENCY_MASK {
        return Err(Error::invalid("frequency", monster.frequency, "it must be from 0 to 7"));
    }
    if monster.attacks.len() > ATTACK_SLOTS {
        return Err(Error::invalid("a list of", format!("{} attacks", monster.attacks.len()), "there are 6 slots"));
    }
    for attack in &mut monster.attacks {
        variant.normalise(Field::AttackKind, "attack kind", &mut attack.kind)?;
        variant.normalise(Field::Damage, "damage type", &mut attack.damage)?;
    }
    for (field, key, names) in [
        (Field::Class, "class", std::slice::from_mut(&mut monster.class)),
        (Field::Generation, "generation flag", &mut monster.generation),
        (Field::Sound, "sound", std::slice::from_mut(&mut monster.sound)),
        (Field::Size, "size", std::slice::from_mut(&mut monster.size)),
        (Field::Resistance, "resistance", &mut monster.resistances),
        (Field::Resistance, "conveyed resistance", &mut monster.conveys),
        (Field::Flag, "flag", &mut monster.flags),
        (Field::Color, "color", std::slice::from_mut(&mut monster.color)),
    ] {
        names.iter_mut().try_for_each(|name| variant.normalise(field, key, name))?;
    }
    Ok(())
}

/// Whether `file` was meant as text and is not a script.
pub(super) fn is_text(file: &[u8]) -> bool {
    let start = &file[..file.len().min(1024)];
    let is_control = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    match start {
        [] | [b'#', b'!', ..] => false,
        [0xFF, 0xFE, _, 0, ..] | [0xFE, 0xFF, 0, ..] => true,
        _ => !start.iter().any(is_control) && !start.contains(&0xFF),
    }
}

/// The verdict on `file` if it looks like an extracted table, and the game if it reads as one.
pub(crate) fn recognise_yaml(file: &[u8]) -> Option<(Verification, Option<Slashem>)> {
    seems_extracted(file).then(|| match Slashem::from_yaml(file) {
        Ok(game) => (game.verification.clone(), Some(game)),
        Err(error) => (Verification::of(file).refused(Status::Unknown, Reason::NotARom, error.to_string()), None),
    })
}

/// Looks for words that every such file has, so that one with a mistake in it is still known, and told of it.
pub(crate) fn seems_extracted(file: &[u8]) -> bool {
    let text = is_text(file).then(|| input::text(file).ok()).flatten().unwrap_or_default().to_lowercase();
    text.contains("monsters") && VARIANTS.iter().any(|variant| text.contains(&variant.game))
}
