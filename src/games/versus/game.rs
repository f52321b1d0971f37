//! Two players on a shared clock of frames. They do not take turns.

use std::sync::Arc;

use super::field::{FRAMES_TO_ANSWER, FRAMES_TO_SPAWN, Field, Landing};
use super::{Placement, Position, Rules, notation};
use crate::arena;
use crate::error::{Result, refuse};
use crate::seed;

/// The frame in which both are first asked for a move.
pub(super) const FIRST_FRAME: u64 = 180;

/// A player's answer, and the frames that it took beyond the first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Answer {
    pub(crate) placement: Placement,
    pub(crate) delay: u64,
}

/// What a seat does next. Within a frame they come in this order.
#[derive(Clone, Copy, Debug)]
enum Phase {
    Attack(Landing),
    Garbage,
    Ask,
    Place(Placement),
}

impl Phase {
    fn order(self) -> u8 {
        match self {
            Self::Attack(_) => 0,
            Self::Garbage => 1,
            Self::Ask => 2,
            Self::Place(_) => 3,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Seat {
    pub(super) field: Field,
    /// The next thing that it does, and in which frame.
    phase: Phase,
    pub(super) due: u64,
    pub(super) answers: Vec<Answer>,
    pub(super) lines_sent: u64,
    /// What came of its last placement, and the holes of the rows that entered after it.
    pub(super) landing: Option<Landing>,
    pub(super) garbage: Vec<usize>,
}

/// Something that a spectator would see.
#[derive(Clone, Copy, Debug)]
pub(super) enum Event {
    Placed(Placement, Landing),
    /// Its rows have cleared, and any garbage has entered.
    Settled,
}

#[derive(Clone, Debug)]
pub(crate) struct VersusGame {
    pub(super) rules: Arc<Rules>,
    pub(super) seed: u64,
    pub(super) seats: [Seat; 2],
}

impl VersusGame {
    pub(super) fn new(rules: Arc<Rules>, seed: u64) -> Self {
        let seats = [0, 1].map(|seat| Seat {
            field: Field::new(&rules, seed::mix(seed) ^ seat),
            phase: Phase::Ask,
            due: FIRST_FRAME,
            answers: Vec::new(),
            lines_sent: 0,
            landing: None,
            garbage: Vec::new(),
        });
        Self { rules, seed, seats }
    }

    pub(super) fn position(&self, seat: usize) -> &Position {
        &self.seats[seat].field.position
    }

    /// The seat that does the next thing.
    pub(super) fn mover(&self) -> usize {
        let [first, second] = self.seats.each_ref().map(|seat| (seat.due, seat.phase.order()));
        usize::from(second < first)
    }

    /// Takes the answer of a seat that [is asked](Seat::is_asked).
    pub(super) fn answer(&mut self, seat: usize, answer: Answer) {
        let seat = &mut self.seats[seat];
        seat.phase = Phase::Place(answer.placement);
        seat.due += FRAMES_TO_ANSWER + answer.delay.min(self.rules.draw_after);
        seat.answers.push(answer);
    }

    /// Does the next thing of a seat, unless that is to be asked. It gives what there was to see.
    pub(super) fn advance(&mut self, mover: usize) -> Result<Option<Event>> {
        let ([first, second], rules) = (&mut self.seats, &*self.rules);
        let (seat, opponent) = if mover == 0 { (first, second) } else { (second, first) };
        let frame = seat.due;
        Ok(match seat.phase {
            Phase::Place(placement) => {
                let Some(landing) = seat.field.place(placement, rules) else {
                    let (number, seat) = (seat.answers.len(), mover + 1);
                    refuse!("move {number} of seat {seat}, {placement}, is not legal");
                };
                (seat.phase, seat.landing) = (Phase::Attack(landing), Some(landing));
                seat.due += u64::from(landing.path_frames);
                Some(Event::Placed(placement, landing))
            }
            Phase::Attack(landing) => {
                seat.phase = Phase::Garbage;
                seat.due += u64::from(landing.clear.frames());
                seat.lines_sent += u64::from(landing.attack);
                let ripe = frame + rules.garbage_delay;
                seat.field.waiting.attack(landing.attack, &mut opponent.field.waiting, ripe);
                None
            }
            Phase::Garbage => {
                seat.phase = Phase::Ask;
                seat.due += FRAMES_TO_SPAWN;
                seat.garbage = seat.field.admit(frame, rules);
                Some(Event::Settled)
            }
            Phase::Ask => None,
        })
    }

    /// The first seat's score, if the game ends when this one does its next thing.
    pub(super) fn result_at_turn_of(&self, mover: usize) -> Option<f64> {
        let seat = &self.seats[mover];
        if seat.due >= self.rules.draw_after {
            return Some(0.5);
        }
        (seat.is_asked() && seat.field.position.is_blocked()).then_some(mover as f64)
    }
}

impl Seat {
    /// Whether its next thing is to be asked for a move.
    pub(super) fn is_asked(&self) -> bool {
        matches!(self.phase, Phase::Ask)
    }
}

impl arena::Game for VersusGame {
    type Move = Answer;

    fn is_to_move(&self, seat: usize) -> bool {
        seat == self.mover()
    }

    /// It runs the clock until someone is asked again.
    fn play(&mut self, moves: [Option<Answer>; 2]) -> Result<()> {
        let (Some(answer), None) = (moves[self.mover()], self.result()) else {
            refuse!("the game is over");
        };
        self.answer(self.mover(), answer);
        while !self.seats[self.mover()].is_asked() && self.result().is_none() {
            self.advance(self.mover())?;
        }
        Ok(())
    }

    fn result(&self) -> Option<f64> {
        self.result_at_turn_of(self.mover())
    }

    fn notation(&self) -> [String; 2] {
        notation::write(self)
    }

    fn ending(&self) -> String {
        let [first, second] = self.seats.each_ref().map(|seat| seat.lines_sent);
        let frame = self.seats[self.mover()].due.min(self.rules.draw_after);
        let how = match self.result() {
            Some(0.5) => "out of time",
            Some(_) => "a top-out",
            None => "a forfeit",
        };
        format!("{how} at frame {frame}, after {first} lines sent to {second}")
    }
}
