//! RetroArch's network commands: `READ_CORE_RAM 521 4` is answered by `READ_CORE_RAM 521 19 52 EB 41`.

use std::io;
use std::ops::Range;

use super::{Channel, Reader, nonsense, pieces, unable};
use crate::snes::state::Signature;

/// The most bytes that every version gives in one reply.
const REPLY_BYTES: usize = 2048;
/// RetroArch answers once a frame, so requests go out together. This many replies fit a socket's smallest usual buffer.
const REQUESTS_AT_ONCE: usize = 8;
/// Datagrams get lost, so a request is repeated until this many rounds in a row have brought nothing.
const FRUITLESS_ROUNDS: usize = 20;
/// Room in each round for late replies to earlier ones.
const REPLIES_PER_ROUND: usize = 4 * REQUESTS_AT_ONCE;

/// Each command with the address that it gives to work RAM's first byte. A core may know only one of them.
const COMMANDS: [(&str, usize); 2] = [("READ_CORE_MEMORY", 0x7E_0000), ("READ_CORE_RAM", 0)];

/// Snes9x's core has no map for `READ_CORE_MEMORY`, and only a build with achievements knows `READ_CORE_RAM`.
const NO_MEMORY: &str = "shows no memory; load the game with the bsnes-mercury core. A core that has no memory map can \
                         be read only in a build of RetroArch that has achievements";

#[derive(Default)]
pub(super) struct RetroArch {
    /// The one of [`COMMANDS`] to use next.
    command: usize,
}

enum Reply {
    Bytes { at: usize, bytes: Vec<u8> },
    Refusal,
}

/// How a round of requests ended, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Round {
    Silence,
    Nonsense,
    Refusal,
    Progress,
}

impl Reader for RetroArch {
    fn read(
        &mut self,
        channel: &mut dyn Channel,
        _: &Signature,
        parts: &[Range<usize>],
        ram: &mut [u8],
    ) -> io::Result<()> {
        let mut wanted = pieces(parts, REPLY_BYTES);
        let mut fruitless = Vec::new();
        // A request that the last read repeated may yet be answered twice, with memory that is now old.
        channel.hang_up();
        while !wanted.is_empty() {
            let asked = wanted.len().min(REQUESTS_AT_ONCE);
            match self.round(channel, &mut wanted[..asked], ram)? {
                Round::Progress => fruitless.clear(),
                round => {
                    fruitless.push(round);
                    self.command = (self.command + 1) % COMMANDS.len();
                }
            }
            if fruitless.len() == FRUITLESS_ROUNDS {
                return Err(match fruitless.iter().max() {
                    Some(Round::Refusal) => unable(NO_MEMORY),
                    Some(Round::Nonsense) => nonsense("replies that cannot be read"),
                    _ => io::ErrorKind::TimedOut.into(),
                });
            }
            wanted.retain(|piece| !piece.is_empty());
        }
        Ok(())
    }
}

impl RetroArch {
    /// Asks once for each of `pieces`, and takes from their fronts what the replies bring.
    fn round(&self, channel: &mut dyn Channel, pieces: &mut [Range<usize>], ram: &mut [u8]) -> io::Result<Round> {
        let (command, base) = COMMANDS[self.command];
        for piece in &*pieces {
            channel.send(&format!("{command} {:x} {}\n", base + piece.start, piece.len()))?;
        }
        let (mut round, mut awaited) = (Round::Silence, pieces.len());
        for _ in 0..REPLIES_PER_ROUND {
            let Some(datagram) = channel.receive()? else { break };
            let outcome = match parse(&datagram) {
                None => Round::Nonsense,
                Some(Reply::Refusal) => Round::Refusal,
                Some(Reply::Bytes { at, bytes }) => {
                    let is_answered = |piece: &&mut Range<usize>| piece.start == at && at < piece.end;
                    let Some(piece) = pieces.iter_mut().find(is_answered) else { continue };
                    let size = bytes.len().min(piece.len());
                    ram[at..][..size].copy_from_slice(&bytes[..size]);
                    piece.start += size;
                    Round::Progress
                }
            };
            round = round.max(outcome);
            awaited -= usize::from(outcome != Round::Nonsense);
            if awaited == 0 {
                break;
            }
        }
        Ok(round)
    }
}

fn parse(datagram: &[u8]) -> Option<Reply> {
    let mut words = str::from_utf8(datagram).ok()?.split_ascii_whitespace().peekable();
    let name = words.next()?;
    let (_, base) = COMMANDS.iter().find(|(command, _)| *command == name)?;
    let at = usize::from_str_radix(words.next()?, 16).ok()?.checked_sub(*base)?;
    if *words.peek()? == "-1" {
        return Some(Reply::Refusal);
    }
    let byte = |word: &str| u8::from_str_radix(word, 16).ok().filter(|_| word.len() == 2);
    Some(Reply::Bytes { at, bytes: words.map(byte).collect::<Option<_>>()? })
}
