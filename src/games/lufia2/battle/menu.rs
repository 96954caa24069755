//! What the battle's menu lets a player choose. The game checks a command nowhere else.

use super::catalogue::{Catalogue, named};
use super::command::{Action, Command, Orders, Side, Targets};
use super::ram::{Fighter, PARTY_SLOTS, Ram, SILENCE, item_in};
use crate::games::lufia2::records::IpAttack;

/// The targeting of someone without a weapon.
const BARE_HANDS: Targeting = Targeting(0x82);

/// The byte of an item, a spell or an IP attack that says how it is aimed.
#[derive(Clone, Copy)]
pub(super) struct Targeting(u8);

impl Targeting {
    /// The side on which the cursor starts; `None` if nothing is aimed.
    pub fn side(self) -> Option<Side> {
        (self.0 != 0).then(|| Targets::from_byte(self.0).side)
    }

    pub fn takes_several(self) -> bool {
        self.0 & 3 != 2
    }
}

/// What becomes of a command that was allowed when it was written, but is not now.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lapse {
    /// It is refused.
    Refused,
    /// Only a target may be missing, since the line-up was not known. Another is taken.
    Reaimed,
    /// It becomes an attack.
    Replaced,
}

/// Why the member at a position cannot be given their command.
pub(super) struct Refusal {
    pub position: usize,
    pub reason: String,
}

pub(super) struct Menu<'a> {
    pub ram: Ram<'a>,
    pub catalogue: &'a Catalogue,
}

