//! The machine just before a battle: with the party of a file, of a battery save, or of a game in play.

use super::catalogue::{Catalogue, named};
use super::code::{Code, Routine};
use super::file::{BattleFile, Capsule, Member, Name, Status, WordOr, one_of};
use super::ram::{
    self, BAG_SLOTS, CAPSULE_FORMS, EMPTY, FALLEN, Fighter, ITEM_BITS, PARTY_SLOTS, Ram, SPELL_SLOTS, low,
};
use crate::games::lufia2::cave::{BatterySave, RamDump};
use crate::games::lufia2::work_ram::CHARACTERS;
use crate::snes::Address;
use crate::snes::machine::{Call, Machine, Register, Snapshot};
use crate::snes::state::unusable;
use crate::{Error, Result};

pub(super) const HIGHEST_LEVEL: u8 = 99;
const MOST_OF_AN_ITEM: u8 = 99;
/// In the order of a character's equipment, and of the bits of an item's `slot`.
const SLOTS: [&str; 6] = ["weapon", "armor", "shield", "helmet", "ring", "jewel"];

/// A machine whose next instruction starts a battle or, if it is at a battle's menu, opens that.
#[derive(Clone)]
pub(super) struct Start(pub Snapshot);

impl Start {
    pub fn ram(&self) -> Ram<'_> {
        Ram(&self.0.work_ram)
    }

    pub fn is_at_menu(&self) -> bool {
        self.ram().is_at_menu()
    }

    /// The characters who set out, in their order.
    pub fn party(&self) -> impl Iterator<Item = Fighter<'_>> {
        let ids = self.ram().at(ram::PARTY)[..PARTY_SLOTS].iter().take_while(|&&id| id < CHARACTERS);
        ids.map(|&id| self.ram().block(ram::block_of(id)))
    }

    /// The party of `file`, made by the code that starts a new game.
    pub fn of_file(code: &Code, catalogue: &Catalogue, file: &BattleFile) -> Result<Self> {
        let members = file.party.as_deref().unwrap_or_default();
        if !(1..=PARTY_SLOTS).contains(&members.len()) {
            return Err(Error::invalid(
                "a party",
                format!("of {}", members.len()),
                "list from 1 to 4 members under `party`",
            ));
        }
        let mut maker = Maker { machine: Machine::new(&code.cartridge, None).headless(), code, catalogue };
        code.entries.new_game.iter().try_for_each(|&routine| maker.call(routine))?;
        let mut ids = [EMPTY; PARTY_SLOTS];
        for (position, member) in members.iter().enumerate() {
            let find = |names| member.character.find("character", names);
            let character = find(&catalogue.character_names).or_else(|_| find(&catalogue.member_names))?;
            if ids.contains(&(character.id as u8)) {
                return Err(Error::invalid(
                    "a party with",
                    format!("{} twice", character.name),
                    "each can be in it once",
                ));
            }
            ids[position] = character.id as u8;
            maker.load_character(ids[position], member)?;
        }
        maker.machine.set_ram(ram::PARTY_SIZE, &[members.len() as u8]);
        maker.machine.set_ram(ram::PARTY, &ids);
        code.entries.form_party.iter().try_for_each(|&routine| maker.call(routine))?;
        for (&id, member) in ids.iter().zip(members) {
            maker.set_health(id, member)?;
        }
        maker.load_capsule(file.capsule.as_ref())?;
        maker.fill_bag(file)?;
        let start = Self::before_battle(code, maker.machine);
        if !start.party().any(Fighter::stands) {
            return Err(Error::invalid("a party", "that has fallen", "one member at least must have HP"));
        }
        Ok(start)
    }

    /// The party of a `slot` from 1 to 4, as the game's own code loads it.
    pub fn of_save(code: &Code, save: &BatterySave, slot: u8) -> Result<Self> {
        let routine =
            code.entries.load_save.ok_or_else(|| unusable("the demo cartridge has no battery, so it loads no save"))?;
        let mut machine = Machine::new(&code.cartridge, None).headless();
        machine.set_save_ram(save.bytes());
        code.entries.new_game.iter().try_for_each(|&routine| machine.call(call_of(routine)))?;
        machine.call(Call { a: slot - 1, ..call_of(routine) })?;
        Self::before_battle(code, machine).checked()
    }

    pub fn of_ram(code: &Code, dump: &RamDump) -> Result<Self> {
        dump.check_playing()?;
        let ram = Ram(dump.bytes());
        let mut machine = Machine::new(&code.cartridge, None).headless();
        machine.set_ram(low(0), dump.bytes());
        if !ram.is_in_battle() {
            return Self::before_battle(code, machine).checked();
        }
        if !ram.is_at_menu() {
            return Err(unusable(
                "a round is being fought in this state; take it again when the battle's menu is shown",
            ));
        }
        // To begin a call writes to the stack, which is in use.
        machine.begin(Call { data_bank: code.entries.menu_data_bank, ..call_of(code.entries.battle) });
        machine.set_ram(low(0), dump.bytes());
        machine.set_stack(ram.word(ram::STACK_AT_MENU, 0));
        machine.jump(code.entries.before_menu);
        // This takes back the commands that have been entered.
        machine.set_ram(ram::TURN_ORDER, &[0; ram::TURN_ORDER_SIZE]);
        machine.set_ram(ram::BAG, &ram.at(ram::BAG_AT_MENU)[..2 * BAG_SLOTS]);
        Self(machine.snapshot()).checked()
    }

    fn before_battle(code: &Code, mut machine: Machine) -> Self {
        machine.begin(call_of(code.entries.battle));
        Self(machine.snapshot())
    }

    fn checked(self) -> Result<Self> {
        let is_sound = |member: Fighter| member.level() > 0 && member.max_hp() > 0;
        let can_fight = self.party().all(is_sound) && self.party().any(|member| member.stands() && member.hp() > 0);
        if !can_fight || self.ram().generator().is_none() {
            return Err(unusable("it holds no party that can fight; take it again from a game in play"));
        }
        Ok(self)
    }
}

