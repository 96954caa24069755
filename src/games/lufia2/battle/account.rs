//! One battle as the console plays it: the state after each round, and who did what to whom.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::Battle;
use super::catalogue::{Catalogue, named};
use super::code::{Code, Mode};
use super::command::{Side, Targets};
use super::fight::{Ending, Fight, Pause, Script};
use super::file::MOST_ROUNDS;
use super::ram::{self, BONUSES, FALLEN, FOE_SLOTS, Fighter, PARTY_SLOTS, Ram, STATUSES, item_in};
use super::trials::{Purpose, Random};
use crate::Result;
use crate::games::lufia2::cave::Generator;
use crate::io::yaml;
use crate::snes::Address;
use crate::table::Ref;
use crate::words::listed;

/// What happened in one battle. It is displayed round by round, in words.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Account {
    /// The state after each round.
    pub rounds: Vec<RoundState>,
    /// How it ended.
    pub result: Ending,
    /// The EXP that was won.
    pub exp: u32,
    /// The gold that was won.
    pub gold: u32,
    /// The id of the item that was dropped.
    pub drop: Option<u16>,
    /// What is left in the bag, without the drop.
    #[serde(serialize_with = "yaml::inline_rows")]
    pub items: Vec<ItemLeft>,
    /// Whether the party gets the key, in a finished battle with the Master.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<bool>,
    /// Poison felled the last of a side. The game then hangs, and the battle is counted for the other side.
    pub ended_by_poison: bool,
    /// How many repeated commands could no longer be given, and became attacks.
    pub replaced_commands: u32,
    /// The monsters that it began with, in words.
    pub against: String,
    /// All that was done, in order.
    pub actions: Vec<Event>,
    #[serde(skip)]
    drop_name: Option<String>,
    /// Who stood with how much HP after each round.
    #[serde(skip)]
    standing: Vec<String>,
}

/// Everyone's state after a round.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RoundState {
    /// By their present positions.
    #[serde(serialize_with = "yaml::inline_rows")]
    pub party: Vec<MemberState>,
    /// The capsule monster's HP, if there is one.
    pub capsule_hp: Option<u16>,
    /// By position.
    #[serde(serialize_with = "yaml::inline_list")]
    pub foes: [Option<FoeState>; FOE_SLOTS],
    /// The generator; `None` only if a hack has spoilt it.
    pub rng: Option<Generator>,
}

/// A character after a round.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the menus have the same words")]
pub struct MemberState {
    pub hp: u16,
    pub mp: u16,
    pub ip: u8,
    /// 1 poison, 2 silence, 4 fallen, 8 paralysis, 16 confusion, 32 sleep, 64 and 128 mirrors.
    pub status: u8,
}

/// A foe after a round.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FoeState {
    /// One that has run away keeps it.
    pub hp: u16,
    /// As a character's.
    pub status: u8,
}

/// A stack in the bag.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ItemLeft {
    /// The item's id.
    pub item: u16,
    /// How many there are.
    pub count: u8,
}

/// One action with its effects. It is displayed as a sentence or two.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Event {
    /// The round, from 1.
    pub round: u32,
    /// Who acts; `None` for the party's flight, and for what time does.
    #[serde(serialize_with = "yaml::inline_map")]
    pub actor: Option<Who>,
    /// What kind of action it is.
    #[serde(rename = "do")]
    pub deed: Deed,
    /// The spell, the item or the IP attack.
    pub what: Option<Ref>,
    /// Whom it is aimed at.
    #[serde(serialize_with = "yaml::inline_rows")]
    pub targets: Vec<Who>,
    /// What the game writes on the screen meanwhile, apart from the name of `what`.
    #[serde(serialize_with = "yaml::inline_list")]
    pub messages: Vec<String>,
    /// What it does to each fighter.
    #[serde(serialize_with = "yaml::inline_rows")]
    pub changes: Vec<Change>,
}

/// A kind of action.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the first six are the menu's commands")]
pub enum Deed {
    Attack,
    Spell,
    Item,
    Ip,
    Defend,
    Flee,
    /// A monster calls another.
    Call,
    /// Anything else that a script does. Its name is the first of the messages.
    Special,
    /// Between two rounds, poison hurts and statuses wear off.
    Time,
}

/// A fighter.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Who {
    /// The capsule monster is of the party, at position 4.
    pub side: Side,
    /// From 0.
    pub position: usize,
    /// With a letter after it, where several foes share one.
    pub name: String,
}

