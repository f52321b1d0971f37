//! Connect Four and Tron a move at a time, and recorded matches. The page holds each game's moves,
//! so nothing here lasts between requests.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Context;
use crate::app::matches;
use crate::arena::{Entrant, Game, Mover};
use crate::error::{At, Result};
use crate::games::connect4::scores::score_columns;
use crate::games::connect4::{self, Moves, PlayerSpec, Span};
use crate::games::tron::{self, Choice, Direction, Heuristic, MIN_SIDE, Player, SearchOptions};
use crate::json::Object;
use crate::limits::within;
use crate::search::adversarial::Algorithm;

const MOST_SIDE: usize = 49;
const MOST_TRON_NODES: u64 = 1_000_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Connect4 {
    /// Columns from 1 to 7.
    moves: String,
    /// Who adds one more move: weights, or `strongest`.
    bot: Option<String>,
    depth: u32,
}

/// The position after the moves and the bot's reply, with what the bot thought.
pub(crate) fn connect4(context: &Context<'_>, request: Connect4) -> Result<Value> {
    let mut game = connect4::Game { moves: Moves::parse(&request.moves)?, opening: 0 };
    let board = game.moves.board();
    let (column, thought) = match request.bot {
        None => (None, Value::Null),
        Some(name) if name == "strongest" => {
            let mover = Mover::BuiltIn("strongest");
            let spec = PlayerSpec::of(&Entrant { name, mover, settings: Object::new() })?;
            let choice = spec.start(0, Span::OneGame).choose(board, &context.cancel)?;
            let (best, foresees, effort) = (choice.column, choice.foresees, choice.effort);
            (Some(best), json!({"best": best, "foresees": foresees, "effort": effort}))
        }
        Some(name) => {
            let weights = context.bench.store.weights(&name)?;
            let decision = score_columns(&weights, board, request.depth, &context.budget())?;
            (Some(decision.best), json!(decision))
        }
    };
    game.play([column, None])?;
    let (moves, board) = (&game.moves, game.moves.board());
    Ok(json!({
        "moves": moves.to_string(),
        "frame": moves.frame(),
        "seat": board.seat(),
        "open": board.open_columns().collect::<Vec<_>>(),
        "result": game.result(),
        "thought": thought,
    }))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tron {
    seed: u64,
    side: usize,
    /// The turns so far.
    turns: Vec<[Direction; 2]>,
    /// Who plays one more turn.
    next: Option<[Driver; 2]>,
    nodes: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Driver {
    Person(Direction),
    /// The name of its weights.
    Bot(String),
}

/// The position after the turns and the next one, with what the bots thought.
pub(crate) fn tron(context: &Context<'_>, request: Tron) -> Result<Value> {
    let Tron { seed, side, turns, next, nodes } = request;
    let mut game = tron::Game::new(tron::generate(
        seed,
        within("the size", side, MIN_SIDE..=MOST_SIDE)?..=side,
    ));
    let budget = context.budget().nodes(within("nodes", nodes, 1..=MOST_TRON_NODES)?);
    turns.into_iter().try_for_each(|turn| game.steer(turn))?;

    let mut thoughts: [Option<Choice>; 2] = [None, None];
    if let Some(drivers) = next {
        let mut style = SearchOptions::new(Algorithm::AlphaBeta, None, true, true)?;
        style.search.scores_every_move = true;
        let mut steer = |seat: usize| match &drivers[seat] {
            Driver::Person(direction) => Ok(*direction),
            Driver::Bot(name) => {
                let heuristic = Heuristic::new(&context.bench.store.weights(name)?).at(name)?;
                let choice =
                    Player::new(heuristic, style, &budget).choose(&game.position, seat, &budget);
                Result::<_>::Ok(thoughts[seat].insert(choice).direction)
            }
        };
        let turn = [steer(0)?, steer(1)?];
        game.steer(turn)?;
    }
    Ok(json!({
        "turns": game.turns,
        "frame": game.frame(),
        "result": game.result(),
        "thoughts": thoughts,
    }))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Replay {
    record: String,
    /// From 1.
    game: usize,
}

/// One game of a recorded match, and the figures of them all.
pub(crate) fn replay(context: &Context<'_>, request: Replay) -> Result<Value> {
    let record = context.bench.store.record(&request.record)?;
    let frames = matches::frames(&record, request.game)?;
    let game = &record.records[request.game - 1];
    Ok(json!({
        "game": record.game,
        "players": record.players,
        "summary": record.summary,
        "seats": game.seats.map(|player| &record.players[player]),
        "result": game.played.result,
        "forfeits": game.played.forfeits,
        "frames": frames,
    }))
}
