//! One WebSocket, from its hello to its close.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use tokio::time::{Instant, interval_at, timeout};

use super::room::{Feed, Room, Seat};
use crate::games::connect4::wire::{self, Hello};
use crate::web::listener::SILENCE;

/// The time for a client to say hello, or to take a message.
const PATIENCE: Duration = Duration::from_secs(10);

pub(super) async fn greet(mut socket: WebSocket, room: Arc<Room>) {
    let hello = timeout(PATIENCE, receive(&mut socket)).await.ok().flatten();
    let reason = match hello.and_then(|frame| wire::decode(&frame).ok()) {
        Some(Hello::Frontend) => return attend(socket, room.watch(), None).await.unwrap_or(()),
        Some(Hello::Agent) => match room.sit() {
            Some((seat, feed)) => return attend(socket, feed, Some(seat)).await.unwrap_or(()),
            None => "both seats are taken",
        },
        None => r#"expected {"client":"agent"} or {"client":"frontend"}"#,
    };
    let goodbye = CloseFrame { code: close_code::NORMAL, reason: reason.into() };
    send(&mut socket, Message::Close(Some(goodbye))).await;
}

/// Passes news out and moves in, until the client is gone.
async fn attend(mut socket: WebSocket, mut feed: Feed, seat: Option<Seat>) -> Option<()> {
    send(&mut socket, Message::text(feed.greeting)).await?;
    let mut pings = interval_at(Instant::now() + SILENCE / 3, SILENCE / 3);
    loop {
        tokio::select! {
            frame = receive(&mut socket) => {
                // As on the course's server, a bad move gets silence and the turn stays.
                if let (Ok(action), Some(seat)) = (wire::decode(&frame?), &seat) {
                    seat.act(action);
                }
            }
            news = feed.news.recv() => {
                if let Ok(news) = news {
                    send(&mut socket, Message::text(news)).await?;
                }
            }
            _ = pings.tick() => send(&mut socket, Message::Ping(Bytes::new())).await?,
        }
    }
}

async fn receive(socket: &mut WebSocket) -> Option<Bytes> {
    loop {
        if let message @ (Message::Text(_) | Message::Binary(_)) = socket.recv().await?.ok()? {
            return Some(message.into_data());
        }
    }
}

async fn send(socket: &mut WebSocket, message: Message) -> Option<()> {
    timeout(PATIENCE, socket.send(message)).await.ok()?.ok()
}
