//! Writing edited messages and listings back, for whichever table shows them.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::Cause;
use crate::asm::Code;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::event_script::{
    AddedScript, Events, Printer, Revisions, Rewriter, Typesetter, assemble, listing_of,
};
use crate::snes::free_space::Space;
use crate::table::{Change, Fault, KEY, Names, Respelt, RowEdit};

const LONGEST_NAME: usize = 28;

pub(super) fn respell_texts(game: &Lufia2, values: &[&Value]) -> Vec<Respelt> {
    respell(game, values, &|value, printer, typesetter| {
        let text = typesetter.codes(text_in(value)).and_then(|codes| printer.text_of(&codes));
        Ok(text.map_err(|problem| vec![problem])?.into())
    })
}

/// Any other value than a listing is left as it is.
pub(super) fn respell_listings(game: &Lufia2, names: &Names, values: &[&Value]) -> Vec<Respelt> {
    respell(game, values, &|value, printer, typesetter| {
        if !value.is_array() {
            return Ok(value.clone());
        }
        Ok(listing_of(&assemble(&lines_in(value), typesetter, names)?, printer.words, names).into())
    })
}

fn respell(game: &Lufia2, values: &[&Value], one: &dyn Fn(&Value, Printer, &Typesetter) -> Respelt) -> Vec<Respelt> {
    let printer = match game.printer() {
        Ok(printer) => printer,
        Err(error) => return vec![Err(vec![error.to_string()]); values.len()],
    };
    let typesetter = Typesetter::new(printer.words);
    values.iter().map(|value| one(value, printer, &typesetter)).collect()
}

/// A YAML block scalar ends in a line break that its writer did not mean.
fn text_in(value: &Value) -> &str {
    value.as_str().unwrap_or_default().trim_end_matches(['\r', '\n'])
}

fn lines_in(listing: &Value) -> Vec<&str> {
    listing.as_array().into_iter().flatten().filter_map(Value::as_str).collect()
}

/// The scripts that some changes rewrite, add and remove.
pub(super) struct ScriptWriter<'a> {
    pub rewriter: Rewriter<'a>,
    pub names: Names<'a>,
    revisions: Revisions,
    /// Each map's set-up script or event block that is to be written, with the change to blame if that fails.
    blocks: BTreeMap<(u16, bool), &'a Change>,
    pub faults: Vec<Fault>,
}

impl<'a> ScriptWriter<'a> {
    /// Lets `revise` make all its changes, and then writes each block that has one.
    pub fn run(
        game: &'a Lufia2,
        changes: &'a [Change],
        space: &mut Space,
        revise: impl FnOnce(&mut Self),
    ) -> Vec<Fault> {
        let rewriter = match Rewriter::new(game) {
            Ok(rewriter) => rewriter,
            Err(error) => return Vec::from_iter(changes.first().map(|change| change.fault(error))),
        };
        let mut writer = Self {
            rewriter,
            names: game.names(),
            revisions: Revisions::default(),
            blocks: BTreeMap::new(),
            faults: Vec::new(),
        };
        revise(&mut writer);
        for ((map, is_setup), change) in writer.blocks {
            let written = writer.rewriter.rewrite(map, is_setup, &writer.revisions, space);
            writer.faults.extend(written.err().map(|problem| change.fault(problem)));
        }
        writer.faults
    }

    /// Gives the script `id` another listing, or with null removes it.
    pub fn set(&mut self, change: &'a Change, id: usize, listing: &Value) {
        let script = &self.rewriter.events.scripts[id];
        if listing.is_null() {
            self.revisions.removed.insert(id);
        } else {
            let Some(code) = self.assemble(change, listing) else { return };
            self.revisions.scripts.insert(id, code);
        }
        self.blocks.entry((script.map, script.cause == Cause::Setup)).or_insert(change);
    }

    /// The same for the script that a map has under a `number`, which is added if there is none.
    pub fn set_numbered(&mut self, change: &'a Change, (map, cause, number): (u16, Cause, u8), listing: &Value) {
        match self.rewriter.events.find(map, cause, Some(number)) {
            Some(id) => self.set(change, id, listing),
            None if listing.is_null() => {}
            None => {
                let Some(code) = self.assemble(change, listing) else { return };
                self.revisions.added.push(AddedScript { map, cause, number, code });
                self.blocks.entry((map, false)).or_insert(change);
            }
        }
    }

