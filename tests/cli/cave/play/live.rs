//! `--live` and `cave watch`, against the stand-ins.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use super::stand_ins::StandIn;
use super::{FLOOR_COUNTER, FRAME, MAP, PLAYER_X, SCREEN, demo_ram_with};
use crate::specimens::emulators::{DEMO_RAM, snes9x};
use crate::support::{Sandbox, rows};

const STAIRS: usize = 0x1_E6AB;
/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// A `cave watch` that is running, and the lines that it has printed.
struct Watcher {
    child: Child,
    views: Receiver<String>,
    remarks: Receiver<String>,
}

fn lines_of(stream: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, lines) = channel();
    thread::spawn(move || BufReader::new(stream).lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    lines
}

impl Watcher {
    fn start(sandbox: &Sandbox, options: &str) -> Self {
        let line = format!("cave watch --demo --format json {options}");
        let mut command = sandbox.command();
        let mut child = command.args(line.split(' ')).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        Self { views: lines_of(child.stdout.take().unwrap()), remarks: lines_of(child.stderr.take().unwrap()), child }
    }

    #[track_caller]
    fn view(&self) -> Value {
        serde_json::from_str(&self.views.recv_timeout(PATIENCE).unwrap()).unwrap()
    }

    #[track_caller]
    fn waits_with(&self, words: &str) {
        while !self.remarks.recv_timeout(PATIENCE).unwrap().contains(words) {}
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

/// Returns once the game has been looked at a few more times.
fn let_look(server: &StandIn) {
    let enough = server.console().requests + 20;
    let has_looked = (0..PATIENCE.as_millis() / 10).any(|_| {
        thread::sleep(Duration::from_millis(10));
        server.console().requests >= enough
    });
    assert!(has_looked);
}

#[test]
fn both_links_give_what_a_state_of_the_same_moment_gives() {
    let sandbox = Sandbox::with("wram", &*DEMO_RAM);
    for server in StandIn::both() {
        for command in ["now --demo --png floor.png --no-backup", "floor --demo --floor 26"] {
            let live = (sandbox.json(&format!("cave {command} --live {}", server.link)), sandbox.read("floor.png"));
            assert!(live == (sandbox.json(&format!("cave {command} --ram wram")), sandbox.read("floor.png")));
        }
    }
}

#[test]
fn retroarch_is_read_through_lost_replies_and_from_a_core_with_no_memory_map() {
    let (sandbox, server) = (Sandbox::new(), StandIn::retroarch());
    server.console().is_lost = |request| request % 3 == 0;
    for has_memory_map in [true, false] {
        server.console().has_memory_map = has_memory_map;
        assert_eq!(sandbox.json(&format!("cave now --demo --live {}", server.link)), sandbox.json("cave now --demo"));
    }
}

#[test]
fn a_state_that_is_loaded_between_two_reads_never_gives_a_mixture() {
    let loaded = demo_ram_with(&[(PLAYER_X, &[30]), (STAIRS, &[36])]);
    for server in StandIn::both() {
        for request in [2, 4, 6, 8] {
            let mut console = server.console();
            (console.ram, console.requests, console.change) = (DEMO_RAM.clone(), 0, Some((request, loaded.clone())));
            drop(console);
            let now = Sandbox::new().json(&format!("cave now --demo --live {}", server.link));
            let seen = json!([now["player"]["x"], now["stairs"]["x"]]);
            assert!(seen == json!([27, 38]) || seen == json!([30, 36]), "{seen} at request {request}");
        }
    }
}

#[test]
fn an_emulator_that_cannot_be_read_gets_the_cause_and_the_cure() {
    let ask = |server: &StandIn| Sandbox::new().run(&format!("cave now --demo --live {}", server.link));
    for (server, cure) in StandIn::both().into_iter().zip(["Network Commands", "start SNI"]) {
        server.console().ram.fill(0x55);
        ask(&server).refused(&["not Lufia II"]);
        server.console().is_off = true;
        ask(&server).refused(&["does not answer", server.link.split(':').nth(1).unwrap(), cure]);
    }
    let server = StandIn::usb2snes();
    server.console().devices.clear();
    ask(&server).refused(&["no device"]);
}

#[test]
fn each_device_is_tried_and_the_cause_of_each_failure_is_shown() {
    let (sandbox, server) = (Sandbox::new(), StandIn::usb2snes());
    let command = format!("cave now --demo --live {}", server.link);
    server.console().devices = vec!["busy", "gone", "other", "fxpakpro://./COM3"];
    assert_eq!(sandbox.json(&command), sandbox.json("cave now --demo"));
    server.console().devices.pop();
    let run = sandbox.run(&command);
    run.refused(&["Can't open the device on busy", r#""gone" it closed"#, r#""other" the game is not Lufia II"#]);
    assert!(!run.stderr.contains("start SNI"), "{run:?}");
}

#[test]
fn a_core_with_no_memory_map_is_not_advised_where_it_cannot_be_read() {
    let server = StandIn::retroarch();
    server.console().has_memory_map = false;
    server.console().has_achievements = false;
    let run = Sandbox::new().run(&format!("cave now --demo --live {}", server.link));
    run.refused(&["bsnes-mercury", "achievements"]);
    assert!(!run.stderr.contains("Snes9x"), "{run:?}");
}

#[test]
fn a_link_names_a_protocol_and_a_port_and_never_a_host() {
    for link in ["snes9x", "retroarch:0", "retroarch:65536", "retroarch:host:1", "usb2snes:host", "ws://host"] {
        Sandbox::new().run(&format!("cave now --demo --live {link}")).refused(&["Only this computer"]);
    }
}

fn follows_a_game(server: &StandIn) {
    let sandbox = Sandbox::new();
    let play = |changes: &[(usize, &[u8])]| server.console().ram = demo_ram_with(changes);
    server.console().is_off = true;
    let watcher = Watcher::start(&sandbox, &format!("--live {} --png floor.png", server.link));
    watcher.waits_with("does not answer");
    server.console().is_off = false;
    let first = watcher.view();
    assert_eq!([&first["now"], &first["next"]], [&sandbox.json("cave now --demo"), &sandbox.json("cave next --demo")]);
    let first_picture = sandbox.read("floor.png");

    // Neither time passing, nor a pause, nor a half-built floor is shown. So the next view is that of the step.
    play(&[(FRAME, &[7])]);
    let_look(server);
    play(&[(SCREEN, &[0x80]), (STAIRS, &[0, 0])]);
    let_look(server);
    play(&[(PLAYER_X, &[28])]);
    let stepped = watcher.view();
    assert_eq!([&stepped["now"]["player"]["x"], &stepped["now"]["stairs"]], [&json!(28), &first["now"]["stairs"]]);
    assert!(sandbox.read("floor.png") != first_picture);

    play(&[(PLAYER_X, &[28]), (FLOOR_COUNTER, &[27])]);
    assert_eq!(watcher.view()["next"]["floor"], 27);

    server.console().is_off = true;
    watcher.waits_with("does not answer");
    play(&[(MAP, &[3])]);
    server.console().is_off = false;
    let outside = watcher.view();
    assert_eq!([&outside["now"]["place"], &outside["next"]], [&json!("elsewhere"), &json!(null)]);
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 1, "the picture has no backups");
}

#[test]
fn watch_follows_retroarch_through_a_late_start_a_loading_floor_and_a_restart() {
    follows_a_game(&StandIn::retroarch());
}

#[test]
fn watch_follows_usb2snes_through_a_late_start_a_loading_floor_and_a_restart() {
    follows_a_game(&StandIn::usb2snes());
}

#[test]
fn watch_follows_a_state_that_is_saved_again() {
    let sandbox = Sandbox::with("game.000", snes9x(&DEMO_RAM));
    let mut watcher = Watcher::start(&sandbox, "--ram game.000 --redraws 2");
    assert_eq!(watcher.view()["now"]["player"]["x"], 27);
    let saved_again = snes9x(&demo_ram_with(&[(PLAYER_X, &[28])]));
    sandbox.write("game.000", &saved_again[..5000]);
    watcher.waits_with("cut short");
    sandbox.write("game.000", saved_again);
    assert_eq!(watcher.view()["now"]["player"]["x"], 28);
    assert!(watcher.child.wait().unwrap().success());
}

#[test]
fn a_plan_that_stays_on_the_screen_gives_frames_and_no_wait() {
    let sandbox = Sandbox::with("game.000", snes9x(&DEMO_RAM));
    let view = Watcher::start(&sandbox, "--ram game.000 --redraws 1 --has blue").view();
    let timings = &view["next"]["plans"][0]["timings"];
    assert!(timings[0]["frame"].is_u64() && rows(timings).all(|timing| timing["wait"].is_null()), "{timings}");
}
