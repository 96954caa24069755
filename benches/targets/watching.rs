//! How long `cave watch` takes to show a new floor, against a stand-in for RetroArch on a loopback port of its own.

#[allow(dead_code, reason = "only RetroArch's replies are needed here")]
#[path = "../../tests/specimens/emulators.rs"]
mod emulators;

use std::io::{BufRead, BufReader};
use std::net::{Ipv4Addr, UdpSocket};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use romdelve::games::lufia2::cave::RamDump;

use crate::bench::{Bench, STATE, romdelve, verdict};

const FRAME: Duration = Duration::from_micros(16_667);
const FLOOR_COUNTER: usize = 0x1_E696;
const OPENED_CHESTS: usize = 0x1_E733;
const FLOORS: u8 = 20;

pub fn measure(bench: &Bench) -> Result<()> {
    let seconds = slowest_redraw(bench.command(romdelve("cave watch @", &bench.lufia2()?)))?.as_secs_f64();
    println!("cave watch: {seconds:.2} s at most from a new floor to its map (target 1): {}", verdict(seconds < 1.0));
    Ok(())
}

/// The longest time, over 20 floors, from a floor's being in RAM to its picture, next floors and plans.
fn slowest_redraw(mut command: Command) -> Result<Duration> {
    let ram = Arc::new(Mutex::new(RamDump::read(STATE)?.bytes().to_vec()));
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
    socket.set_nonblocking(true)?;
    let link = format!("retroarch:{}", socket.local_addr()?.port());
    let served = Arc::downgrade(&ram);
    // As RetroArch does, it answers all that has come once in each frame.
    thread::spawn(move || {
        let mut request = [0; 256];
        while let Some(ram) = served.upgrade() {
            while let Ok((size, client)) = socket.recv_from(&mut request) {
                let request = String::from_utf8_lossy(&request[..size]);
                let reply = emulators::retroarch_reply(&request, &ram.lock().expect("no thread panics"), true);
                let _lost_if_it_fails = socket.send_to(reply.as_bytes(), client);
            }
            thread::sleep(FRAME);
        }
    });

    let redraws = (FLOORS + 1).to_string();
    command.args(["--live", &link, "--redraws", &redraws, "--has", "blue", "--png", "floor.png", "--format", "json"]);
    let mut watch = command.stdout(Stdio::piped()).spawn()?;
    let mut views = BufReader::new(watch.stdout.take().context("no output")?).lines();
    views.next().context("watch showed nothing")??;
    let mut slowest = Duration::ZERO;
    for floor in 1..=FLOORS {
        let mut game = ram.lock().expect("no thread panics");
        // Other opened chests make it read the tiles again, as a new layout would.
        (game[FLOOR_COUNTER], game[OPENED_CHESTS]) = (4 * floor, floor % 2);
        drop(game);
        let start = Instant::now();
        views.next().context("watch stopped early")??;
        slowest = slowest.max(start.elapsed());
    }
    watch.wait()?;
    Ok(slowest)
}
