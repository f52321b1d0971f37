//! The course server's rules for seats, turns and rounds, apart from any socket.

use super::board::{Board, Column};
use super::wire::{Action, Notice, PlayerId, Rows, Scores};
use crate::search::adversarial::Outcome;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Phase {
    /// A seat is empty.
    Waiting,
    Playing,
    /// The round has ended with this message, and the next has yet to start.
    Over(String),
}

/// Each step returns the notice, if any, that both agents must get.
#[derive(Clone, Debug)]
pub(crate) struct Referee {
    seated: [bool; 2],
    board: Board,
    /// The players in the order that they move on this board.
    order: [PlayerId; 2],
    rounds: u64,
    scores: Scores,
    phase: Phase,
}

impl Referee {
    pub(crate) fn new() -> Self {
        Self {
            seated: [false; 2],
            board: Board::default(),
            order: [1, 2],
            rounds: 0,
            scores: Scores::default(),
            phase: Phase::Waiting,
        }
    }

    pub(crate) fn rounds(&self) -> u64 {
        self.rounds
    }

    /// Gives out the first free seat.
    pub(crate) fn join(&mut self) -> Option<PlayerId> {
        let free = self.seated.iter().position(|&is_taken| !is_taken)?;
        self.seated[free] = true;
        Some(free as PlayerId + 1)
    }

    /// Frees a seat. A round in progress is dropped, and counts for nobody.
    pub(crate) fn leave(&mut self, player: PlayerId) {
        self.seated[usize::from(player) - 1] = false;
        if self.phase == Phase::Playing {
            self.phase = Phase::Waiting;
        }
    }

    /// Starts a round, if both seats are taken and the last one has been cleared away.
    pub(crate) fn start(&mut self) -> Option<Notice> {
        (self.phase == Phase::Waiting && self.seated == [true; 2]).then(|| {
            self.order = if self.rounds.is_multiple_of(2) { [1, 2] } else { [2, 1] };
            (self.board, self.phase) = (Board::default(), Phase::Playing);
            self.state()
        })
    }

    /// Ends the pause after a round.
    pub(crate) fn resume(&mut self) -> Option<Notice> {
        self.phase = Phase::Waiting;
        self.start()
    }

    /// Plays a move. One that is illegal or out of turn changes nothing.
    pub(crate) fn act(&mut self, player: PlayerId, action: Action) -> Option<Notice> {
        let Action::Move { column } = action;
        if self.phase != Phase::Playing || player != self.turn() {
            return None;
        }
        self.board = self.board.try_after(Column::at(column)?).ok()?;
        let message = match self.board.outcome() {
            None => return Some(self.state()),
            Some(Outcome::Draw) => "Draw!".to_owned(),
            Some(_) => {
                if player == 1 {
                    self.scores.one += 1;
                } else {
                    self.scores.two += 1;
                }
                format!("Player {player} Wins!")
            }
        };
        self.rounds += 1;
        self.phase = Phase::Over(message.clone());
        Some(Notice::GameOver { message, scores: self.scores, board: Some(self.rows()) })
    }

    /// What viewers see now.
    pub(crate) fn update(&self) -> Notice {
        Notice::Update {
            board: self.rows(),
            scores: self.scores,
            draws: self.rounds - self.scores.one - self.scores.two,
            current_turn: self.turn(),
            p1_connected: self.seated[0],
            p2_connected: self.seated[1],
            game_over: if let Phase::Over(text) = &self.phase { Some(text.clone()) } else { None },
        }
    }

    fn state(&self) -> Notice {
        let valid_actions = self.board.open_columns().map(Column::index).collect();
        Notice::State { board: self.rows(), valid_actions, current_turn: self.turn() }
    }

    fn turn(&self) -> PlayerId {
        self.order[self.board.seat()]
    }

    fn rows(&self) -> Rows {
        self.board.grid().map(|row| row.map(|holder| holder.map_or(0, |seat| self.order[seat])))
    }
}
