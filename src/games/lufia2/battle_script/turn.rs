//! The chances of what a monster does on its turn, computed by following every way through its script.

use std::collections::{BTreeMap, BTreeSet};

use super::Script;
use super::action::{Action, ActionKind};
use super::interpreter::{Fork, Interpreter, Stop};
use super::run::{Place, Run};

/// Enough for every script of the known images.
const MOST_STEPS: usize = 30_000;
/// Past this many at one place, ways that have no chance to work out are no longer told apart by their counters.
const MOST_ARRIVALS: usize = 16;
/// Actions are not counted beyond this.
const MANY_ACTIONS: u8 = 20;
/// A loop is followed until what is still in it can no longer change a chance's last digit.
const NEGLIGIBLE: f64 = 1e-24;

/// What a script can do in one turn.
#[derive(Default)]
pub(crate) struct Turn {
    /// Each action, in the order in which they were met. A turn with none has a blank one.
    pub uses: Vec<Use>,
    /// What in the battle decides between them. The chances hold only if this is empty.
    pub depends_on: BTreeSet<String>,
    /// No turn has more actions than this; `None` if that cannot be told.
    pub most_actions: Option<u8>,
}

/// How often an action is used, if every spell and call succeeds.
pub(crate) struct Use {
    pub action: Action,
    /// The chance that the turn begins with it.
    pub opening: f64,
    /// How many times it is used in a turn, on average.
    pub per_turn: f64,
}

/// How many actions a way has had, and where it is.
type Way = (u8, Run);

/// The ways that are still to be followed, each with its chance. Ways that meet again are followed as one.
#[derive(Default)]
struct Pending {
    ways: BTreeMap<Way, f64>,
    seen: BTreeSet<Way>,
    /// How many different ways have come to each place after each number of actions.
    arrivals: BTreeMap<(u8, Place), usize>,
    /// Whether a way that can be taken has forgotten its counters, which may have counted its actions.
    has_lost_count: bool,
}

impl Pending {
    /// A way with no chance is followed once all the same, to learn what the monster can do there.
    fn add(&mut self, mut actions: u8, mut run: Run, mut chance: f64) {
        let arrivals = self.arrivals.entry((actions, run.place)).or_default();
        if chance <= NEGLIGIBLE && *arrivals > MOST_ARRIVALS {
            run.forget_working();
            self.has_lost_count |= chance > 0.0;
            (actions, chance) = (actions.min(1), 0.0);
        }
        let is_new = self.seen.insert((actions, run.clone()));
        *arrivals += usize::from(is_new);
        if is_new || chance > NEGLIGIBLE {
            *self.ways.entry((actions, run)).or_default() += chance;
        }
    }
}

impl Interpreter<'_> {
    /// Everything that a monster with this attack `script` can do.
    pub fn turn(&self, script: &Script) -> Result<Turn, String> {
        let (mut turn, mut pending, mut steps_left) = (Turn::default(), Pending::default(), MOST_STEPS);
        let mut most_actions = 0;
        pending.add(0, Run::new(script.entry, Action::default()), 1.0);
        while let Some(((mut actions, mut run), chance)) = pending.ways.pop_first() {
            let stop = self.advance(script, &mut run, &mut steps_left)?;
            if matches!(stop, Stop::Applied | Stop::Ended) {
                let action = run.take_action();
                if action.kind() != ActionKind::Nothing {
                    turn.count(action, actions == 0, chance);
                    actions = MANY_ACTIONS.min(actions + 1);
                }
            }
            if chance > 0.0 {
                most_actions = most_actions.max(actions);
            }
            match stop {
                Stop::Applied | Stop::Reflected => pending.add(actions, run, chance),
                Stop::Ended | Stop::Cancelled if actions == 0 => turn.count(Action::default(), true, chance),
                Stop::Ended | Stop::Cancelled => {}
                Stop::Forked(Fork::Roll(ways)) => {
                    ways.into_iter().for_each(|(run, share)| pending.add(actions, run, chance * share));
                }
                Stop::Forked(Fork::Battle(ways, source)) => {
                    turn.depend_on(&source, chance);
                    // Shares of 0 would hide what the later branches depend on.
                    ways.into_iter().for_each(|run| pending.add(actions, run, chance.min(NEGLIGIBLE)));
                }
                Stop::OutOfSteps => {
                    turn.depends_on.insert("more branches than can be followed".to_owned());
                    return Ok(turn);
                }
            }
        }
        turn.most_actions = (most_actions < MANY_ACTIONS && !pending.has_lost_count).then_some(most_actions.max(1));
        Ok(turn)
    }
}

