//! Tron as the arena plays it.

use super::maps::Starts;
use super::notation::{frame, write_turns};
use super::player::Reason;
use super::position::outcome_of;
use super::settings::TronSettings;
use super::wire::{Protocol, google_text};
use super::{Direction, Heuristic, Point, Position, TronPlayer};
use crate::arena::{self, Entrant, Forfeit, Frame, Mover, Rules, Side};
use crate::cancel::Cancel;
use crate::error::{Result, refuse};
use crate::json::Object;
use crate::search::Budget;
use crate::search::adversarial::Outcome;
use crate::seed::{self, Stream};

pub(super) struct Tron {
    settings: TronSettings,
    starts: Starts,
}

#[derive(Clone)]
pub(crate) struct TronGame {
    start: Position,
    pub(crate) position: Position,
    pub(crate) turns: Vec<[Direction; 2]>,
    /// For the first seat.
    pub(crate) outcome: Option<Outcome>,
    /// The point that each seat crashed into, if it did.
    pub(super) crashes: [Option<Point>; 2],
    /// Whether the longer path wins as soon as both players are filling. Weights play no part from
    /// there on, so tuning need not play it out.
    adjudicates: bool,
}

/// A move, with the length of the path that it begins if its player is filling.
pub(crate) type Step = (Direction, Option<usize>);

impl TronGame {
    pub(crate) fn new(start: Position) -> Self {
        Self {
            position: start.clone(),
            start,
            turns: Vec::new(),
            outcome: None,
            crashes: [None; 2],
            adjudicates: false,
        }
    }

    /// Plays a turn whose moves were chosen outside the arena.
    pub(crate) fn steer(&mut self, turn: [Direction; 2]) -> Result<()> {
        arena::Game::play(self, turn.map(|direction| Some((direction, None))))
    }

    pub(crate) fn frame(&self) -> Frame {
        frame(self)
    }
}

impl Rules for Tron {
    type Game = TronGame;

    fn read(settings: &Object) -> Result<Self> {
        let settings = TronSettings::read(settings)?;
        Ok(Self { starts: Starts::new(&settings)?, settings })
    }

    fn opening(&self, index: usize, seed: u64) -> TronGame {
        TronGame::new(self.starts.in_turn(index, seed))
    }

    fn training_opening(&self, seed: u64) -> TronGame {
        TronGame { adjudicates: true, ..TronGame::new(self.starts.at_random(seed)) }
    }

    fn side(&self, entrant: &Entrant) -> Result<Side<TronGame>> {
        let settings = TronSettings::read(&entrant.settings)?;
        if !settings.starts_like(&self.settings) {
            refuse!("both players share the maps and the opening; change those with --set");
        }
        Ok(match &entrant.mover {
            Mover::Weights(weights) => {
                let (heuristic, style, budget) =
                    (Heuristic::new(weights)?, settings.style()?, settings.budget());
                let player = move || {
                    Searching(TronPlayer::new(heuristic.clone(), style, &budget), budget.clone())
                };
                Box::new(move |_| Ok(Box::new(player())))
            }
            Mover::BuiltIn(_) => Box::new(|seed| Ok(Box::new(Random(seed::stream(seed))))),
            Mover::Bot(command) => command.side(settings.timeout),
        })
    }
}

impl arena::Game for TronGame {
    type Move = Step;

    fn is_to_move(&self, _: usize) -> bool {
        true
    }

    fn play(&mut self, moves: [Option<Step>; 2]) -> Result<()> {
        let ([Some(first), Some(second)], None) = (moves, self.outcome) else {
            refuse!("the game is over")
        };
        let paths = first.1.zip(second.1).filter(|_| self.adjudicates);
        let by_paths =
            paths.and_then(|(first, second)| outcome_of([first > second, second > first]));
        let turn = [first.0, second.0];
        let targets = [0, 1].map(|seat| self.position.head(seat).step(turn[seat]));
        self.outcome = self.position.play(turn).or(by_paths);
        self.crashes = [0, 1]
            .map(|seat| Some(targets[seat]).filter(|&target| target != self.position.head(seat)));
        self.turns.push(turn);
        Ok(())
    }

    fn result(&self) -> Option<f64> {
        self.outcome.map(|outcome| outcome.first_seats_score(0))
    }

    fn notation(&self) -> [String; 2] {
        [google_text(&self.start, 0), write_turns(&self.turns)]
    }
}

impl arena::Questions for TronGame {
    const HAS_BARE_ANSWERS: bool = true;

    fn question(&self, seat: usize) -> (String, u32) {
        (google_text(&self.position, seat), if self.turns.is_empty() { 3 } else { 1 })
    }

    fn read_answer(&self, answer: &str) -> Result<Step, String> {
        let meant = Direction::ALL.into_iter().find(|&way| Protocol::Google.answer(way) == answer);
        meant.map(|direction| (direction, None)).ok_or_else(|| "not 1, 2, 3 or 4".into())
    }
}

struct Searching(TronPlayer, Budget);
struct Random(Stream);

impl arena::Player<TronGame> for Searching {
    fn choose(
        &mut self,
        game: &TronGame,
        seat: usize,
        cancel: &Cancel,
    ) -> Result<Result<Step, Forfeit>> {
        let choice = self.0.choose(&game.position, seat, &self.1.clone().cancel(cancel.clone()));
        let path = if let Reason::Fill { steps } = choice.reason { Some(steps) } else { None };
        Ok(Ok((choice.direction, path)))
    }
}

impl arena::Player<TronGame> for Random {
    fn choose(
        &mut self,
        game: &TronGame,
        seat: usize,
        _: &Cancel,
    ) -> Result<Result<Step, Forfeit>> {
        Ok(Ok((game.position.random_move(seat, &mut self.0), None)))
    }
}
