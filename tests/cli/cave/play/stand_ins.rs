//! Servers that stand in for RetroArch and SNI, each on a loopback port of its own. They take nothing but reads.

use std::net::{Ipv4Addr, TcpListener, TcpStream, UdpSocket};
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::thread;
use std::time::Duration;

use tungstenite::Message;
use tungstenite::protocol::CloseFrame;
use tungstenite::protocol::frame::coding::CloseCode;

use crate::specimens::emulators::{DEMO_RAM, retroarch_reply, usb2snes_replies};

/// How soon a server notices that its test is over.
const TICK: Duration = Duration::from_millis(10);

/// The game behind a stand-in, and how the server behaves.
pub struct Console {
    pub ram: Vec<u8>,
    /// While this is set, RetroArch says nothing and SNI hangs up.
    pub is_off: bool,
    pub has_memory_map: bool,
    /// Whether RetroArch was built with achievements, without which it does not know `READ_CORE_RAM`.
    pub has_achievements: bool,
    /// A device's name says how it behaves: `busy` and `gone` end the connection, with a cause and without, and
    /// `other` runs another game.
    pub devices: Vec<&'static str>,
    /// Which requests, by number, RetroArch's replies are lost for.
    pub is_lost: fn(usize) -> bool,
    /// The RAM changes to this just before the request with this number.
    pub change: Option<(usize, Vec<u8>)>,
    pub requests: usize,
}

pub struct StandIn {
    /// The value of `--live` that leads to it.
    pub link: String,
    console: Arc<Mutex<Console>>,
}

impl Console {
    fn count_request(&mut self) {
        self.requests += 1;
        if let Some((_, ram)) = self.change.take_if(|(at, _)| *at == self.requests) {
            self.ram = ram;
        }
    }
}

impl StandIn {
    pub fn both() -> [Self; 2] {
        [Self::retroarch(), Self::usb2snes()]
    }

    pub fn retroarch() -> Self {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        socket.set_read_timeout(Some(TICK)).unwrap();
        Self::start(format!("retroarch:{}", socket.local_addr().unwrap().port()), move |console| {
            let mut request = [0; 256];
            let Ok((size, client)) = socket.recv_from(&mut request) else { return };
            let Some(console) = console.upgrade() else { return };
            let mut console = console.lock().unwrap();
            console.count_request();
            let reply =
                retroarch_reply(str::from_utf8(&request[..size]).unwrap(), &console.ram, console.has_memory_map);
            let is_known = console.has_achievements || !reply.starts_with("READ_CORE_RAM");
            if is_known && !console.is_off && !(console.is_lost)(console.requests) {
                socket.send_to(reply.as_bytes(), client).unwrap();
            }
        })
    }

    pub fn usb2snes() -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        listener.set_nonblocking(true).unwrap();
        Self::start(format!("usb2snes:{}", listener.local_addr().unwrap().port()), move |console| {
            match listener.accept() {
                Ok((client, _)) => drop(serve(client, console)),
                Err(_) => thread::sleep(TICK),
            }
        })
    }

    pub fn console(&self) -> MutexGuard<'_, Console> {
        self.console.lock().unwrap()
    }

    fn start(link: String, turn: impl Fn(&Weak<Mutex<Console>>) + Send + 'static) -> Self {
        let console = Arc::new(Mutex::new(Console {
            ram: DEMO_RAM.clone(),
            is_off: false,
            has_memory_map: true,
            has_achievements: true,
            devices: vec!["fxpakpro://./COM3"],
            is_lost: |_| false,
            change: None,
            requests: 0,
        }));
        let seen = Arc::downgrade(&console);
        thread::spawn(move || {
            while seen.strong_count() > 0 {
                turn(&seen);
            }
        });
        Self { link, console }
    }
}

/// Answers one client until either side hangs up.
fn serve(client: TcpStream, console: &Weak<Mutex<Console>>) -> Option<()> {
    client.set_nonblocking(false).and_then(|()| client.set_nodelay(true)).unwrap();
    let mut socket = tungstenite::accept(client).ok()?;
    let mut attached = None;
    loop {
        let request = socket.read().ok()?.into_text().unwrap();
        let console = console.upgrade()?;
        let mut console = console.lock().unwrap();
        attached = console.devices.iter().copied().find(|device| request.contains(device)).or(attached);
        let is_list = request.contains("DeviceList");
        if console.is_off || !is_list && attached.is_none_or(|device| device == "gone") {
            return None;
        }
        if attached == Some("busy") {
            let reason = "Attach: Can't open the device on busy".into();
            socket.close(Some(CloseFrame { code: CloseCode::Normal, reason })).ok()?;
            // The client's own Close frame ends the connection.
            while socket.read().is_ok() {}
            return None;
        }
        let other_game = vec![0x55; console.ram.len()];
        console.count_request();
        let ram = if attached == Some("other") { &other_game } else { &console.ram };
        for reply in usb2snes_replies(&request, ram, &console.devices) {
            let message =
                if is_list { Message::text(String::from_utf8(reply).unwrap()) } else { Message::binary(reply) };
            socket.send(message).ok()?;
        }
    }
}
