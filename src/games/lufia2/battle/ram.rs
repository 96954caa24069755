//! Where a battle keeps its fighters and its results in work RAM.

use crate::games::lufia2::cave::Generator;
use crate::games::lufia2::records::CapsuleMonster;
pub(super) use crate::games::lufia2::work_ram::*;
use crate::snes::Address;

pub(super) const CAPSULE_FORMS: u16 = CapsuleMonster::FORMS;
/// The capsule monster's number among the characters.
pub(super) const CAPSULE: u8 = 7;
pub(crate) const BAG_SLOTS: usize = 96;
/// A word in the bag or on a wearer has the item in these bits, and in the bag its count above them.
pub(super) const ITEM_BITS: u32 = 9;

// The party outside a battle.
pub(super) const PARTY_SIZE: Address = low(0x0A7A);
pub(super) const HAS_CAPSULE: Address = low(0x0A7F);
/// Three bytes, which the bag follows.
pub(super) const GOLD_CARRIED: Address = low(0x0A8A);
pub(super) const BAG: Address = low(0x0A8D);
pub(super) const CAPSULE_KIND: Address = low(0x11A3);
pub(super) const CAPSULE_FORM: Address = low(0x11A4);
/// A byte for each kind, and three for its EXP.
pub(super) const CAPSULE_LEVELS: Address = high(0xF1A3);
pub(super) const CAPSULE_EXPERIENCE: Address = high(0xF1AA);
/// The arguments of the routine that loads a character.
pub(super) const CHARACTER_NUMBER: Address = low(0x09FA);
pub(super) const CHARACTER_RECORD: Address = low(0x3800);

// What a battle is started with.
pub(super) const APPROACH: Address = high(0xF8A1);
pub(super) const ENCOUNTER_KIND: Address = high(0xF8A3);

// During a battle.
const IN_BATTLE: Address = low(0x0A13);
const IN_MENU: Address = low(0x125F);
pub(super) const STACK_AT_MENU: Address = low(0x1397);
/// The menu takes items out of the bag as they are chosen, and puts this copy back when it closes.
pub(super) const BAG_AT_MENU: Address = high(0xF8A6);
pub(super) const TURN_ORDER: Address = low(0x1B8C);
pub(super) const TURN_ORDER_SIZE: usize = 36;
/// Five words: who, on whom, which action, with what, and how fast.
pub(super) const COMMAND: Address = low(0x1B7F);
/// A pointer for each position of the party, for the capsule monster, and for each foe.
const FIGHTERS: Address = low(0x0A64);
/// The arrays that have an entry of this size for each position of the party.
pub(super) const BY_POSITION: [(Address, usize); 6] =
    [(low(0x153D), 1), (FIGHTERS, 2), (low(0x1479), 4), (low(0x1499), 7), (low(0x14E6), 6), (low(0x1434), 13)];
/// The pixel at which each foe's picture starts.
pub(super) const FOE_X: Address = low(0x132D);
pub(super) const ACTOR: Address = high(0xF44E);
pub(super) const TARGETS: Address = high(0xF450);
pub(super) const ACTION: Address = high(0xF454);
pub(super) const ACTION_SUBJECT: Address = high(0xF456);
pub(super) const MESSAGE: Address = low(0x1269);
/// That of the action that is being carried out.
pub(super) const ANIMATION: Address = low(0x1262);

// Its results.
pub(super) const RESULT: Address = high(0xF8A2);
const SPECIAL_RULE: Address = low(0x11E0);
const IS_FOR_THE_KEY: u8 = 3;
/// Cleared when the Master takes his own life.
const KEY: Address = high(0xF8A5);
pub(super) const EXPERIENCE: Address = low(0x1605);
pub(super) const GOLD: Address = low(0x1608);
const DROP: Address = low(0x160B);

/// The bits of a status, lowest first.
pub(super) const STATUSES: [&str; 8] =
    ["poison", "silence", "fallen", "paralysis", "confusion", "sleep", "physical_mirror", "mirror"];
pub(super) const SILENCE: u8 = 0x02;
pub(super) const FALLEN: u8 = 0x04;
/// The menu passes over someone who has any of these.
const TAKES_NO_COMMAND: u8 = 0x3C;

/// The stats that can be raised or lowered for the battle, in the order of their words.
pub(super) const BONUSES: [&str; 7] = ["ATP", "DFP", "STR", "AGL", "INT", "GUT", "MGR"];

// In a fighter's block.
pub(super) const STATUS: u16 = 0x0F;
pub(super) const HP: u16 = 0x11;
pub(super) const MP: u16 = 0x13;
pub(super) const MAX_HP: u16 = 0x25;
pub(super) const EQUIPMENT: u16 = 0x66;

impl<'a> Ram<'a> {
    pub(super) fn long(self, address: Address) -> u32 {
        u32::from(self.at(address)[2]) << 16 | u32::from(self.word(address, 0))
    }

    /// `None` if the index is one that the game never has.
    pub(super) fn generator(self) -> Option<Generator> {
        Generator::new(*self.at(GENERATOR_TABLE).first_chunk()?, self.byte(GENERATOR_INDEX)).ok()
    }

    pub(super) fn is_in_battle(self) -> bool {
        self.byte(IN_BATTLE) == 0xFF
    }

    pub(super) fn is_at_menu(self) -> bool {
        self.is_in_battle() && self.byte(IN_MENU) == 0xFF
    }

