//! What emulators write and say, made from the published formats: states around any work RAM, and servers' replies.

use std::sync::LazyLock;

use romdelve::games::lufia2::cave::RamDump;
use serde_json::{Value, json};

pub const WORK_RAM_SIZE: usize = 0x2_0000;

/// The demo on floor 25, with a chest opened and an enemy beaten.
pub static DEMO_RAM: LazyLock<Vec<u8>> = LazyLock::new(|| RamDump::demo().unwrap().bytes().to_vec());

fn size(bytes: usize) -> [u8; 4] {
    u32::try_from(bytes).unwrap().to_le_bytes()
}

fn sized(data: &[u8]) -> Vec<u8> {
    [&size(data.len()), data].concat()
}

/// The screenshot's block has its size in the binary form that long blocks use.
pub fn snes9x(ram: &[u8]) -> Vec<u8> {
    let header = format!("#!s9xsnp:0012\nNAM:000005:game\0RAM:{:06}:", ram.len());
    [header.as_bytes(), ram, b"SHO:--\0\0\0\x02:ab"].concat()
}

pub fn retroarch(core_state: &[u8]) -> Vec<u8> {
    let padding = vec![0; core_state.len().next_multiple_of(8) - core_state.len()];
    [b"RASTATE\x01ACHV\x03\0\0\0abc\0\0\0\0\0MEM ".as_slice(), &sized(core_state), &padding, b"END \0\0\0\0"].concat()
}

/// RZIP of this `version`, around the chunks that `pack` makes.
pub fn rzip(version: u8, content: &[u8], pack: impl Fn(&[u8]) -> Vec<u8>) -> Vec<u8> {
    let header = [b"#RZIPv".as_slice(), &[version, b'#'], &size(WORK_RAM_SIZE), &(content.len() as u64).to_le_bytes()];
    [header.concat(), content.chunks(WORK_RAM_SIZE).flat_map(|chunk| sized(&pack(chunk))).collect()].concat()
}

pub fn bsnes(ram: &[u8], save_ram: &[u8]) -> Vec<u8> {
    let body = [b"115.1".as_slice(), &[0; 545], save_ram, &[0; 86], ram, b"chips"].concat();
    [b"BST1".as_slice(), &size(body.len() + 8), &body].concat()
}

/// A state of bsnes 100 to 111, higan or ares, which has `version` where later bsnes has its size.
pub fn higan(version: &[u8], ram: &[u8]) -> Vec<u8> {
    [b"BST1", version, &vec![0; 600 - version.len()], &[0xFF; 0x2000], &[0; 77], ram, b"chips"].concat()
}

/// A state as the bsnes application packs it.
pub fn bsnes_runs(state: &[u8]) -> Vec<u8> {
    let mut runs = (state.len() as u64).to_le_bytes().to_vec();
    for part in state.chunks(100) {
        if part.len() >= 4 && part.iter().all(|&byte| byte == part[0]) {
            runs.extend([part.len() as u8 + 124, part[0]]);
        } else {
            runs.push(part.len() as u8 - 1);
            runs.extend(part);
        }
    }
    [b"\0\0\x22\x5A".as_slice(), &size(runs.len()), &size(0), &runs].concat()
}

/// Format 3, with its hash of the game, and not compressed.
pub fn old_mesen(ram: &[u8]) -> Vec<u8> {
    let header = [b"MSS".as_slice(), &size(0x2_0000), &size(3), &[b'0'; 40], &size(0), &[0; 16]].concat();
    let records = [b"cpu.a\0".as_slice(), &sized(b"ab"), b"memoryManager.workRam\0", &sized(ram)].concat();
    [header, sized(b"picture"), sized(b"game.sfc"), vec![0], records].concat()
}

pub fn mednafen(ram: &[u8]) -> Vec<u8> {
    let fields = [b"\x02PC".as_slice(), &sized(b"ab"), b"\x04WRAM", &sized(ram)].concat();
    let body = [&size(2)[..], &size(1), b"rgbrgb", b"SNES", &[0; 28], &sized(&fields)].concat();
    [b"MDFNSVST".as_slice(), &[0; 12], &size(body.len() + 24), &body].concat()
}

pub fn zsnes(ram: &[u8]) -> Vec<u8> {
    [b"ZSNES Save State File V143\x1A\x8F".as_slice(), &[0; 0xC13 - 28], ram, b"video"].concat()
}

/// RetroArch's answer. Only some cores have the memory map that `READ_CORE_MEMORY` needs.
pub fn retroarch_reply(request: &str, ram: &[u8], has_memory_map: bool) -> String {
    let [command, address, count] = request.split_whitespace().collect::<Vec<_>>()[..] else { panic!("{request}") };
    let at = usize::from_str_radix(address, 16).unwrap();
    let at = match command {
        "READ_CORE_RAM" => at,
        "READ_CORE_MEMORY" if has_memory_map => at - 0x7E_0000,
        "READ_CORE_MEMORY" => return format!("{command} {address} -1 no memory map defined\n"),
        _ => panic!("{request:?} is not a read"),
    };
    let bytes: String = ram[at..][..count.parse().unwrap()].iter().map(|byte| format!(" {byte:02X}")).collect();
    format!("{command} {address}{bytes}\n")
}

/// The messages with which a usb2snes server answers: JSON for a list, and memory in pieces.
pub fn usb2snes_replies(request: &str, ram: &[u8], devices: &[&str]) -> Vec<Vec<u8>> {
    let request: Value = serde_json::from_str(request).unwrap();
    assert_eq!(request["Space"], "SNES");
    let operand = |index: usize| usize::from_str_radix(request["Operands"][index].as_str().unwrap(), 16).unwrap();
    match request["Opcode"].as_str().unwrap() {
        "DeviceList" => vec![json!({"Results": devices}).to_string().into_bytes()],
        "Attach" => Vec::new(),
        "GetAddress" if operand(1) > 2048 => panic!("QUsb2Snes would drop its clients at {request}"),
        "GetAddress" => ram[operand(0) - 0xF5_0000..][..operand(1)].chunks(1024).map(<[u8]>::to_vec).collect(),
        _ => panic!("{request} is not a read"),
    }
}
