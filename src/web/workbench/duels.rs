//! Connect Four and Tron, a move at a time. The page holds each game's moves, so nothing here lasts
//! between requests.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Context;
use crate::app::tron::{Bot, BotOptions, MapSource, Round};
use crate::arena::{Entrant, Game, Mover};
use crate::error::{At, Result};
use crate::games::connect4::scores::score_columns;
use crate::games::connect4::{self, Board, Column, Moves, PlayerSpec, Span};
use crate::games::tron::{Direction, MIN_SIDE, SearchOptions};
use crate::json::{self, Object};
use crate::limits::within;
use crate::search::adversarial::Algorithm;

/// Any deeper, and a Connect Four search may not end in time, so it deepens only as far as it can.
const MOST_FIXED_DEPTH: u32 = 12;
const MOST_SIDE: usize = 49;
const MOST_TRON_NODES: u64 = 1_000_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Connect4 {
    /// Columns from 1 to 7.
    moves: String,
    /// Who adds one more move: weights, or `strongest`.
    bot: Option<String>,
    depth: Option<u32>,
    /// In place of the depth.
    nodes: Option<u64>,
}

/// The position after the moves and the bot's reply, with what the bot thought.
pub(crate) fn connect4(context: &Context<'_>, request: Connect4) -> Result<Value> {
    let mut game = connect4::Connect4Game { moves: Moves::parse(&request.moves)?, opening: 0 };
    let think = |name: &String| think(context, name, &request, game.moves.board());
    let (column, thought) = request.bot.as_ref().map(think).transpose()?.unzip();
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

/// The move that `connect4 play` would make, with the score of each column if weights chose it.
fn think(
    context: &Context<'_>,
    name: &str,
    request: &Connect4,
    board: Board,
) -> Result<(Column, Object)> {
    let weights = (name != "strongest").then(|| context.bench.store.weights(name)).transpose()?;
    let scores = |weights, depth| score_columns(weights, board, depth, &context.budget());
    let settings = match (request.nodes, request.depth, &weights) {
        (Some(nodes), ..) => json!({"nodes": context.counted(nodes)?.nodes}),
        (_, Some(depth), Some(weights)) if depth > MOST_FIXED_DEPTH => {
            return scores(weights, depth).map(|found| (found.best, json::object(found)));
        }
        (_, Some(depth), Some(_)) => json!({"depth": depth}),
        _ => json!({}),
    };
    let mover = weights.clone().map_or(Mover::BuiltIn("strongest"), Mover::Weights);
    let spec =
        PlayerSpec::of(&Entrant { name: name.into(), mover, settings: json::object(settings) })?;
    let choice = spec.start(0, Span::OneGame).choose(board, &context.cancel)?;
    // The player proves only that the other columns are no better, so a second search scores them.
    let scored =
        weights.as_ref().map(|weights| scores(weights, choice.effort.depth.max(1))).transpose()?;
    let chosen =
        json!({"best": choice.column, "foresees": choice.foresees, "effort": choice.effort});
    let scored = scored.into_iter().flat_map(|found| json::object(found.playing(choice.column)));
    Ok((choice.column, scored.chain(json::object(chosen)).collect()))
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
    /// The second seat's, if they differ.
    second_nodes: Option<u64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Driver {
    Person(Direction),
    /// The name of its weights.
    Bot(String),
}

/// The position after the turns and the next one, which is played as in `tron play`.
pub(crate) fn tron(context: &Context<'_>, request: Tron) -> Result<Value> {
    let Tron { seed, side, turns, next, nodes, second_nodes } = request;
    let map = MapSource::Generated { seed, side: within("the size", side, MIN_SIDE..=MOST_SIDE)? };
    let bounded = |nodes| within("nodes", nodes, 1..=MOST_TRON_NODES);
    let nodes = [bounded(nodes)?, bounded(second_nodes.unwrap_or(nodes))?];
    let (mut bots, mut moves) = ([None, None], [Direction::Up; 2]);
    for (seat, driver) in next.iter().flatten().enumerate() {
        match driver {
            Driver::Person(direction) => moves[seat] = *direction,
            Driver::Bot(name) => bots[seat] = Some(tron_bot(context, name, nodes[seat])?),
        }
    }
    let mut round = Round::new(&map, &turns, bots)?;
    let thoughts = next.map(|_| round.turn(moves)).transpose()?.unwrap_or_default();
    Ok(json!({
        "turns": round.game.turns,
        "frame": round.game.frame(),
        "result": round.game.result(),
        "thoughts": thoughts,
    }))
}

fn tron_bot(context: &Context<'_>, name: &str, nodes: u64) -> Result<Bot> {
    let options = BotOptions {
        style: SearchOptions::new(Algorithm::AlphaBeta, None, true, true)?,
        time: None,
        nodes: Some(nodes),
    };
    Bot::new(&context.bench.store.weights(name)?, options, context.cancel.clone()).at(name)
}
