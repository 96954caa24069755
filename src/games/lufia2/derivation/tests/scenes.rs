//! For each rule, the real game's own code, run on our CPU and compared with what the rule says.

use std::collections::BTreeSet;

use super::Derivation;
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::effects::tests::arena::{Arena, HERO, MONSTER, record};
use crate::games::lufia2::event_script::{EventAction, Occurrence};
use crate::games::lufia2::records::{Chest, Shop};
use crate::games::lufia2::world::{Encounter, Exit, ZoneGrid};
use crate::snes::machine::{Call, Linkage, Register};
use crate::snes::{Address, Cartridge, Offset};
use crate::table::Record;

const RTL: u8 = 0x6B;
const RTS: u8 = 0x60;

/// Routines that decide nothing which a rule states, each with the instruction that returns from it at once.
#[rustfmt::skip]
const SKIPPED: [(u8, &[u32]); 6] = [
    // A battle's waiting, messages, names, sounds and animations.
    (RTL, &[0x85_EC81, 0x85_95FE, 0x85_94E7, 0x85_9510, 0x85_9578, 0x85_9671, 0x81_F2A9, 0x80_953B, 0x85_8A2F]),
    (RTL, &[0x81_895E, 0x81_C35F, 0x81_B139, 0x81_B174]),
    // Whether an ally fits, whether the battle is over, what it pays, and using up an item.
    (RTL, &[0x85_E0E4, 0x81_B08A, 0x81_FBDB, 0x81_F15B]),
    // The actions that have no numbers, such as defending, fleeing, calling and waiting.
    (RTL, &[0x81_AAD0, 0x81_AB94, 0x81_AC72, 0x81_AD3B, 0x81_AD8D, 0x81_AE0F, 0x81_AEE1, 0x81_AF37]),
    // Fading before a shop or a set battle.
    (RTL, &[0x83_AFEA, 0x86_8DBB, 0x84_8BC7]),
    // Showing damage.
    (RTS, &[0x85_D94F]),
];
/// A battle also runs these, which have scenes of their own: the sums of stats, and the roll for a drop.
const SKIPPED_IN_BATTLE: [u32; 2] = [0x81_F4D5, 0x81_FB1A];

const NEXT_EVENT_INSTRUCTION: u32 = 0x80_9D00;
const MAP: u32 = 0x05AC;
/// 1 for a random battle or $FF for a set one, and then its formation.
const BATTLE: u32 = 0x7F_F8A3;

/// Plays the scene of `derivation`, and gives the bytes of ROM that it ran or read. Panics if the game disagrees.
pub fn play(game: &Lufia2, derivation: Derivation) -> BTreeSet<Offset> {
    use Derivation::*;
    let mut skipped: Vec<(u8, u32)> = Vec::new();
    for (instruction, routines) in SKIPPED {
        skipped.extend(routines.iter().map(|&routine| (instruction, routine)));
    }
    if matches!(derivation, Moves | MoveChances | Weaknesses | Effects) {
        skipped.extend(SKIPPED_IN_BATTLE.map(|routine| (RTL, routine)));
    }
    let offset = |routine| Address::from_long(routine).offset().unwrap();
    let mut image = game.image().to_vec();
    for &(instruction, routine) in &skipped {
        image[offset(routine).0] = instruction;
    }
    let cartridge = Cartridge::new(image);
    let mut stage = Stage { game, arena: Arena::new(&cartridge) };
    stage.arena.machine.record();
    match derivation {
        Stats => stage.stats(),
        DropChance => stage.drops(),
        Levels => stage.levels(),
        Moves | MoveChances => stage.turns(),
        Weaknesses => stage.defences(),
        Effects => stage.effects(),
        Zones => stage.zones(),
        Sea => stage.sea(),
        FieldMonsters => stage.field_monsters(),
        Exits => stage.exits(),
        ChestSpots => stage.chests(),
        Locks => stage.locks(),
        Gifts => stage.gifts(),
        Shops => stage.shops(),
        SetBattles => stage.set_battles(),
        Inns => stage.inns(),
        Lessons => stage.lessons(),
    }
    let mut touched = BTreeSet::from_iter(stage.arena.machine.recorded());
    for (_, routine) in skipped {
        touched.remove(&offset(routine));
    }
    touched
}

struct Stage<'a> {
    game: &'a Lufia2,
    arena: Arena<'a>,
}

