//! The tables: `formations`, `enemies`, `sprites`, `elements` and `exclusions`.

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::GoldenSun;
use super::records::{
    ElementRecord, EnemyRecord, ExclusionRecord, FIRST_ENEMY, FormationRecord, MEMBERS, Record, SpriteRecord, enemy_row,
};
use crate::Result;
use crate::io::yaml;
use crate::table::{Place, Ref, Row, Rule, Table};

pub(super) fn all(game: &GoldenSun) -> Vec<Table<'_>> {
    vec![
        Table::of::<Formation>(game),
        Table::of::<Enemy>(game),
        Table::of::<Sprite>(game),
        Table::of::<Elements>(game),
        Table::of::<Exclusion>(game),
    ]
}

/// The kinds of enemy in a battle, and how many of each.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Formation {
    /// Its index in the game's table.
    pub id: u16,
    /// 0 shuffles the members, 1 mixes their copies, and any other keeps them in order.
    pub ordering: u8,
    /// Its five places for a member, with null for one that is all zeros.
    #[serde(serialize_with = "one_to_a_line")]
    pub members: Vec<Option<Member>>,
}

impl Formation {
    /// The members that can appear in a battle, without the places that are unused.
    pub fn present_members(&self) -> Vec<&Member> {
        self.members.iter().flatten().filter(|member| member.minimum > 0 || member.maximum > 0).collect()
    }
}

/// One kind of enemy in a formation.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Member {
    /// The enemy.
    #[schemars(transform = Rule::RefTo(Enemy::TABLE))]
    pub enemy: Ref,
    /// How many there always are.
    pub minimum: u8,
    /// How many there can be, if they fit.
    pub maximum: u8,
}

/// An enemy as it is stored.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Enemy {
    /// Its row in the game's table, plus 8.
    pub id: u16,
    /// Its name.
    pub name: String,
    /// Its level.
    pub level: u8,
    /// Hit points.
    pub hp: u16,
    /// Psynergy points.
    pub pp: u16,
    /// Attack.
    pub attack: u16,
    /// Defense.
    pub defense: u16,
    /// Agility.
    pub agility: u16,
    /// Luck.
    pub luck: u8,
    /// Its actions in a round.
    pub turns: u8,
    /// Its row in `elements`. The game takes one above 43 for 0.
    pub element_row: u8,
    /// Whether it takes one of the six slots, and not two. From `sprites`.
    pub small: bool,
    /// The coins for defeating it.
    pub coins: u16,
    /// The id of the item that it can drop.
    pub drop_item: u16,
    /// How rare that drop is.
    pub drop_class: u16,
    /// The experience for defeating it.
    pub experience: u16,
    /// Bytes 0-14 of the record, in hex.
    unknown_0: String,
    /// Bytes 28-51 of the record, in hex.
    unknown_28: String,
    /// Bytes 53-75 of the record, in hex.
    unknown_53: String,
}

/// The size of what has an id on the battlefield.
#[derive(Serialize, JsonSchema)]
struct Sprite {
    /// An enemy's id; those below 8 are the party's.
    id: u16,
    /// Whether it takes one of the six slots, and not two. This is bit 0 of `flags`.
    small: bool,
    /// Byte 2 of the record.
    flags: u8,
    /// Bytes 0-1 of the record, in hex.
    unknown_0: String,
    /// Bytes 3-7 of the record, in hex.
    unknown_3: String,
}

/// Strengths in the four elements, which several enemies may share.
#[derive(Serialize, JsonSchema)]
struct Elements {
    /// An enemy's `element_row`.
    id: u16,
    /// Power in each element.
    #[serde(serialize_with = "yaml::inline_list")]
    power: Vec<u16>,
    /// Resistance to each element.
    #[serde(serialize_with = "yaml::inline_list")]
    resistance: Vec<u16>,
    /// Bytes 0-7 of the record, in hex.
    unknown_0: String,
}

/// An enemy that the arena treats as never defeated.
#[derive(Serialize, JsonSchema)]
struct Exclusion {
    /// The position in the list.
    id: u16,
    /// The enemy. An id that is not an enemy's has an empty name.
    #[schemars(transform = Rule::RefTo(Enemy::TABLE))]
    enemy: Ref,
}

