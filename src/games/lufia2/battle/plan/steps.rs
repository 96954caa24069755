//! A plan in the words of the menu.

use std::fmt;

use serde::Serialize;

use crate::Result;
use crate::games::lufia2::battle::catalogue::named;
use crate::games::lufia2::battle::code::Code;
use crate::games::lufia2::battle::command::{Action, Command, Round, Side, Targets};
use crate::games::lufia2::battle::fight::{Fight, Outcome, Pause, Script};
use crate::games::lufia2::battle::file::MOST_ROUNDS;
use crate::games::lufia2::battle::menu::Menu;
use crate::games::lufia2::battle::ram::{self, Fighter};
use crate::games::lufia2::battle::trials::{Purpose, Random};
use crate::games::lufia2::battle::{Battle, Generator};
use crate::words::listed;

const ORDINALS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];

/// What to choose in the menu of one round. It is displayed as a heading, and a line for each member.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The round, from 1. One in which no menu opens has no step.
    pub round: u32,
    /// Whether it is also for every later round.
    pub repeats: bool,
    /// A line for each member, in the order in which the game asks them.
    pub commands: Vec<String>,
}

impl Step {
    /// How the menu is worked.
    pub const MENU: &str = "Press A to fight. For each member, A alone is Attack; with Up held it is Magic, with Left \
                            Item, with Down IP, and with Right Defend. Where several can be aimed at, A marks one, R \
                            marks all, and A on a marked one goes on. Where a command cannot be chosen, attack.";

    /// Such as `Round 2`.
    pub fn heading(&self) -> String {
        match (self.repeats, self.round) {
            (true, 1) => "Every round".to_owned(),
            (true, round) => format!("From round {round} on"),
            (false, round) => format!("Round {round}"),
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.heading())?;
        self.commands.iter().try_for_each(|line| writeln!(f, "  {line}"))
    }
}

/// The steps of `rounds` whose last repeats, for the fighters of a first `menu`. The foes may differ, unless they `are_fixed`.
pub(super) fn of_policy(menu: &Menu, rounds: &[Round], are_fixed: bool) -> Vec<Step> {
    let step = |(round, written): (u32, &Round)| Step {
        round,
        repeats: round as usize == rounds.len(),
        commands: lines(menu, written, are_fixed),
    };
    (1..).zip(rounds).map(step).collect()
}

/// Plays `rounds` exactly, and words each as its own menu shows it.
pub(super) fn replay<'a>(
    battle: &'a Battle,
    code: &'a Code,
    generator: &Generator,
    rounds: &[Round],
    seed: u64,
) -> Result<(Vec<Step>, Outcome, Fight<'a>)> {
    let (mut fight, mut steps) = (Fight::new(code, &battle.catalogue), Vec::new());
    battle.setup()?.begin(&mut fight, Random::new(seed, Purpose::Measuring, 0), Some(generator));
    let last_round = if rounds.is_empty() { MOST_ROUNDS } else { rounds.len() as u32 };
    let outcome = fight.finish(Script { rounds, is_exact: true, last_round }, |pause, fight| {
        if let Some(written) = rounds.get(fight.round.max(1) as usize - 1).filter(|_| pause == Pause::Menu) {
            steps.push(Step { round: fight.round, repeats: false, commands: lines(&fight.menu(), written, true) });
        }
    });
    let outcome = outcome.map_err(|failure| failure.into_error(&fight))?;
    Ok((steps, outcome, fight))
}

fn lines(menu: &Menu, round: &Round, are_fixed: bool) -> Vec<String> {
    let line = |(member, command): (Fighter, &Option<Command>)| {
        let command = (*command)?;
        let choice = match command.action {
            Action::Attack => "Attack".to_owned(),
            Action::Defend => "Defend".to_owned(),
            Action::Spell => format!("Magic, {}", menu.name_of(command)),
            Action::Item => format!("Item, {}", menu.name_of(command)),
            Action::Ip => format!("IP, {}", menu.name_of(command)),
        };
        let on = command.targets.map(|targets| format!(", on {}", targets_in_words(menu, targets, are_fixed)));
        Some(format!("{}: {choice}{}", menu.catalogue.name_of(member), on.unwrap_or_default()))
    };
    let lines = Vec::from_iter(menu.ram.party().zip(round.commands()).filter_map(line));
    if lines.is_empty() { vec!["Nobody can act: press A to fight".to_owned()] } else { lines }
}

fn targets_in_words(menu: &Menu, targets: Targets, are_fixed: bool) -> String {
    let is_several = targets.bits.count_ones() > 1;
    match targets.side {
        Side::Party if is_several && targets.positions().count() == menu.ram.party().count() => {
            "the whole party".to_owned()
        }
        Side::Party => {
            listed(targets.positions().filter_map(|it| menu.ram.fighter(it)).map(|it| menu.catalogue.name_of(it)))
        }
        Side::Foes if is_several && (!are_fixed || menu.ram.foe_bits(|foe| foe.stands()) & !targets.bits == 0) => {
            "all foes".to_owned()
        }
        Side::Foes if !are_fixed => "the first foe that stands".to_owned(),
        Side::Foes => listed(targets.positions().map(|position| foe_in_words(menu, position))),
    }
}

/// A foe goes by its name and, where others stand too, by its place on the screen.
fn foe_in_words(menu: &Menu, position: usize) -> String {
    let foes = menu.ram.foes();
    let name = foes[position].map(|foe| named(&menu.catalogue.monster_names, foe.monster()).name).unwrap_or_default();
    let place = |position: usize| (menu.ram.at(ram::FOE_X)[position], position);
    let standing = Targets { side: Side::Foes, bits: menu.ram.foe_bits(|foe| foe.stands()) };
    if standing.bits.count_ones() == 1 {
        return name;
    }
    let rank = standing.positions().filter(|&other| place(other) < place(position)).count();
    format!("{name} ({} from the left)", ORDINALS[rank])
}
