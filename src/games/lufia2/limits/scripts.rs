//! What event scripts may name and do. The game checks none of it.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::{Edit, EditedScript, Flaw, choices, worsened};
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::event_script::{Cause, EVENT_SCRIPTS, Events, Operand, Script, Step};
use crate::games::lufia2::maps::{Header, MAPS, SPOTS};
use crate::games::lufia2::records::{BossFormation, CapsuleMonster, FormationSprite, Shop};
use crate::games::lufia2::world::Track;
use crate::snes::Address;
use crate::table::{Breach, Names, Record, Row, RowId};

const FIELD_SPRITES: RangeInclusive<u16> = 0..=250;
/// `shop` takes every number from the first of these for one of the casino's games.
const CASINO: RangeInclusive<u16> = 240..=247;
const STATS: RangeInclusive<u16> = 0..=6;
const TRAVELLING_ACTORS: RangeInclusive<u16> = 16..=79;
const MONSTER_ACTORS: RangeInclusive<u16> = 80..=111;
/// The operands of `brightness` that fade in by one step at a time.
const FADING_IN: RangeInclusive<u16> = 17..=31;
const MOST_ACTORS: usize = 32;
/// Video memory has 128 units for actors, of which the party takes 10.
const MOST_SPRITE_UNITS: usize = 118;

/// Opcodes that have no mnemonic: the fade-in after a battle, and a second kind of `take_exit`.
const FADE_IN: u8 = 0xA4;
const OTHER_EXIT: u8 = 0x83;

pub(super) fn breaches(edit: &Edit) -> Vec<Breach> {
    let mut breaches = edit.in_records::<FormationSprite>("sprite", |row| {
        Vec::from_iter(outside(FIELD_SPRITES, "sprite", row.sprite.into()))
    });
    breaches.extend(edit.in_records::<Shop>("id", |shop| {
        let message =
            format!("no script can open this shop, since the numbers from {} are the casino's", CASINO.start());
        Vec::from_iter((shop.id >= *CASINO.start()).then(|| Flaw::new(message).into_warning()))
    }));
    let scripts = edit.scripts();
    if !scripts.is_empty()
        && let (Some(before), Some(after)) = (World::of(edit.before), World::of(edit.after))
    {
        for EditedScript { culprit, old, new } in scripts {
            let Some(culprit) = culprit else { continue };
            let old = old.map(|id| before.flaws(id, &before)).unwrap_or_default();
            let field = if culprit.0 == "exits" { "" } else { "script" };
            breaches.extend(worsened(old, after.flaws(new, &before)).into_iter().map(|flaw| flaw.at(culprit, field)));
        }
        breaches.extend(edit.changed.iter().filter_map(|(&row, key)| after.stranding(row, key.as_deref()?, &before)));
    }
    breaches
}

/// The flaw in a `number` that is not among the `known` ones of its `kind`.
fn outside(known: impl IntoIterator<Item = u16>, kind: &str, number: u16) -> Option<Flaw> {
    let known: Vec<u16> = known.into_iter().collect();
    if known.contains(&number) {
        return None;
    }
    let cure =
        if known.is_empty() { "there is none to choose".to_owned() } else { format!("choose from {}", choices(known)) };
    let message = format!("there is no {kind} {number}, so the game would go wrong there; {cure}");
    Some(Flaw::measured(format!("{kind} {number}"), 0, message))
}

/// One image's scripts, and what they refer to.
struct World<'a> {
    game: &'a Lufia2,
    events: &'a Events,
    names: Names<'a>,
    /// The operands of every `warp` and `send`, with its mnemonic.
    journeys: OnceCell<BTreeSet<(&'static str, Vec<u16>)>>,
}

impl<'a> World<'a> {
    fn of(game: &'a Lufia2) -> Option<Self> {
        Some(Self { game, events: game.events().ok()?, names: game.names(), journeys: OnceCell::new() })
    }

    fn ids(&self, table: &str) -> impl Iterator<Item = u16> {
        self.names.all(table).iter().map(|row| row.id)
    }

    fn journeys(&self, mnemonic: &str) -> impl Iterator<Item = &[u16]> {
        let all = self.journeys.get_or_init(|| {
            let steps = self.events.scripts.iter().flat_map(|script| script.steps(self.game.image()));
            let journeys = steps.filter(|step| matches!(step.mnemonic, "warp" | "send"));
            journeys.map(|step| (step.mnemonic, step.numbers())).collect()
        });
        all.iter().filter(move |(other, _)| *other == mnemonic).map(|(_, operands)| &operands[..])
    }

