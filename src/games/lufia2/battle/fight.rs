//! One battle on the emulated machine, from hook to hook.

use serde::Serialize;

use super::catalogue::{Catalogue, named};
use super::code::Code;
use super::command::{Action, Command, Orders, Round, Targets};
use super::foes::{self, Encounter};
use super::menu::{Lapse, Menu, Refusal};
use super::ram::{self, Fighter, ITEM_BITS, PARTY_SLOTS, Ram, low};
use super::start::Start;
use crate::Error;
use crate::games::lufia2::cave::Generator;
use crate::snes::Address;
use crate::snes::machine::{Breakdown, Machine, Snapshot, Tracer};

/// How a battle ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ending {
    /// No foe is left.
    Won,
    /// The whole party has fallen.
    Lost,
    /// The party got away.
    Fled,
    /// The rounds ran out.
    Undecided,
}

/// Why the machine has stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pause {
    /// A round begins.
    Round,
    Menu,
    Over(Outcome),
    /// These three come only in a fight that is [watched](Fight::watched).
    Action,
    Message,
    RoundEnd,
    /// An animation with this number starts. It comes only in a fight that has asked for its hook.
    Animation(u8),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Outcome {
    pub ending: Ending,
    pub rounds: u32,
    /// Whether the party gets the key, in a finished battle that is for one.
    pub key: Option<bool>,
    /// Poison has felled the last of a side. The game does not notice, and hangs.
    pub by_poison: bool,
}

impl Outcome {
    /// Whether the party has what it came for.
    pub fn is_success(self) -> bool {
        self.key.unwrap_or(self.ending == Ending::Won)
    }
}

/// Why a battle has no outcome.
pub(super) enum Failure {
    Refused(Error),
    Broke(Breakdown),
}

impl From<Breakdown> for Failure {
    fn from(breakdown: Breakdown) -> Self {
        Self::Broke(breakdown)
    }
}

/// The party's commands for a whole battle.
#[derive(Clone, Copy)]
pub(super) struct Script<'a> {
    /// The last of them repeats.
    pub rounds: &'a [Round],
    /// Whether each is known to be what the menu allows in its own round, so that anything else is a mistake.
    pub is_exact: bool,
    pub last_round: u32,
}

/// A fight as it stands, to go back to.
#[derive(Clone)]
pub(super) struct Moment {
    snapshot: Snapshot,
    round: u32,
    first_order: [u16; PARTY_SLOTS],
}

impl Moment {
    pub fn ram(&self) -> Ram<'_> {
        Ram(&self.snapshot.work_ram)
    }

    pub fn round(&self) -> u32 {
        self.round
    }
}

pub(super) struct Fight<'a> {
    machine: Machine<'a>,
    code: &'a Code,
    catalogue: &'a Catalogue,
    /// From 1; 0 before the first.
    pub round: u32,
    /// The blocks of the members, as they stood when the battle began.
    pub first_order: [u16; PARTY_SLOTS],
    /// How many commands have had to become attacks.
    pub replaced: u32,
}

impl<'a> Fight<'a> {
    pub fn new(code: &'a Code, catalogue: &'a Catalogue) -> Self {
        Self::with_hooks(code, catalogue, &[], None)
    }

    /// A fight that also pauses at each action and message.
    pub fn watched(code: &'a Code, catalogue: &'a Catalogue) -> Self {
        Self::with_hooks(code, catalogue, &[code.entries.action, code.entries.message, code.entries.round_end], None)
    }

    pub fn with_hooks(code: &'a Code, catalogue: &'a Catalogue, more: &[Address], tracer: Option<Tracer<'a>>) -> Self {
        let (entries, mut machine) = (code.entries, Machine::new(&code.cartridge, tracer).headless());
        let hooks = [&[entries.round, entries.menu, entries.flee[1]], &entries.over[..], &code.crash_handlers, more];
        machine.set_hooks(hooks.concat());
        Self { machine, code, catalogue, round: 0, first_order: [0; PARTY_SLOTS], replaced: 0 }
    }

