//! The dialogue.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Cause, Ending, own_map, write};
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::event_script::{EVENT_SCRIPTS, EventAction, Events, Occurrence, Script, Speaker, fault};
use crate::games::lufia2::maps::MAPS;
use crate::games::lufia2::records::Character;
use crate::table::{Names, Record, Ref, Row, RowId, Rule, WriteBack};

/// What one instruction says. Edits can change its `text`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Message {
    /// Its place among all messages: by map, and on each in the order in which they are stored.
    #[schemars(transform = Rule::Ordinal)]
    pub id: u16,
    /// Where it is said.
    #[schemars(transform = Rule::RefTo(MAPS))]
    pub map: Ref,
    /// The first event script that reaches it.
    #[schemars(transform = Rule::IdIn(EVENT_SCRIPTS), transform = Rule::Ordinal)]
    pub script: u16,
    /// Who says it: a character's name, or `actor` and a number, since the game names nobody else. Null for narration.
    pub speaker: Option<String>,
    /// The speaker's number, or null. Those from 0 to 6 are the characters.
    pub actor: Option<u8>,
    /// The text. `{hero}` is the hero's name, and other codes are written likewise.
    #[schemars(transform = Rule::Prose)]
    pub text: String,
    /// How it ends.
    pub ending: Ending,
    /// That script's key and the message's place in its listing, as in `3/talk/81/2`. Edits take it in place of an id.
    #[schemars(transform = Rule::Ordinal)]
    pub key: String,
}

impl Row for Message {
    type Game = Lufia2;
    const TABLE: &'static str = "messages";
    const OPTIONAL: bool = true;
    const WRITE_BACK: WriteBack<Lufia2> = WriteBack {
        keys: &["text"],
        write: write::messages,
        respell: |game, _, values| write::respell_texts(game, values),
        holders,
        follows: &[super::Actor::TABLE, super::Trigger::TABLE],
        ..WriteBack::NONE
    };

    fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
        let (events, printer, names) = (game.events()?, game.printer()?, game.names());
        let (script_keys, by_script) = (events.script_keys(), events.messages_by_script());
        let mut messages = Vec::new();
        for &Occurrence { action, map, script, at } in &events.occurrences {
            let EventAction::Message { speaker, text } = action else { continue };
            let damaged = |problem| fault(Self::TABLE, messages.len(), map, at, format_args!("a message {problem}"));
            let (text, ending) = printer.message(text).map_err(damaged)?;
            let actor = actor_of(speaker, &events.scripts[usize::from(script)]);
            let (id, speaker) = (messages.len() as u16, actor.map(|actor| name_of(actor, &names)));
            let earlier = by_script[usize::from(script)].iter().take_while(|&&other| other != messages.len()).count();
            let key = format!("{}/{}", script_keys[usize::from(script)], earlier + 1);
            messages.push(Self { id, map: own_map(&names, map), script, speaker, actor, text, ending, key });
        }
        Ok(messages)
    }
}

/// Each message with each script that reaches it.
fn holders(game: &Lufia2) -> Vec<(u32, RowId)> {
    let mut holders = Vec::new();
    for (script, messages) in (0..).zip(game.events().map(Events::messages_by_script).unwrap_or_default()) {
        holders.extend(messages.into_iter().map(|message| (message as u32, (EVENT_SCRIPTS, script))));
    }
    holders.sort_unstable();
    holders
}

fn actor_of(speaker: Speaker, script: &Script) -> Option<u8> {
    match speaker {
        Speaker::Actor(actor) => Some(actor),
        Speaker::Partner if script.cause == Cause::Talk => script.number,
        _ => None,
    }
}

fn name_of(actor: u8, names: &Names) -> String {
    names
        .get(Character::NAME, actor.into())
        .map_or_else(|| format!("actor {actor}"), |character| character.name.clone())
}
