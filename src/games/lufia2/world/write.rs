//! Writing edited messages and listings back.

use std::collections::BTreeMap;

use serde_json::Value;

use super::Cause;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::event_script::{Events, Printer, Revisions, Rewriter, Typesetter, assemble, listing_of};
use crate::snes::free_space::Space;
use crate::table::{Change, Fault, Names, Respelt};

/// The id of the script that a change is in; `None` if it only spells the same in another way.
type Revised = Option<usize>;
/// Adds one change to the revisions, or says what is wrong with it.
type Revise<'a> = dyn Fn(&Change, &Rewriter, &mut Revisions) -> Result<Revised, Vec<String>> + 'a;

pub(super) fn respell_texts(game: &Lufia2, values: &[&Value]) -> Vec<Respelt> {
    respell(game, values, &|value, printer, typesetter| {
        let text = typesetter.codes(text_in(value)).and_then(|codes| printer.text_of(&codes));
        Ok(text.map_err(|problem| vec![problem])?.into())
    })
}

pub(super) fn respell_listings(game: &Lufia2, names: &Names, values: &[&Value]) -> Vec<Respelt> {
    respell(game, values, &|value, printer, typesetter| {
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

pub(super) fn messages(game: &Lufia2, changes: &[Change], space: &mut Space) -> Vec<Fault> {
    let messages = game.events().map(Events::messages).unwrap_or_default();
    write_back(game, changes, space, &|change, rewriter, revisions| {
        let text = text_in(&change.new);
        if change.old == text {
            return Ok(None);
        }
        let message = messages[change.id as usize];
        revisions.messages.insert(message.at, rewriter.typesetter.codes(text).map_err(|problem| vec![problem])?);
        Ok(Some(message.script.into()))
    })
}

pub(super) fn scripts(game: &Lufia2, changes: &[Change], space: &mut Space) -> Vec<Fault> {
    let names = game.names();
    write_back(game, changes, space, &|change, rewriter, revisions| {
        let code = assemble(&lines_in(&change.new), &rewriter.typesetter, &names)?;
        if listing_of(&code, rewriter.printer.words, &names) == lines_in(&change.old) {
            return Ok(None);
        }
        revisions.scripts.insert(change.id as usize, code);
        Ok(Some(change.id as usize))
    })
}

/// Makes all the changes, and then writes each block that has one.
fn write_back(game: &Lufia2, changes: &[Change], space: &mut Space, revise: &Revise) -> Vec<Fault> {
    let (rewriter, events) = match Rewriter::new(game).and_then(|rewriter| Ok((rewriter, game.events()?))) {
        Ok(read) => read,
        Err(error) => return Vec::from_iter(changes.first().map(|change| change.fault(error))),
    };
    let (mut revisions, mut blocks, mut faults) = (Revisions::default(), BTreeMap::new(), Vec::new());
    for change in changes {
        match revise(change, &rewriter, &mut revisions) {
            Ok(None) => {}
            Ok(Some(script)) => {
                let script = &events.scripts[script];
                blocks.entry((script.map, script.cause == Cause::Setup)).or_insert((script, change));
            }
            Err(problems) => faults.extend(problems.iter().map(|problem| change.fault(problem))),
        }
    }
    for (script, change) in blocks.into_values() {
        faults.extend(rewriter.rewrite(script, &revisions, space).err().map(|problem| change.fault(problem)));
    }
    faults
}
