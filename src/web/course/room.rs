//! The referee, shared between connections, and the news that it sends them.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use tokio::sync::broadcast::{Receiver, Sender};

use crate::games::connect4::referee::Referee;
use crate::games::connect4::wire::{self, Action, Notice, PlayerId, Scores};

/// Messages that a slow client may fall behind by. After that it misses the oldest.
const BACKLOG: usize = 256;

/// What the server's owner may want to know.
pub(crate) enum News {
    Joined(PlayerId),
    Left(PlayerId),
    GameOver { number: u64, message: String, scores: Scores },
}

pub(crate) struct Room {
    referee: Mutex<Referee>,
    to_agents: Sender<String>,
    to_viewers: Sender<String>,
    pause: Duration,
    games: Option<u64>,
    tell: fn(News),
}

/// What a client gets first, and then from there on.
pub(super) struct Feed {
    pub(super) greeting: String,
    pub(super) news: Receiver<String>,
}

/// An agent's place. Dropping it frees the place.
pub(super) struct Seat {
    room: Arc<Room>,
    player: PlayerId,
}

impl Room {
    pub(crate) fn new(pause: Duration, games: Option<u64>, tell: fn(News)) -> Self {
        let (to_agents, to_viewers) = (Sender::new(BACKLOG), Sender::new(BACKLOG));
        Self { referee: Mutex::new(Referee::new()), to_agents, to_viewers, pause, games, tell }
    }

    pub(crate) fn has_finished(&self) -> bool {
        Some(self.referee().rounds()) == self.games
    }

    pub(super) fn watch(&self) -> Feed {
        let referee = self.referee();
        Feed { greeting: wire::encode(&referee.update()), news: self.to_viewers.subscribe() }
    }

    pub(super) fn sit(self: Arc<Self>) -> Option<(Seat, Feed)> {
        let mut referee = self.referee();
        let player = referee.join()?;
        (self.tell)(News::Joined(player));
        let greeting = wire::encode(&Notice::Setup { player_id: player });
        let feed = Feed { greeting, news: self.to_agents.subscribe() };
        let state = referee.start();
        self.announce(&referee, state.as_ref());
        Some((Seat { room: self.clone(), player }, feed))
    }

    fn referee(&self) -> MutexGuard<'_, Referee> {
        self.referee.lock().expect("the referee does not panic")
    }

    fn announce(&self, referee: &Referee, to_agents: Option<&Notice>) {
        // A send fails only when nobody is listening.
        let _ = to_agents.map(|notice| self.to_agents.send(wire::encode(notice)));
        let _ = self.to_viewers.send(wire::encode(&referee.update()));
    }

    async fn resume_after_pause(self: Arc<Self>) {
        tokio::time::sleep(self.pause).await;
        if !self.has_finished() {
            let mut referee = self.referee();
            let state = referee.resume();
            self.announce(&referee, state.as_ref());
        }
    }
}

impl Seat {
    pub(super) fn act(&self, action: Action) {
        let mut referee = self.room.referee();
        let Some(notice) = referee.act(self.player, action) else { return };
        self.room.announce(&referee, Some(&notice));
        if let Notice::GameOver { message, scores, .. } = notice {
            (self.room.tell)(News::GameOver { number: referee.rounds(), message, scores });
            tokio::spawn(self.room.clone().resume_after_pause());
        }
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        let mut referee = self.room.referee();
        referee.leave(self.player);
        (self.room.tell)(News::Left(self.player));
        self.room.announce(&referee, None);
    }
}
