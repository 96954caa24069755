//! The usb2snes protocol: requests in JSON, and memory as binary messages that do not say what they answer.

use std::io;
use std::ops::Range;

use serde::Deserialize;
use serde_json::json;

use super::{Channel, Reader, nonsense, pieces, reason_for_closing, unable};
use crate::snes::state::Signature;

/// The address that the protocol gives to work RAM's first byte.
const WORK_RAM: usize = 0xF5_0000;
/// How often a channel may time out before the server counts as silent. A console takes its time.
const PATIENCE: usize = 20;
/// QUsb2Snes passes a read on to RetroArch unsplit, and drops all its clients if the reply does not fit a datagram.
const REQUEST_BYTES: usize = 2048;
/// More than anyone has, and few enough that waiting for each soon ends.
const MOST_DEVICES: usize = 16;

const NO_DEVICE: &str = "has no device; connect the emulator or console to it, and start the game";

#[derive(Default)]
pub(super) struct Usb2Snes {
    /// The device that is attached.
    device: Option<String>,
}

#[derive(Deserialize)]
struct DeviceList {
    #[serde(rename = "Results", default)]
    devices: Option<Vec<String>>,
}

impl Reader for Usb2Snes {
    fn read(
        &mut self,
        channel: &mut dyn Channel,
        game: &Signature,
        parts: &[Range<usize>],
        ram: &mut [u8],
    ) -> io::Result<()> {
        let device = match self.device.take() {
            Some(device) => device,
            None => attach(channel, game)?,
        };
        get(channel, parts, ram).map_err(|error| cannot_read(&[cause(&device, &error)]))?;
        if game.is_in(ram) {
            self.device = Some(device);
        } else {
            // The game may have moved to another device.
            channel.hang_up();
        }
        Ok(())
    }
}

/// Chooses the first of the server's devices on which `game` is running.
fn attach(channel: &mut dyn Channel, game: &Signature) -> io::Result<String> {
    request(channel, "DeviceList", &[])?;
    let list = serde_json::from_slice(&reply(channel)?).map_err(|_| nonsense("no list of devices"))?;
    let DeviceList { devices } = list;
    let mut causes = Vec::new();
    for device in devices.unwrap_or_default().into_iter().take(MOST_DEVICES) {
        match try_device(channel, &device, game) {
            Ok(true) => return Ok(device),
            Ok(false) => causes.push(format!("on {device:?} the game is not {}, or has not started yet", game.game)),
            Err(error) => causes.push(cause(&device, &error)),
        }
        // A server ends the connection at any error, so each device gets its own.
        channel.hang_up();
    }
    Err(if causes.is_empty() { unable(NO_DEVICE) } else { cannot_read(&causes) })
}

/// Attaches `device`, and tells whether `game` is running on it.
fn try_device(channel: &mut dyn Channel, device: &str, game: &Signature) -> io::Result<bool> {
    request(channel, "Attach", &[device])?;
    let size = game.bytes.iter().map(|(at, _)| at + 1).max().unwrap_or_default();
    let mut start = vec![0; size];
    get(channel, std::slice::from_ref(&(0..size)), &mut start)?;
    Ok(game.is_in(&start))
}

fn get(channel: &mut dyn Channel, parts: &[Range<usize>], ram: &mut [u8]) -> io::Result<()> {
    for piece in pieces(parts, REQUEST_BYTES) {
        request(channel, "GetAddress", &[&format!("{:X}", WORK_RAM + piece.start), &format!("{:X}", piece.len())])?;
        let mut unfilled = &mut ram[piece];
        while !unfilled.is_empty() {
            let bytes = reply(channel)?;
            let room = unfilled.split_off_mut(..bytes.len());
            room.ok_or_else(|| nonsense("more bytes than were asked for"))?.copy_from_slice(&bytes);
        }
    }
    Ok(())
}

/// Why a device could not be read. The server itself has answered, so starting it is no cure.
fn cause(device: &str, error: &io::Error) -> String {
    match (error.kind(), reason_for_closing(error)) {
        (_, Some(reason)) => format!("for {device:?} it closed the connection, saying {reason:?}"),
        (io::ErrorKind::TimedOut, _) => format!("{device:?} does not answer"),
        (io::ErrorKind::InvalidData, _) => format!("{device:?} gave {error}"),
        _ => format!("for {device:?} it closed the connection, and its log may say why"),
    }
}

fn cannot_read(causes: &[String]) -> io::Error {
    let cure = "check that the game is running, and that its emulator or console is connected";
    unable(&format!("cannot read the game: {}; {cure}", causes.join("; ")))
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
