//! Whole battles, fought by the cartridge's own code: one round by round, the odds, and the commands that win.
//!
//! ```
//! use romdelve::games::lufia2::Lufia2;
//! use romdelve::games::lufia2::battle::{Battle, BattleFile, Trials};
//! let game = Lufia2::demo()?;
//! let file = BattleFile::from_bytes(b"party: [{character: Rowan, level: 3, equipment: [Twig]}]")?;
//! let battle = Battle::new(&game, &file)?.against("floor:2")?;
//! let odds = battle.odds(&Trials::default().with_runs(100))?;
//! println!("won {} of the time, give or take {}", odds.chance, odds.margin);
//! # Ok::<(), romdelve::Error>(())
//! ```

mod account;
mod catalogue;
mod chart;
mod code;
mod command;
mod creatures;
mod curve;
mod fight;
mod file;
mod foes;
mod menu;
mod odds;
mod plan;
mod ram;
mod rehearsal;
mod start;
mod trials;
mod wording;

#[cfg(test)]
mod tests;

pub use account::{Account, Change, Deed, Event, FoeState, ItemLeft, MemberState, RoundState, Who};
pub use command::{Action, Command, Round, Side, Targets};
#[doc(hidden)]
pub use creatures::{CapsuleCreature, CreatureForm, CreatureLevel};
pub use curve::{Curve, CurveRow};
pub use fight::Ending;
pub use file::BattleFile;
pub use odds::{Crash, DropOdds, EnemyOdds, MemberOdds, Odds, Shares};
pub use plan::{Goal, Plan, Step};
pub(super) use ram::BAG_SLOTS;
pub(crate) use rehearsal::{Rehearsal, rehearse};
pub use trials::Trials;

use serde::Serialize;
use serde_json::json;

use super::Lufia2;
use super::cave::{BatterySave, Cave, Generator, Place, RamDump};
use crate::snes::machine::Breakdown;
use crate::{Error, Result};
use catalogue::Catalogue;
use code::{Code, Mode};
use fight::{Failure, Fight};
use file::{MOST_ROUNDS, Name, one_of};
use foes::{Encounter, Foes};
use menu::{Lapse, Menu, Refusal};
use ram::Ram;
use start::Start;
use trials::Random;

/// The values of `approach` that have a name.
const APPROACHES: [(&str, u8); 3] = [("even", 0), ("first_strike", 0x7F), ("ambush", 0x80)];

/// A party that is about to fight, with its foes and its commands.
pub struct Battle<'a> {
    game: &'a Lufia2,
    catalogue: Catalogue,
    start: Start,
    /// `None` at a battle's menu, or until they are named.
    foes: Option<Foes>,
    approach: u8,
    /// The generator, if it is known.
    generator: Option<Generator>,
    rounds: Vec<Round>,
    /// Whether the last round does not repeat, as in a recording.
    ends_with_its_rounds: bool,
    /// Those that are left on the cave's floor where the party is.
    enemies: Vec<Enemy>,
}

