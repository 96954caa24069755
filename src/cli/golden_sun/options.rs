//! The arguments that several `golden-sun` commands share.

use anyhow::Result;
use romdelve::games::golden_sun::{Arena, Defeated, GoldenSun, Random};
use romdelve::number;

#[derive(clap::Args)]
pub struct Seed {
    /// The generator's 32-bit state
    #[arg(long, value_name = "S", value_parser = number::parse::<u32>, allow_negative_numbers = true)]
    seed: u32,
}

impl Seed {
    pub fn random(&self) -> Random {
        Random::new(self.seed)
    }
}

#[derive(clap::Args)]
pub struct Draw {
    /// The formation, 0-379. As in the game, one that is out of range means 1
    #[arg(long, value_name = "ID", value_parser = number::parse::<i32>, allow_negative_numbers = true)]
    pub formation: i32,

    #[command(flatten)]
    pub seed: Seed,
}

#[derive(clap::Args)]
pub struct Progress {
    /// The enemies defeated so far: all, none, or a list of names, ids and ranges of ids
    #[arg(long, value_name = "all|none|IDS", default_value = "all")]
    defeated: String,

    /// Admit enemies that are undefeated or excluded (the game's flag 0x174)
    #[arg(long)]
    any_enemy: bool,
}

impl Progress {
    pub fn defeated(&self, game: &GoldenSun) -> Result<Defeated> {
        let defeated = game.find_defeated(&self.defeated)?;
        Ok(if self.any_enemy { Defeated::Ignored } else { defeated })
    }
}

#[derive(clap::Args)]
pub struct Party {
    /// The party's levels, such as 12,12,11,10; the first four count
    #[arg(long, value_name = "LEVELS")]
    party: String,

    /// The win streak, from -128 to 127, which is added to the party's mean level
    #[arg(long, value_name = "N", default_value = "0", value_parser = number::parse::<i8>, allow_hyphen_values = true)]
    wins: i8,

    #[command(flatten)]
    progress: Progress,
}

impl Party {
    pub fn arena(&self, game: &GoldenSun) -> Result<Arena> {
        let arena = Arena::new(&number::parse_list::<u8>(&self.party)?)?;
        Ok(arena.with_wins(self.wins).with_defeated(self.progress.defeated(game)?))
    }
}