impl Stage<'_> {
    fn poke(&mut self, address: u32, bytes: &[u8]) {
        self.arena.machine.set_ram(Address::from_long(address), bytes);
    }

    fn word(&self, address: u32) -> u16 {
        self.arena.word(Address::from_long(address))
    }

    fn byte(&self, address: u32) -> u8 {
        self.word(address) as u8
    }

    /// Starts at `entry`, with the data bank at its own.
    fn begin(&mut self, entry: u32) {
        let entry = Address::from_long(entry);
        self.arena.machine.begin(Call { entry, linkage: Linkage::Jsl, data_bank: entry.bank(), a: 0 });
    }

    fn run_to(&mut self, address: u32) {
        assert!(self.arena.machine.run_to(Address::from_long(address)).unwrap(), "{address:06X} is not reached");
    }

    fn run(&mut self, entry: u32, end: u32) {
        self.begin(entry);
        self.run_to(end);
    }

    fn call(&mut self, routine: u32) -> Result<()> {
        self.begin(routine);
        self.arena.machine.finish()
    }

    /// Makes these the generator's next outputs.
    fn load_dice(&mut self, bytes: &[u8]) {
        self.poke(0x0521, bytes);
        self.poke(0x0559, &[0xFF]);
    }

    /// Has the generator refill its table at the next draw.
    fn use_up_dice(&mut self) {
        self.poke(0x0559, &[54]);
    }
}

/// Monsters and characters.
impl Stage<'_> {
    fn load_monster(&mut self, id: u16) {
        self.poke(0x09F2, &[id as u8]);
        self.poke(0xB2, &record(MONSTER).to_le_bytes());
        self.run(0x81_80FA, 0x81_80FE);
    }

    fn stats(&mut self) {
        for monster in self.game.monsters().unwrap() {
            self.load_monster(monster.id);
            let names = ["agility", "intelligence", "guts", "magic_resistance"];
            let real = names.map(|stat| Some(self.arena.stat(MONSTER, stat) as u16));
            let it = &monster.effective;
            assert_eq!([it.agility, it.intelligence, it.guts, it.magic_resistance], real, "{}", monster.name);
        }
    }

    /// The item that the monster leaves when the generator gives `dice`, or else uses what it has.
    fn drop_of(&mut self, monster: u16, dice: Option<[u8; 2]>) -> Option<u16> {
        self.arena.set_field(MONSTER, 0x50, &[monster as u8]);
        self.arena.aim(HERO, MONSTER);
        self.poke(0x160B, &[0, 0]);
        match dice {
            Some(dice) => self.load_dice(&dice),
            None => self.use_up_dice(),
        }
        self.begin(0x85_D6B5);
        self.arena.machine.set_register(Register::X, record(MONSTER));
        self.arena.machine.set_register(Register::Y, 0);
        self.run_to(0x85_D6FA);
        Some(self.word(0x160B)).filter(|&stack| stack != 0).map(|stack| stack & 0x1FF)
    }

    fn drops(&mut self) {
        let mut rates = BTreeSet::new();
        for monster in self.game.monsters().unwrap() {
            let lucky = self.drop_of(monster.id, Some([0, 64]));
            let drop = monster.drop.filter(|drop| drop.rate > 0);
            assert_eq!(drop.as_ref().map(|drop| drop.item.id), lucky, "{}", monster.name);
            if drop.is_some_and(|drop| rates.insert(drop.rate)) {
                let first = (0..=255).filter(|&die| self.drop_of(monster.id, Some([die, 64])).is_some()).count();
                let second = (0..=255).filter(|&die| self.drop_of(monster.id, Some([0, die])).is_some()).count();
                // The rule takes the rate for a percentage, which a byte's 256 values can only come near.
                let real = (first * second) as f64 / 65536.0;
                assert!((monster.effective.drop_chance.unwrap() - real).abs() < 1.0 / 1024.0, "{}", monster.name);
                self.drop_of(monster.id, None);
            }
        }
    }

    fn levels(&mut self) {
        for character in self.game.character_levels().unwrap() {
            for (index, at) in character.levels.iter().enumerate() {
                self.poke(0x09FA, &[character.id as u8, 0, 0, 0, at.level, 0]);
                self.run(0x81_EE2B, 0x81_EE3B);
                let stats = [at.hp, at.mp, at.strength, at.agility, at.intelligence, at.guts, at.magic_resistance];
                assert_eq!(stats, std::array::from_fn(|stat| self.word(0x0A1C + 2 * stat as u32)), "{at:?}");
                if let Some(next) = character.levels.get(index + 1) {
                    assert_eq!(next.experience, u32::from(self.byte(0x0A2C)) << 16 | u32::from(self.word(0x0A2A)));
                }
            }
        }
    }
}