/// Makes the party's capsule monster one of this kind, form and level, for the game's code to load.
pub(super) fn place_capsule(machine: &mut Machine, kind: u8, form: u8, level: u8) {
    let entry = |array: Address, size: u32| Address::from_long(array.long() + size * u32::from(kind));
    machine.set_ram(ram::HAS_CAPSULE, &[ram::CAPSULE]);
    machine.set_ram(ram::CAPSULE_KIND, &[kind]);
    machine.set_ram(ram::CAPSULE_FORM, &[form]);
    machine.set_ram(entry(ram::CAPSULE_LEVELS, 1), &[level]);
    machine.set_ram(entry(ram::CAPSULE_EXPERIENCE, 3), &[0; 3]);
}

pub(super) fn call_of(routine: Routine) -> Call {
    Call { entry: routine.at, linkage: routine.called_by, data_bank: routine.at.bank(), a: 0 }
}

fn check_level(whose: &str, level: u8) -> Result<()> {
    if !(1..=HIGHEST_LEVEL).contains(&level) {
        return Err(Error::invalid(format!("{whose}'s level"), level, format!("it must be from 1 to {HIGHEST_LEVEL}")));
    }
    Ok(())
}

/// Makes a party in a machine that has started a new game.
struct Maker<'a> {
    machine: Machine<'a>,
    code: &'a Code,
    catalogue: &'a Catalogue,
}