    pub(super) fn block(self, address: u16) -> Fighter<'a> {
        Fighter { ram: self, address }
    }

    /// Slots 0 to 3 are the party, 4 is the capsule monster, and 5 to 10 are the foes.
    pub(super) fn fighter(self, slot: usize) -> Option<Fighter<'a>> {
        Some(self.word(FIGHTERS, slot)).filter(|&address| address != 0).map(|address| self.block(address))
    }

    pub(super) fn party(self) -> impl Iterator<Item = Fighter<'a>> + Clone {
        (0..PARTY_SLOTS).map_while(move |position| self.fighter(position))
    }

    pub(super) fn capsule(self) -> Option<Fighter<'a>> {
        self.fighter(PARTY_SLOTS)
    }

    /// Its row of `capsule_monsters`.
    pub(super) fn capsule_form(self) -> u16 {
        (u16::from(self.byte(CAPSULE_KIND)) * CAPSULE_FORMS + u16::from(self.byte(CAPSULE_FORM))).saturating_sub(1)
    }

    pub(super) fn foes(self) -> [Option<Fighter<'a>>; FOE_SLOTS] {
        std::array::from_fn(|position| self.fighter(PARTY_SLOTS + 1 + position))
    }

    /// A bit for the position of each foe that `counts`.
    pub(super) fn foe_bits(self, counts: impl Fn(Fighter) -> bool) -> u8 {
        self.foes().iter().rev().fold(0, |bits, foe| bits << 1 | u8::from(foe.is_some_and(&counts)))
    }

    /// Each item in the bag, with its count.
    pub(super) fn bag(self) -> impl Iterator<Item = (u16, u8)> {
        let stacks = (0..BAG_SLOTS).map(move |slot| self.word(BAG, slot));
        stacks.map(|word| (item_in(word), (word >> ITEM_BITS) as u8)).filter(|&(_, count)| count > 0)
    }

    pub(super) fn dropped_item(self) -> Option<u16> {
        Some(item_in(self.word(DROP, 0))).filter(|&item| item != 0)
    }

    /// What was last written on the screen.
    pub(super) fn message(self) -> String {
        const LONGEST: usize = 37;
        text(&self.at(MESSAGE)[..LONGEST])
    }

    /// Whether the key is still to be had, in a battle that is for one.
    pub(super) fn key(self) -> Option<bool> {
        (self.byte(SPECIAL_RULE) == IS_FOR_THE_KEY).then(|| self.byte(KEY) != 0)
    }
}

pub(super) fn item_in(word: u16) -> u16 {
    word % (1 << ITEM_BITS)
}

/// What a name or a message says.
pub(super) fn text(stored: &[u8]) -> String {
    const OTHER_SPACE: u8 = 0x10;
    let bytes = stored.iter().take_while(|&&byte| byte != 0).map(|&byte| if byte == OTHER_SPACE { b' ' } else { byte });
    String::from_iter(bytes.filter(|byte| (b' '..=b'~').contains(byte)).map(char::from)).trim().to_owned()
}

/// The block of a character, a capsule monster or a foe.
#[derive(Clone, Copy)]
pub(super) struct Fighter<'a> {
    ram: Ram<'a>,
    pub address: u16,
}

impl<'a> Fighter<'a> {
    fn from(self, offset: u16) -> &'a [u8] {
        &self.ram.0[usize::from(self.address) + usize::from(offset)..]
    }

    fn word(self, offset: u16) -> u16 {
        u16::from_le_bytes(self.from(offset).as_chunks().0[0])
    }

    /// Its id, if it is a character.
    pub fn character(self) -> u16 {
        self.address.wrapping_sub(FIRST_CHARACTER) / BLOCK_SIZE
    }

    /// Its id, if it is a foe.
    pub fn monster(self) -> u16 {
        self.from(0x50)[0].into()
    }

    pub fn name(self) -> &'a [u8] {
        &self.from(0)[..6]
    }

    pub fn level(self) -> u8 {
        self.from(0x0E)[0]
    }

    pub fn status(self) -> u8 {
        self.from(STATUS)[0]
    }

    pub fn stands(self) -> bool {
        self.status() & FALLEN == 0
    }

    pub fn takes_a_command(self) -> bool {
        self.status() & TAKES_NO_COMMAND == 0
    }

    pub fn hp(self) -> u16 {
        self.word(HP)
    }

    pub fn mp(self) -> u16 {
        self.word(MP)
    }

    pub fn max_hp(self) -> u16 {
        self.word(MAX_HP)
    }

    pub fn max_mp(self) -> u16 {
        self.word(0x27)
    }

    pub fn ip(self) -> u8 {
        self.from(0xBC)[0]
    }

    /// Those that [`BONUSES`] names, without the bonuses.
    pub fn stats(self) -> [u16; BONUSES.len()] {
        std::array::from_fn(|stat| self.word(0x29 + 2 * stat as u16))
    }

    pub fn bonuses(self) -> [i16; BONUSES.len()] {
        std::array::from_fn(|stat| self.word(0x37 + 2 * stat as u16) as i16)
    }

    /// AGL with its bonus.
    pub fn speed(self) -> u16 {
        self.word(0x2F).wrapping_add(self.word(0x3D))
    }

    /// The words for the weapon, armor, shield, helmet, ring and jewel.
    pub fn equipment(self) -> [u16; 6] {
        [0, 1, 2, 3, 4, 5].map(|slot| self.word(EQUIPMENT + 2 * slot))
    }

    pub fn spells(self) -> impl Iterator<Item = u16> + 'a {
        self.from(SPELLS)[..SPELL_SLOTS].iter().filter(|&&spell| spell != EMPTY).map(|&spell| spell.into())
    }
}
