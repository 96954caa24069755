//! Making an [`Effect`] of the actions that a script carries out.

use super::super::{Item, Site, Spell};
use super::{Boost, Critical, Effect, EffectKind, Healing, StatChange, StatusChance};
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::script::{Action, Amount, Deed, Interpreter, STATS, STATUSES, Script, elements_in};
use crate::table::{Names, Record, Slot};

const HP: usize = 0;
const MP: usize = 1;

/// Follows the scripts of one image, into the spells and items that they use too.
pub(in crate::games::lufia2::tables) struct Effects<'game> {
    pub interpreter: Interpreter<'game>,
    spells: Vec<Slot>,
    items: Vec<Slot>,
}

impl<'game> Effects<'game> {
    pub fn new(game: &'game Lufia2) -> Result<Self> {
        Ok(Self { interpreter: game.interpreter()?, spells: Spell::slots(game)?, items: Item::slots(game)? })
    }

    /// The effect of the script that starts `entry` bytes into a record.
    pub fn of_script(&self, site: Site, entry: u16, start: Action) -> Result<Effect, String> {
        self.of_course(site, &site.script(entry)?, start)
    }

    pub fn of_course(&self, site: Site, script: &Script, start: Action) -> Result<Effect, String> {
        match self.interpreter.course(script, start)? {
            Some(actions) => self.of_actions(site, &actions),
            None => Ok(Effect { varies: true, ..Effect::default() }),
        }
    }

    /// The fields describe the first action that does damage or heals. The others add their statuses and changes.
    pub fn of_actions(&self, site: Site, actions: &[Action]) -> Result<Effect, String> {
        let mut effect = Effect::default();
        for action in actions {
            match action.deed() {
                Deed::Spell(id) => {
                    let (spell, site) = record::<Spell>(site, &self.spells, id)?;
                    effect.varies |= effect.casts.get_or_insert(site.refer(Spell::NAME, id)?).id != id;
                    self.add_borrowed(&mut effect, site, spell.script_offset, Action::of_spell(action.aim))?;
                }
                Deed::Item(id) => {
                    let (item, site) = record::<Item>(site, &self.items, id)?;
                    if let Some(entry) = item.script_offsets.battle.or(item.script_offsets.menu) {
                        self.add_borrowed(&mut effect, site, entry, Action::aimed_at(action.aim))?;
                    }
                }
                Deed::Nothing | Deed::Strike => {
                    effect.varies |= !effect.take_power(action);
                    effect.add_side_effects(site, action);
                }
                Deed::Other => effect.varies = true,
                Deed::Call(_) | Deed::Defend | Deed::Flee | Deed::Wait => {}
            }
        }
        Ok(effect)
    }

    /// Adds what a spell or an item does when another script uses it.
    fn add_borrowed(&self, effect: &mut Effect, site: Site, entry: u16, start: Action) -> Result<(), String> {
        let course = self.interpreter.course(&site.script(entry)?, start)?;
        effect.varies |= course.is_none();
        for action in course.unwrap_or_default() {
            // After a weapon's blow, `casts` alone says what the spell does.
            effect.take_power(&action);
            effect.add_side_effects(site, &action);
        }
        Ok(())
    }
}

/// The record with this `id` among `slots`, and where it is.
fn record<'a, R: Record<Game = Lufia2>>(site: Site<'a>, slots: &[Slot], id: u16) -> Result<(R, Site<'a>), String> {
    let missing = || format!("it refers to {} {id}, which does not exist", Names::noun(R::NAME));
    let site = Site::new(site.game, site.names, *slots.get(usize::from(id)).ok_or_else(missing)?);
    Ok((site.read().map_err(|error| error.to_string())?, site))
}

impl Effect {
    /// Takes the action's damage or healing. False if the effect has a different one already.
    fn take_power(&mut self, action: &Action) -> bool {
        let loss = action.amounts().find(|(stat, amount)| amount.is_loss && [HP, MP].contains(stat));
        let (kind, amount) = match loss {
            Some((MP, amount)) => (EffectKind::MpDamage, amount),
            Some((_, amount)) if action.is_magic() => (EffectKind::Magic, amount),
            Some((_, amount)) => (EffectKind::Physical, amount),
            None => match action.amounts().find(|(_, amount)| !amount.is_loss) {
                Some((_, amount)) => (EffectKind::Healing, amount),
                None if self.kind == EffectKind::Other => {
                    self.elements = names_of_elements(action);
                    return true;
                }
                None => return true,
            },
        };
        let main = (kind, names_of_elements(action), fixed_part(&amount), amount.formula);
        if self.kind == EffectKind::Other {
            (self.kind, self.elements, self.power, self.plus) = main;
            self.drains = action.drains();
            self.critical = critical(action);
        } else if main != (self.kind, self.elements.clone(), self.power, self.plus.clone()) {
            return false;
        }
        self.hits = self.hits.saturating_add(u8::from(amount.is_loss));
        true
    }

    fn add_side_effects(&mut self, site: Site, action: &Action) {
        self.varies |= action.varies();
        self.shared |= action.is_shared();
        self.targets = self.targets.or(action.aim);
        for (stat, amount) in action.amounts().filter(|(_, amount)| !amount.is_loss) {
            let fixed = fixed_part(&amount);
            let Amount { formula, spread, .. } = amount;
            self.healing.push(Healing { stat: STATS[stat].into(), amount: fixed, plus: formula, spread });
        }
        for (status, [inflicts, cures]) in STATUSES.into_iter().zip(action.statuses()) {
            for (list, percent) in [(&mut self.inflicts, inflicts), (&mut self.cures, cures)] {
                let entry = StatusChance { status: status.into(), percent, chance: chance_of(percent) };
                if percent > 0 && !list.contains(&entry) {
                    list.push(entry);
                }
            }
        }
        let changes = action.percentages().map(|(stat, percent)| StatChange { stat: STATS[stat].into(), percent });
        self.stat_changes.extend(changes);
        for &(ring, factor) in &action.boosts {
            let boost = |item| Boost { item, factor: f64::from(factor) / 64.0 };
            self.boosted_by.extend(site.refer(Item::NAME, ring).ok().map(boost));
        }
    }
}

fn names_of_elements(action: &Action) -> Vec<String> {
    elements_in(action.elements()).into_iter().map(str::to_owned).collect()
}

fn fixed_part(amount: &Amount) -> Option<u16> {
    Some(amount.fixed).filter(|&fixed| fixed > 0)
}

fn critical(action: &Action) -> Option<Critical> {
    let (percent, sixteenths) = action.critical();
    (percent > 0).then(|| Critical { chance: chance_of(percent), factor: f64::from(sixteenths) / 16.0 })
}

/// The roll is 100 × a random byte ÷ 256, and must be below `percent`.
fn chance_of(percent: u8) -> f64 {
    f64::from((u32::from(percent.min(100)) * 256).div_ceil(100)) / 256.0
}
