//! The links' channels. They reach 127.0.0.1 and no other address.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpStream, UdpSocket};
use std::time::Duration;

use tungstenite::protocol::WebSocketConfig;
use tungstenite::{HandshakeError, Message, WebSocket};

use super::{Channel, Link, Protocol, nonsense, reason_for_closing};

/// Six frames, of which an emulator needs one.
const REPLY_TIME: Duration = Duration::from_millis(100);
const HANDSHAKE_TIME: Duration = Duration::from_secs(2);
/// More than a datagram can hold, and than any request asks for.
const LONGEST_MESSAGE: usize = 0x1_0000;

impl Link {
    /// A link to the emulator that listens on this `port` of this computer. It need not be running yet.
    pub fn local(protocol: Protocol, port: u16) -> Self {
        let server = SocketAddr::from((Ipv4Addr::LOCALHOST, port));
        let channel: Box<dyn Channel> = match protocol {
            Protocol::RetroArch => Box::new(Datagrams { server, socket: None }),
            Protocol::Usb2Snes => Box::new(Messages { server, socket: None }),
        };
        Self { place: format!(" on port {port}"), ..Self::over(protocol, channel) }
    }
}

struct Datagrams {
    server: SocketAddr,
    socket: Option<UdpSocket>,
}

impl Channel for Datagrams {
    fn send(&mut self, message: &str) -> io::Result<()> {
        let socket = match &self.socket {
            Some(socket) => socket,
            None => {
                let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
                socket.connect(self.server)?;
                socket.set_read_timeout(Some(REPLY_TIME))?;
                self.socket.insert(socket)
            }
        };
        socket.send(message.as_bytes()).map(drop)
    }

    fn receive(&mut self) -> io::Result<Option<Vec<u8>>> {
        let Some(socket) = &self.socket else { return Ok(None) };
        let mut datagram = vec![0; LONGEST_MESSAGE];
        match socket.recv(&mut datagram) {
            Ok(size) => Ok(Some(datagram[..size].to_vec())),
            Err(error) if is_timeout(&error) => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn hang_up(&mut self) {
        self.socket = None;
    }
}

struct Messages {
    server: SocketAddr,
    socket: Option<WebSocket<TcpStream>>,
}

impl Channel for Messages {
    fn send(&mut self, message: &str) -> io::Result<()> {
        let socket = match &mut self.socket {
            Some(socket) => socket,
            none => none.insert(shake_hands(self.server)?),
        };
        let Err(error) = socket.send(Message::text(message)) else { return Ok(()) };
        // The server may have said why it left, in answer to an earlier message that has no reply.
        let farewell = self.receive().err().filter(|farewell| reason_for_closing(farewell).is_some());
        Err(farewell.unwrap_or_else(|| as_io(error)))
    }

    fn receive(&mut self) -> io::Result<Option<Vec<u8>>> {
        let Some(socket) = &mut self.socket else { return Ok(None) };
        match socket.read().map_err(as_io) {
            Ok(message @ (Message::Text(_) | Message::Binary(_))) => Ok(Some(message.into_data().into())),
            // This is how a server reports any error. QUsb2Snes gives the cause, and SNI does not.
            Ok(Message::Close(Some(frame))) if !frame.reason.is_empty() => {
                Err(io::Error::new(io::ErrorKind::ConnectionAborted, frame.reason.as_str()))
            }
            Ok(Message::Close(_)) => Err(io::ErrorKind::ConnectionAborted.into()),
            Ok(_) => Ok(None),
            Err(error) if is_timeout(&error) => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn hang_up(&mut self) {
        self.socket = None;
    }
}

fn shake_hands(server: SocketAddr) -> io::Result<WebSocket<TcpStream>> {
    let stream = TcpStream::connect_timeout(&server, HANDSHAKE_TIME)?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(HANDSHAKE_TIME))?;
    stream.set_write_timeout(Some(HANDSHAKE_TIME))?;
    let limit = Some(LONGEST_MESSAGE);
    let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
    match tungstenite::client::client_with_config(format!("ws://{server}/"), stream, Some(config)) {
        Ok((socket, _)) => socket.get_ref().set_read_timeout(Some(REPLY_TIME)).map(|()| socket),
        Err(HandshakeError::Interrupted(_)) => Err(io::ErrorKind::TimedOut.into()),
        Err(HandshakeError::Failure(error)) => Err(as_io(error)),
    }
}

fn as_io(error: tungstenite::Error) -> io::Error {
    use tungstenite::Error::{AlreadyClosed, ConnectionClosed, Io, Protocol};
    use tungstenite::error::ProtocolError::{HandshakeIncomplete, ResetWithoutClosingHandshake};
    match error {
        Io(error) => error,
        ConnectionClosed | AlreadyClosed | Protocol(ResetWithoutClosingHandshake | HandshakeIncomplete) => {
            io::ErrorKind::ConnectionAborted.into()
        }
        other => nonsense(format_args!("a reply that is not a WebSocket's ({other})")),
    }
}

/// Unix and Windows each have their own word for it.
fn is_timeout(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut | io::ErrorKind::Interrupted)
}