/// What an action does to one fighter.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The fighter.
    #[serde(flatten)]
    pub who: Who,
    /// The HP that it has afterwards.
    pub hp_left: u16,
    /// How much its HP, its MP and the bonuses to its stats rise, by their labels in the menus.
    pub points: BTreeMap<&'static str, i32>,
    /// The statuses that it gets.
    pub gains: Vec<&'static str>,
    /// The statuses that it is rid of.
    pub loses: Vec<&'static str>,
    /// Whether it has only now joined the battle.
    pub joins: bool,
}

impl Battle<'_> {
    /// Fights it once, draw for draw as the console does. The `seed` starts the generator, unless that is known.
    ///
    /// With `rng` in the file, it ends where the file's rounds do.
    pub fn play(&self, seed: u64) -> Result<Account> {
        let code = Code::of(self.game, Mode::Exact)?;
        self.check_rounds(&code)?;
        self.play_on(&code, seed)
    }

    pub(super) fn play_on(&self, code: &Code, seed: u64) -> Result<Account> {
        let mut fight = Fight::watched(code, &self.catalogue);
        self.setup()?.begin(&mut fight, Random::new(seed, Purpose::Measuring, 0), self.generator.as_ref());
        let last_round = if self.ends_with_its_rounds { self.rounds.len() as u32 } else { MOST_ROUNDS };
        let script = Script { rounds: &self.rounds, is_exact: self.generator.is_some(), last_round };
        let mut witness = Witness::new(&self.catalogue);
        let outcome = fight.finish(script, |pause, fight| witness.see(pause, fight));
        let outcome = outcome.map_err(|failure| failure.into_error(&fight))?;

        let (ram, is_won) = (fight.ram(), outcome.ending == Ending::Won);
        let drop = ram.dropped_item().filter(|_| is_won);
        Ok(Account {
            rounds: witness.rounds,
            result: outcome.ending,
            exp: if is_won { ram.long(ram::EXPERIENCE) } else { 0 },
            gold: if is_won { ram.long(ram::GOLD) } else { 0 },
            drop,
            items: ram.bag().map(|(item, count)| ItemLeft { item, count }).collect(),
            key: outcome.key,
            ended_by_poison: outcome.by_poison,
            replaced_commands: fight.replaced,
            against: witness.against.unwrap_or_else(|| fight.foes_in_words()),
            actions: witness.events,
            drop_name: drop.map(|item| named(&self.catalogue.item_names, item).name),
            standing: witness.standing,
        })
    }
}

/// What can be seen of a fighter at one moment.
struct Sight {
    who: Who,
    block: u16,
    hp: u16,
    status: u8,
    /// HP, MP and the bonuses.
    points: Vec<(&'static str, i32)>,
}

/// Follows a fight from pause to pause.
struct Witness<'a> {
    catalogue: &'a Catalogue,
    rounds: Vec<RoundState>,
    standing: Vec<String>,
    events: Vec<Event>,
    against: Option<String>,
    /// The action that is going on, and how everyone was before it.
    open: Option<(Event, Vec<Sight>)>,
}

impl<'a> Witness<'a> {
    fn new(catalogue: &'a Catalogue) -> Self {
        Self { catalogue, rounds: Vec::new(), standing: Vec::new(), events: Vec::new(), against: None, open: None }
    }

    fn see(&mut self, pause: Pause, fight: &Fight) {
        let ram = fight.ram();
        if pause == Pause::Message {
            return self.open.iter_mut().for_each(|(event, sights)| event.hear(ram, sights));
        }
        let sights = sights(ram, self.catalogue);
        let has_lost = matches!(pause, Pause::Over(outcome) if outcome.ending == Ending::Lost);
        self.close(&sights, has_lost);
        if matches!(pause, Pause::Over(_)) || pause == Pause::Round && self.against.is_some() {
            self.rounds.push(RoundState::of(ram));
            let standing = sights.iter().filter(|sight| sight.status & FALLEN == 0);
            self.standing.push(Vec::from_iter(standing.map(|it| format!("{} {}", it.who.name, it.hp))).join(", "));
        }
        self.against.get_or_insert_with(|| fight.foes_in_words());
        let mut event = Event::of_time(fight.round);
        if pause == Pause::Action {
            event.read_action(ram, self.catalogue, &sights);
        }
        self.open = Some((event, sights));
    }

    /// The game clears the statuses of a party that has lost, which is no effect of the last blow.
    fn close(&mut self, now: &[Sight], has_lost: bool) {
        let Some((mut event, before)) = self.open.take() else { return };
        let change = |sight: &Sight| Change::between(before.iter().find(|it| it.block == sight.block), sight, has_lost);
        event.changes = now.iter().filter_map(change).collect();
        let is_silent = matches!(event.deed, Deed::Time | Deed::Special) && event.messages.is_empty();
        if event.deed == Deed::Special && event.changes.is_empty() {
            event.targets.clear();
        }
        if !is_silent || !event.changes.is_empty() {
            self.events.push(event);
        }
    }
}

