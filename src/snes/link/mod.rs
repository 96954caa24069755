//! Reading the work RAM of a game that is running on this computer. Nothing is ever written to it.
//!
//! The two protocols see only a [`Channel`]; `sockets` alone touches the network.

mod retroarch;
mod usb2snes;

#[cfg(feature = "live")]
mod sockets;

use std::ops::Range;
use std::{fmt, io};

use super::state::Signature;
use crate::{Error, Result};

/// A way of asking an emulator for its memory.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Protocol {
    /// RetroArch's network commands, over UDP.
    RetroArch,
    /// The WebSocket protocol of SNI and QUsb2Snes, which also reach real consoles.
    Usb2Snes,
}

impl Protocol {
    /// The port on which its server listens unless it is told otherwise.
    pub fn default_port(self) -> u16 {
        match self {
            Self::RetroArch => 55355,
            Self::Usb2Snes => 23074,
        }
    }

    fn cure(self) -> &'static str {
        match self {
            Self::RetroArch => "start the game in RetroArch, with Settings > Network > Network Commands turned on",
            Self::Usb2Snes => "start SNI or QUsb2Snes, and connect the emulator or console to it",
        }
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::RetroArch => "RetroArch",
            Self::Usb2Snes => "usb2snes",
        })
    }
}

/// Carries whole messages to an emulator and back.
pub trait Channel: Send {
    /// Sends one message. It connects first, if there is no connection.
    fn send(&mut self, message: &str) -> io::Result<()>;

    /// The next message, or `None` if none comes within about a tenth of a second.
    ///
    /// If the server ends the connection and says why, that is the text of a `ConnectionAborted` error.
    fn receive(&mut self) -> io::Result<Option<Vec<u8>>>;

    /// Ends the connection, if there is one, so that no late reply is taken for the next request's.
    fn hang_up(&mut self) {}
}

/// One protocol's side of the conversation.
trait Reader: Send {
    /// Fills these `parts` of `ram`. A server that has several devices is read where `game` is running.
    fn read(
        &mut self,
        channel: &mut dyn Channel,
        game: &Signature,
        parts: &[Range<usize>],
        ram: &mut [u8],
    ) -> io::Result<()>;
}

/// A link to a running game. It outlasts the emulator: after an error, the next read starts afresh.
pub struct Link {
    protocol: Protocol,
    /// Where the emulator is looked for, as messages put it.
    place: String,
    channel: Box<dyn Channel>,
    reader: Box<dyn Reader>,
}

crate::debug::briefly!(Link { protocol, place });

impl Link {
    /// A link over a channel of the caller's own.
    pub fn over(protocol: Protocol, channel: Box<dyn Channel>) -> Self {
        Self { protocol, place: String::new(), channel, reader: new_reader(protocol) }
    }

    /// Fills these `parts` of `ram`, which has the size of work RAM.
    pub(crate) fn read(&mut self, game: &Signature, parts: &[Range<usize>], ram: &mut [u8]) -> Result<()> {
        self.reader.read(&mut *self.channel, game, parts, ram).map_err(|cause| {
            self.channel.hang_up();
            self.reader = new_reader(self.protocol);
            let Self { protocol, place, .. } = self;
            if let Some(reason) = reason_for_closing(&cause) {
                return Error::Link { problem: format!("{protocol}{place} closed the connection, saying {reason:?}") };
            }
            let problem = match cause.kind() {
                io::ErrorKind::Unsupported => format!("{protocol}{place} {cause}"),
                io::ErrorKind::InvalidData => format!("{protocol}{place} gave {cause}; check that the port is its own"),
                io::ErrorKind::TimedOut => format!("{protocol}{place} does not answer; {}", protocol.cure()),
                kind => format!("{protocol}{place} does not answer ({kind}); {}", protocol.cure()),
            };
            Error::Link { problem }
        })
    }
}

fn new_reader(protocol: Protocol) -> Box<dyn Reader> {
    match protocol {
        Protocol::RetroArch => Box::new(retroarch::RetroArch::default()),
        Protocol::Usb2Snes => Box::new(usb2snes::Usb2Snes::default()),
    }
}

/// `parts`, split so that none has more than `size` bytes.
fn pieces(parts: &[Range<usize>], size: usize) -> Vec<Range<usize>> {
    let mut pieces = Vec::new();
    for part in parts {
        pieces.extend(part.clone().step_by(size).map(|at| at..part.end.min(at + size)));
    }
    pieces
}

/// The cause that a server gave as it ended the connection.
fn reason_for_closing(error: &io::Error) -> Option<String> {
    error.get_ref().filter(|_| error.kind() == io::ErrorKind::ConnectionAborted).map(ToString::to_string)
}

/// The emulator is there, but `cannot` go on: the rest of a sentence, with the cure.
fn unable(cannot: &str) -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, cannot)
}

/// The other side does not keep to the protocol, since it gave `what`.
fn nonsense(what: impl fmt::Display) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, what.to_string())
}