    /// The flaws of the script with this id. `unedited` is the world before the edits.
    fn flaws(&self, id: usize, unedited: &World) -> Vec<Flaw> {
        let Some(script) = self.events.scripts.get(id) else { return Vec::new() };
        let steps = script.steps(self.game.image());
        let mut flaws = Vec::new();
        for (index, step) in steps.iter().enumerate() {
            let mut found = self.unknown_ids(script, step);
            match (step.mnemonic, &step.numbers()[..]) {
                ("warp", &[map, number, spot]) if found.is_empty() => {
                    found = self.warp_flaws(map, number, spot, unedited)
                }
                ("place_actor" | "place_monster", &[actor, _]) => found.extend(self.placing_flaw(script, step, actor)),
                ("send", &[_, map, _]) => found.extend(self.crowding(map)),
                ("boss_battle", _) if !fades_in_after(&steps, index) => found.push(stays_black("after it", "op_a4")),
                _ => {}
            }
            if script.cause == Cause::Setup && (step.speaks || matches!(step.mnemonic, "wait_frames" | "wait_seconds"))
            {
                let rule = "a set-up script runs in one go, so it cannot wait or speak";
                found.push(Flaw::new(format!("{rule}; do that in one of the map's `load` scripts")));
            }
            flaws.extend(found.into_iter().map(|flaw| quoting(step, flaw)));
        }
        match script.cause {
            Cause::Setup => flaws.extend(self.crowding(script.map).into_iter().chain(self.sprite_shortage(&steps))),
            Cause::Warp if !steps.iter().any(brightens) => flaws.push(stays_black("in this script", "brightness 17")),
            _ => {}
        }
        flaws
    }

    fn unknown_ids(&self, script: &Script, step: &Step) -> Vec<Flaw> {
        let mut flaws = Vec::new();
        for &(operand, number) in &step.operands {
            flaws.extend(match (step.mnemonic, operand, operand.name()) {
                // The resources after the tracks are maps, which would be unpacked over RAM.
                ("music" | "change_music", ..) => outside(self.ids(Track::TABLE), "track", number),
                ("boss_battle", ..) => outside(self.ids(BossFormation::NAME), "boss formation", number),
                (_, Operand::Id(kind, table), _) => outside(self.ids(table), kind, number),
                (.., "sprite") => outside(FIELD_SPRITES, "sprite", number),
                (.., "stat") => outside(STATS, "stat", number),
                ("send", _, "actor") => outside(TRAVELLING_ACTORS, "travelling actor", number),
                ("shop", ..) => {
                    outside(self.ids(Shop::NAME).filter(|id| id < CASINO.start()).chain(CASINO), "shop", number)
                }
                ("capsule_joins", ..) => {
                    let count = self.names.all(CapsuleMonster::NAME).len().div_ceil(usize::from(CapsuleMonster::FORMS));
                    outside(0..count as u16, "capsule monster", number)
                }
                (mnemonic, ..) if mnemonic == "take_exit" || step.opcode == OTHER_EXIT => {
                    let exits = Header::of(self.game, script.map).and_then(|header| header.exits()).ok();
                    exits.and_then(|exits| outside(exits.iter().map(|exit| exit.number.into()), "exit", number))
                }
                _ => None,
            });
        }
        flaws
    }

    fn warp_flaws(&self, map: u16, number: u16, spot: u16, unedited: &World) -> Vec<Flaw> {
        let scripts = self.events.scripts.iter().filter(|script| (script.map, script.cause) == (map, Cause::Warp));
        let number_of = |script: &Script| script.number.map_or(0, u16::from);
        let mut flaws = Vec::from_iter(outside(scripts.clone().map(number_of), "warp script", number));
        if let Ok(mut spots) = Header::of(self.game, map).and_then(|header| header.numbers(SPOTS)) {
            if !spots.contains(&spot) {
                // To go where the image already warps to is no worse than it was.
                spots.extend(unedited.journeys("warp").filter(|warp| warp[0] == map).map(|warp| warp[2]));
            }
            flaws.extend(outside(spots, "spot", spot));
        }
        let target = scripts.clone().find(|script| number_of(script) == number);
        if target.is_some_and(|target| !target.steps(self.game.image()).iter().any(brightens)) {
            flaws.push(stays_black(&format!("in the script {map}/warp/{number}"), "brightness 17"));
        }
        flaws
    }

    /// The breach in removing a spot or a warp's script that some `warp` still leads to.
    fn stranding(&self, row: RowId, key: &str, unedited: &World) -> Option<Breach> {
        let (map, number) = (key.split('/').next()?.parse().ok()?, key.rsplit('/').next()?.parse().ok()?);
        let is_spot = row.0 == "spots";
        let has_it = |world: &World| match row.0 {
            "spots" => Header::of(world.game, map)
                .and_then(|header| header.numbers(SPOTS))
                .is_ok_and(|spots| spots.contains(&number)),
            EVENT_SCRIPTS if key.split('/').nth(1) == Some(Cause::Warp.word()) => {
                world.events.find(map, Cause::Warp, Some(number as u8)).is_some()
            }
            _ => false,
        };
        let is_named = || self.journeys("warp").any(|warp| warp[0] == map && warp[1 + usize::from(is_spot)] == number);
        let message = "a `warp` still leads to it, and the party would be lost; change that script first".to_owned();
        (has_it(unedited) && !has_it(self) && is_named()).then(|| Flaw::new(message).at(row, ""))
    }

