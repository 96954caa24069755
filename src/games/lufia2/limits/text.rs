//! What the boxes hold, and which signs the two fonts draw.

use std::collections::BTreeSet;

use super::{Edit, Flaw, worsened};
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::event_script::{EVENT_SCRIPTS, EventAction, Occurrence};
use crate::games::lufia2::maps::MAPS;
use crate::games::lufia2::records::{Description, IpAttack, Item, Spell};
use crate::games::lufia2::text::DESCRIPTION_BOX;
use crate::games::lufia2::world::Message;
use crate::table::{Breach, Record, Row};

/// What a message's box holds: letters across, and lines.
const MESSAGE_BOX: [usize; 2] = [28, 4];
/// The release's descriptions keep to this. Only the item menu's box is known to hold more.
const USUAL_DESCRIPTION: [usize; 2] = [26, 4];
/// The most letters that a player can give the hero's name.
const HERO_NAME: usize = 5;

/// The signs that each font lacks, and what it draws for them. Braces are codes in a message's text.
const DIALOGUE_LACKS: &[(&str, &str)] = &[("+", "a dash"), ("\\", "a yen sign"), ("@`", "a blank")];
const MENU_LACKS: &[(&str, &str)] = &[("\"#$%&@\\^{}|`", "a blank"), ("*", "a dot"), ("[]", "a corner")];

pub(super) fn breaches(edit: &Edit) -> Vec<Breach> {
    let mut breaches = edit.in_records::<Description>("text", description_flaws);
    breaches.extend(edit.in_records::<Item>("name", |item| wrong_signs(&item.name, MENU_LACKS)));
    breaches.extend(edit.in_records::<Spell>("name", |spell| doubtful_signs(&spell.name)));
    breaches.extend(edit.in_records::<IpAttack>("name", |attack| doubtful_signs(&attack.name)));
    for id in edit.ids(MAPS) {
        let flaws = |game: &Lufia2| {
            game.names().get(MAPS, id as u16).map(|map| wrong_signs(&map.name, DIALOGUE_LACKS)).unwrap_or_default()
        };
        breaches.extend(
            worsened(flaws(edit.before), flaws(edit.after)).into_iter().map(|flaw| flaw.at((MAPS, id), "name")),
        );
    }
    breaches.extend(dialogue_breaches(edit).unwrap_or_default());
    breaches
}

fn description_flaws(description: &Description) -> Vec<Flaw> {
    let lines: Vec<(&str, usize)> = description.text.lines().map(|line| (line, line.len())).collect();
    let mut flaws = overflows(&lines, DESCRIPTION_BOX);
    let widest = lines.iter().map(|&(_, width)| width).max().unwrap_or(0);
    let [width, height] = USUAL_DESCRIPTION;
    if flaws.is_empty() && description.table != Item::NAME && (widest > width || lines.len() > height) {
        let message =
            format!("the text may overrun its box, which is only known to hold {height} lines of {width} letters");
        flaws.push(Flaw::new(message).into_warning());
    }
    flaws.extend(wrong_signs(&description.text, MENU_LACKS));
    flaws
}

/// These names stand in the same menus as items', but were not tried there.
fn doubtful_signs(name: &str) -> Vec<Flaw> {
    wrong_signs(name, MENU_LACKS).into_iter().map(Flaw::into_warning).collect()
}

fn wrong_signs(text: &str, lacks: &[(&str, &str)]) -> Vec<Flaw> {
    let flaw = |sign: char| {
        let (_, drawn) = lacks.iter().find(|(signs, _)| signs.contains(sign))?;
        Some(Flaw::new(format!("the game's font has no {sign}, and draws {drawn} for it; use a word or another sign")))
    };
    text.chars().filter_map(flaw).collect()
}

