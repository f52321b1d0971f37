//! The built-in players.

use serde::Serialize;

use super::board::{Board, Column};
use super::heuristic::Heuristic;
use super::settings::Connect4Settings;
use super::strongest::Strongest;
use crate::arena::{Entrant, Mover};
use crate::cancel::Cancel;
use crate::error::{Result, refuse};
use crate::search::adversarial::{Effort, Outcome, Score, Searcher};
use crate::seed::{self, Stream};

/// The players that have a name of their own. `alphabeta` searches with the tuned weights.
pub(super) const NAMES: [&str; 3] = ["random", "alphabeta", "strongest"];

/// How to make a player.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlayerSpec {
    kind: Kind,
    heuristic: Heuristic,
    settings: Connect4Settings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Random,
    Search,
    Strongest,
}

/// How long a player lives, which decides the size of its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Span {
    OneGame,
    ManyGames,
}

impl PlayerSpec {
    pub(crate) fn of(entrant: &Entrant) -> Result<Self> {
        let settings = Connect4Settings::read(&entrant.settings)?;
        let (kind, heuristic) = match &entrant.mover {
            Mover::Weights(weights) => (Kind::Search, Heuristic::new(weights)?),
            Mover::BuiltIn("random") => (Kind::Random, Heuristic::tuned()),
            Mover::BuiltIn("strongest") => (Kind::Strongest, Heuristic::tuned()),
            Mover::BuiltIn(_) => (Kind::Search, Heuristic::tuned()),
            Mover::Bot(_) => refuse!(
                "it is not weights or one of {}; outside bots play in `weightsmith match`",
                NAMES.join(", ")
            ),
        };
        Ok(Self { kind, heuristic, settings })
    }

    /// The depth that the player searches to, if it always searches to one.
    pub(crate) fn fixed_depth(&self) -> Option<u32> {
        (self.kind == Kind::Search && !self.settings.has_budget()).then_some(self.settings.depth)
    }

    /// Whether a player that has just started always makes the same move in a position.
    pub(crate) fn repeats(&self) -> bool {
        match self.kind {
            Kind::Random => false,
            Kind::Search => self.settings.time.is_none(),
            Kind::Strongest => self.settings.time.is_none() && self.settings.nodes.is_some(),
        }
    }

    pub(crate) fn start(&self, seed: u64, span: Span) -> Connect4Player {
        const LARGE_TABLE: usize = 16 << 20;
        // A table larger than the search needs only costs it cache misses.
        let bytes_for_a_game = 512 << self.settings.depth.min(16);
        let table_bytes = match span {
            _ if !self.settings.table => 0,
            _ if self.settings.has_budget() => LARGE_TABLE,
            Span::OneGame => LARGE_TABLE.min(bytes_for_a_game),
            Span::ManyGames => LARGE_TABLE.min(16 * bytes_for_a_game),
        };
        let engine = match self.kind {
            Kind::Random => Engine::Random(seed::stream(seed)),
            Kind::Search => Engine::Search(Searcher::new(table_bytes)),
            Kind::Strongest => Engine::Strongest(Box::new(Strongest::new(LARGE_TABLE))),
        };
        Connect4Player { engine, heuristic: self.heuristic, settings: self.settings }
    }
}

/// A player, with what it has learnt so far.
pub(crate) struct Connect4Player {
    engine: Engine,
    heuristic: Heuristic,
    settings: Connect4Settings,
}

enum Engine {
    Random(Stream),
    Search(Searcher<Column>),
    Strongest(Box<Strongest>),
}

/// A move, and how it was found.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Choice {
    pub(crate) column: Column,
    /// How the game ends for the mover, if the player has proved it.
    pub(crate) foresees: Option<Outcome>,
    pub(crate) effort: Effort,
}

impl Connect4Player {
    /// Chooses a move. It fails if the game is over, or once `cancel` is raised.
    pub(crate) fn choose(&mut self, board: Board, cancel: &Cancel) -> Result<Choice> {
        if board.outcome().is_some() {
            refuse!("the game is over");
        }
        let budget = self.settings.budget().cancel(cancel.clone());
        let choice = match &mut self.engine {
            Engine::Random(stream) => Choice {
                column: board.random_column(stream),
                foresees: None,
                effort: Effort::default(),
            },
            Engine::Strongest(strongest) => strongest.choose(board, &self.heuristic, budget),
            Engine::Search(searcher) => {
                let mut game = self.heuristic.judging(board);
                let decision = searcher.search(&mut game, self.settings.options(), &budget);
                let decision = decision.expect("the game is not over");
                let ending =
                    if decision.score > Score::DRAW { Outcome::Win } else { Outcome::Loss };
                let foreseen = decision.score.plies_to_end().map(|_| ending);
                Choice { column: decision.best, foresees: foreseen, effort: decision.effort }
            }
        };
        cancel.check().map(|()| choice)
    }

    /// Empties the search's table.
    pub(crate) fn forget(&mut self) {
        if let Engine::Search(searcher) = &mut self.engine {
            searcher.forget();
        }
    }
}