/// Battle scripts. These scenes only run them: `battle_checks` compares what they do with the tables.
impl Stage<'_> {
    /// Plays each of `cases` from the same fresh battle, with dice of its own.
    fn in_fresh_battles<T>(&mut self, cases: impl IntoIterator<Item = T>, play: impl Fn(&mut Self, T) -> Result<()>) {
        for hero in [HERO, 0x02, 0x04, 0x08] {
            self.arena.set_stat(hero, "hp", 30_000);
        }
        self.use_up_dice();
        let fresh = self.arena.machine.ram(Address::new(0x7E, 0)).to_vec();
        let (mut played, mut cut_short) = (0, 0);
        for (number, case) in cases.into_iter().enumerate() {
            self.poke(0x7E_0000, &fresh);
            self.poke(0x0521, &std::array::from_fn::<u8, 55, _>(|die| (number * 101 + die * die * 37) as u8));
            played += 1;
            cut_short += usize::from(play(self, case).is_err());
        }
        // At $85:D0AA the game indexes with a stale high byte, which now and then leads it to the hardware.
        assert!(cut_short * 20 < played, "{cut_short} of {played}");
    }

    fn turns(&mut self) {
        let monsters = self.game.monster_attacks().unwrap();
        self.in_fresh_battles(monsters.iter().chain(&monsters), |stage, monster| {
            stage.load_monster(monster.id);
            stage.arena.set_stat(MONSTER, "max_hp", 1000);
            stage.arena.begin_turn();
            stage.arena.machine.finish()?;
            stage.call(0x81_A832)
        });
    }

    fn defences(&mut self) {
        // `physical_damage` of fire, `magic_damage` of ice, `inflict sleep` and `restore hp`.
        let attacks: [&[u8]; 4] =
            [&[0x21, 2, 0, 99, 0, 0], &[0x22, 0, 4, 99, 0, 0], &[0x27, 5, 80], &[0x24, 0, 9, 0, 0]];
        let monsters = self.game.monster_weaknesses().unwrap();
        let cases = monsters.iter().flat_map(|monster| attacks.map(|attack| (monster.id, attack)));
        self.in_fresh_battles(cases, |stage, (monster, attack)| {
            stage.load_monster(monster);
            stage.arena.aim(HERO, MONSTER);
            stage.arena.run(attack);
            stage.call(0x81_B057)
        });
    }

    fn effects(&mut self) {
        const WEAPON: i16 = 1;
        const SPELL: i16 = 2;
        const ITEM: i16 = 3;
        const IP_ATTACK: i16 = 8;
        let mut actions = vec![(WEAPON, 0)];
        actions.extend(self.game.spell_effects().unwrap().iter().map(|row| (SPELL, row.id)));
        actions.extend(self.game.ip_attack_effects().unwrap().iter().map(|row| (IP_ATTACK, row.id)));
        for item in self.game.items().unwrap() {
            let scripts = &item.script_offsets;
            actions.extend(scripts.battle.map(|_| (ITEM, item.id)));
            actions.extend(scripts.weapon.map(|_| (WEAPON, item.id)));
        }
        let cases = actions.into_iter().flat_map(|action| [(action, 0x87), (action, 0x02)]);
        self.in_fresh_battles(cases, |stage, ((action, subject), targets)| {
            stage.arena.set_field(HERO, 0xBC, &[255]); // IP.
            stage.arena.aim(HERO, targets);
            stage.arena.set_register(0x23, action);
            stage.arena.set_register(0x24, subject as i16);
            stage.call(0x81_A832)
        });
    }
}

