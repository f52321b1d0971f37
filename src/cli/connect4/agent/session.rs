//! Holding a seat at a server: answering its states, and coming back when the line drops.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::link::{Address, Link};
use super::thinker::{Thinker, Thought};
use crate::cancel::Cancel;
use crate::error::{Error, ErrorKind, Result};
use crate::games::connect4::Board;
use crate::games::connect4::wire::{self, Action, Hello, Notice, PlayerId, Scores};

/// The longest that the socket goes unread, or Ctrl-C unnoticed.
const GLANCE: Duration = Duration::from_millis(20);
const LONGEST_PAUSE: Duration = Duration::from_secs(3);
const RETRY_GAP: Duration = Duration::from_millis(250);

pub(in crate::cli::connect4) enum Event {
    Seated(PlayerId),
    GameOver {
        player: PlayerId,
        message: String,
        scores: Scores,
        board: Option<Board>,
    },
    /// Something that the agent carries on after.
    Trouble(String),
}

/// Plays at `address` until `listener` or the player says to leave. It fails after `retry` with
/// no seat.
pub(in crate::cli::connect4) fn attend(
    address: &Address,
    retry: Duration,
    thinker: &Thinker,
    cancel: &Cancel,
    mut listener: impl FnMut(Event) -> ControlFlow<()>,
) -> Result<()> {
    let (mut unseated_since, mut last_trouble) = (Instant::now(), String::new());
    loop {
        let mut session = Session { thinker, player: None, thought: None };
        let error = match session.run(address, cancel, &mut listener) {
            Err(error) if error.kind() == ErrorKind::Failure => error,
            ended => return ended,
        };
        if session.player.is_some() {
            (unseated_since, last_trouble) = (Instant::now(), String::new());
        }
        drop(session);
        if unseated_since.elapsed() >= retry {
            return Err(error.at(address));
        }
        let trouble = format!("{address}: {error}; trying again");
        if trouble != last_trouble && listener(Event::Trouble(trouble.clone())).is_break() {
            return Ok(());
        }
        last_trouble = trouble;
        std::thread::sleep(RETRY_GAP);
    }
}

/// The course's server stalls for good if an agent leaves between two rounds.
fn await_next_round(link: &mut Link, cancel: &Cancel) {
    let since = Instant::now();
    while since.elapsed() < LONGEST_PAUSE && !cancel.is_cancelled() {
        match link.receive(GLANCE).map(|frame| wire::decode(&frame?).ok()) {
            Ok(Some(Notice::State { .. })) | Err(_) => return,
            Ok(_) => {}
        }
    }
}

/// One connection.
struct Session<'a> {
    thinker: &'a Thinker,
    player: Option<PlayerId>,
    thought: Option<Thought>,
}

impl Session<'_> {
    fn run(
        &mut self,
        address: &Address,
        cancel: &Cancel,
        mut listener: impl FnMut(Event) -> ControlFlow<()>,
    ) -> Result<()> {
        cancel.check()?;
        let mut link = Link::open(address)?;
        link.send(&Hello::Agent)?;
        loop {
            cancel.check()?;
            // The wait is on whichever is due next, the move or the server, with a peek at the other.
            let wait = if self.thought.is_some() { Duration::from_micros(1) } else { GLANCE };
            let frame = link.receive(wait).map_err(|error| match self.player {
                Some(_) => error,
                None => Error::failure(format_args!("{error}; both seats may be taken")),
            })?;
            if let Some(frame) = frame {
                let ignored = |error| Some(Event::Trouble(format!("ignored a message: {error}")));
                let event = wire::decode(&frame).and_then(|notice| self.hear(notice));
                if event.unwrap_or_else(ignored).is_some_and(|event| listener(event).is_break()) {
                    await_next_round(&mut link, cancel);
                    return Ok(());
                }
            } else if let Some(answer) = self.thought.as_ref().and_then(|it| it.wait(GLANCE)) {
                self.thought = None;
                let Some(column) = answer? else { return Ok(()) };
                link.send(&Action::from(column))?;
            }
        }
    }

    fn hear(&mut self, notice: Notice) -> Result<Option<Event>> {
        Ok(match notice {
            Notice::Setup { player_id } => Some(Event::Seated(*self.player.insert(player_id))),
            Notice::State { board, current_turn, .. } => {
                // A state while we think means that the board was reset.
                self.thought = None;
                if Some(current_turn) == self.player {
                    let board = wire::read_board(&board, current_turn)?;
                    self.thought = board.outcome().is_none().then(|| self.thinker.consider(board));
                }
                None
            }
            Notice::GameOver { message, scores, board } => {
                self.thought = None;
                let read = |rows| (1..=2).find_map(|turn| wire::read_board(&rows, turn).ok());
                let board = board.and_then(read);
                self.player.map(|player| Event::GameOver { player, message, scores, board })
            }
            Notice::Update { .. } | Notice::Unknown => None,
        })
    }
}