impl Maker<'_> {
    fn call(&mut self, routine: Routine) -> Result<()> {
        self.machine.call(call_of(routine))
    }

    fn character(&self, id: u8) -> Fighter<'_> {
        Ram(self.machine.ram(low(0))).block(ram::block_of(id))
    }

    fn name_of(&self, id: u8) -> String {
        named(&self.catalogue.character_names, id.into()).name
    }

    /// Gives the game a record like those of `starting_characters`, from which it works out the stats.
    fn load_character(&mut self, id: u8, member: &Member) -> Result<()> {
        check_level(&self.name_of(id), member.level)?;
        let mut record = self.character(id).name().to_vec();
        record.extend([member.level, 0, 0, 0]);
        record.extend(self.spells(id, member)?);
        record.extend([EMPTY, 0, 0, 0]);
        record.extend(self.equipment(id, member)?.iter().flat_map(|item| item.to_le_bytes()));
        record.extend([0, 0, member.ip.unwrap_or(0), 0]);

        let machine = &mut self.machine;
        machine.set_ram(ram::CHARACTER_RECORD, &record);
        machine.set_ram(ram::CHARACTER_NUMBER, &[id, 0]);
        machine.begin(Call { data_bank: ram::CHARACTER_RECORD.bank(), ..call_of(self.code.entries.load_character) });
        machine.set_widths([true, true]);
        machine.set_register(Register::X, ram::CHARACTER_RECORD.within_bank());
        machine.set_register(Register::Y, ram::block_of(id));
        machine.finish()
    }

    fn spells(&self, id: u8, member: &Member) -> Result<Vec<u8>> {
        let mut spells = Vec::new();
        for name in member.spells.iter().flatten() {
            let spell = name.find("spell", &self.catalogue.spell_names)?.id as u8;
            spells.extend((!spells.contains(&spell)).then_some(spell));
        }
        // The game has more spells than a character has room for, but not more that are of use in a battle.
        if spells.len() > SPELL_SLOTS {
            spells
                .retain(|&id| self.catalogue.spell(id.into()).is_some_and(|spell| spell.flags.contains("battle_use")));
        }
        if spells.len() > SPELL_SLOTS {
            let reason = format!("a character has room for {SPELL_SLOTS}");
            return Err(Error::invalid(
                format!("{}'s list of", self.name_of(id)),
                format!("{} spells", spells.len()),
                reason,
            ));
        }
        Ok(spells)
    }

    /// Each piece goes to its own slot, in whatever order they are written.
    fn equipment(&self, id: u8, member: &Member) -> Result<[u16; 6]> {
        let Catalogue { item_names, .. } = self.catalogue;
        let fits = |item: u16| self.catalogue.item(item).is_some_and(|item| item.wearers.bits() >> id & 1 == 1);
        let mut worn = [0; 6];
        for name in member.equipment.iter().flatten().flatten() {
            let piece = name.find_among("item", item_names, fits)?;
            let Some(item) = self.catalogue.item(piece.id).filter(|item| item.id != 0) else { continue };
            let refusal = |reason: String| Error::invalid(format!("{}'s equipment", self.name_of(id)), piece, reason);
            let slots = (0..SLOTS.len()).filter(|slot| item.slot.bits() >> slot & 1 == 1);
            let (Some(first), true) = (slots.clone().next(), item.flags.contains("equipment")) else {
                return Err(refusal("it is not worn; list it under `items`".to_owned()));
            };
            if !fits(item.id) {
                let wearers = (0..CHARACTERS).filter(|wearer| item.wearers.bits() >> wearer & 1 == 1);
                let wearers = Vec::from_iter(wearers.map(|wearer| self.name_of(wearer)));
                let who = if wearers.is_empty() { "nobody".to_owned() } else { format!("only {}", wearers.join(", ")) };
                return Err(refusal(format!("{who} can wear it")));
            }
            let Some(free) = slots.into_iter().find(|&slot| worn[slot] == 0) else {
                return Err(refusal(format!("{} is the {} already", named(item_names, worn[first]), SLOTS[first])));
            };
            worn[free] = item.id;
        }
        Ok(worn)
    }

    /// HP and MP are full, unless the member's own are given.
    fn set_health(&mut self, id: u8, member: &Member) -> Result<()> {
        let mut status = member.status.as_ref().map_or(Ok(0), status_bits)?;
        let points = |what: &str, given: Option<u16>, most: u16| match given {
            Some(points) if points > most => {
                let whose = format!("{}'s {what}", self.name_of(id));
                Err(Error::invalid(whose, points, format!("the most at that level is {most}")))
            }
            points => Ok(points.unwrap_or(most)),
        };
        let mut hp = points("HP", member.hp, self.character(id).max_hp())?;
        let mp = points("MP", member.mp, self.character(id).max_mp())?;
        if hp == 0 || status & FALLEN != 0 {
            (hp, status) = (0, status | FALLEN);
        }
        let block = ram::block_of(id);
        self.machine.set_ram(low(block + ram::HP), &hp.to_le_bytes());
        self.machine.set_ram(low(block + ram::MP), &mp.to_le_bytes());
        self.machine.set_ram(low(block + ram::STATUS), &[status]);
        Ok(())
    }

    fn load_capsule(&mut self, capsule: Option<&Capsule>) -> Result<()> {
        let Some(capsule) = capsule else {
            self.machine.set_ram(ram::HAS_CAPSULE, &[EMPTY]);
            return Ok(());
        };
        let (forms, level) = (&self.catalogue.capsule_names, capsule.level);
        check_level("the capsule monster", level)?;
        // A name is that of one form.
        let (kind, form) = match &capsule.kind {
            &Name::Id(kind) => (kind, 1),
            name => name.find("capsule monster", forms).map(|it| (it.id / CAPSULE_FORMS, it.id % CAPSULE_FORMS + 1))?,
        };
        let form = capsule.form.map_or(form, u16::from);
        if !forms.iter().any(|row| (row.id / CAPSULE_FORMS, row.id % CAPSULE_FORMS + 1) == (kind, form)) {
            let found = format!("of kind {kind} and form {form}");
            return Err(Error::invalid(
                "a capsule monster",
                found,
                "kinds count from 0 and forms from 1, as in `capsule_monsters`",
            ));
        }
        place_capsule(&mut self.machine, kind as u8, form as u8, level);
        self.call(self.code.entries.load_capsule)
    }

    fn fill_bag(&mut self, file: &BattleFile) -> Result<()> {
        let stacks = file.items.as_deref().unwrap_or_default();
        if stacks.len() > BAG_SLOTS {
            return Err(Error::invalid("a bag of", format!("{} items", stacks.len()), format!("it holds {BAG_SLOTS}")));
        }
        let mut bag = Vec::new();
        for stack in stacks {
            let (name, count) = match stack {
                WordOr::Word(name) => (&Name::Text(name.clone()), 1),
                WordOr::Map(stack) => (&stack.item, stack.count.unwrap_or(1)),
            };
            let item = name.find("item", &self.catalogue.item_names)?;
            if count > MOST_OF_AN_ITEM {
                return Err(Error::invalid(format!("{item}'s count"), count, format!("the most is {MOST_OF_AN_ITEM}")));
            }
            bag.extend((u16::from(count) << ITEM_BITS | item.id).to_le_bytes());
        }
        bag.resize(2 * BAG_SLOTS, 0);
        self.machine.set_ram(ram::GOLD_CARRIED, &[0; 3]);
        self.machine.set_ram(ram::BAG, &bag);
        Ok(())
    }
}

fn status_bits(status: &Status) -> Result<u8> {
    let choices = Vec::from_iter(ram::STATUSES.into_iter().zip((0..8).map(|bit| 1 << bit)));
    match status {
        &Status::Bits(bits) => Ok(bits),
        Status::One(word) => one_of("status", word, &choices),
        Status::Several(words) => words.iter().try_fold(0, |bits, word| Ok(bits | one_of("status", word, &choices)?)),
    }
}