crate::debug::briefly!(Battle<'_> { game, rounds });

/// An enemy on a floor of the cave.
struct Enemy {
    index: usize,
    x: u8,
    y: u8,
    foes: Foes,
}

impl<'a> Battle<'a> {
    /// The battle that `file` describes.
    pub fn new(game: &'a Lufia2, file: &BattleFile) -> Result<Self> {
        let catalogue = Catalogue::of(game)?;
        let start = Start::of_file(&Code::of(game, Mode::Exact)?, &catalogue, file)?;
        Self::from_start(game, catalogue, start, file)
    }

    /// The same with the party of a battery save, from a slot of 1 to 4 or else the one that was used last.
    pub fn from_save(game: &'a Lufia2, save: &BatterySave, slot: Option<u8>, file: &BattleFile) -> Result<Self> {
        refuse_own_party(file, "battery save")?;
        let start = Start::of_save(&Code::of(game, Mode::Exact)?, save, save.slot(slot)?.slot)?;
        Self::from_start(game, Catalogue::of(game)?, start, file)
    }

    /// The same with the party of a game in play.
    ///
    /// At a battle's menu, that battle goes on. In the cave, the foes are the floor's unless others are named.
    pub fn from_ram(game: &'a Lufia2, dump: &RamDump, file: &BattleFile) -> Result<Self> {
        refuse_own_party(file, "state")?;
        let start = Start::of_ram(&Code::of(game, Mode::Exact)?, dump)?;
        let mut battle = Self::from_start(game, Catalogue::of(game)?, start, file)?;
        match dump.place() {
            _ if battle.start.is_at_menu() => battle.generator = battle.generator.or(Some(dump.generator()?)),
            Place::Floor => battle.face_the_floor(dump)?,
            Place::Final if battle.foes.is_none() => battle.foes = Foes::of_final_floor(game).ok(),
            _ => {}
        }
        Ok(battle)
    }

    fn from_start(game: &'a Lufia2, catalogue: Catalogue, start: Start, file: &BattleFile) -> Result<Self> {
        let menu = Menu { ram: start.ram(), catalogue: &catalogue };
        let offered = Vec::from_iter(start.party().flat_map(|member| menu.entries(member)));
        let rounds = file.rounds(&catalogue, |action, id| {
            offered.iter().any(|(it, _)| (it.action, it.what) == (action, Some(id)))
        })?;
        let approach = match &file.approach {
            None => 0,
            Some(Name::Text(word)) => one_of("approach", word, &APPROACHES)?,
            Some(byte) => crate::number::parse(&byte.text())?,
        };
        let generator = file.rng.as_deref().map(str::parse).transpose()?;
        let foes = file.foes.as_ref().map(|written| Foes::written(game, &catalogue, written)).transpose()?;
        let ends_with_its_rounds = generator.is_some() && !rounds.is_empty();
        let battle = Self {
            game,
            catalogue,
            start,
            foes: None,
            approach,
            generator,
            rounds,
            ends_with_its_rounds,
            enemies: Vec::new(),
        };
        match foes {
            Some(foes) => battle.with_foes(foes),
            None => Ok(battle),
        }
    }

    fn face_the_floor(&mut self, dump: &RamDump) -> Result<()> {
        let now = Cave::new(self.game).now(dump)?;
        let mut encounters = Vec::new();
        for (index, enemy) in now.enemies.iter().enumerate().filter(|(_, it)| !it.beaten && !it.lineup.is_empty()) {
            let (monsters, rows) = Ram(dump.bytes()).lineup(index);
            encounters.push(Encounter::Lineup { monsters, rows });
            self.enemies.push(Enemy {
                index,
                x: enemy.x,
                y: enemy.y,
                foes: Foes::of_lineup(&self.catalogue, monsters, rows),
            });
        }
        if self.foes.is_none() && !encounters.is_empty() {
            let (key, name) =
                (format!("floor:{}", now.floor.unwrap_or(0)), "the enemies that are left on it".to_owned());
            self.foes = Some(Foes::any_of(&encounters, key, name));
        }
        Ok(())
    }

    /// Takes other foes: `boss:N`, `formation:N`, `floor:N`, or up to six monsters with commas between them.
    pub fn against(self, foes: &str) -> Result<Self> {
        let foes = Foes::parse(self.game, &self.catalogue, foes)?;
        self.with_foes(foes)
    }

    fn with_foes(self, foes: Foes) -> Result<Self> {
        if self.start.is_at_menu() {
            return Err(Error::invalid("naming", foes.key, "the state is in a battle, which has its own foes"));
        }
        Ok(Self { foes: Some(foes), ..self })
    }

    /// The same, but its odds do not also rate the enemies on the party's floor.
    pub fn without_the_floor(self) -> Self {
        Self { enemies: Vec::new(), ..self }
    }

    /// Whether it is going on, and at its menu.
    pub fn is_at_menu(&self) -> bool {
        self.start.is_at_menu()
    }

    /// Whether it has foes. Without them, nothing can be asked of it.
    pub fn has_foes(&self) -> bool {
        self.foes.is_some() || self.start.is_at_menu()
    }

    fn setup(&self) -> Result<Setup<'_>> {
        if !self.has_foes() {
            return Err(Error::invalid("a battle", "without foes", "name a monster, a formation, a boss or a floor"));
        }
        Ok(Setup { start: &self.start, foes: self.foes.as_ref(), approach: self.approach })
    }

    /// Refuses a command that can never be given, or that cannot in the first round.
    fn check_rounds(&self, code: &Code) -> Result<()> {
        let (setup, mut fight) = (self.setup()?, Fight::new(code, &self.catalogue));
        setup.begin(&mut fight, Random::new(0, trials::Purpose::Searching, 0), self.generator.as_ref());
        // A battle that breaks before its first menu is reported when it is fought.
        let Ok(None) = fight.run_to_menu(MOST_ROUNDS) else { return Ok(()) };
        let size = fight.ram().party().count();
        for (number, round) in (1..).zip(&self.rounds) {
            let Round::Commands { order, commands } = round else { continue };
            let in_round = |what: &str, reason: String| Error::invalid(what, format!("in round {number}"), reason);
            if commands.iter().skip(size).any(Option::is_some) {
                return Err(in_round("the list of commands", format!("it must have no more than the party's {size}")));
            }
            if let Some(order) = order {
                if order.len() != size || (0..size).any(|position| !order.contains(&(position as u8))) {
                    return Err(in_round("`order`", format!("it must have each position from 0 to {} once", size - 1)));
                }
                fight.rearrange(order);
            }
            for (position, (member, command)) in fight.ram().party().zip(commands).enumerate() {
                let offered = command.map(|command| fight.menu().offer(member, command)).transpose();
                offered.map_err(|reason| fight.refusal(number, Refusal { position, reason }))?;
            }
            if number == 1 && fight.round == 1 {
                let lapse = if setup.foes.is_none_or(Foes::are_fixed) { Lapse::Refused } else { Lapse::Reaimed };
                fight.menu().orders(commands, lapse).map_err(|refusal| fight.refusal(number, refusal))?;
            }
        }
        Ok(())
    }
}

