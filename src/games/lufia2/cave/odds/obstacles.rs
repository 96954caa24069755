//! Why no floor can have what is wanted, where that is certain without making any.
//!
//! Only rules that are recognised in the image count. Where they are not, anything may be possible.

use std::mem::discriminant;

use crate::Result;
use crate::games::lufia2::cave::feature::Wanted;
use crate::games::lufia2::cave::layout::{Content, MAX_CHESTS, MAX_ENEMIES};
use crate::games::lufia2::cave::{Cave, Feature, Visit, floors_in_words, named};
use crate::words::counted;

/// What the chests of one visit can hold.
struct Contents {
    /// In the first chest alone.
    special: Vec<Content>,
    ordinary: Vec<Content>,
}

impl Cave<'_> {
    /// Why no generator state gives a floor with all of `wanted` on this visit, as sentences.
    /// It is empty if some state may, and where the image's own code leaves that open.
    pub fn obstacles(&self, visit: &Visit, wanted: &[Feature]) -> Result<Vec<String>> {
        self.check_visit(visit)?;
        let mut obstacles = Vec::new();
        for (feature, _) in Wanted::new(wanted).0 {
            if !self.can_have(feature, visit) {
                obstacles.push(self.why_never(feature, visit));
            }
        }
        if obstacles.is_empty() {
            obstacles.extend(self.first_chest_clash(wanted, visit));
        }
        obstacles.extend(among(wanted));
        Ok(obstacles)
    }

    fn can_have(&self, feature: Feature, visit: &Visit) -> bool {
        self.rules_allow(feature, visit).unwrap_or(true)
    }

    /// Fails where the rules do not describe the image.
    fn rules_allow(&self, feature: Feature, visit: &Visit) -> Result<bool> {
        if visit.floor == self.final_floor() {
            self.require_orderly(visit.floor)?;
            return Ok(matches!(feature, Feature::Start(_) | Feature::Chests(0) | Feature::Enemies(0)));
        }
        Ok(match feature {
            Feature::Formation(id) => self.pick_odds(visit.floor)?.any(|(formation, _)| formation == id),
            Feature::Monster(id) => self.monster_odds(visit)?.iter().any(|row| row.id == id),
            _ if feature.is_content() => {
                let Contents { special, ordinary } = self.contents(visit)?;
                special.into_iter().chain(ordinary).any(|content| feature.is_in(content))
            }
            _ => self.floor_rules(visit)?.layout.allows(feature),
        })
    }

    fn contents(&self, visit: &Visit) -> Result<Contents> {
        let possible = |ways: Vec<(Content, f64)>| {
            ways.into_iter().filter(|&(_, chance)| chance > 0.0).map(|(content, _)| content).collect()
        };
        Ok(Contents {
            special: possible(self.special_contents(visit)?),
            ordinary: possible(self.chest_roll(visit)?.odds()),
        })
    }

    fn why_never(&self, feature: Feature, visit: &Visit) -> String {
        let (name, here) = (self.phrase(feature), visit.floor);
        if here == self.final_floor() {
            return format!("floor {here} is a fixed map, so it cannot have {name}");
        }
        if let Feature::Start(_) | Feature::Stairs(_) = feature {
            return format!("no floor can have {name}: x is always 2 more than a multiple of 6, and y 3 more");
        }
        let floors: Vec<u8> =
            self.random_floors().filter(|&floor| self.can_have(feature, &Visit::unhindered(floor))).collect();
        match floors[..] {
            [] => format!("no floor of this cave can have {name}"),
            _ if floors.contains(&here) => format!("floor {here} cannot have {name}: {}", hindrance(feature)),
            [first, ..] if here < first => format!("{name} starts on floor {first}, so floor {here} cannot have it"),
            _ => format!("{name} turns up only on {}, so floor {here} cannot have it", floors_in_words(&floors)),
        }
    }

    /// A clash among the things that only the first chest can hold.
    fn first_chest_clash(&self, wanted: &[Feature], visit: &Visit) -> Option<String> {
        let mut in_chests: Vec<Feature> = wanted.iter().copied().filter(|feature| feature.is_content()).collect();
        if in_chests.len() < 2 {
            return None;
        }
        let Contents { special, ordinary } = self.contents(visit).ok()?;
        in_chests.retain(|feature| !ordinary.iter().any(|&content| feature.is_in(content)));
        let for_the_first = Wanted::new(&in_chests);
        if in_chests.is_empty() || special.iter().any(|&content| for_the_first.fits_contents(&[content])) {
            return None;
        }
        let names: Vec<String> = in_chests.iter().map(|&feature| self.phrase(feature)).collect();
        Some(format!("only the first chest can hold {}, and it holds one thing", names.join(" and ")))
    }

    fn phrase(&self, feature: Feature) -> String {
        let name = |kind, names, id| named(kind, names, id).map_or_else(|_| format!("{kind} {id}"), |row| row.name);
        match feature {
            Feature::Iris => "an Iris treasure".into(),
            Feature::Blue => "a blue chest".into(),
            Feature::Providence => "Providence".into(),
            Feature::HealingTile => "a healing tile".into(),
            Feature::UnreachableStairs => "unreachable stairs".into(),
            Feature::Item(id) => name("item", self.items(), id),
            Feature::Spell(id) => name("spell", self.spells(), id),
            Feature::Monster(id) => name("monster", self.monsters(), id),
            Feature::Formation(id) => format!("formation {id}"),
            Feature::Start(spot) => format!("its start at {spot}"),
            Feature::Stairs(spot) => format!("its stairs at {spot}"),
            Feature::Chests(count) => counted(count, "chest"),
            Feature::Enemies(count) => format!("{count} enemies"),
        }
    }
}

