//! Comparing where each monster, item and spell is found, which changes although its own row does not.

use super::lines::{self, Line};
use super::owners::{About, Owners};
use crate::games::lufia2::cave::floors_in_words;
use crate::games::lufia2::guide::entries::{Entries, Heading};
use crate::games::lufia2::guide::floors::{Floors, Whereabouts};
use crate::games::lufia2::lookup::{Habitat, ItemSources, Seller, SpellSources};
use crate::table::Ref;
use crate::words::percent;

/// Both sides go by the new image's `names`, so that a renamed place is not taken for another.
pub(super) fn changes(sides: [(&Entries, Option<&Floors>); 2], names: &Owners) -> Vec<(About, Vec<String>)> {
    let caves = sides.map(|(_, floors)| floors?.whereabouts());
    let are_both_known = caves.iter().all(Option::is_some);
    let [old, new] =
        [0, 1].map(|side| Side { names, cave: caves[side].as_ref().filter(|_| are_both_known) }.lines(sides[side].0));
    lines::changes(old, new)
}

struct Side<'a> {
    names: &'a Owners,
    cave: Option<&'a Whereabouts>,
}

impl Side<'_> {
    fn lines(&self, entries: &Entries) -> Vec<(About, Vec<Line>)> {
        let monsters = entries.monsters.iter().map(|it| (&it.heading, self.monster(&it.facts.found)));
        let items = entries.items.iter().map(|it| (&it.heading, self.item(&it.facts.found)));
        let spells = entries.spells.iter().map(|it| (&it.heading, self.spell(&it.facts.found)));
        let kinds: [fn(u16) -> About; 3] = [About::Monster, About::Item, About::Spell];
        let mut found = Vec::new();
        for (about, entries) in kinds.into_iter().zip([Vec::from_iter(monsters), items.collect(), spells.collect()]) {
            // What has a part left out is not compared, since that part would seem to have gone.
            for (heading, lines) in entries.into_iter().filter(|(heading, _)| heading.is_whole()) {
                let lines = lines.into_iter().flatten().chain(self.in_the_cave(heading));
                found.push((about(heading.subject.id), lines.collect()));
            }
        }
        found
    }

    fn named<'r>(&self, label: &str, about: fn(u16) -> About, rows: impl Iterator<Item = &'r Ref>) -> Option<Line> {
        Line::list(label, rows.map(|row| self.names.name(about(row.id)).unwrap_or_else(|| row.name.clone())))
    }

    fn shops(&self, shops: &[Seller]) -> Option<Line> {
        self.named("sold in", About::Map, shops.iter().flat_map(|shop| &shop.maps))
    }

    fn monster(&self, found: &Habitat) -> Vec<Option<Line>> {
        let zones = found.overworld.iter().flat_map(|zone| &zone.near);
        vec![
            self.named("met in", About::Map, found.maps.iter().map(|it| &it.map)),
            self.named("set battles in", About::Map, found.set_battles.iter().flat_map(|battle| &battle.maps)),
            self.named("met around", About::Map, zones),
            Line::list("met at sea", found.sea.iter().map(|sea| format!("from level {}", sea.from_level))),
            self.named("called by", About::Monster, found.called_by.iter()),
        ]
    }

    fn item(&self, found: &ItemSources) -> Vec<Option<Line>> {
        let dropped =
            |name: String, chance: Option<f64>| chance.map_or(name.clone(), |it| format!("{name} ({})", percent(it)));
        let drops = found
            .drops
            .iter()
            .map(|it| dropped(self.names.name(About::Monster(it.monster.id)).unwrap_or_default(), it.chance));
        vec![
            self.shops(&found.shops),
            self.named("in chests in", About::Map, found.chests.iter().map(|chest| &chest.map)),
            self.named("given in", About::Map, found.gifts.iter().map(|gift| &gift.map)),
            Line::list("dropped by", drops),
            (found.in_new_game > 0).then(|| Line::plain("in a new game's bag", &found.in_new_game.to_string())),
            self.named("comes with", About::Character, found.worn_by.iter()),
        ]
    }

    fn spell(&self, found: &SpellSources) -> Vec<Option<Line>> {
        vec![
            self.shops(&found.shops),
            self.named("taught in", About::Map, found.lessons.iter().map(|lesson| &lesson.map)),
            self.named("known at first by", About::Character, found.known_by.iter()),
        ]
    }

    fn in_the_cave(&self, Heading { subject, .. }: &Heading) -> Vec<Line> {
        let Some(floors) = self.cave.and_then(|cave| cave.get(&(subject.kind, subject.id))) else { return Vec::new() };
        let mean = floors.values().sum::<f64>() / floors.len() as f64;
        vec![
            Line::plain("in the cave", &floors_in_words(&Vec::from_iter(floors.keys().copied()))),
            Line::chance("mean chance on its floors", &percent(mean)),
        ]
    }
}
