//! An agent's WebSocket.

use std::fmt;
use std::io::ErrorKind::{Interrupted, TimedOut, WouldBlock};
use std::net::{TcpStream, ToSocketAddrs};
use std::str::FromStr;
use std::time::{Duration, Instant};

use serde::Serialize;
use tungstenite::http::Uri;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Bytes, Message, WebSocket};

use crate::error::{Error, Result, refuse};
use crate::games::connect4::wire::{self, FRAME_BYTES};

/// The time to connect, to shake hands or to write.
const PATIENCE: Duration = Duration::from_secs(5);
/// A server that is silent this long gets a ping, and after as long again counts as gone.
const SILENCE: Duration = Duration::from_secs(30);

/// A `ws://` address.
#[derive(Clone, Debug)]
pub(in crate::cli::connect4) struct Address(Uri);

impl FromStr for Address {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (scheme, rest) = text.trim().split_once("://").unwrap_or(("ws", text.trim()));
        let is_plain = ["ws", "http"].contains(&scheme.to_lowercase().as_str());
        match format!("ws://{rest}").parse::<Uri>() {
            Ok(uri) if is_plain && uri.host().is_some_and(|host| !host.is_empty()) => Ok(Self(uri)),
            _ => refuse!("expected an address such as ws://localhost:8765, with no TLS"),
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

pub(super) struct Link {
    socket: WebSocket<TcpStream>,
    heard: Instant,
    has_pinged: bool,
}

impl Link {
    pub(super) fn open(Address(uri): &Address) -> Result<Self> {
        let connect = || {
            let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
            let mut stream = Err(std::io::ErrorKind::NotFound.into());
            for place in (host, uri.port_u16().unwrap_or(80)).to_socket_addrs()? {
                stream = stream.or_else(|_| TcpStream::connect_timeout(&place, PATIENCE));
            }
            let stream = stream?;
            stream.set_nodelay(true)?;
            stream.set_read_timeout(Some(PATIENCE))?;
            stream.set_write_timeout(Some(PATIENCE)).map(|()| stream)
        };
        let limit = Some(FRAME_BYTES);
        let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
        let stream = connect().map_err(Error::failure)?;
        let (socket, _) = tungstenite::client::client_with_config(uri, stream, Some(config))
            .map_err(Error::failure)?;
        Ok(Self { socket, heard: Instant::now(), has_pinged: false })
    }

    pub(super) fn send(&mut self, message: &impl Serialize) -> Result<()> {
        self.socket.send(Message::text(wire::encode(message))).map_err(Error::failure)
    }

    /// The next frame of data, if one comes within about `longest`. Pings are answered.
    pub(super) fn receive(&mut self, longest: Duration) -> Result<Option<Bytes>> {
        self.socket.get_ref().set_read_timeout(Some(longest)).map_err(Error::failure)?;
        let message = match self.socket.read() {
            Ok(message) => message,
            Err(tungstenite::Error::Io(error))
                if matches!(error.kind(), WouldBlock | TimedOut | Interrupted) =>
            {
                return self.check_pulse().map(|()| None);
            }
            Err(error) => return Err(Error::failure(error)),
        };
        (self.heard, self.has_pinged) = (Instant::now(), false);
        match message {
            Message::Text(_) | Message::Binary(_) => Ok(Some(message.into_data())),
            Message::Close(_) => Err(Error::failure("the server closed the connection")),
            _ => Ok(None),
        }
    }

    fn check_pulse(&mut self) -> Result<()> {
        if self.heard.elapsed() > 2 * SILENCE {
            return Err(Error::failure("the server has gone silent"));
        }
        if self.heard.elapsed() > SILENCE && !std::mem::replace(&mut self.has_pinged, true) {
            self.socket.send(Message::Ping(Bytes::new())).map_err(Error::failure)?;
        }
        Ok(())
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        // The goodbye is a courtesy; the connection may be gone already.
        let _ = self.socket.close(None);
    }
}
