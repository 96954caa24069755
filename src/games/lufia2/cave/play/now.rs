//! The floor as it stands, with its contents named.

use serde::Serialize;

use super::Place;
use super::scene::{Actor, Scene};
use crate::games::lufia2::cave::layout::{Layout, Tiles};
use crate::games::lufia2::cave::render::{Chart, Mark};
use crate::games::lufia2::cave::{Cave, ChestKind, Floor, Generator, RamDump, Spot, ram};
use crate::io::yaml;
use crate::snes::state::unusable;
use crate::table::Ref;
use crate::{Error, Picture, Result};

const OTHER_IMAGE: &str = "give the image, and any patch, with which the game is being played";

/// The game at one moment. Away from a generated floor, what describes one is `None` or empty.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Now {
    /// Where the party is.
    pub place: Place,
    /// The number of the floor, be it generated or the last.
    pub floor: Option<u8>,
    /// The ids of the party's members.
    #[serde(serialize_with = "yaml::inline_list")]
    pub party: Vec<u8>,
    /// The generator.
    pub state: Generator,
    /// The frame counter at $7E:0040.
    pub frame: u8,
    /// Where the player stands.
    pub player: Option<Spot>,
    /// Where the party arrived.
    pub start: Option<Spot>,
    /// The stairs down.
    pub stairs: Option<Spot>,
    /// The hidden tile that heals, if there is one.
    pub healing_tile: Option<Spot>,
    /// Whether rooms and doors lead from the start to the stairs.
    pub stairs_reachable: Option<bool>,
    /// The enemies, beaten ones included.
    pub enemies: Vec<EnemyNow>,
    /// The chests, opened ones included.
    pub chests: Vec<ChestNow>,
    /// Why the names may be wrong: the floor is not one that this image makes.
    pub warning: Option<String>,
    #[serde(skip)]
    drawn: Option<(Layout, Tiles)>,
}

/// An enemy, where it is now.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct EnemyNow {
    /// Tiles from the map's left edge.
    pub x: u8,
    /// Tiles from its top.
    pub y: u8,
    /// The formation's id.
    pub formation: u8,
    /// The monsters that its battle starts with. The game forgets them once they are beaten.
    #[serde(serialize_with = "yaml::inline_list")]
    pub lineup: Vec<Ref>,
    /// Whether it is gone.
    pub beaten: bool,
    /// Whether it moves when the player does, which may use draws.
    pub awake: bool,
    /// Whether the party is fighting it at this moment.
    pub in_battle: bool,
}

/// A chest, and whether it is still shut.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ChestNow {
    /// Tiles from the map's left edge.
    pub x: u8,
    /// Tiles from its top.
    pub y: u8,
    /// What sort of thing it holds, or held.
    pub kind: ChestKind,
    /// The spell's id if that is a spell, or else the item's.
    pub id: u16,
    /// The spell's or item's name.
    pub name: String,
    /// Whether it has been opened.
    pub opened: bool,
}

