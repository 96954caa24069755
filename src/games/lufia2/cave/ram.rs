//! Where the cave's routines keep their inputs and outputs in work RAM.
//!
//! A name with `_IS_` is a bit of the byte that stands before it.

pub use crate::games::lufia2::work_ram::*;
use crate::snes::Address;

pub const FIRST_BYTE: Address = low(0);
pub const SEED: Address = low(0x0558);

pub const FRAME: Address = low(0x0040);
pub const FLOOR: Address = high(0xE696);
pub const MAP_FLAGS: Address = low(0x05B6);
/// The fixed floor clears this flag.
pub const MAP_IS_GENERATED: u8 = 0x01;
/// Start-up code builds `MVN`, two banks and `RTS` here, and the map loader runs it.
pub const COPY_STUB: Address = low(0x057D);
/// The tune that is playing.
pub const MUSIC: Address = low(0x099D);
pub const PROVIDENCE: Address = high(0xE75B);
pub const PROVIDENCE_IS_TAKEN: u8 = 0x80;
pub const IRIS_SEEN: Address = high(0xE75E);
/// Event flags from 200 on.
pub const IRIS_OWNED: Address = low(0x0797);

pub fn spells_of(character: u8) -> Address {
    low(block_of(character) + SPELLS)
}

pub const FIXED_MAP_START: Address = low(0x05B0);
pub const START: Address = high(0xE6A9);
pub const STAIRS: Address = high(0xE6AB);
pub const HEALING_TILE: Address = high(0xE6AD);
pub const ENEMY_COUNT: Address = high(0xE731);
pub const ENEMY_X: Address = high(0xE6B1);
pub const ENEMY_Y: Address = high(0xE6D1);
pub const ENEMY_FORMATIONS: Address = high(0xF966);
pub const CHEST_COUNT: Address = high(0xE734);
pub const CHEST_X: Address = high(0xE736);
pub const CHEST_Y: Address = high(0xE73E);
pub const CHEST_CONTENTS: Address = high(0xE746);
pub const GRID: Address = high(0xEA00);
/// Up to 64 cells, ended by $FF; zeros are doors that were dropped.
pub const DOORS: Address = high(0xE6F1);
pub const LAYERS: [Address; 2] = [high(0x000A), high(0x3F0E)];
pub const METATILE_RESOURCE: Address = high(0xE69B);
pub const GRAPHICS_RESOURCE: Address = high(0xE69D);
pub const PALETTE: Address = high(0xE69F);

pub const DOOR_SLOTS: usize = 64;

// What changes as the floor is played.

pub const MAP: Address = low(0x05AC);
/// The map of the lobby and of every generated floor.
pub const CAVE_MAP: u8 = 0xF0;
pub const FINAL_MAP: u8 = 0xF1;
pub const SCREEN: Address = low(0x0583);
/// As it is while a map is built.
pub const SCREEN_IS_BLANK: u8 = 0x80;
pub const MODE: Address = low(0x09A9);
pub const MODE_IS_NOT_BATTLE: u8 = 0x01;
pub const CAVE_LOCK: Address = low(0x079A);
/// Archipelago sets this to make each floor repeat.
pub const CAVE_IS_LOCKED: u8 = 0x02;
/// A bit for each chest.
pub const CHESTS_OPENED: Address = high(0xE733);
/// The four arrays below have a byte for each actor: the player first, and the enemies from this one on.
pub const FIRST_ENEMY_ACTOR: usize = 8;
pub const ACTOR_X: Address = low(0x06BA);
pub const ACTOR_Y: Address = low(0x06E2);
pub const ACTOR_FLAGS: Address = low(0x0622);
pub const ACTOR_IS_GONE: u8 = 0x04;
pub const ACTOR_MOTION: Address = low(0x0736);
/// It keeps an enemy still while the player is in another room.
pub const ACTOR_IS_DORMANT: u8 = 0x40;