/// How `lines`, each with its width, overrun a box.
fn overflows(lines: &[(&str, usize)], [most_letters, most_lines]: [usize; 2]) -> Vec<Flaw> {
    let mut flaws = Vec::new();
    for &(line, width) in lines.iter().filter(|&&(_, width)| width > most_letters) {
        let start = &line[..line.floor_char_boundary(2 * most_letters)];
        let message = format!(
            "the line {start:?} is too wide for the box: it has {width} letters, and {most_letters} fit; break it earlier"
        );
        flaws.push(Flaw::measured("width", width, message));
    }
    if lines.len() > most_lines {
        let count = lines.len();
        let message =
            format!("the text is too long for the box: it has {count} lines, and {most_lines} fit; shorten it");
        flaws.push(Flaw::measured("lines", count, message));
    }
    flaws
}

fn message_flaws(text: &str) -> Vec<Flaw> {
    let mut flaws = wrong_signs(text, DIALOGUE_LACKS);
    for boxful in text.split("{box}") {
        let lines: Vec<(&str, usize)> = boxful.lines().map(|line| (line, width(line))).collect();
        flaws.extend(overflows(&lines, MESSAGE_BOX));
    }
    flaws
}

fn width(line: &str) -> usize {
    let mut width = 0;
    for (index, part) in line.split(['{', '}']).enumerate() {
        width += match part.split(' ').next() {
            _ if index % 2 == 0 => part.chars().count(),
            Some("hero") => HERO_NAME,
            Some("glyph" | "byte") => 1,
            _ => 0,
        };
    }
    width
}

/// The messages of one image, which are printed only when they are wanted.
struct Dialogue<'a> {
    game: &'a Lufia2,
    messages: Vec<&'a Occurrence>,
    by_script: Vec<Vec<usize>>,
}

impl<'a> Dialogue<'a> {
    fn of(game: &'a Lufia2) -> Option<Self> {
        let events = game.events().ok()?;
        Some(Self { game, messages: events.messages(), by_script: events.messages_by_script() })
    }

    fn text(&self, id: usize) -> Option<String> {
        let EventAction::Message { text, .. } = self.messages[id].action else { return None };
        Some(self.game.printer().ok()?.message(text).ok()?.0)
    }
}

/// A message's id shifts when an earlier script gains one, so the two images' are matched script by script.
fn dialogue_breaches(edit: &Edit) -> Option<Vec<Breach>> {
    let (messages, scripts) = (edit.ids(Message::TABLE), edit.scripts());
    if scripts.is_empty() {
        return None;
    }
    let (old, new) = (Dialogue::of(edit.before)?, Dialogue::of(edit.after)?);
    let (mut breaches, mut told) = (Vec::new(), BTreeSet::new());
    for script in scripts {
        let (old_ids, new_ids) = (script.old.map_or(&[][..], |id| &old.by_script[id]), &new.by_script[script.new]);
        let is_edited = |&id: &usize| messages.contains(&(id as u32));
        if script.culprit.is_none() && !old_ids.iter().any(is_edited) {
            continue;
        }
        let (mut old_texts, mut new_texts) = (Vec::new(), Vec::new());
        for (place, &id) in new_ids.iter().enumerate() {
            match old_ids.get(place).filter(|old_id| old_ids.len() == new_ids.len() && is_edited(old_id)) {
                Some(&old_id) if told.insert(old_id) => {
                    let worse = worsened(message_flaws(&old.text(old_id)?), message_flaws(&new.text(id)?));
                    breaches.extend(worse.into_iter().map(|flaw| flaw.at((Message::TABLE, old_id as u32), "text")));
                }
                Some(_) => {}
                None => new_texts.push(new.text(id)?),
            }
        }
        for id in old_ids.iter().filter(|id| old_ids.len() != new_ids.len() || !is_edited(id)) {
            // A text that is still there excuses only itself.
            let text = old.text(*id)?;
            match new_texts.iter().position(|other| *other == text) {
                Some(index) => drop(new_texts.remove(index)),
                None => old_texts.push(text),
            }
        }
        let [old_flaws, new_flaws] =
            [old_texts, new_texts].map(|texts| texts.iter().flat_map(|text| message_flaws(text)).collect());
        let culprit = script.culprit.unwrap_or((EVENT_SCRIPTS, script.new as u32));
        breaches.extend(worsened(old_flaws, new_flaws).into_iter().map(|flaw| flaw.at(culprit, "script")));
    }
    Some(breaches)
}
