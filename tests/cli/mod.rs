//! Each command as a user runs it. Where that is quicker, the cases of one test go through the library.

mod addr;
mod archives;
mod battle;
mod cave;
mod diff;
mod dumps;
mod edits;
mod effects;
mod executables;
mod formats;
mod game_limits;
mod golden_sun;
mod headers;
mod patch_stacks;
mod patches;
mod projects;
mod report;
mod saving;
mod show;
mod spec;
mod sprite_import;
mod sprites;
mod tables;
mod tiled;
mod workbooks;
mod world_edits;
