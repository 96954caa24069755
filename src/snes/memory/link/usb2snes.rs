//! The usb2snes protocol: requests in JSON, and memory as binary messages that do not say what they answer.

use std::io;
use std::ops::Range;

use serde::Deserialize;
use serde_json::json;

use super::{Channel, Reader, nonsense, unable};

/// The address that the protocol gives to work RAM's first byte.
const WORK_RAM: usize = 0xF5_0000;
/// How often a channel may time out before the server counts as silent. A console takes its time.
const PATIENCE: usize = 20;

const NO_DEVICE: &str = "has no device; connect the emulator or console to it, and start the game";

#[derive(Default)]
pub(super) struct Usb2Snes {
    is_attached: bool,
}

#[derive(Deserialize)]
struct DeviceList {
    #[serde(rename = "Results", default)]
    devices: Option<Vec<String>>,
}

impl Reader for Usb2Snes {
    fn read(&mut self, channel: &mut dyn Channel, parts: &[Range<usize>], ram: &mut [u8]) -> io::Result<()> {
        if !self.is_attached {
            attach(channel)?;
            self.is_attached = true;
        }
        for part in parts {
            request(channel, "GetAddress", &[&format!("{:X}", WORK_RAM + part.start), &format!("{:X}", part.len())])?;
            let mut unfilled = &mut ram[part.clone()];
            while !unfilled.is_empty() {
                let bytes = reply(channel)?;
                let room = unfilled.split_off_mut(..bytes.len());
                room.ok_or_else(|| nonsense("more bytes than were asked for"))?.copy_from_slice(&bytes);
            }
        }
        Ok(())
    }
}

/// Chooses the server's first device.
fn attach(channel: &mut dyn Channel) -> io::Result<()> {
    request(channel, "DeviceList", &[])?;
    let list = serde_json::from_slice(&reply(channel)?).map_err(|_| nonsense("no list of devices"))?;
    let DeviceList { devices } = list;
    let device = devices.unwrap_or_default().into_iter().next().ok_or_else(|| unable(NO_DEVICE))?;
    request(channel, "Attach", &[&device])
}

fn request(channel: &mut dyn Channel, opcode: &str, operands: &[&str]) -> io::Result<()> {
    channel.send(&json!({"Opcode": opcode, "Space": "SNES", "Operands": operands}).to_string())
}

/// The next message that holds anything.
fn reply(channel: &mut dyn Channel) -> io::Result<Vec<u8>> {
    for _ in 0..PATIENCE {
        if let Some(message) = channel.receive()?.filter(|message| !message.is_empty()) {
            return Ok(message);
        }
    }
    Err(io::ErrorKind::TimedOut.into())
}
