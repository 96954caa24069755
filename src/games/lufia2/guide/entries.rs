//! Each monster, item and spell: its page in the lookup, with its effects put into words.

use serde::Serialize;

use super::wording::{self, Defence};
use super::{LeftOut, pictures};
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::effects::{Clauses, MonsterWeaknesses, with_menu_labels};
use crate::games::lufia2::lookup::{Facts, ItemFacts, Kind, Lookup, MonsterFacts, NO_ITEM, SpellFacts, Subject};
use crate::table::Row;

#[derive(Default, Serialize)]
pub(super) struct Entries {
    pub monsters: Vec<MonsterEntry>,
    pub items: Vec<ItemEntry>,
    pub spells: Vec<SpellEntry>,
}

/// What every entry starts with.
#[derive(Serialize)]
pub(super) struct Heading {
    #[serde(flatten)]
    pub subject: Subject,
    /// The tables that could not be read for it.
    left_out: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct MonsterEntry {
    #[serde(flatten)]
    pub heading: Heading,
    #[serde(flatten)]
    pub facts: Box<MonsterFacts>,
    picture: Option<String>,
    /// `None` if its weaknesses could not be read.
    pub defences: Option<Vec<Defence>>,
    /// What each of its moves does.
    pub effects: Vec<Clauses>,
    /// What its choice among them depends on, in words.
    choice: String,
}

#[derive(Serialize)]
pub(super) struct ItemEntry {
    #[serde(flatten)]
    pub heading: Heading,
    #[serde(flatten)]
    pub facts: Box<ItemFacts>,
    category: &'static str,
    pub defences: Vec<Defence>,
    /// What it does in each of its uses.
    pub effects: Vec<Clauses>,
    pub ip_effect: Clauses,
    /// Whether it only stands for an empty slot.
    is_nothing: bool,
}

#[derive(Serialize)]
pub(super) struct SpellEntry {
    #[serde(flatten)]
    pub heading: Heading,
    #[serde(flatten)]
    pub facts: Box<SpellFacts>,
    pub effect_in_words: Clauses,
}

impl Entries {
    pub fn of(game: &Lufia2, lookup: &Lookup, left_out: &mut LeftOut) -> Result<Self> {
        let monsters = game.monsters()?;
        let mut entries = Self::default();
        for subject in lookup.subjects().iter().filter(|subject| subject.kind != Kind::Map) {
            match look_up(lookup, subject, left_out)? {
                (heading, Facts::Monster(facts)) => {
                    let picture = monsters.iter().find(|row| row.id == subject.id).map(pictures::key);
                    entries.monsters.push(MonsterEntry::of(heading, facts, picture));
                }
                (heading, Facts::Item(facts)) => entries.items.push(ItemEntry::of(heading, facts)),
                (heading, Facts::Spell(facts)) => entries.spells.push(SpellEntry::of(heading, facts)),
                (_, Facts::Map(_)) => {}
            }
        }
        Ok(entries)
    }
}

/// A subject's page. The reasons for what it lacks go to `left_out`, and its heading only names the tables.
pub(super) fn look_up(lookup: &Lookup, subject: &Subject, left_out: &mut LeftOut) -> Result<(Heading, Facts)> {
    let page = lookup.page(subject)?;
    let tables = page.left_out.iter().map(|reason| reason.part().to_owned()).collect();
    left_out.add(page.left_out);
    Ok((Heading { subject: page.subject, left_out: tables }, page.facts))
}

impl Heading {
    pub fn is_whole(&self) -> bool {
        self.left_out.is_empty()
    }

    /// Whether what its own scripts do could not be read.
    pub fn lacks_scripts(&self) -> bool {
        self.left_out.iter().any(|table| ["_weaknesses", "_attacks", "_effects"].iter().any(|it| table.ends_with(it)))
    }
}

impl MonsterEntry {
    fn of(heading: Heading, facts: Box<MonsterFacts>, picture: Option<String>) -> Self {
        let knows_defences = !heading.left_out.iter().any(|table| table == MonsterWeaknesses::TABLE);
        let defences = knows_defences.then(|| wording::defences(&facts.protection));
        let effects = facts.moves.iter().map(|one| wording::effect(&one.effect, &one.name)).collect();
        let choice = with_menu_labels(&facts.depends_on.join(" and "));
        Self { heading, facts, picture, defences, effects, choice }
    }
}

impl ItemEntry {
    fn of(heading: Heading, facts: Box<ItemFacts>) -> Self {
        let defences = facts.protection.iter().flat_map(wording::defences).collect();
        let effects = facts.uses.iter().map(|one| wording::effect(&one.effect, "")).collect();
        let ip_effect = facts.ip_attack.as_ref().and_then(|attack| attack.effect.as_ref());
        let ip_effect = ip_effect.map(|it| wording::effect(it, "")).unwrap_or_default();
        let category = wording::category(&facts);
        Self { is_nothing: heading.subject.id == NO_ITEM, heading, category, defences, effects, ip_effect, facts }
    }
}

impl SpellEntry {
    fn of(heading: Heading, facts: Box<SpellFacts>) -> Self {
        let effect_in_words =
            facts.effect.as_ref().map(|it| wording::effect(it, &heading.subject.name)).unwrap_or_default();
        Self { heading, facts, effect_in_words }
    }
}
