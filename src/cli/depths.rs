//! The arguments with which each game's `spawns` lists one depth, or follows one monster over several.

use std::ops::RangeInclusive;

use anyhow::{Result, bail};
use romdelve::number;

#[derive(clap::Args)]
pub struct Depths {
    /// The level's depth, from 1. With --monster, it may be a range such as 5-20
    #[arg(long, visible_alias = "depths", value_name = "D", required_unless_present = "monster")]
    #[arg(value_parser = number::parse_range::<u16>, allow_negative_numbers = true)]
    depth: Option<RangeInclusive<u16>>,

    /// Give this monster's chance at each depth; without --depth, through the whole dungeon
    #[arg(long, value_name = "NAME")]
    monster: Option<String>,
}

pub enum Question<'args> {
    WhoAppearsAt(u16),
    WhereAppears { monster: &'args str, depths: RangeInclusive<u16> },
}

impl Depths {
    pub fn question(&self, whole_dungeon: RangeInclusive<u16>) -> Result<Question<'_>> {
        let depths = self.depth.clone().unwrap_or(whole_dungeon);
        match &self.monster {
            Some(monster) => Ok(Question::WhereAppears { monster, depths }),
            None if depths.start() == depths.end() => Ok(Question::WhoAppearsAt(*depths.start())),
            None => bail!("a range of depths follows one monster; name it with --monster, or give one depth"),
        }
    }
}