impl Cave<'_> {
    /// What `ram` shows. It must be of this game, and not from the moment at which a floor is being built.
    pub fn now(&self, ram: &RamDump) -> Result<Now> {
        ram.check_playing()?;
        let scene = ram.scene();
        let layout = scene.as_ref().map(|scene| &scene.layout);
        let (enemies, chests) = match &scene {
            Some(scene) => self.name_scene(scene).map_err(blame_the_image)?,
            None => Default::default(),
        };
        let floor = ram.floor()?;
        Ok(Now {
            place: ram.place(),
            floor,
            party: ram.stored().filled(ram::PARTY, ram::PARTY_SLOTS),
            state: ram.generator()?,
            frame: ram.stored().byte(ram::FRAME),
            player: scene.as_ref().map(|scene| scene.player),
            start: layout.map(|layout| layout.start),
            stairs: layout.and_then(|layout| layout.stairs),
            healing_tile: layout.and_then(|layout| layout.healing_tile),
            stairs_reachable: layout.and_then(Layout::stairs_reachable),
            warning: layout.and(floor).and_then(|floor| self.misfit(floor, &enemies)),
            enemies,
            chests,
            drawn: layout.map(|layout| (layout.clone(), ram.stored().tiles())),
        })
    }

    /// Checks that `ram` is from a game of this image, as [`Self::now`] does, and gives its [`Now::warning`].
    ///
    /// Only a floor that can be seen gives another image away, so any other RAM passes.
    pub fn check_state(&self, ram: &RamDump) -> Result<Option<String>> {
        if ram.is_in_play() && ram.place() == Place::Floor { Ok(self.now(ram)?.warning) } else { Ok(None) }
    }

    /// Fails if the demo is given a state of the real game, for which it would foretell invented floors.
    #[doc(hidden)]
    pub fn check_cartridge(&self, ram: &RamDump) -> Result<()> {
        if self.game.layout.is_demo() && ram.is_of_the_real_game() {
            return Err(unusable(format!("this state is of the real game, and the demo is invented; {OTHER_IMAGE}")));
        }
        Ok(())
    }

    /// Paints the floor as [`Self::picture`] does, but as it stands: the player is green, and the start and opened
    /// chests have grey frames. Labels are those of [`Now::text_map`].
    pub fn picture_now(&self, now: &Now) -> Result<Picture> {
        match (now.chart(), &now.drawn) {
            (Some(chart), Some((_, tiles))) => self.paint(&chart, tiles),
            _ => Err(Error::invalid("a picture", "of this place", "only the cave's generated floors are drawn")),
        }
    }

    fn name_scene(&self, scene: &Scene) -> Result<(Vec<EnemyNow>, Vec<ChestNow>)> {
        let (mut enemies, mut chests) = (Vec::new(), Vec::new());
        for (index, (&(_, formation), actor)) in scene.layout.enemies.iter().zip(&scene.actors).enumerate() {
            let Actor { spot: Spot { x, y }, beaten, awake, .. } = *actor;
            let (lineup, in_battle) = (self.name_monsters(&actor.lineup)?, scene.foe == Some(index));
            enemies.push(EnemyNow { x, y, formation, lineup, beaten, awake, in_battle });
        }
        for (&(Spot { x, y }, content), &opened) in scene.layout.chests.iter().zip(&scene.opened) {
            let Ref { id, name } = self.name_content(content)?;
            chests.push(ChestNow { x, y, kind: content.kind(), id, name, opened });
        }
        Ok((enemies, chests))
    }

    /// A state does not say which image it was made with, but another image's enemies often give it away.
    fn misfit(&self, floor: u8, enemies: &[EnemyNow]) -> Option<String> {
        let rules = self.pick_rules(floor).ok()?;
        let stranger = enemies.iter().find(|enemy| rules.odds(floor).all(|(entry, _)| entry != enemy.formation))?;
        Some(format!("this image never puts formation {} on floor {floor}; {OTHER_IMAGE}", stranger.formation))
    }
}

/// A monster or an item that the image lacks means that the RAM is of another image.
fn blame_the_image(error: Error) -> Error {
    let Error::Invalid { what, found, .. } = error else { return error };
    unusable(format!("this floor has {what} {found}, which the image has not; {OTHER_IMAGE}"))
}

#[doc(hidden)]
impl EnemyNow {
    /// What it is doing, in a word or two.
    pub fn state(&self) -> &'static str {
        match self {
            Self { beaten: true, .. } => "beaten",
            Self { in_battle: true, .. } => "in battle",
            Self { awake: true, .. } => "awake",
            _ => "asleep",
        }
    }
}

impl Now {
    /// Where the party is, in a few words.
    #[doc(hidden)]
    pub fn heading(&self) -> String {
        let foe = self.enemies.iter().position(|enemy| enemy.in_battle).map(Floor::enemy_label);
        match (self.place, self.floor, foe) {
            (Place::Floor, Some(floor), Some(foe)) => format!("Floor {floor}, in a battle with {foe}"),
            (Place::Floor, Some(floor), None) => format!("Floor {floor}"),
            (Place::Final, Some(floor), _) => format!("Floor {floor} is the last. It is a fixed map."),
            (Place::Lobby, ..) => "The party is in the cave's lobby.".to_owned(),
            _ => "The party is not in the cave.".to_owned(),
        }
    }

    /// The rooms as [`Floor::text_map`] draws them, but `@` is the player, `<` the start and `o` an opened chest.
    /// Beaten enemies are left out. `None` away from a generated floor.
    pub fn text_map(&self) -> Option<String> {
        self.chart()?.text()
    }

    /// The same at half the width and half the height, without rulers.
    pub fn small_text_map(&self) -> Option<String> {
        self.chart()?.small_text()
    }

    fn chart(&self) -> Option<Chart<'_>> {
        let (layout, _) = self.drawn.as_ref()?;
        let mut chart = Chart::new(layout, self.player?);
        for (index, &ChestNow { x, y, kind, opened, .. }) in self.chests.iter().enumerate() {
            let (mark, label) = if opened { (Mark::Past, 'o') } else { (Mark::Chest(kind), Floor::chest_label(index)) };
            chart.marks.push((Spot { x, y }, mark, label));
        }
        for (index, enemy) in self.enemies.iter().enumerate().filter(|(_, enemy)| !enemy.beaten) {
            chart.marks.push((Spot { x: enemy.x, y: enemy.y }, Mark::Enemy, Floor::enemy_label(index)));
        }
        if chart.marks.iter().all(|&(spot, ..)| spot != layout.start) {
            chart.marks.push((layout.start, Mark::Past, '<'));
        }
        Some(chart)
    }
}