fn sights(ram: Ram, catalogue: &Catalogue) -> Vec<Sight> {
    let sight = |side, position, name, fighter: Fighter| {
        let bonuses = BONUSES.into_iter().zip(fighter.bonuses().map(i32::from));
        Sight {
            who: Who { side, position, name },
            block: fighter.address,
            hp: fighter.hp(),
            status: fighter.status() | if fighter.hp() == 0 { FALLEN } else { 0 },
            points: [("HP", fighter.hp().into()), ("MP", fighter.mp().into())].into_iter().chain(bonuses).collect(),
        }
    };
    let mut sights = Vec::new();
    for (position, member) in ram.party().enumerate() {
        sights.push(sight(Side::Party, position, catalogue.name_of(member), member));
    }
    let capsule_name = named(&catalogue.capsule_names, ram.capsule_form()).name;
    sights.extend(ram.capsule().map(|capsule| sight(Side::Party, PARTY_SLOTS, capsule_name, capsule)));
    let foes = Vec::from_iter((0..).zip(ram.foes()).filter_map(|(position, foe)| Some((position, foe?))));
    for &(position, foe) in &foes {
        let mut name = named(&catalogue.monster_names, foe.monster()).name;
        let alike = foes.iter().filter(|(_, other)| other.monster() == foe.monster());
        if alike.clone().count() > 1 {
            name.extend([' ', char::from(b'A' + alike.filter(|&&(other, _)| other < position).count() as u8)]);
        }
        sights.push(sight(Side::Foes, position, name, foe));
    }
    sights
}

impl RoundState {
    fn of(ram: Ram) -> Self {
        let member = |it: Fighter| MemberState { hp: it.hp(), mp: it.mp(), ip: it.ip(), status: it.status() };
        Self {
            party: ram.party().map(member).collect(),
            capsule_hp: ram.capsule().map(Fighter::hp),
            foes: ram.foes().map(|foe| foe.map(|foe| FoeState { hp: foe.hp(), status: foe.status() })),
            rng: ram.generator(),
        }
    }
}

impl Event {
    fn of_time(round: u32) -> Self {
        let (targets, messages, changes) = Default::default();
        Self { round, actor: None, deed: Deed::Time, what: None, targets, messages, changes }
    }

    /// The numbers are those of the game's table of actions, at $81:A867.
    fn read_action(&mut self, ram: Ram, catalogue: &Catalogue, sights: &[Sight]) {
        let subject = ram.word(ram::ACTION_SUBJECT, 0);
        (self.deed, self.what) = match ram.byte(ram::ACTION) & 0x0F {
            1 => (Deed::Attack, None),
            2 | 9 => (Deed::Spell, Some(named(&catalogue.spell_names, subject & 0xFF))),
            3 => (Deed::Item, Some(named(&catalogue.item_names, item_in(subject)))),
            4 => (Deed::Defend, None),
            6 => (Deed::Flee, None),
            7 => (Deed::Call, None),
            8 => (Deed::Ip, Some(named(&catalogue.ip_attack_names, subject))),
            _ => (Deed::Special, None),
        };
        self.actor = those(ram, ram::ACTOR, sights).next();
        self.read_targets(ram, sights);
    }

    fn read_targets(&mut self, ram: Ram, sights: &[Sight]) {
        if !matches!(self.deed, Deed::Defend | Deed::Flee | Deed::Call | Deed::Time) {
            self.targets = those(ram, ram::TARGETS, sights).collect();
        }
    }

    /// A message is shown once the action's script has run, which may have chosen other targets.
    fn hear(&mut self, ram: Ram, sights: &[Sight]) {
        self.read_targets(ram, sights);
        let message = ram.message();
        let is_known = self.what.iter().any(|what| what.has_name(&message)) || self.messages.contains(&message);
        if !message.is_empty() && !is_known && self.deed != Deed::Defend {
            self.messages.push(message);
        }
    }
}

/// Those whom the byte at `address` has bits for.
fn those(ram: Ram, address: Address, sights: &[Sight]) -> impl Iterator<Item = Who> {
    let Targets { side, bits } = Targets::from_byte(ram.byte(address));
    sights.iter().map(|it| &it.who).filter(move |who| who.side == side && bits >> who.position & 1 == 1).cloned()
}

