//! All that the tables know of one monster, item, spell or map, gathered on a page.
//!
//! ```
//! use romdelve::games::lufia2::Lufia2;
//! use romdelve::games::lufia2::lookup::{Lookup, Facts};
//! let game = Lufia2::demo()?;
//! let page = Lookup::new(&game).show("dew slim")?;
//! assert!(matches!(page.facts, Facts::Monster(slime) if slime.hp == 8));
//! # Ok::<(), romdelve::Error>(())
//! ```

mod builder;
mod habitat;
mod item;
mod map;
mod monster;
mod sources;
mod spell;
mod subject;

use schemars::JsonSchema;
use serde::Serialize;

pub use habitat::{AtSea, CaveChance, Habitat, OnMap, OnOverworld, SetBattle};
pub use item::{Bonus, BoostedSpell, IpAttackFacts, ItemFacts};
pub use map::{Entrance, Inn, MapFacts, Roaming, ShopFacts, Ware};
pub use monster::{Loot, MonsterFacts};
pub(crate) use sources::NO_ITEM;
pub use sources::{ChestSpot, Dropper, GiftSpot, InCave, ItemSources, Lesson, Seller, SpellSources};
pub use spell::SpellFacts;
pub use subject::{Kind, Subject};

use super::Lufia2;
use super::cave::{Cave, check_party_size};
use crate::io::yaml;
use crate::table::finder::Match;
use crate::{Diagnostic, Result};
use builder::{PageBuilder, TableCache};

/// Makes the pages of one image. It reads each table once, so one lookup should make all the pages.
pub struct Lookup<'game> {
    game: &'game Lufia2,
    /// `None` if the pages leave out the cave's floors.
    cave: Option<Cave<'game>>,
    party_size: u8,
    subjects: Vec<Subject>,
    tables: TableCache,
}

crate::debug::briefly!(Lookup<'_> { game });

/// What is known of one subject.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Page {
    /// What it is about.
    #[serde(flatten)]
    pub subject: Subject,
    /// The facts.
    #[serde(flatten)]
    pub facts: Facts,
    /// The size of the party that the chances of the cave's monsters are for.
    pub party_size: u8,
    /// The other subjects that have its name, and that the page does not cover.
    #[serde(serialize_with = "yaml::inline_rows")]
    pub namesakes: Vec<Subject>,
    /// What was asked for, if that is no subject's name and this one was taken for it.
    pub guessed_from: Option<String>,
    /// The parts that cannot be read from this image, and why. Their lists are empty.
    #[schemars(with = "Vec<String>")]
    pub left_out: Vec<Diagnostic>,
}

/// The facts on a page, by its subject's kind.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Facts {
    /// Of a monster.
    Monster(Box<MonsterFacts>),
    /// Of an item.
    Item(Box<ItemFacts>),
    /// Of a spell.
    Spell(Box<SpellFacts>),
    /// Of a map, or of all the maps of a place.
    Map(Box<MapFacts>),
}

impl<'game> Lookup<'game> {
    /// The lookup of `game`.
    pub fn new(game: &'game Lufia2) -> Self {
        Self { cave: Some(Cave::new(game)), ..Self::without_floors(game) }
    }

    /// Gives the chances of the cave's monsters for a party of this size, from 1 to 4, in place of a party of one.
    pub fn with_party_size(self, party_size: u8) -> Result<Self> {
        check_party_size(party_size.into())?;
        Ok(Self { party_size, ..self })
    }

    /// A lookup whose pages list none of the cave's floors, for a caller that has each floor's odds already.
    pub(crate) fn without_floors(game: &'game Lufia2) -> Self {
        Self { game, cave: None, party_size: 1, subjects: Subject::all(game), tables: TableCache::default() }
    }

    /// Every monster, item, spell and map, in that order and then by id.
    pub fn subjects(&self) -> &[Subject] {
        &self.subjects
    }

    /// The page that a person means by `text`: a name, or `monster:`, `item:`, `spell:` or `map:` and a name or an id.
    ///
    /// A slip of typing is forgiven. Of several subjects with one name the first is taken, except that a map's
    /// name stands for all the maps that have it, as a town and its houses do.
    pub fn show(&self, text: &str) -> Result<Page> {
        let (subject, by) = subject::find(&self.subjects, text)?;
        let page = if by == Match::Id { self.page(subject) } else { self.whole_page(subject) };
        Ok(Page { guessed_from: (by == Match::Guess).then(|| text.to_owned()), ..page? })
    }

    /// The page of one subject. It is an error only if the subject's own table cannot be read.
    pub fn page(&self, subject: &Subject) -> Result<Page> {
        self.page_covering(subject, &[])
    }

    /// The same, but a map's page covers every map of its name.
    pub fn whole_page(&self, subject: &Subject) -> Result<Page> {
        let is_part = |other: &&Subject| subject.kind == Kind::Map && other.kind == Kind::Map;
        self.page_covering(subject, &Vec::from_iter(self.namesakes(subject).filter(is_part)))
    }

    fn page_covering(&self, subject: &Subject, others: &[&Subject]) -> Result<Page> {
        let builder = PageBuilder::new(self);
        let facts = match subject.kind {
            Kind::Monster => Facts::Monster(builder.monster(subject.id)?.into()),
            Kind::Item => Facts::Item(builder.item(subject.id)?.into()),
            Kind::Spell => Facts::Spell(builder.spell(subject.id)?.into()),
            Kind::Map => Facts::Map(builder.place(subject.id, others.iter().map(|other| other.id))?.into()),
        };
        let namesakes = self.namesakes(subject).filter(|other| !others.contains(other)).cloned().collect();
        let (party_size, left_out) = (self.party_size, builder.left_out());
        Ok(Page { subject: subject.clone(), facts, party_size, namesakes, guessed_from: None, left_out })
    }

    fn namesakes(&self, subject: &Subject) -> impl Iterator<Item = &Subject> {
        self.subjects.iter().filter(move |other| *other != subject && other.has_name_of(subject))
    }
}