/// What in a party's state keeps a feature off a floor that could otherwise have it.
fn hindrance(feature: Feature) -> &'static str {
    match feature {
        Feature::Spell(_) => "the party knows it",
        Feature::Monster(_) => "it needs a larger party",
        Feature::Iris => "all of them have been seen or are owned",
        _ => "it has been taken or seen, or is owned",
    }
}

/// Each contradiction in `wanted`, as a sentence.
pub(super) fn among(wanted: &[Feature]) -> impl Iterator<Item = String> {
    [repeated_fact(wanted), too_many_chests(wanted), too_many_enemies(wanted)].into_iter().flatten()
}

/// Two terms about something of which a floor has one.
fn repeated_fact(wanted: &[Feature]) -> Option<String> {
    wanted.iter().enumerate().find_map(|(index, feature)| {
        let fact = match feature {
            Feature::HealingTile => "healing tile",
            Feature::Start(_) => "start",
            Feature::Stairs(_) | Feature::UnreachableStairs => "way down",
            Feature::Chests(_) => "number of chests",
            Feature::Enemies(_) => "number of enemies",
            _ => return None,
        };
        let is_repeated = wanted[..index].iter().any(|earlier| discriminant(earlier) == discriminant(feature));
        is_repeated.then(|| format!("a floor has only one {fact}, but more are wanted"))
    })
}

fn too_many_chests(wanted: &[Feature]) -> Option<String> {
    let count = |is_counted: fn(&Feature) -> bool| wanted.iter().copied().filter(is_counted).count();
    let spells = count(|feature| matches!(feature, Feature::Spell(_)));
    let items = count(|feature| matches!(feature, Feature::Item(_)));
    let kinds = count(|feature| matches!(feature, Feature::Iris | Feature::Blue | Feature::Providence));
    let exactly =
        wanted.iter().find_map(|feature| if let Feature::Chests(count) = feature { Some(*count) } else { None });
    // One chest can answer for both an item and a kind.
    shortage("chests", spells + items.max(kinds), exactly, MAX_CHESTS)
}

fn too_many_enemies(wanted: &[Feature]) -> Option<String> {
    let formations = wanted.iter().filter(|feature| matches!(feature, Feature::Formation(_))).count();
    let has_monster = wanted.iter().any(|feature| matches!(feature, Feature::Monster(_)));
    let exactly =
        wanted.iter().find_map(|feature| if let Feature::Enemies(count) = feature { Some(*count) } else { None });
    shortage("enemies", formations.max(has_monster.into()), exactly, MAX_ENEMIES)
}

fn shortage(things: &str, needed: usize, exactly: Option<u8>, most: usize) -> Option<String> {
    match exactly.map(usize::from) {
        Some(count) if count < needed => Some(format!("what is wanted takes {needed} or more {things}, not {count}")),
        count if count.unwrap_or(needed) > most => Some(format!("a floor has at most {most} {things}")),
        _ => None,
    }
}
