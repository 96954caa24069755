use std::path::PathBuf;

use anyhow::Result;
use romdelve::games::lufia2::cave::{Engine, Floor, FloorDetail, Place};
use serde::Serialize;

use super::options::Arrival;
use super::roll::WithState;
use super::trace::Trace;
use super::{listing, names};
use crate::cli::Answer;
use crate::cli::output::{Output, tell};
use crate::cli::saving::{self, Saving};
use crate::cli::source::Source;

const ALREADY_ON_A_FLOOR: &str = "the party is on a floor, and this generates a new one from that very moment. \
    `cave now` shows the floor that it is on, and `cave next` those that the stairs can lead to";

/// Generate a whole floor: its map, enemies with their line-ups, and chests
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  romdelve cave floor --demo --floor 25\n  \
    romdelve cave floor --demo --floor 25 --seed 7 --skip 2044 --party 0,1,2,3 --png floor.png")]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// Also draw the floor with the game's own tiles, into this file; with -, print the picture and nothing else
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,

    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    trace: Trace,
    #[command(flatten)]
    arrival: Arrival,
}

#[derive(Serialize)]
struct Report<'a> {
    engine: Engine,
    floor: u8,
    #[serde(flatten)]
    contents: &'a Floor,
    #[serde(flatten)]
    detail: FloorDetail,
}

impl Args {
    pub fn run(self) -> Result<Answer> {
        let game = self.arrival.game(&self.source)?;
        let (start, recorded) = (&self.arrival.start, self.arrival.recorded(&game, &self.source)?);
        let visit = match &recorded {
            Some(past) => past.visit.clone(),
            None => self.arrival.visit(&game)?,
        };
        if start.played.running.given()?.is_some_and(|ram| ram.place() == Place::Floor && !ram.is_loading()) {
            tell("note", ALREADY_ON_A_FLOOR);
        }
        let (floor, generator) = self.trace.run(&game, start, &self.output, |cave| {
            let mut generator = match &recorded {
                Some(past) => past.state.clone(),
                None => start.generator(cave, &self.source)?,
            };
            let floor = self.source.blame(cave.floor(&mut generator, &visit))?;
            if let Some(path) = &self.png {
                let png = self.source.blame(cave.picture(&floor))?.to_png()?;
                self.saving.file(path, png.as_slice(), &start.inputs(&self.source))?;
            }
            Ok((floor, generator))
        })?;
        if self.png.as_deref().is_some_and(saving::is_standard_output) {
            return Ok(Answer::Yes);
        }
        let report = Report { engine: floor.engine(), floor: visit.floor, contents: &floor, detail: floor.detail() };
        self.output.print(&WithState { result: &report, state_after: &generator }, || describe(visit.floor, &floor))?;
        Ok(Answer::Yes)
    }
}

fn describe(number: u8, floor: &Floor) -> String {
    let mut text = format!("Floor {number} ({} engine)\n\n", floor.engine());
    let (Some(map), Some(stairs)) = (floor.text_map(), floor.stairs) else {
        return format!("{text}This is a fixed map, and nothing on it is random. The party starts at {}.", floor.start);
    };
    text += &format!("{map}\n@ start {}   > stairs {stairs}   ", floor.start);
    text.extend(floor.healing_tile.map(|spot| format!("+ healing tile {spot}   ")));
    text += ":: door\n";
    if floor.stairs_reachable == Some(false) {
        text += "The stairs cannot be reached from the start.\n";
    }
    let enemies = floor.enemies.iter().enumerate().map(|(index, enemy)| {
        let place = format!("{},{}", enemy.x, enemy.y);
        vec![Floor::enemy_label(index).into(), place, enemy.formation.to_string(), names(&enemy.lineup)]
    });
    let chests = floor.chests.iter().enumerate().map(|(index, chest)| {
        let place = format!("{},{}", chest.x, chest.y);
        vec![Floor::chest_label(index).into(), place, chest.kind.to_string(), chest.name.clone()]
    });
    text + &listing(&["enemy", "at", "formation", "line-up"], enemies.collect(), "No enemies.")
        + &listing(&["chest", "at", "kind", "holds"], chests.collect(), "No chests.")
}
