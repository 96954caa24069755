//! Writing edited messages and listings back.

use std::collections::BTreeMap;

use serde_json::Value;

use super::Cause;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::events::{Deed, Revisions, Rewriter, assemble, overflow};
use crate::space::Space;
use crate::table::{Change, Fault};

/// The id of the script that a change is in, and any warnings; `None` if it only spells the same in another way.
type Revised = Option<(usize, Vec<String>)>;
/// Adds one change to the revisions, or says what is wrong with it.
type Revise<'a> = dyn Fn(&Change, &Rewriter, &mut Revisions) -> Result<Revised, Vec<String>> + 'a;

pub(super) fn messages(game: &Lufia2, changes: &[Change], space: &mut Space) -> Vec<Fault> {
    let sightings = game.events().into_iter().flat_map(|events| &events.sightings);
    let messages: Vec<_> = sightings.filter(|it| matches!(it.deed, Deed::Message { .. })).collect();
    write_back(game, changes, space, &|change, rewriter, revisions| {
        let [old, new] = [&change.old, &change.new].map(|text| text.as_str().unwrap_or_default());
        // A YAML block scalar ends in a line break that its writer did not mean.
        let text = if old.ends_with('\n') { new } else { new.trim_end_matches('\n') };
        if text == old {
            return Ok(None);
        }
        let message = messages[change.id as usize];
        revisions.messages.insert(message.at, rewriter.typesetter.codes(text).map_err(|problem| vec![problem])?);
        Ok(Some((message.script.into(), Vec::from_iter(overflow(text)))))
    })
}

pub(super) fn scripts(game: &Lufia2, changes: &[Change], space: &mut Space) -> Vec<Fault> {
    let names = game.names();
    write_back(game, changes, space, &|change, rewriter, revisions| {
        let [old, new] = [&change.old, &change.new].map(|listing| {
            let lines: Vec<&str> = listing.as_array().into_iter().flatten().filter_map(Value::as_str).collect();
            assemble(&lines, &rewriter.typesetter, &names)
        });
        let mut code = new?;
        if old.as_ref() == Ok(&code) {
            return Ok(None);
        }
        let warnings = std::mem::take(&mut code.warnings);
        revisions.scripts.insert(change.id as usize, code);
        Ok(Some((change.id as usize, warnings)))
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
            Ok(Some((script, warnings))) => {
                let script = &events.scripts[script];
                blocks.entry((script.map, script.cause == Cause::Setup)).or_insert((script, change));
                warnings.iter().for_each(|warning| space.say(format!("row {}: {warning}", change.id)));
            }
            Err(problems) => faults.extend(problems.iter().map(|problem| change.fault(problem))),
        }
    }
    for (script, change) in blocks.into_values() {
        faults.extend(rewriter.rewrite(script, &revisions, space).err().map(|problem| change.fault(problem)));
    }
    faults
}
