//! Save states, work RAM, battery saves, and the replies of both live links.

use std::collections::VecDeque;
use std::io;

use romdelve::games::lufia2::cave::{BatterySave, Cave, LiveGame, RamDump};
use romdelve::snes::link::{Channel, Link, Protocol};

use super::damage::damaged;
use super::demo::DEMO;
use super::{Target, accepted};
use crate::specimens::emulators::{self, DEMO_RAM, WORK_RAM_SIZE};

/// Stands for all of work RAM in an input, so that mutations fall on the structure around it.
const RAM: &[u8] = b"<RAM>";

pub const STATES: Target = Target {
    name: "states",
    samples: || {
        let ram = &DEMO_RAM[..];
        let plain = [
            emulators::retroarch(&emulators::snes9x(ram)),
            emulators::retroarch(&[b"an unknown core", ram].concat()),
            emulators::bsnes(ram, &[]),
            emulators::old_mesen(ram),
            emulators::mednafen(ram),
            emulators::zsnes(ram),
        ];
        let packed = [
            emulators::bsnes_runs(&emulators::bsnes(ram, &[])),
            include_bytes!("../../../fixtures/vectors/lufia2/play/retroarch-snes9x.state").to_vec(),
            include_bytes!("../../../fixtures/vectors/lufia2/play/mesen2.mss").to_vec(),
            emulators::rzip(2, &emulators::zsnes(ram), zstd_runs),
        ];
        plain.iter().map(|state| replaced(state, ram, RAM)).chain(packed).collect()
    },
    run: |input| {
        let ram = accepted(RamDump::from_bytes(replaced(input, RAM, &DEMO_RAM)));
        ram.inspect(|ram| assert_eq!(ram.bytes().len(), WORK_RAM_SIZE)).is_some()
    },
};

fn replaced(bytes: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    match bytes.windows(old.len()).position(|window| window == old) {
        Some(at) => [&bytes[..at], new, &bytes[at + old.len()..]].concat(),
        None => bytes.to_vec(),
    }
}

/// A zstd frame of blocks that are stored as they are, or as one byte to repeat.
fn zstd_runs(content: &[u8]) -> Vec<u8> {
    let mut frame = b"\x28\xB5\x2F\xFD\0\x38".to_vec();
    for block in content.chunks(512) {
        let is_run = block.iter().all(|&byte| byte == block[0]);
        frame.extend(&(block.len() << 3 | usize::from(is_run) << 1).to_le_bytes()[..3]);
        frame.extend(if is_run { &block[..1] } else { block });
    }
    [&frame[..], &[1, 0, 0]].concat()
}

/// Damages what the cave keeps in RAM, and shows the floor in every way.
pub const WORK_RAM: Target = Target {
    name: "work_ram",
    samples: || vec![vec![0, 0, 0, 0, 4, 30, 0, 9, 12, 80, 0, 1]],
    run: |input| {
        let variables = [0x0559..0x05B7, 0x06BA..0x0750, 0x1_E696..0x1_E760, 0x1_EA00..0x1_EB00, 0x1_F756..0x1_F770];
        let ram = RamDump::from_bytes(damaged(&DEMO_RAM, &variables, input));
        let cave = Cave::new(&DEMO);
        let Some(now) = accepted(ram.and_then(|ram| cave.now(&ram))) else { return false };
        assert_eq!(now.text_map().is_some(), now.small_text_map().is_some());
        accepted(cave.picture_now(&now));
        true
    },
};

/// The input's slots get their checksums put right, which would stop nearly every mutation at the door.
pub const BATTERY: Target = Target {
    name: "battery",
    samples: || vec![include_bytes!("../../../fixtures/vectors/lufia2/play/gift.srm").to_vec()],
    run: |input| {
        let mut sealed = input.to_vec();
        for slot in sealed.as_chunks_mut::<0x800>().0 {
            let words = slot[4..].as_chunks().0.iter().map(|&word| u16::from_le_bytes(word));
            let sum = words.fold(0x6502, u16::wrapping_add);
            slot[2..4].copy_from_slice(&sum.to_le_bytes());
        }
        let games_in = |file: Vec<u8>| {
            let Some(battery) = accepted(BatterySave::from_bytes(file)) else { return 0 };
            let games = (0..=5).map(Some).chain([None]).filter_map(|slot| accepted(battery.slot(slot)));
            games.inspect(|game| assert!(battery.used_slots().contains(&game.slot))).count()
        };
        games_in(input.to_vec()) + games_in(sealed) > 0
    },
};

pub const RETROARCH: Target = Target {
    name: "retroarch",
    samples: || vec![b"READ_CORE_MEMORY 7e0000 00 01\n|READ_CORE_RAM 800 -1\n|READ_CORE_RAM 1e696 1A 00".to_vec()],
    run: |input| converse(Protocol::RetroArch, input),
};

pub const USB2SNES: Target = Target {
    name: "usb2snes",
    samples: || vec![br#"{"Results": ["SD2SNES COM3", "ra://localhost"]}|"#.to_vec()],
    run: |input| converse(Protocol::Usb2Snes, input),
};

/// A server whose first replies are the input's, which `|` sets apart. From then on it is honest.
struct Server {
    protocol: Protocol,
    script: VecDeque<Vec<u8>>,
    outbox: VecDeque<Vec<u8>>,
}

impl Channel for Server {
    fn send(&mut self, request: &str) -> io::Result<()> {
        self.outbox.extend(match (self.script.pop_front(), self.protocol) {
            (Some(reply), _) => vec![reply],
            (_, Protocol::RetroArch) => vec![emulators::retroarch_reply(request, &DEMO_RAM, true).into_bytes()],
            _ => emulators::usb2snes_replies(request, &DEMO_RAM, &["console"]),
        });
        Ok(())
    }

    fn receive(&mut self) -> io::Result<Option<Vec<u8>>> {
        Ok(self.outbox.pop_front())
    }

    fn hang_up(&mut self) {
        self.outbox.clear();
    }
}

/// Whatever was said first, the link must come to read the honest server's game.
fn converse(protocol: Protocol, input: &[u8]) -> bool {
    let script: VecDeque<Vec<u8>> = input.split(|&byte| byte == b'|').take(8).map(<[u8]>::to_vec).collect();
    let lies = script.len();
    let mut game = LiveGame::new(Link::over(protocol, Box::new(Server { protocol, script, outbox: VecDeque::new() })));
    let is_accepted = accepted(game.look()).is_some();
    for _ in 0..lies {
        accepted(game.look());
    }
    assert!(game.look().unwrap().bytes()[..0x1100] == DEMO_RAM[..0x1100]);
    is_accepted
}
