//! Versus Tetris: two players send each other garbage with spins, combos and tetrises.

mod attack;
mod board;
mod bot;
mod contestant;
mod drill;
mod falling;
mod features;
mod field;
mod game;
mod garbage;
mod guest;
mod heuristic;
mod kernel;
mod moves;
mod notation;
mod objective;
mod person;
mod picture;
mod placement;
mod position;
mod searcher;
mod seats;
mod settings;
mod show;
#[cfg(test)]
mod tests;

pub(crate) use board::Board;
pub(crate) use bot::Bot;
pub(crate) use contestant::Contestant;
use game::VersusGame;
use heuristic::Heuristic;
pub(crate) use moves::perft;
use placement::{Placement, Spin};
use position::Position;
use searcher::Searcher;
use settings::Rules;
pub(crate) use settings::VersusSettings;
pub(crate) use show::Show;

use super::{Advice, BuiltIn, with_defaults};
use crate::arena::{Duel, Matchable};

const NAME: &str = "versus";
const COLUMNS: usize = super::tetris::Board::COLUMNS;
pub(crate) const ROWS: usize = super::tetris::protocol::ROWS;

pub(crate) const GAME: BuiltIn = BuiltIn {
    name: NAME,
    summary: "Tetris for two, with spins, combos and garbage, played by a beam search",
    work_unit: "pieces",
    score_unit: objective::score_unit,
    features: heuristic::features,
    formula_inputs: Some(heuristic::formula_inputs),
    advice: Advice::NONE,
    settings: with_defaults::<VersusSettings>,
    objective: objective::new,
    file_settings: &[],
    matches: Some(&MATCH),
    teacher: None,
    preview: |weights, seed, budget| {
        MATCH.preview(
            weights,
            NAME,
            serde_json::json!({"nodes": 100, "draw_after": 2000}),
            seed,
            budget,
        )
    },
    next_steps: &["versus watch {}", "match versus {} versus"],
};

const MATCH: Matchable = Matchable {
    players: &["random"],
    contest: Duel::<seats::Versus>::contest,
    replay: show::replay,
};
