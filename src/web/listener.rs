//! Bounds on connections: how many, and how long each may stay silent.

use std::io;
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::serve::Listener;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, Sleep, sleep};

use crate::error::{Error, Result};

const CONNECTIONS: usize = 64;
/// A live WebSocket is never this silent, because it answers pings.
pub(crate) const SILENCE: Duration = Duration::from_secs(60);

/// A listener that hangs up on connections past the limit.
pub(crate) struct BoundedListener {
    listener: TcpListener,
    places: Arc<Semaphore>,
}

impl BoundedListener {
    /// Listens, and gives the address. Port 0 is any free one.
    pub(crate) async fn open(host: &str, port: u16) -> Result<(Self, SocketAddr)> {
        let listener = TcpListener::bind((host, port)).await.map_err(|error| {
            Error::failure(format_args!(
                "cannot listen on {host}:{port}: {error}; try another --port"
            ))
        })?;
        let address = listener.local_addr().map_err(Error::failure)?;
        Ok((Self { listener, places: Arc::new(Semaphore::new(CONNECTIONS)) }, address))
    }
}

impl Listener for BoundedListener {
    type Io = Connection;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (Connection, SocketAddr) {
        loop {
            let (stream, address) = Listener::accept(&mut self.listener).await;
            if let Ok(_place) = self.places.clone().try_acquire_owned()
                && stream.set_nodelay(true).is_ok()
            {
                return (
                    Connection { stream, deadline: Box::pin(sleep(SILENCE)), _place },
                    address,
                );
            }
        }
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }
}

/// A connection whose reads fail after [`SILENCE`].
pub(crate) struct Connection {
    stream: TcpStream,
    deadline: Pin<Box<Sleep>>,
    _place: OwnedSemaphorePermit,
}

impl AsyncRead for Connection {
    fn poll_read(
        mut self: Pin<&mut Self>,
        task: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let read = Pin::new(&mut self.stream).poll_read(task, buffer);
        if read.is_pending() {
            ready!(self.deadline.as_mut().poll(task));
            return Poll::Ready(Err(io::ErrorKind::TimedOut.into()));
        }
        self.deadline.as_mut().reset(Instant::now() + SILENCE);
        read
    }
}

impl AsyncWrite for Connection {
    fn poll_write(
        mut self: Pin<&mut Self>,
        task: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write(task, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, task: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(task)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, task: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(task)
    }
}