fn one_to_a_line<S: Serializer>(members: &[Option<Member>], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Line<'a>(#[serde(serialize_with = "yaml::inline_map")] &'a Member);
    serializer.collect_seq(members.iter().map(|member| member.as_ref().map(Line)))
}

/// `enemies` holds every enemy, in order.
fn reference(enemies: &[Ref], id: u16) -> Ref {
    enemy_row(id).map_or_else(|_| Ref::new(id, ""), |row| enemies[usize::from(row)].clone())
}

impl GoldenSun {
    pub(super) fn enemy_refs(&self) -> Result<Vec<Ref>> {
        (FIRST_ENEMY..)
            .take(EnemyRecord::extent().rows.into())
            .map(|id| Ok(Ref::new(id, self.enemy_name(id)?)))
            .collect()
    }

    /// Every formation, empty ones included, so that an id is an index.
    pub fn formations(&self) -> Result<Vec<Formation>> {
        let enemies = self.enemy_refs()?;
        self.map_records(|id, record: FormationRecord| {
            let member = |index: usize| {
                let (minimum, maximum) = (record.minimums[index], record.maximums[index]);
                let is_used = [record.rows[index], minimum, maximum] != [0; 3];
                is_used.then(|| Member { enemy: reference(&enemies, record.enemy(index)), minimum, maximum })
            };
            Ok(Formation { id, ordering: record.ordering, members: (0..MEMBERS).map(member).collect() })
        })
    }

    /// Every enemy, from id 8.
    pub fn enemies(&self) -> Result<Vec<Enemy>> {
        self.map_records(|row, record: EnemyRecord| {
            let id = row + FIRST_ENEMY;
            Ok(Enemy {
                id,
                name: self.enemy_name(id)?,
                level: record.level,
                hp: record.hp,
                pp: record.pp,
                attack: record.attack,
                defense: record.defense,
                agility: record.agility,
                luck: record.luck,
                turns: record.turns,
                element_row: record.element_row,
                small: self.is_small(id)?,
                coins: record.coins,
                drop_item: record.drop_item,
                drop_class: record.drop_class,
                experience: record.experience,
                unknown_0: hex::encode(record.unknown_0),
                unknown_28: hex::encode(record.unknown_28),
                unknown_53: hex::encode(record.unknown_53),
            })
        })
    }

    fn sprites(&self) -> Result<Vec<Sprite>> {
        self.map_records(|id, record: SpriteRecord| {
            let (unknown_0, unknown_3) = (hex::encode(record.unknown_0), hex::encode(record.unknown_3));
            Ok(Sprite { id, small: record.is_small(), flags: record.flags, unknown_0, unknown_3 })
        })
    }

    fn elements(&self) -> Result<Vec<Elements>> {
        self.map_records(|id, record: ElementRecord| {
            let (power, resistance) = record.pairs.into_iter().map(<(u16, u16)>::from).unzip();
            Ok(Elements { id, power, resistance, unknown_0: hex::encode(record.unknown_0) })
        })
    }

    fn exclusions(&self) -> Result<Vec<Exclusion>> {
        let enemies = self.enemy_refs()?;
        self.map_records(|id, record: ExclusionRecord| Ok(Exclusion { id, enemy: reference(&enemies, record.enemy) }))
    }
}

macro_rules! rows {
    ($($row:ty: $record:ty, $read:ident;)*) => {$(
        impl Row for $row {
            type Game = GoldenSun;
            const TABLE: &'static str = <$record>::TABLE;

            fn read_all(game: &GoldenSun) -> Result<Vec<Self>> {
                game.$read()
            }

            fn place(_: &GoldenSun) -> Result<Option<Place>> {
                Ok(Some(<$record>::place()))
            }
        }
    )*};
}
rows! {
    Formation: FormationRecord, formations;
    Enemy: EnemyRecord, enemies;
    Sprite: SpriteRecord, sprites;
    Elements: ElementRecord, elements;
    Exclusion: ExclusionRecord, exclusions;
}
