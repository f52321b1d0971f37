//! What a transposition table saves.
//!
//! At a fixed depth the table never changes a move. So three players search the very same
//! positions, and differ only in their tables.

use serde::Serialize;

use super::player_spec;
use crate::cancel::Cancel;
use crate::error::{Result, refuse};
use crate::games::connect4::{Choice, Column, Moves, Span};
use crate::json::Object;
use crate::limits;
use crate::seed::{self, Purpose};

/// The table in each of the three ways to search, in the order of [`Searched::costs`].
pub(crate) const TABLES: [&str; 3] = ["off", "on", "kept"];

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Comparison {
    pub(crate) depth: u32,
    pub(crate) seed: u64,
    pub(crate) tables: [&'static str; 3],
    pub(crate) games: Vec<ComparedGame>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct ComparedGame {
    /// Both sides' moves. The searching player starts the odd-numbered games.
    pub(crate) moves: String,
    pub(crate) searches: Vec<Searched>,
}

/// One move of the searching player.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Searched {
    pub(crate) column: Column,
    /// With no table, with one that each game starts empty, and with one kept between games.
    pub(crate) costs: [Cost; 3],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Cost {
    pub(crate) nodes: f64,
    pub(crate) table_hits: f64,
    pub(crate) seconds: f64,
}

impl From<Choice> for Cost {
    fn from(Choice { effort, .. }: Choice) -> Self {
        let (nodes, table_hits) = (effort.nodes as f64, effort.table_hits as f64);
        Self { nodes, table_hits, seconds: effort.seconds }
    }
}

impl Cost {
    /// The mean cost of a move in `games`, for each way to search.
    pub(crate) fn means(games: &[ComparedGame]) -> [Self; 3] {
        let searches = || games.iter().flat_map(|game| &game.searches);
        std::array::from_fn(|table| {
            let mean = |of: fn(&Self) -> f64| {
                searches().map(|each| of(&each.costs[table])).sum::<f64>()
                    / searches().count() as f64
            };
            Self {
                nodes: mean(|cost| cost.nodes),
                table_hits: mean(|cost| cost.table_hits),
                seconds: mean(|cost| cost.seconds),
            }
        })
    }
}

/// Plays `games` with `weights` at `depth` against the player `opponent`.
pub(crate) fn compare(
    [weights, opponent]: [&str; 2],
    depth: u32,
    games: usize,
    seed: u64,
    cancel: &Cancel,
) -> Result<Comparison> {
    limits::within("--games", games, 1..=10_000)?;
    let settings = |table: bool| {
        Object::from_iter([("depth".into(), depth.into()), ("table".into(), table.into())])
    };
    let (without, with) =
        (player_spec(weights, &settings(false))?, player_spec(weights, &settings(true))?);
    if without.fixed_depth() != Some(depth) || weights.contains("table=") {
        refuse!("`{weights}` must be weights alone, such as si2; --depth sets the search");
    }
    let mut players = [without, with, with].map(|spec| spec.start(seed, Span::ManyGames));
    let opponent_seed = seed::derive(seed, Purpose::Evaluate, 0, 0);
    let mut opponent = player_spec(opponent, &Object::new())?.start(opponent_seed, Span::ManyGames);

    let play = |game: usize| {
        let (mut moves, mut searches) = (Moves::default(), Vec::new());
        players[1].forget();
        while moves.board().outcome().is_none() {
            let board = moves.board();
            if board.seat() == game % 2 {
                let [none, fresh, kept] = players.each_mut().map(|each| each.choose(board, cancel));
                let choices = [none?, fresh?, kept?];
                let column = choices[0].column;
                debug_assert!(choices.iter().all(|choice| choice.column == column));
                searches.push(Searched { column, costs: choices.map(Cost::from) });
                moves.push(column)?;
            } else {
                moves.push(opponent.choose(board, cancel)?.column)?;
            }
        }
        Ok(ComparedGame { moves: moves.to_string(), searches })
    };
    let games = (0..games).map(play).collect::<Result<_>>()?;
    Ok(Comparison { depth, seed, tables: TABLES, games })
}