/// Random battles.
impl Stage<'_> {
    /// Rolls for a battle with each value of the die that decides, and compares the formations with `stated`.
    fn roll_battles(&mut self, stated: &[Encounter], dice: fn(u8) -> [u8; 2], end: u32, tolerance: f64) {
        let mut counts = [0_u16; 256];
        for die in 0..=255 {
            self.load_dice(&dice(die));
            self.run(0x86_9CA6, end);
            counts[usize::from(self.byte(BATTLE + 1))] += 1;
        }
        for (formation, count) in (0..=255).zip(counts) {
            let chance = stated.iter().find(|it| it.formation == formation).map_or(0.0, |it| it.chance);
            assert!((chance - f64::from(count) / 256.0).abs() <= tolerance, "{formation}: {count} in {stated:?}");
        }
        self.use_up_dice();
        self.run(0x86_9CA6, end);
        self.run(0x86_9D7D, 0x86_9D83);
        self.run(0x81_81F1, 0x81_839F);
        assert_eq!(self.arena.machine.a() as u8, self.byte(BATTLE + 1));
    }

    fn sea(&mut self) {
        self.poke(0x09E0, &[0, 1]); // On a ship, on the surface.
        self.poke(0x11E4, &[0xFF]); // A battle is due.
        for row in self.game.sea_encounters().unwrap() {
            for level in [row.from_level, row.to_level.unwrap_or(255)] {
                self.poke(0x0BBB, &[level]);
                self.roll_battles(&row.formations, |die| [die, 0], 0x86_9D7D, 0.0);
            }
        }
    }

    fn zones(&mut self) {
        self.run(0x86_CD29, 0x86_CD40);
        let cells = self.arena.machine.ram(Address::new(0x7F, 0xE000))[..ZoneGrid::EDGE.pow(2)].to_vec();
        for zone in self.game.world_zones().unwrap() {
            let count = cells.iter().filter(|&&cell| u16::from(cell) == zone.id).count();
            assert_eq!(zone.tiles as usize, count * ZoneGrid::CELL.pow(2));
            let Some(cell) = cells.iter().position(|&cell| u16::from(cell) == zone.id) else { continue };
            let [x, y] = [cell % ZoneGrid::EDGE, cell / ZoneGrid::EDGE].map(|it| (it * ZoneGrid::CELL) as u8);
            self.poke(0x11F2, &[x, 0, y, 0]);
            if zone.formations.is_empty() {
                self.run(0x86_9CA6, 0x86_9D56);
            } else {
                // The roll takes two dice, of which only the higher is varied here.
                self.roll_battles(&zone.formations, |die| [128, die], 0x86_9D61, 2.0 / 256.0);
            }
        }
    }
}

/// What a map's header holds.
impl Stage<'_> {
    fn load_header(&mut self, map: u16) {
        self.poke(0x057D, &[0x54, 0, 0, RTS]); // The block move that the game keeps in RAM.
        self.poke(MAP, &[map as u8]);
        self.run(0x83_B5D3, 0x83_B61B);
    }

    fn exits(&mut self) {
        let covers = |exit: &&Exit, x: u8, y: u8| {
            let within =
                |at, from: Option<u8>, size| from.zip(size).is_some_and(|(a, n): (u8, u8)| (a..a + n).contains(&at));
            within(x, exit.x, exit.width) && within(y, exit.y, exit.height)
        };
        for map in self.game.maps().unwrap() {
            let exits = map.exits.unwrap();
            // On the overworld and the sea floor, the game's search ends at the first number from $80.
            let is_outside = map.id < 2;
            let searched = Vec::from_iter(exits.iter().take_while(|exit| !is_outside || exit.number < 0x80));
            for (x, y) in searched.iter().filter_map(|exit| exit.x.zip(exit.y)) {
                let Some(exit) = searched.iter().copied().find(|exit| covers(exit, x, y)) else { continue };
                let target = if is_outside { self.enter_from_outside(map.id, x, y) } else { self.leave(map.id, x, y) };
                assert_eq!(exit.map.id, u16::from(target), "map {}: {exit:?}", map.id);
                let arrival = exit.arrival.map_or([0xFF; 2], |tile| [tile.x, tile.y]);
                assert_eq!(arrival, self.word(0x05B0).to_le_bytes(), "map {}: {exit:?}", map.id);
            }
        }
    }

    /// The map that stepping on this tile of a town or a dungeon leads to.
    fn leave(&mut self, map: u16, x: u8, y: u8) -> u8 {
        if self.byte(MAP) != map as u8 {
            self.load_header(map);
        }
        self.poke(0x8F, &[x, 0, y, 0]);
        self.poke(0x0692, &[4]); // Facing up, as some doors need.
        let entry = Address::new(0x83, 0xB747);
        self.arena.machine.begin(Call { entry, linkage: Linkage::Jsl, data_bank: 0x7E, a: 0 });
        self.run_to(0x83_B7E6);
        self.byte(0x05AE)
    }

    fn enter_from_outside(&mut self, map: u16, x: u8, y: u8) -> u8 {
        self.poke(0x09EB, &[18 * map as u8, 0, 0x7F]); // Its descriptor, and the exit that was last taken.
        self.poke(0x11F2, &[x, 0, y, 0]);
        self.run(0x86_9E4F, 0x86_9E7A);
        // What lies between only finds which way the party faces.
        let exit = self.arena.machine.x();
        self.begin(0x86_9E91);
        self.arena.machine.set_register(Register::X, exit);
        self.arena.machine.set_register(Register::Y, 0);
        self.run_to(0x86_9EBD);
        let target = self.byte(MAP);
        self.poke(MAP, &[0]);
        target
    }

    fn chests(&mut self) {
        let (chests, slots) = (self.game.chests().unwrap(), Chest::slots(self.game).unwrap());
        let start = self.game.locate(Chest::NAME).unwrap();
        let distance = |id: u16| (slots[usize::from(id)].address.long() - start.long()) as u16;
        for on_map in chests.chunk_by(|one, other| one.map == other.map) {
            self.load_header(on_map[0].map);
            self.poke(0x7F_D1A0, &distance(on_map[0].id).to_le_bytes());
            for chest in on_map {
                self.poke(0x8F, &[chest.x.unwrap(), 0, chest.y.unwrap(), 0]);
                self.run(0x8E_C065, 0x8E_C153);
                assert_eq!(self.arena.machine.x(), distance(chest.id), "{chest:?}");
            }
        }
    }
}