impl Menu<'_> {
    /// The `commands` as they are entered, with their targets settled, and how many had to become attacks.
    pub fn orders(&self, commands: &[Option<Command>], lapse: Lapse) -> Result<(Orders, u32), Refusal> {
        let (mut orders, mut replaced) = ([None; PARTY_SLOTS], 0);
        for (position, member) in self.ram.party().enumerate().filter(|(_, member)| member.takes_a_command()) {
            let command = commands.get(position).copied().flatten().unwrap_or(Command::ATTACK);
            let settled = match self.settle(position, member, command, &orders, lapse) {
                Err(_) if lapse == Lapse::Replaced => {
                    replaced += 1;
                    self.settle(position, member, Command::ATTACK, &orders, lapse)
                }
                settled => settled,
            };
            orders[position] = Some(settled.map_err(|reason| Refusal { position, reason })?);
        }
        Ok((orders, replaced))
    }

    fn settle(
        &self,
        position: usize,
        member: Fighter,
        command: Command,
        earlier: &Orders,
        lapse: Lapse,
    ) -> Result<Command, String> {
        let targeting = self.offer(member, command)?;
        self.afford(member, command, earlier)?;
        let Some(usual) = targeting.side() else { return Ok(command) };
        let own = if usual == Side::Party { 1 << position } else { 0 };
        let Targets { side, bits } = command.targets.unwrap_or(Targets { side: usual, bits: own });
        let present = if side == Side::Foes { self.ram.foe_bits(|foe| foe.stands()) } else { self.party_bits() };
        if let Some(absent) =
            (Targets { side, bits: bits & !present }).positions().next().filter(|_| lapse == Lapse::Refused)
        {
            return Err(format!("no foe stands at position {absent}"));
        }
        let bits = match bits & present {
            0 if bits == 0 && command.targets.is_some() && targeting.takes_several() => present,
            0 => present & present.wrapping_neg(),
            left => left,
        };
        Ok(Command { targets: Some(Targets { side, bits }), ..command })
    }

    fn party_bits(&self) -> u8 {
        (1 << self.ram.party().count()) - 1
    }

    /// How `command` is aimed, if it is on the member's menu and may have those targets.
    pub fn offer(&self, member: Fighter, command: Command) -> Result<Targeting, String> {
        let (catalogue, id) = (self.catalogue, command.what.unwrap_or(0));
        let not_for_battle = || format!("{} cannot be used in battle", self.name_of(command));
        let targeting = match command.action {
            Action::Defend => Targeting(0),
            Action::Attack => match catalogue.item(item_in(member.equipment()[0])) {
                Some(weapon) if weapon.id != 0 => Targeting(weapon.targeting),
                _ => BARE_HANDS,
            },
            Action::Spell => {
                let known = catalogue.spell(id).filter(|_| member.spells().any(|spell| spell == id));
                let spell = known.ok_or_else(|| format!("they do not know {}", self.name_of(command)))?;
                spell.flags.contains("battle_use").then_some(Targeting(spell.unknown_11)).ok_or_else(not_for_battle)?
            }
            Action::Item => {
                let usable = catalogue.item(id).filter(|item| item.flags.contains("battle_use"));
                Targeting(usable.ok_or_else(not_for_battle)?.targeting)
            }
            Action::Ip => {
                let granted = self.ip_attacks(member).find(|attack| attack.id == id);
                Targeting(
                    granted
                        .ok_or_else(|| format!("they wear nothing that grants {}", self.name_of(command)))?
                        .targeting,
                )
            }
        };
        match command.targets {
            Some(_) if targeting.side().is_none() => {
                Err(format!("{} takes no target; leave it out", self.name_of(command)))
            }
            Some(targets) if targets.bits.count_ones() > 1 && !targeting.takes_several() => {
                Err(format!("{} takes one target", self.name_of(command)))
            }
            Some(Targets { side: Side::Party, bits }) if bits & !self.party_bits() != 0 => {
                Err(format!("the party's positions are 0 to {}", self.ram.party().count() - 1))
            }
            _ => Ok(targeting),
        }
    }

    /// Whether it can be paid for, after the `earlier` commands of this round.
    pub fn afford(&self, member: Fighter, command: Command, earlier: &[Option<Command>]) -> Result<(), String> {
        let id = command.what.unwrap_or(0);
        let (cost, held, unit) = match command.action {
            Action::Attack | Action::Defend => return Ok(()),
            Action::Spell if member.status() & SILENCE != 0 => return Err("they are silenced".to_owned()),
            Action::Spell => (self.catalogue.spell(id).map_or(0, |spell| spell.mp), member.mp(), "MP"),
            Action::Ip => (self.catalogue.ip_attack(id).map_or(0, |attack| attack.cost), member.ip().into(), "IP"),
            Action::Item => {
                let stock: usize =
                    self.ram.bag().filter(|&(item, _)| item == id).map(|(_, count)| usize::from(count)).sum();
                let taken =
                    earlier.iter().flatten().filter(|it| (it.action, it.what) == (Action::Item, Some(id))).count();
                return (taken < stock)
                    .then_some(())
                    .ok_or_else(|| format!("no {} is left in the bag", self.name_of(command)));
            }
        };
        if u16::from(cost) > held {
            return Err(format!("{} costs {cost} {unit}, and they have {held}", self.name_of(command)));
        }
        Ok(())
    }

    pub fn ip_attacks(&self, member: Fighter) -> impl Iterator<Item = &IpAttack> {
        let granted = |word| self.catalogue.ip_attack(self.catalogue.item(item_in(word))?.ip_attack.as_ref()?.id);
        member.equipment().into_iter().filter_map(granted)
    }

    /// Everything on the member's menu, whether or not it can be paid for now, without targets.
    pub fn entries(&self, member: Fighter) -> Vec<(Command, Targeting)> {
        let plain = [Action::Attack, Action::Defend].map(|action| (action, None));
        let ip_attacks = self.ip_attacks(member).map(|attack| (Action::Ip, Some(attack.id)));
        let spells = member.spells().map(|spell| (Action::Spell, Some(spell)));
        let items = self.ram.bag().map(|(item, _)| (Action::Item, Some(item)));
        let mut entries: Vec<(Command, Targeting)> = Vec::new();
        for (action, what) in plain.into_iter().chain(ip_attacks).chain(spells).chain(items) {
            let command = Command { action, what, targets: None };
            if entries.iter().all(|(listed, _)| *listed != command) {
                entries.extend(self.offer(member, command).ok().map(|targeting| (command, targeting)));
            }
        }
        entries
    }

    pub fn name_of(&self, command: Command) -> String {
        let rows = match command.action {
            Action::Attack => return "their attack".to_owned(),
            Action::Defend => return "defending".to_owned(),
            Action::Spell => &self.catalogue.spell_names,
            Action::Item => &self.catalogue.item_names,
            Action::Ip => &self.catalogue.ip_attack_names,
        };
        named(rows, command.what.unwrap_or(0)).name
    }
}