/// The rules of a battle that is fought for a key, as the Master's is.
#[derive(Serialize)]
pub(super) struct ForTheKey {
    /// The turn on which the foe ends the battle itself if it is let be, so that the key is lost.
    pub leaves_on_turn: Option<u32>,
}

impl ForTheKey {
    /// Finds out by standing idle before the last floor's boss. `None` if that battle is an ordinary one.
    pub fn of_final_floor(game: &Lufia2) -> Result<Option<Self>> {
        let idle = json!({"party": [{"character": 0, "level": 99}], "rounds": [{"commands": ["defend"]}]});
        let idle: BattleFile = serde_json::from_value(idle).map_err(Error::format)?;
        let battle = Battle::new(game, &idle)?.with_foes(Foes::of_final_floor(game)?)?;
        let odds = battle.odds(&Trials::default().with_runs(4).with_threads(1))?;
        let always_leaves = odds.shares.won == 1.0 && odds.chance == 0.0 && odds.mean_rounds.fract() == 0.0;
        Ok(odds.for_the_key.then_some(Self { leaves_on_turn: always_leaves.then_some(odds.mean_rounds as u32) }))
    }
}

fn refuse_own_party(file: &BattleFile, source: &str) -> Result<()> {
    if file.party.is_some() || file.capsule.is_some() || file.items.is_some() {
        let reason = format!("the {source} has its own; leave `party`, `capsule` and `items` out of the file");
        return Err(Error::invalid("a party", "in the battle file", reason));
    }
    Ok(())
}

/// All that a fight starts from, but its luck.
#[derive(Clone, Copy)]
struct Setup<'a> {
    start: &'a Start,
    /// `None` at a battle's menu.
    foes: Option<&'a Foes>,
    approach: u8,
}

impl Setup<'_> {
    /// Starts a fight with luck from `random`, or from the generator if that is `known`.
    fn begin(self, fight: &mut Fight, mut random: Random, known: Option<&Generator>) {
        let generator = random.generator();
        let encounter = self.foes.map(|foes| (foes.pick(random.fraction()), self.approach));
        fight.begin(self.start, encounter, known.unwrap_or(&generator));
    }

    /// The foes as they can be asked for, and in words. At a menu they have no such key.
    fn labels(self, catalogue: &Catalogue) -> (Option<String>, String) {
        match self.foes {
            Some(foes) => (Some(foes.key.clone()), foes.name.clone()),
            None => (None, foes::in_battle(self.start.ram(), catalogue)),
        }
    }
}

impl Failure {
    fn into_error(self, fight: &Fight) -> Error {
        match self {
            Self::Refused(error) => error,
            Self::Broke(Breakdown { address, problem }) => {
                crash_error(&address.to_string(), &problem, &fight.foes_in_words())
            }
        }
    }
}

fn crash_error(address: &str, problem: &str, foes: &str) -> Error {
    let foes = if foes.is_empty() { "no monster" } else { foes };
    let problem = format!("{problem} (in a battle against {foes}); check their scripts, and the image's code there");
    Error::Emulation { address: address.to_owned(), problem }
}
