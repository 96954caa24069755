//! What a plan is for, which commands may serve that, and how near a battle has come to it.

use serde::{Deserialize, Serialize};

use crate::games::lufia2::battle::catalogue::Catalogue;
use crate::games::lufia2::battle::command::{Command, Side, Targets};
use crate::games::lufia2::battle::fight::{Ending, Outcome};
use crate::games::lufia2::battle::menu::Menu;
use crate::games::lufia2::battle::ram::{Fighter, Ram};

/// What a plan is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Goal {
    /// To win or, against the Master, to get the key.
    Win,
    /// To win, and be left an item.
    Drop,
    /// To win with nobody fallen.
    Unhurt,
}

#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub goal: Goal,
    /// The side that is to fall. The Master also gives the key to a party that dies by its own hand.
    pub victim: Side,
}

impl Aim {
    pub fn at(goal: Goal) -> Self {
        Self { goal, victim: Side::Foes }
    }

    /// Each way to the goal in the battle that `ram` shows.
    pub fn all(goal: Goal, ram: Ram) -> Vec<Self> {
        let has_two_ways = goal == Goal::Win && ram.key().is_some();
        [Self::at(goal)].into_iter().chain(has_two_ways.then_some(Self { goal, victim: Side::Party })).collect()
    }

    /// A battle that poison ends is never a success here, since the player would be left with a game that hangs.
    pub fn is_reached(self, outcome: Outcome, ram: Ram) -> bool {
        let has_more = match self.goal {
            Goal::Win => true,
            Goal::Drop => outcome.ending == Ending::Won && ram.dropped_item().is_some(),
            Goal::Unhurt => ram.party().all(|member| member.hp() > 0),
        };
        outcome.is_success() && has_more && !outcome.by_poison
    }

    /// Whether the goal is out of reach though the battle goes on, because each foe with an item fell without leaving it.
    pub fn is_lost(self, ram: Ram, catalogue: &Catalogue) -> bool {
        let droppers = ram.foe_bits(|foe| catalogue.droppers.contains(&foe.monster()));
        let have_fallen = droppers != 0 && droppers & ram.foe_bits(|foe| foe.stands()) == 0;
        self.goal == Goal::Drop && have_fallen && ram.dropped_item().is_none()
    }

    /// From 0 to 1: mostly how much of the victim's HP is gone, and also how well the party is.
    pub fn progress(self, ram: Ram) -> f64 {
        let party = health(ram.party());
        if self.victim == Side::Party {
            return 1.0 - party;
        }
        let standing = ram.party().filter(|member| member.hp() > 0).count() as f64 / ram.party().count().max(1) as f64;
        let (damage, welfare) = (1.0 - health(ram.foes().into_iter().flatten()), party.midpoint(standing));
        let weight = if self.goal == Goal::Unhurt { 0.5 } else { 0.2 };
        let progress = (1.0 - weight) * damage + weight * welfare;
        // A foe rolls for its drop as it falls, which may be long before the end.
        if self.goal == Goal::Drop { progress.midpoint(ram.dropped_item().is_some().into()) } else { progress }
    }

    /// The commands worth trying for the member at `position`. `foes` has a bit for each foe that may be aimed at.
    pub fn choices(self, menu: &Menu, position: usize, foes: u8) -> Vec<Command> {
        let Some(member) = menu.ram.fighter(position) else { return Vec::new() };
        let party = (1 << menu.ram.party().count()) - 1;
        let mut choices = Vec::new();
        for (command, targeting) in menu.entries(member) {
            let Some(usual) = targeting.side() else {
                choices.push(command);
                continue;
            };
            let side = if usual == Side::Foes { self.victim } else { Side::Party };
            let all = Targets { side, bits: if side == Side::Foes { foes } else { party } };
            let singly = all.positions().map(|position| Targets { side, bits: 1 << position });
            let together = (targeting.takes_several() && all.bits.count_ones() > 1).then_some(all);
            choices.extend(singly.chain(together).map(|targets| Command { targets: Some(targets), ..command }));
        }
        choices
    }
}

/// The share of their HP that these have left.
fn health<'a>(fighters: impl Iterator<Item = Fighter<'a>>) -> f64 {
    let add = |(left, most): (u32, u32), it: Fighter| {
        (left + if it.stands() { it.hp().into() } else { 0 }, most + u32::from(it.max_hp().max(it.hp())))
    };
    let (left, most) = fighters.fold((0, 0), add);
    f64::from(left) / f64::from(most.max(1))
}
