//! Commands that run beside a test, and the JSON that they exchange with it.

use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use tungstenite::{Message, WebSocket};

use crate::common::BINARY;

/// Long enough for a busy machine. No test waits this long unless it fails.
pub const PATIENCE: Option<Duration> = Some(Duration::from_secs(30));

/// A command that is ended when the test is.
pub struct Running(pub Child);

impl Running {
    pub fn start(arguments: &str) -> Self {
        let mut command = Command::new(BINARY);
        command.args(arguments.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped());
        Self(command.stderr(Stdio::null()).spawn().unwrap())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Peer(pub WebSocket<TcpStream>);

impl Peer {
    pub fn send(&mut self, message: Value) {
        self.0.send(Message::text(message.to_string())).unwrap();
    }

    #[track_caller]
    pub fn receive(&mut self) -> Value {
        loop {
            if let Message::Text(text) = self.0.read().unwrap() {
                return serde_json::from_str(&text).unwrap();
            }
        }
    }
}