    fn placing_flaw(&self, script: &Script, step: &Step, actor: u16) -> Option<Flaw> {
        if script.cause != Cause::Setup {
            let effect = "outside a set-up script it shows nothing, and overwrites another actor";
            return Some(Flaw::new(format!("{effect}; move it to the script {}/setup", script.map)));
        }
        let mut actors = Header::of(self.game, script.map).and_then(|header| header.actors()).ok()?;
        actors.retain(|actor| step.mnemonic != "place_monster" || MONSTER_ACTORS.contains(actor));
        outside(actors, "place on this map for actor", actor)
    }

    /// Whether `map` has too many actors. Which are there at once may depend on the story.
    fn crowding(&self, map: u16) -> Option<Flaw> {
        self.names.get(MAPS, map)?;
        let setup = self.events.scripts.iter().find(|script| script.map == map)?;
        let [fewest, most] = sums(&setup.steps(self.game.image()), |step| usize::from(placed_sprite(step).is_some()));
        let visitors: BTreeSet<u16> = self.journeys("send").filter(|send| send[1] == map).map(|send| send[0]).collect();
        let cure = format!("the game shows only {MOST_ACTORS} at once; place fewer");
        if fewest > MOST_ACTORS {
            return Some(Flaw::measured("actors", fewest, format!("map {map} has {fewest} actors, and {cure}")));
        }
        let most = most + visitors.len();
        let message = format!("map {map} may have {most} actors, with those that are sent there, and {cure}");
        (most > MOST_ACTORS).then(|| Flaw::measured(format!("actors on {map}"), most, message).into_warning())
    }

    /// Whether a set-up script's sprites are too large. That shows only while they are in view together.
    fn sprite_shortage(&self, steps: &[Step]) -> Option<Flaw> {
        let table = self.game.locate_if_listed("field_sprites")?;
        let units_of = |sprite: u16| {
            let record: u16 = self.game.cartridge.read(table.advanced(2 * usize::from(sprite)).ok()?).ok()?;
            let first: u8 = self.game.cartridge.read(Address::new(table.bank(), record)).ok()?;
            Some(usize::from(first & 7) + 1)
        };
        let [_, units] = sums(steps, |step| placed_sprite(step).and_then(units_of).unwrap_or(0));
        let message = format!(
            "the actors' sprites take {units} units of video memory, and {MOST_SPRITE_UNITS} are free, so parts of \
             them may drop out; use fewer or smaller sprites"
        );
        (units > MOST_SPRITE_UNITS).then(|| Flaw::measured("units", units, message).into_warning())
    }
}

/// The `flaw` with the instruction that has it.
fn quoting(step: &Step, flaw: Flaw) -> Flaw {
    let mut instruction =
        if step.mnemonic.is_empty() { format!("op_{:02x}", step.opcode) } else { step.mnemonic.to_owned() };
    if step.mnemonic != "if" {
        instruction.extend(step.numbers().iter().map(|number| format!(" {number}")));
    }
    Flaw { message: format!("`{instruction}`: {}", flaw.message), ..flaw }
}

fn placed_sprite(step: &Step) -> Option<u16> {
    matches!(step.mnemonic, "place_actor" | "place_monster").then(|| step.operands[1].1)
}

/// The least and the most that the steps' weights add up to on a way through a script, without going back.
fn sums(steps: &[Step], weight: impl Fn(&Step) -> usize) -> [usize; 2] {
    let mut sums = vec![[0, 0]; steps.len()];
    for (index, step) in steps.iter().enumerate().rev() {
        let later = || step.next.iter().map(|&next| sums[next]);
        let least = later().map(|[least, _]| least).min().unwrap_or(0);
        let most = later().map(|[_, most]| most).max().unwrap_or(0);
        sums[index] = [least + weight(step), most + weight(step)];
    }
    sums[0]
}

fn brightens(step: &Step) -> bool {
    step.mnemonic == "brightness" && FADING_IN.contains(&step.operands[0].1)
}

/// Whether a step that can follow the one at `index` fades in, or warps to a script that has to.
fn fades_in_after(steps: &[Step], index: usize) -> bool {
    let (mut seen, mut pending) = (BTreeSet::new(), steps[index].next.clone());
    while let Some(next) = pending.pop() {
        let step = &steps[next];
        if step.opcode == FADE_IN || brightens(step) || step.mnemonic == "warp" {
            return true;
        }
        if seen.insert(next) {
            pending.extend(&step.next);
        }
    }
    false
}

/// The game has other ways to fade in, which are not all known.
fn stays_black(place: &str, cure: &str) -> Flaw {
    Flaw::new(format!("no fade-in was found {place}, so the screen may stay black; add `{cure}`")).into_warning()
}