impl Turn {
    /// The turn of a monster that has no script.
    pub fn of_plain_attack() -> Self {
        let uses = vec![Use { action: Action::plain_attack(), opening: 1.0, per_turn: 1.0 }];
        Self { uses, most_actions: Some(1), ..Self::default() }
    }

    fn count(&mut self, action: Action, is_opening: bool, chance: f64) {
        if let Some(source) = action.undecided_by() {
            self.depend_on(source, chance);
        }
        let index = self.uses.iter().position(|known| known.action == action).unwrap_or_else(|| {
            self.uses.push(Use { action, opening: 0.0, per_turn: 0.0 });
            self.uses.len() - 1
        });
        self.uses[index].per_turn += chance;
        if is_opening {
            self.uses[index].opening += chance;
        }
    }

    /// What only a failed spell or call leads to does not make the chances uncertain.
    fn depend_on(&mut self, source: &str, chance: f64) {
        if chance > 0.0 {
            self.depends_on.insert(source.to_owned());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::{RECORD, holding};
    use super::*;

    fn turn(code: &[u8]) -> Turn {
        let cartridge = holding(code);
        Interpreter::new(&cartridge, []).turn(&Script::read(&cartridge, RECORD, 0).unwrap()).unwrap()
    }

    /// The chance that the turn opens with `kind`, and its uses in a turn.
    fn odds(turn: &Turn, kind: ActionKind) -> (f64, f64) {
        let found = turn.uses.iter().find(|it| it.action.kind() == kind).unwrap();
        (found.opening, found.per_turn)
    }

    #[test]
    fn a_jump_by_chance_is_taken_one_time_more_than_its_operand_but_never_for_0() {
        for (operand, in_256) in [(0, 0.0), (1, 2.0), (128, 129.0), (254, 255.0), (255, 256.0)] {
            let turn = turn(&[0x05, operand, 6, 0, 0x28, 0x00, 0x2A, 0x00]);
            let flees = turn.uses.iter().find(|it| it.action.kind() == ActionKind::Flee);
            assert_eq!(flees.map_or(0.0, |it| it.opening), in_256 / 256.0);
        }
    }

    #[test]
    fn a_counted_loop_acts_several_times() {
        // Three times: defend with a chance of a quarter, or else attack.
        let each = [0x05, 63, 12, 0, 0x28, 0x03, 13, 0, 0x29, 0x01];
        let turn = turn(&[&[0x0C, 0x87, 3, 0][..], &each, &[0x0E, 0x87, 1, 0, 0x07, 0x87, 0, 0, 4, 0, 0x4F]].concat());
        assert_eq!((odds(&turn, ActionKind::Defend), odds(&turn, ActionKind::Strike)), ((0.25, 0.75), (0.75, 2.25)));
        assert_eq!((turn.depends_on.len(), turn.most_actions), (0, Some(3)));
    }

    #[test]
    fn a_loop_of_rolls_adds_up() {
        let (opening, _) = odds(&turn(&[0x28, 0x05, 254, 0, 0, 0x00]), ActionKind::Strike);
        assert!((opening - 1.0).abs() < 1e-13, "{opening}");
    }

    #[test]
    fn what_follows_a_failed_spell_is_listed_without_a_chance() {
        let turn = turn(&[0x2C, 3, 0x04, 6, 0, 0x00, 0x28, 0x00]);
        assert_eq!((odds(&turn, ActionKind::Spell(3)), odds(&turn, ActionKind::Strike)), ((1.0, 1.0), (0.0, 0.0)));
    }

    #[test]
    fn a_branch_on_a_stat_or_an_old_counter_is_named() {
        let turn = turn(&[0x15, 0x80, 0, 0x08, 0x80, 30, 0, 16, 0, 0x06, 0x85, 0, 0, 16, 0, 0x2A, 0x00]);
        assert_eq!(Vec::from_iter(&turn.depends_on), ["earlier turns", "its hp"]);
        assert_eq!(turn.uses.len(), 2);
    }

    #[test]
    fn a_count_that_the_battle_ends_is_not_followed_for_ever() {
        let turn = turn(&[0x0C, 0x80, 0, 0, 0x0D, 0x80, 1, 0, 0x06, 0x85, 0, 0, 4, 0, 0x2A, 0x00]);
        assert_eq!((Vec::from_iter(&turn.depends_on), turn.uses.len()), (vec![&"earlier turns".to_owned()], 1));
    }

    #[test]
    fn a_script_that_runs_too_long_gets_no_chances() {
        let turn = turn(&[0x0C, 0x80, 0, 0, 0x06, 0x80, 0, 0, 0, 0, 0x00]);
        assert!(turn.depends_on.contains("more branches than can be followed"));
    }
}
