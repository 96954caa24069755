//! A battle file, as people write it.

use std::fmt;
use std::marker::PhantomData;
use std::path::Path;

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::catalogue::Catalogue;
use super::command::{Action, Command, Round, Side, Targets};
use super::ram::{FOE_SLOTS, PARTY_SLOTS};
use crate::io::{input, yaml};
use crate::table::{self, Ref, finder};
use crate::{Error, Result};

/// A battle that has gone on for this many rounds is given up as undecided.
pub(super) const MOST_ROUNDS: u32 = 200;

/// A party, its foes and its commands, in YAML or JSON. Each part may be left out. docs/battle.md has the keys.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BattleFile {
    pub(super) party: Option<Vec<Member>>,
    pub(super) capsule: Option<Capsule>,
    pub(super) items: Option<Vec<WordOr<Stack>>>,
    pub(super) foes: Option<WordOr<WrittenFoes>>,
    pub(super) approach: Option<Name>,
    pub(super) rng: Option<String>,
    rounds: Option<Vec<Option<WordOr<WrittenRound>>>>,
}

/// A row's name or id, or a reference as romdelve writes them.
#[derive(Debug, Clone, Deserialize)]
#[serde(untagged, expecting = "expected a name or an id")]
pub(super) enum Name {
    Id(u16),
    Text(String),
    Ref { id: u16 },
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Member {
    pub character: Name,
    pub level: u8,
    pub equipment: Option<Vec<Option<Name>>>,
    pub spells: Option<Vec<Name>>,
    pub ip: Option<u8>,
    pub hp: Option<u16>,
    pub mp: Option<u16>,
    pub status: Option<Status>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(untagged, expecting = "expected a number, a word such as poison, or a list of such words")]
pub(super) enum Status {
    Bits(u8),
    One(String),
    Several(Vec<String>),
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Capsule {
    pub kind: Name,
    pub form: Option<u8>,
    pub level: u8,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Stack {
    pub item: Name,
    pub count: Option<u8>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WrittenFoes {
    pub boss: Option<Name>,
    pub formation: Option<u8>,
    pub floor: Option<u8>,
    pub monsters: Option<Vec<Name>>,
    pub rows: Option<u8>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenRound {
    order: Option<Vec<u8>>,
    commands: Option<Vec<Option<WordOr<WrittenCommand>>>>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenCommand {
    r#do: String,
    what: Option<Name>,
    targets: Option<WordOr<WrittenTargets>>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenTargets {
    side: String,
    positions: Option<Vec<u8>>,
}

/// A map, or the one word that stands for a simple one. Unlike serde's untagged enums, it names a fault in the map.
#[derive(Debug, Clone)]
pub(super) enum WordOr<T> {
    Word(String),
    Map(T),
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for WordOr<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for Either<T> {
            type Value = WordOr<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a word, or keys with their values")
            }

            fn visit_str<E>(self, word: &str) -> Result<Self::Value, E> {
                Ok(WordOr::Word(word.to_owned()))
            }

            fn visit_u64<E>(self, id: u64) -> Result<Self::Value, E> {
                Ok(WordOr::Word(id.to_string()))
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
                T::deserialize(MapAccessDeserializer::new(map)).map(WordOr::Map)
            }
        }
        deserializer.deserialize_any(Either(PhantomData))
    }
}

impl Name {
    pub fn text(&self) -> String {
        match self {
            Self::Id(id) | Self::Ref { id } => id.to_string(),
            Self::Text(text) => text.clone(),
        }
    }

    pub fn find<'a>(&self, kind: &str, rows: &'a [Ref]) -> Result<&'a Ref> {
        table::find(kind, rows, &self.text())
    }

    /// As [`Self::find`], but a name that several rows share means the one that is `preferred`.
    pub fn find_among<'a>(&self, kind: &str, rows: &'a [Ref], preferred: impl Fn(u16) -> bool) -> Result<&'a Ref> {
        let text = self.text();
        match Vec::from_iter(rows.iter().filter(|row| row.has_name(&text) && preferred(row.id)))[..] {
            [only] => Ok(only),
            _ => self.find(kind, rows),
        }
    }
}

/// The value that `word` stands for among `choices`, in any letter case.
pub(super) fn one_of<T: Copy>(what: &str, word: &str, choices: &[(&str, T)]) -> Result<T> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim()));
    let names = || Vec::from_iter(choices.iter().map(|&(name, _)| name));
    found.map(|&(_, value)| value).ok_or_else(|| Error::format(finder::unknown(what, word, &names())))
}

