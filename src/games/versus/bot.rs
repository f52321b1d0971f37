//! Versus as a bot of the Tetris Bot Protocol. It thinks on a thread of its own from the moment
//! that it knows a position, and answers with the best move so far.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use serde::Deserialize;
use serde_json::{Value, json};

use super::attack::Streak;
use super::placement::Move;
use super::position::Bag;
use super::{Board, COLUMNS, Contestant, Placement, Position, Searcher, Spin};
use crate::cancel::Cancel;
use crate::error::{At, Result};
use crate::games::tetris::hand::Hand;
use crate::games::tetris::srs::Location;
use crate::games::tetris::{Piece, protocol};
use crate::json;
use crate::search::{Budget, Stats};

/// For a host that leaves no time to think, an answer waits for this many nodes: a millisecond's.
const FEWEST_NODES: u64 = 500;
/// The moves in a suggestion. Those after the first are for a host whose rules refuse it.
const SUGGESTED: usize = 8;

type Thought = (Placement, Stats);

pub(crate) struct Bot {
    /// For the moves after the first.
    searcher: Searcher,
    limit: Option<Budget>,
    thinker: Sender<(Position, Budget, Sender<Thought>)>,
    game: Option<Position>,
    search: Option<Search>,
}

/// A search of the present position. Dropping it stops it.
struct Search {
    cancel: Cancel,
    thoughts: Receiver<Thought>,
    latest: Option<Thought>,
}

impl Drop for Search {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

impl Bot {
    /// Unless it `is_limited` to the contestant's budget, it thinks until it is asked.
    pub(crate) fn new(Contestant { searcher, budget, .. }: Contestant, is_limited: bool) -> Self {
        let (thinker, questions) = mpsc::channel::<(Position, Budget, Sender<Thought>)>();
        let mut thinking = searcher.clone();
        thread::spawn(move || {
            for (position, budget, thoughts) in questions {
                // Nobody listens once the position has changed.
                thinking.think(&position, &budget, |best, spent| _ = thoughts.send((best, spent)));
            }
        });
        Self { searcher, limit: is_limited.then_some(budget), thinker, game: None, search: None }
    }

    fn think_again(&mut self) {
        self.search = self.game.clone().map(|position| {
            let (cancel, (sender, thoughts)) = (Cancel::new(), mpsc::channel());
            let budget = self.limit.clone().unwrap_or_default().cancel(cancel.clone());
            self.thinker.send((position, budget, sender)).expect("the thread outlives the bot");
            Search { cancel, thoughts, latest: None }
        });
    }

    fn conclude(&mut self) -> Option<Thought> {
        let search = self.search.as_mut()?;
        let enough = if self.limit.is_some() { u64::MAX } else { FEWEST_NODES };
        while search.latest.is_none_or(|(_, spent)| spent.expanded < enough) {
            let Ok(thought) = search.thoughts.recv() else { break };
            search.latest = Some(thought);
        }
        search.cancel.cancel();
        search.latest = search.thoughts.try_iter().last().or(search.latest);
        search.latest
    }
}

/// What `start` says beyond the board and the pieces.
#[derive(Deserialize)]
struct Start {
    combo: Option<u64>,
    back_to_back: Option<bool>,
    #[serde(default)]
    randomizer: Value,
}

impl protocol::Bot for Bot {
    fn start(&mut self, rows: &[[bool; COLUMNS]], hand: Hand, message: Value) -> Result<()> {
        let Start { combo, back_to_back, randomizer } = json::typed(message)?;
        let bag = match randomizer["type"].as_str() {
            Some("seven_bag") => {
                let left = json::typed::<Vec<Piece>>(randomizer["bag_state"].clone());
                Bag::holding(&left.at("randomizer.bag_state")?)
            }
            _ => Bag::bottomless(),
        };
        let combo = combo.unwrap_or(0).try_into().unwrap_or(u8::MAX);
        let streak = Streak { combo, back_to_back: back_to_back.unwrap_or(false) };
        self.game = Some(Position { board: Board::from_rows(rows), hand, streak, bag });
        self.think_again();
        Ok(())
    }

    fn hand(&self) -> Option<&Hand> {
        self.game.as_ref().map(|position| &position.hand)
    }

    fn receive(&mut self, piece: Piece) {
        if let Some(position) = &mut self.game {
            position.receive(piece);
        }
        self.think_again();
    }

    fn play(&mut self, location: Location, spin: Value) -> Result<()> {
        let spin = json::typed::<Option<Spin>>(spin).at("move.spin")?.unwrap_or_default();
        if let (Some(position), Some(placement)) =
            (&mut self.game, Placement::of(Move { location, spin }))
        {
            position.play(placement);
        }
        self.think_again();
        Ok(())
    }

    fn suggest(&mut self) -> Value {
        let (best, spent) = self.conclude().unzip();
        let ranked = self.game.as_ref().map(|position| self.searcher.ranked(position));
        let others = ranked.into_iter().flatten().filter(|&other| Some(other) != best);
        let moves = best.into_iter().chain(others).take(SUGGESTED);
        // The protocol's nodes are the boards that were rated.
        let Stats { generated, seconds, .. } = spent.unwrap_or_default();
        let rate = (generated as f64 / seconds) as u64;
        json!({
            "moves": moves.map(Placement::to_move).collect::<Vec<_>>(),
            "move_info": {"nodes": generated, "nps": rate},
        })
    }

    fn stop(&mut self) {
        (self.game, self.search) = (None, None);
    }
}