    pub fn ram(&self) -> Ram<'_> {
        Ram(self.machine.ram(low(0)))
    }

    pub fn menu(&self) -> Menu<'_> {
        Menu { ram: self.ram(), catalogue: self.catalogue }
    }

    /// Starts a battle against the `encounter`, which has its byte for the approach. A start at a menu takes none.
    pub fn begin(&mut self, start: &Start, encounter: Option<(Encounter, u8)>, generator: &Generator) {
        self.machine.restore(&start.0);
        self.machine.allow(self.code.steps_per_round);
        self.machine.set_ram(ram::GENERATOR_TABLE, generator.table());
        self.machine.set_ram(ram::GENERATOR_INDEX, &[generator.index()]);
        (self.round, self.replaced) = (0, 0);
        match encounter {
            Some((encounter, approach)) => {
                encounter.store(&mut self.machine);
                self.machine.set_ram(ram::APPROACH, &[approach]);
            }
            None => self.count_round(),
        }
    }

    pub fn moment(&self) -> Moment {
        Moment { snapshot: self.machine.snapshot(), round: self.round, first_order: self.first_order }
    }

    pub fn go_back_to(&mut self, moment: &Moment) {
        self.machine.restore(&moment.snapshot);
        self.machine.allow(self.code.steps_per_round);
        (self.round, self.first_order) = (moment.round, moment.first_order);
    }

    /// Runs the battle to its end, or through the script's last round. `observe` is shown each pause.
    pub fn finish(&mut self, script: Script, mut observe: impl FnMut(Pause, &Self)) -> Result<Outcome, Failure> {
        loop {
            let pause = self.advance(script.last_round)?;
            observe(pause, self);
            match pause {
                Pause::Over(outcome) => return Ok(outcome),
                Pause::Menu => self.follow(script)?,
                _ => {}
            }
        }
    }

    /// Runs to the next menu, or else gives the outcome.
    pub fn run_to_menu(&mut self, last_round: u32) -> Result<Option<Outcome>, Breakdown> {
        self.observe_to_menu(last_round, |_, _| ())
    }

    /// The same, showing `observe` each pause on the way.
    pub fn observe_to_menu(
        &mut self,
        last_round: u32,
        mut observe: impl FnMut(Pause, Ram),
    ) -> Result<Option<Outcome>, Breakdown> {
        loop {
            match self.advance(last_round)? {
                Pause::Menu => return Ok(None),
                Pause::Over(outcome) => return Ok(Some(outcome)),
                pause => observe(pause, self.ram()),
            }
        }
    }

    fn advance(&mut self, last_round: u32) -> Result<Pause, Breakdown> {
        let (entries, hook) = (self.code.entries, self.run_to_hook()?);
        Ok(match hook {
            _ if hook == entries.round => self.between_rounds(last_round),
            _ if hook == entries.menu => Pause::Menu,
            _ if hook == entries.action => Pause::Action,
            _ if hook == entries.message => Pause::Message,
            _ if hook == entries.round_end => Pause::RoundEnd,
            _ if hook == entries.animation => Pause::Animation(self.machine.a() as u8),
            _ if Some(hook) == entries.action_animation => Pause::Animation(self.ram().byte(ram::ANIMATION)),
            _ => self.over(
                match self.ram().byte(ram::RESULT) {
                    0 => Ending::Won,
                    1 => Ending::Lost,
                    _ => Ending::Fled,
                },
                false,
            ),
        })
    }

    fn run_to_hook(&mut self) -> Result<Address, Breakdown> {
        let hook = self.machine.run_to_hook()?;
        if self.code.crash_handlers.contains(&hook) {
            let problem = "it ran a BRK or COP instruction, so the game would crash".to_owned();
            return Err(Breakdown { address: self.machine.interrupted_at(), problem });
        }
        Ok(hook)
    }

    fn between_rounds(&mut self, last_round: u32) -> Pause {
        let ram = self.ram();
        match self.round {
            1.. if ram.foe_bits(|foe| foe.stands()) == 0 => self.over(Ending::Won, true),
            1.. if !ram.party().any(Fighter::stands) => self.over(Ending::Lost, true),
            round if round >= last_round => self.over(Ending::Undecided, false),
            _ => {
                self.count_round();
                Pause::Round
            }
        }
    }

    fn count_round(&mut self) {
        if self.round == 0 {
            self.first_order = std::array::from_fn(|position| self.ram().fighter(position).map_or(0, |it| it.address));
        }
        self.round += 1;
        self.machine.allow(self.code.steps_per_round);
    }

    fn over(&self, ending: Ending, by_poison: bool) -> Pause {
        let key = self.ram().key().filter(|_| ending != Ending::Undecided).map(|key| key && ending != Ending::Fled);
        Pause::Over(Outcome { ending, rounds: self.round, key, by_poison })
    }

    fn follow(&mut self, script: Script) -> Result<(), Failure> {
        let written = script.rounds.get(self.round as usize - 1);
        let lapse = if script.is_exact && written.is_some() { Lapse::Refused } else { Lapse::Replaced };
        let round = written.or(script.rounds.last()).unwrap_or(&Round::Unasked);
        match round {
            Round::Flee => return Ok(self.flee()?),
            Round::Commands { order: Some(order), .. } => self.rearrange(order),
            _ => {}
        }
        let (orders, replaced) =
            self.menu().orders(round.commands(), lapse).map_err(|it| Failure::Refused(self.refusal(self.round, it)))?;
        self.replaced += replaced;
        Ok(self.enter(&orders)?)
    }

    pub fn refusal(&self, round: u32, Refusal { position, reason }: Refusal) -> Error {
        let member = self.ram().fighter(position).map_or(0, Fighter::character);
        let name = named(&self.catalogue.character_names, member).name;
        Error::invalid(format!("{name}'s command"), format!("in round {round}"), reason)
    }

    /// Swaps places until each position has the member who first stood where `order` says.
    pub fn rearrange(&mut self, order: &[u8]) {
        for (position, &first) in order.iter().enumerate() {
            let wanted = self.first_order.get(usize::from(first)).copied();
            let Some(now) = self.ram().party().position(|member| Some(member.address) == wanted) else { continue };
            for (array, size) in ram::BY_POSITION {
                let mut entries = self.ram().at(array)[..PARTY_SLOTS * size].to_vec();
                (0..size).for_each(|byte| entries.swap(position * size + byte, now * size + byte));
                self.machine.set_ram(array, &entries);
            }
        }
    }

    /// Hands the game each command as its menu would.
    pub fn enter(&mut self, orders: &Orders) -> Result<(), Breakdown> {
        for (position, order) in orders.iter().enumerate() {
            let Some((command, member)) = order.zip(self.ram().fighter(position)) else { continue };
            let words = command_words(position, member, command);
            self.machine.set_ram(ram::COMMAND, words.map(u16::to_le_bytes).as_flattened());
            for &routine in &self.code.entries.take_command {
                self.machine.insert_long_call(routine);
                self.run_to_hook()?;
            }
        }
        Ok(())
    }

    fn flee(&mut self) -> Result<(), Breakdown> {
        self.machine.jump(self.code.entries.flee[0]);
        self.run_to_hook()?;
        self.machine.jump(self.code.entries.menu);
        Ok(())
    }

    /// Changes a word of a fighter's block.
    pub fn set_word(&mut self, block: u16, offset: u16, word: u16) {
        self.machine.set_ram(low(block + offset), &word.to_le_bytes());
    }

    pub fn menu_address(&self) -> String {
        self.code.entries.menu.to_string()
    }

    /// The monsters that the battle has, in words.
    pub fn foes_in_words(&self) -> String {
        foes::in_battle(self.ram(), self.catalogue)
    }
}

fn command_words(position: usize, member: Fighter, Command { action, what, targets }: Command) -> [u16; 5] {
    const FIRST_FOE: u8 = Targets::FOES | 1;
    let unaimed = if matches!(action, Action::Item | Action::Defend) { FIRST_FOE } else { 0 };
    let subject = match action {
        Action::Attack => member.equipment()[0],
        // An item is given as a stack of one.
        Action::Item => what.unwrap_or(0) | 1 << ITEM_BITS,
        _ => what.unwrap_or(0),
    };
    [1 << position, targets.map_or(unaimed, Targets::byte).into(), action as u16, subject, member.speed()]
}