/// Event scripts.
impl Stage<'_> {
    /// Starts the instruction at `address`.
    fn begin_event(&mut self, address: Address) {
        self.poke(0x099B, &[0]);
        self.poke(0x09B9, &[address.bank()]);
        let entry = Address::from_long(NEXT_EVENT_INSTRUCTION);
        self.arena.machine.begin(Call { entry, linkage: Linkage::Jsl, data_bank: address.bank(), a: 0 });
        self.arena.machine.set_register(Register::X, 0);
        self.arena.machine.set_register(Register::Y, address.within_bank());
        self.run_to(0x80_9D31);
    }

    fn begin_sighting(&mut self, occurrence: &Occurrence) {
        self.begin_event(Offset(occurrence.at).address().unwrap());
    }

    /// The actions that the walk has found, once the game has been seen to jump as the walk does.
    fn occurrences(&mut self, is_wanted: fn(&EventAction) -> bool) -> Vec<Occurrence> {
        const BLOCK: Address = Address::new(0x7E, 0x8000);
        // Each goes on 32 bytes into its block, or else at its own end. No flag is set, and every variable is 0.
        let jumps: [(&[u8], u16); 7] = [
            (&[0x1C, 32, 0], 32),
            (&[0x15, 9, 32, 0], 4),
            (&[0x6A, 9, 32, 0], 32),
            (&[0x12, 9, 1, 32, 0], 32),
            (&[0x14, 0x00, 9, 0x20, 32, 0, 0xFF], 7),
            (&[0x14, 0x10, 9, 0, 0x81, 9, 0x20, 32, 0, 0xFF], 32),
            (&[0x14, 0xC8, 0, 9, 0, 0x30, 32, 0, 0xFF], 32),
        ];
        self.run(0x83_B5AD, 0x83_B5D2);
        self.poke(0x099E, &BLOCK.long().to_le_bytes()[..3]);
        for (code, next) in jumps {
            self.poke(BLOCK.long(), code);
            self.poke(0x079E + 9, &[0]);
            self.begin_event(BLOCK);
            self.run_to(NEXT_EVENT_INSTRUCTION);
            self.run_to(NEXT_EVENT_INSTRUCTION + 3);
            assert_eq!(self.word(0x09B7), BLOCK.within_bank() + next, "{code:02X?}");
        }
        let occurrences = self.game.events().unwrap().occurrences.iter();
        let wanted: Vec<Occurrence> = occurrences.filter(|it| is_wanted(&it.action)).copied().collect();
        assert!(!wanted.is_empty());
        wanted
    }

    fn gifts(&mut self) {
        const INVENTORY: u32 = 0x0A8D;
        const STORY_ITEMS: u32 = 0x091E;
        let occurrences = self.occurrences(|action| matches!(action, EventAction::Gift { .. }));
        for (gift, occurrence) in self.game.gifts().unwrap().iter().zip(occurrences) {
            self.poke(INVENTORY, &[0; 2]);
            self.poke(STORY_ITEMS, &[0; 8]);
            self.begin_sighting(&occurrence);
            self.run_to(0x82_F9F2);
            assert_eq!(self.word(0x09CF), gift.item.id);
            self.run_to(NEXT_EVENT_INSTRUCTION);
            let is_story_item = (0..8).any(|byte| self.byte(STORY_ITEMS + byte) != 0);
            assert!(is_story_item || self.word(INVENTORY) == u16::from(gift.quantity) << 9 | gift.item.id, "{gift:?}");
        }
    }

    fn shops(&mut self) {
        let (shops, slots) = (self.game.shops().unwrap(), Shop::slots(self.game).unwrap());
        for occurrence in self.occurrences(|action| matches!(action, EventAction::Shop(_))) {
            self.begin_sighting(&occurrence);
            self.run_to(0x82_D6B6);
            self.run(0x82_E729, 0x82_E745);
            let opened = Address::new(self.byte(0x0A), self.word(0x08));
            let mut rows = shops.iter().zip(&slots).filter(|(_, slot)| slot.address.region() == opened.region());
            assert!(
                rows.any(|(shop, _)| shop.maps.iter().flatten().any(|map| map.id == occurrence.map)),
                "{occurrence:?}"
            );
        }
    }

    fn set_battles(&mut self) {
        let battles = self.game.boss_formations().unwrap();
        for occurrence in self.occurrences(|action| matches!(action, EventAction::Boss(_))) {
            self.begin_sighting(&occurrence);
            self.run_to(0x81_8821);
            self.run(0x81_81F1, 0x81_82CA);
            let started = &battles[usize::from(self.arena.machine.x() / 2)];
            assert!(started.maps.iter().flatten().any(|map| map.id == occurrence.map), "{occurrence:?}");
        }
    }

    fn field_monsters(&mut self) {
        let occurrences = self.occurrences(|action| matches!(action, EventAction::Monster { .. }));
        for (monster, occurrence) in self.game.field_monsters().unwrap().iter().zip(occurrences) {
            if self.byte(MAP) != occurrence.map as u8 {
                self.load_header(occurrence.map);
            }
            self.begin_sighting(&occurrence);
            self.run_to(0x81_839F);
            assert_eq!([self.arena.machine.a() as u8, self.byte(0x05D2)], [monster.formation, monster.sprite]);
            let real = (self.byte(0x06BA), self.byte(0x06E2));
            assert!(monster.x.zip(monster.y).is_none_or(|place| place == real), "{monster:?}");
        }
    }

    fn locks(&mut self) {
        for door in self.game.locked_doors().unwrap() {
            self.poke(MAP, &[door.map.id as u8]);
            self.run(0x83_B5AD, 0x83_B5D2);
            self.poke(0x7F_D04E, &[door.door]);
            self.run(0x8E_B6DB, 0x8E_B71C);
            assert_eq!(self.word(0x09CF), door.key.id, "{door:?}");
        }
    }

    fn inns(&mut self) {
        const GOLD: u32 = 0x0A8A;
        for occurrence in self.occurrences(|action| matches!(action, EventAction::Inn { .. })) {
            self.begin_sighting(&occurrence);
            self.run_to(0x80_A2E1);
            // The night passes, which waits for the screen. Then the price is read and paid.
            let (entry, price) = (Address::new(0x80, 0xA31E), Offset(occurrence.at + 1).address().unwrap());
            self.poke(GOLD, &1000_u16.to_le_bytes());
            self.arena.machine.begin(Call { entry, linkage: Linkage::Jsl, data_bank: price.bank(), a: 0 });
            self.arena.machine.set_register(Register::X, 0);
            self.arena.machine.set_register(Register::Y, price.within_bank());
            self.run_to(NEXT_EVENT_INSTRUCTION);
            assert_eq!(occurrence.action, EventAction::Inn { price: (1000 - self.word(GOLD)) as u8 });
        }
    }

    fn lessons(&mut self) {
        for occurrence in self.occurrences(|action| matches!(action, EventAction::Spell { .. })) {
            let EventAction::Spell { character, spell } = occurrence.action else { continue };
            let first_spell = 0x0BAD + 0xBE * u32::from(character) + 0x96;
            self.poke(first_spell, &[0xFF]);
            self.begin_sighting(&occurrence);
            self.run_to(NEXT_EVENT_INSTRUCTION);
            assert_eq!(self.byte(first_spell), spell, "{occurrence:?}");
        }
    }
}