    fn assemble(&mut self, change: &Change, listing: &Value) -> Option<Code> {
        let code = assemble(&lines_in(listing), &self.rewriter.typesetter, &self.names);
        code.map_err(|problems| self.faults.extend(problems.iter().map(|problem| change.fault(problem)))).ok()
    }
}

pub(super) fn messages(game: &Lufia2, changes: &[Change], space: &mut Space) -> Vec<Fault> {
    ScriptWriter::run(game, changes, space, |writer| {
        let messages = writer.rewriter.events.messages();
        for change in changes.iter().filter(|change| change.old != text_in(&change.new)) {
            let message = messages[change.id as usize];
            match writer.rewriter.typesetter.codes(text_in(&change.new)) {
                Ok(codes) => {
                    let is_setup = writer.rewriter.events.scripts[usize::from(message.script)].cause == Cause::Setup;
                    writer.revisions.messages.insert(message.at, codes);
                    writer.blocks.entry((message.map, is_setup)).or_insert(change);
                }
                Err(problem) => writer.faults.push(change.fault(problem)),
            }
        }
    })
}

/// The map, kind and number of a new row of `event_scripts`.
fn start_of(edit: RowEdit) -> Result<(u16, Cause, u8), Fault> {
    let (kind, number): (String, u8) = (edit.get("kind").unwrap_or_default(), edit.get("number").unwrap_or_default());
    let cause = Cause::of_new_script(&kind, number).map_err(|problem| edit.fault("kind", problem))?;
    Ok((edit.get("map").unwrap_or_default(), cause, number))
}

/// Gives each new script its key.
pub(super) fn settle_scripts(game: &Lufia2, changes: &mut Vec<Change>) -> Vec<Fault> {
    let mut keys: BTreeSet<String> = game.events().map(Events::script_keys).unwrap_or_default().into_iter().collect();
    let key_of = |edit: RowEdit| {
        let (map, cause, number) = start_of(edit)?;
        let key = format!("{map}/{}/{number}", cause.word());
        if !keys.insert(key.clone()) {
            return Err(
                edit.fault("number", format!("the map has such a script already; change that one, as `key: {key}`"))
            );
        }
        Ok(edit.also(KEY, key))
    };
    let (mut added, mut faults) = (Vec::new(), Vec::new());
    for key in RowEdit::all(changes).filter(|edit| edit.is_new()).map(key_of) {
        key.map_or_else(|fault| faults.push(fault), |key| added.push(key));
    }
    changes.extend(added);
    faults
}

pub(super) fn scripts(game: &Lufia2, changes: &[Change], space: &mut Space) -> Vec<Fault> {
    ScriptWriter::run(game, changes, space, |writer| {
        for edit in RowEdit::all(changes) {
            match edit.change("script") {
                Some(change) if edit.is_new() => match start_of(edit) {
                    Ok(start) => writer.set_numbered(change, start, &change.new),
                    Err(fault) => writer.faults.push(fault),
                },
                Some(change) => writer.set(change, edit.id() as usize, &change.new),
                None if writer.rewriter.events.scripts[edit.id() as usize].cause == Cause::Setup => {
                    writer
                        .faults
                        .push(edit.fault("", "every map needs its set-up script; give it only the line `end`"));
                }
                None => writer.set(&edit.0[0], edit.id() as usize, &Value::Null),
            }
        }
    })
}

pub(super) fn map_names(game: &Lufia2, changes: &[Change], space: &mut Space) -> Vec<Fault> {
    let names =
        Vec::from_iter(changes.iter().map(|change| (change.id as u16, change.new.as_str().unwrap_or_default())));
    let flaw =
        |(change, (_, name)): (&Change, &(u16, &str))| match name.chars().find(|letter| !matches!(letter, ' '..='~')) {
            Some(other) => Some(change.fault(format!("the game has no {other:?}; a name must be printable ASCII"))),
            None if name.len() > LONGEST_NAME => {
                Some(change.fault(format!("the name has {} letters, and its box holds {LONGEST_NAME}", name.len())))
            }
            None => None,
        };
    let faults = Vec::from_iter(changes.iter().zip(&names).filter_map(flaw));
    if !faults.is_empty() {
        return faults;
    }
    let renamed =
        Rewriter::new(game).map_err(|error| error.to_string()).and_then(|rewriter| rewriter.rename(&names, space));
    Vec::from_iter(renamed.err().map(|problem| changes[0].fault(problem)))
}