impl Change {
    fn between(before: Option<&Sight>, now: &Sight, has_lost: bool) -> Option<Self> {
        // A monster that is called may take the block of one that has fallen.
        let before = before.filter(|it| now.who.side == Side::Party || it.status & !now.status & FALLEN == 0);
        let (joins, before) = (before.is_none(), before.unwrap_or(now));
        let stands = now.status & FALLEN == 0;
        let rises = before.points.iter().zip(&now.points).map(|(&(label, old), &(_, new))| (label, new - old));
        let points = BTreeMap::from_iter(rises.filter(|&(label, rise)| rise != 0 && (stands || label == "HP")));
        let names =
            |bits: u8| Vec::from_iter((0..).zip(STATUSES).filter(|(bit, _)| bits >> bit & 1 == 1).map(|(_, it)| it));
        let gains = names(now.status & !before.status);
        let loses = names(if stands && !has_lost { before.status & !now.status } else { 0 });
        let is_any = joins || !points.is_empty() || !gains.is_empty() || !loses.is_empty();
        is_any.then(|| Self { who: now.who.clone(), hp_left: now.hp, points, gains, loses, joins })
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = Vec::from_iter(self.joins.then(|| "joins the battle".to_owned()));
        for (label, &rise) in &self.points {
            parts.push(format!("{} {} {label}", if rise < 0 { "loses" } else { "gains" }, rise.abs()));
        }
        parts.extend(self.gains.iter().map(|&status| {
            match status {
                "poison" => "is poisoned",
                "silence" => "is silenced",
                "fallen" if self.hp_left > 0 => "is gone",
                "fallen" => "falls",
                "paralysis" => "is paralysed",
                "confusion" => "is confused",
                "sleep" => "falls asleep",
                _ => "is behind a mirror",
            }
            .to_owned()
        }));
        parts.extend(self.loses.iter().map(|&status| match status {
            "fallen" => "rises".to_owned(),
            "sleep" => "wakes".to_owned(),
            "mirror" | "physical_mirror" => "loses the mirror".to_owned(),
            status => format!("is rid of {status}"),
        }));
        write!(f, "{} {}.", self.who.name, listed(&parts))
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let actor = self.actor.as_ref().map_or("The party", |actor| &actor.name);
        let targets = listed(self.targets.iter().map(|target| &target.name));
        let on = if targets.is_empty() { String::new() } else { format!(" on {targets}") };
        let what = self.what.as_ref().map_or("", |what| &what.name);
        let mut messages = self.messages.iter();
        let opening = match self.deed {
            Deed::Attack => format!("{actor} attacks {targets}."),
            Deed::Spell => format!("{actor} casts {what}{on}."),
            Deed::Item | Deed::Ip => format!("{actor} uses {what}{on}."),
            Deed::Defend => format!("{actor} defends."),
            Deed::Flee => format!("{actor} tries to flee."),
            Deed::Call => format!("{actor} calls for help."),
            Deed::Special => {
                messages.next().map_or(format!("{actor} acts{on}."), |name| format!("{actor}: {name:?}{on}."))
            }
            Deed::Time => "Time passes.".to_owned(),
        };
        write!(f, "{opening}")?;
        messages.try_for_each(|message| write!(f, " {message:?}"))?;
        // What a spell costs goes without saying.
        let is_cost = |change: &&Change| self.actor.as_ref() == Some(&change.who) && change.points.keys().eq(&["MP"]);
        let mut told = self
            .changes
            .iter()
            .filter(|change| self.deed != Deed::Spell || !is_cost(change) || !change.gains.is_empty());
        told.try_for_each(|change| write!(f, " {change}"))?;
        if self.changes.is_empty() && self.deed == Deed::Attack {
            write!(f, " It does nothing.")?;
        }
        Ok(())
    }
}

impl fmt::Display for Account {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Against {}", self.against)?;
        for (round, standing) in (1..).zip(&self.standing) {
            writeln!(f, "\nRound {round}")?;
            self.actions.iter().filter(|event| event.round == round).try_for_each(|event| writeln!(f, "  {event}"))?;
            writeln!(f, "  HP left: {}", if standing.is_empty() { "none" } else { standing })?;
        }
        match self.result {
            Ending::Won => {
                let spoils = [format!("{} EXP", self.exp), format!("{} gold", self.gold)];
                writeln!(f, "\nThe party wins {}.", listed(spoils.iter().chain(&self.drop_name)))?;
            }
            Ending::Lost => writeln!(f, "\nThe party loses.")?,
            Ending::Fled => writeln!(f, "\nThe party gets away.")?,
            Ending::Undecided => writeln!(f, "\nThe battle is not over.")?,
        }
        if let Some(key) = self.key {
            writeln!(f, "It {} the key.", if key { "gets" } else { "does not get" })?;
        }
        if self.ended_by_poison {
            writeln!(f, "Poison ends this battle, so the game itself would hang here.")?;
        }
        if self.replaced_commands > 0 {
            writeln!(f, "Commands that could no longer be given, and became attacks: {}.", self.replaced_commands)?;
        }
        Ok(())
    }
}
