//! End to end, through the binary and the public library. One test program, so that it links once.

mod specimens;
mod support;

mod addr;
mod archives;
mod battle;
mod cave;
mod diff;
mod dumps;
mod edits;
mod executables;
mod formats;
mod fuzz;
mod game_limits;
mod golden_sun;
mod headers;
mod layers;
mod limits;
mod packaging;
mod patch_stacks;
mod patches;
mod repaint;
mod report;
mod saving;
mod show;
mod spec;
mod sprites;
mod tables;
