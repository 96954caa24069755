//! End to end, through the binary and the public library. One test program, so that it links once.

mod support;

mod addr;
mod dumps;
mod patches;
mod sprites;
