//! Connect Four and Tron a move at a time, and recorded matches. The page holds each game's moves,
//! so nothing here lasts between requests.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Visit;
use crate::app::matches;
use crate::arena::{self, Entrant};
use crate::error::{At, Result, refuse};
use crate::games::connect4::scores::score_columns;
use crate::games::connect4::{Moves, Recipe, Span};
use crate::games::tron::{self, Choice, Direction, Heuristic, MIN_SIDE, Player, Style};
use crate::json::Table;
use crate::limits::within;
use crate::search::adversarial::{Algorithm, Outcome};

const MOST_SIDE: usize = 49;
const MOST_TRON_NODES: u64 = 1_000_000;

/// The first seat's score, when `seat` has this `outcome`.
fn first_seats_score(outcome: Outcome, seat: usize) -> f64 {
    match outcome {
        Outcome::Draw => 0.5,
        _ => f64::from((outcome == Outcome::Win) == (seat == 0)),
    }
}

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
pub(crate) fn connect4(visit: &Visit<'_>, request: Connect4) -> Result<Value> {
    let mut moves = Moves::parse(&request.moves)?;
    let (column, thought) = match request.bot {
        None => (None, Value::Null),
        Some(name) if name == "strongest" => {
            let player = arena::Player::BuiltIn("strongest");
            let recipe = Recipe::of(&Entrant { name, player, settings: Table::new() })?;
            let choice = recipe.start(0, Span::OneGame).choose(moves.board(), &visit.cancel)?;
            let (best, foresees, effort) = (choice.column, choice.foresees, choice.effort);
            (Some(best), json!({"best": best, "foresees": foresees, "effort": effort}))
        }
        Some(name) => {
            let weights = visit.bench.shelf.weights(&name)?;
            let decision = score_columns(&weights, moves.board(), request.depth, &visit.budget())?;
            (Some(decision.best), json!(decision))
        }
    };
    column.into_iter().try_for_each(|column| moves.push(column))?;
    let board = moves.board();
    Ok(json!({
        "moves": moves.to_string(),
        "frame": moves.frame(),
        "seat": board.seat(),
        "open": board.open_columns().collect::<Vec<_>>(),
        "result": board.outcome().map(|outcome| first_seats_score(outcome, board.seat())),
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
pub(crate) fn tron(visit: &Visit<'_>, request: Tron) -> Result<Value> {
    let Tron { seed, side, mut turns, next, nodes } = request;
    let mut position = tron::generate(seed, within("the size", side, MIN_SIDE..=MOST_SIDE)?..=side);
    let budget = visit.budget().nodes(within("nodes", nodes, 1..=MOST_TRON_NODES)?);
    let mut unplayed = turns.iter();
    let mut outcome = unplayed.find_map(|&turn| position.play(turn));
    if outcome.is_some() && (unplayed.next().is_some() || next.is_some()) {
        refuse!("the game is over");
    }

    let mut thoughts: [Option<Choice>; 2] = [None, None];
    if let Some(drivers) = next {
        let mut style = Style::new(Algorithm::AlphaBeta, None, true, true)?;
        style.search.scores_every_move = true;
        let mut steer = |seat: usize| match &drivers[seat] {
            Driver::Person(direction) => Ok(*direction),
            Driver::Bot(name) => {
                let heuristic = Heuristic::new(&visit.bench.shelf.weights(name)?).at(name)?;
                let choice =
                    Player::new(heuristic, style, &budget).choose(&position, seat, &budget);
                Result::<_>::Ok(thoughts[seat].insert(choice).direction)
            }
        };
        let turn = [steer(0)?, steer(1)?];
        outcome = position.play(turn);
        turns.push(turn);
    }
    let caption = turns.last().map_or("the start".into(), |&turn| tron::caption(turns.len(), turn));
    Ok(json!({
        "turns": turns,
        "frame": tron::frame(&position, caption),
        "result": outcome.map(|outcome| first_seats_score(outcome, 0)),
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
pub(crate) fn replay(visit: &Visit<'_>, request: Replay) -> Result<Value> {
    let record = visit.bench.shelf.record(&request.record)?;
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