impl BattleFile {
    /// Reads a file of up to 16 MiB.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_bytes(&input::read(path.as_ref(), yaml::LIMIT)?)
    }

    /// The same, from the file's content.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        yaml::read(bytes)
    }

    /// A small party for the demo cartridge, and a boss that is a match for it.
    pub fn demo() -> Result<Self> {
        Self::from_bytes(include_bytes!("../../../../fixtures/demo/battle.yaml"))
    }

    /// The same party and commands, with everyone at `level` and in full health.
    pub(super) fn at_level(&self, level: u8) -> Self {
        let member = |member: &Member| Member { level, hp: None, mp: None, ..member.clone() };
        let party = self.party.as_ref().map(|party| party.iter().map(member).collect());
        let capsule = self.capsule.clone().map(|capsule| Capsule { level, ..capsule });
        Self { party, capsule, foes: None, rng: None, ..self.clone() }
    }

    /// The rounds, with ids for their names. Where several rows share a name, it means the one that the party `has`.
    pub(super) fn rounds(&self, catalogue: &Catalogue, has: impl Fn(Action, u16) -> bool) -> Result<Vec<Round>> {
        let written = self.rounds.as_deref().unwrap_or_default();
        if written.len() > MOST_ROUNDS as usize {
            return Err(Error::invalid(
                "a list of",
                format!("{} rounds", written.len()),
                format!("the limit is {MOST_ROUNDS}"),
            ));
        }
        let round = |written: &Option<WordOr<WrittenRound>>| match written {
            None => Ok(Round::Unasked),
            Some(WordOr::Word(word)) => one_of("round", word, &[("flee", ())]).map(|()| Round::Flee),
            Some(WordOr::Map(WrittenRound { order, commands })) => {
                let command = |written: &Option<_>| written.as_ref().map(|it| command(it, catalogue, &has)).transpose();
                let commands = commands.iter().flatten().map(command).collect::<Result<_>>()?;
                Ok(Round::Commands { order: order.clone(), commands })
            }
        };
        let in_round =
            |(number, written)| round(written).map_err(|error| Error::format(format!("round {number}: {error}")));
        (1..).zip(written).map(in_round).collect()
    }
}

fn command(
    written: &WordOr<WrittenCommand>,
    catalogue: &Catalogue,
    has: impl Fn(Action, u16) -> bool,
) -> Result<Command> {
    use Action::{Attack, Defend, Ip, Item, Spell};
    const ACTIONS: [(&str, Action); 6] =
        [("attack", Attack), ("spell", Spell), ("magic", Spell), ("item", Item), ("ip", Ip), ("defend", Defend)];
    let (word, what, aimed) = match written {
        WordOr::Word(word) => (word, None, None),
        WordOr::Map(command) => (&command.r#do, command.what.as_ref(), command.targets.as_ref()),
    };
    let action = one_of("command", word, &ACTIONS)?;
    let rows = match action {
        Attack | Defend => None,
        Spell => Some(("spell", &catalogue.spell_names)),
        Item => Some(("item", &catalogue.item_names)),
        Ip => Some(("IP attack", &catalogue.ip_attack_names)),
    };
    let what = match (rows, what) {
        (Some((kind, rows)), Some(name)) => Some(name.find_among(kind, rows, |id| has(action, id))?.id),
        (Some((kind, _)), None) => {
            return Err(Error::invalid("the command", word, format!("`what` must name the {kind}")));
        }
        (None, Some(_)) => return Err(Error::invalid("the command", word, "it takes no `what`")),
        (None, None) => None,
    };
    Ok(Command { action, what, targets: aimed.map(targets).transpose()? })
}

fn targets(written: &WordOr<WrittenTargets>) -> Result<Targets> {
    let (side, positions) = match written {
        WordOr::Word(side) => (side, None),
        WordOr::Map(targets) => (&targets.side, targets.positions.as_ref()),
    };
    let (side, slots) =
        one_of("side", side, &[("foes", (Side::Foes, FOE_SLOTS)), ("party", (Side::Party, PARTY_SLOTS))])?;
    if positions.is_some_and(Vec::is_empty) {
        return Err(Error::invalid(
            "a list of",
            "no positions",
            "give one at least, or leave the list out to aim at all",
        ));
    }
    let mut bits = 0;
    for &position in positions.into_iter().flatten() {
        if usize::from(position) >= slots {
            return Err(Error::invalid(
                "position",
                position,
                format!("that side has the positions 0 to {}", slots - 1),
            ));
        }
        bits |= 1 << position;
    }
    Ok(Targets { side, bits })
}
