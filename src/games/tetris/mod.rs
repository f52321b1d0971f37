//! Tetris on the course's board of 18 rows: its types, its search problem and a planner.
//!
//! ```
//! use weightsmith::search::Budget;
//! use weightsmith::tetris::{State, procura_best};
//!
//! let start = State::parse("###...####\n###...####\n###...####\n####..####\ntill")?;
//! let plan = procura_best(start.board(), start.remaining(), &Budget::default());
//! assert!(plan.optimal);
//! assert_eq!(plan.points, 600);
//! # Ok::<(), weightsmith::Error>(())
//! ```

pub(crate) mod advice;
mod board;
pub(crate) mod bot;
mod course;
pub(crate) mod explain;
pub(crate) mod export;
pub(crate) mod features;
mod game;
pub(crate) mod generate;
pub(crate) mod greedy;
pub(crate) mod guide;
pub(crate) mod hand;
pub(crate) mod kernel;
mod lockstep;
mod lookahead;
pub(crate) mod notation;
mod objective;
mod piece;
pub(crate) mod plan;
pub(crate) mod protocol;
pub(crate) mod rater;
pub(crate) mod referee;
mod reference;
mod relay;
pub(crate) mod rules;
pub(crate) mod sequence;
pub(crate) mod settings;
pub(crate) mod show;
pub(crate) mod splitting;
pub(crate) mod srs;
mod tally;

pub use board::Board;
pub use course::{Cost, Course, State};
pub use piece::{Action, Piece};
pub use plan::{Help, Plan, a_star_with, procura_best, procura_best_with};
pub(crate) use rules::{Rules, points_for};

use super::{Advice, BuiltIn};

pub(crate) const GAME: BuiltIn = BuiltIn {
    name: "tetris",
    summary: "place each piece for points or for lines, greedily or with a search",
    work_unit: "pieces",
    score_unit: settings::TetrisSettings::score_unit,
    features: || super::meanings(features::FEATURES),
    formula_inputs: Some(features::formula_inputs),
    advice: Advice {
        on_settings: advice::on_settings,
        on_weights: advice::on_weights,
        listing: Some(advice::listing),
    },
    settings: settings::TetrisSettings::spelt_out,
    objective: objective::new,
    file_settings: &[],
    matches: None,
    teacher: None,
    preview: show::preview,
    next_steps: &[
        "tetris generate > board.json",
        "solve board.json --weights {}",
        "tetris watch {}",
    ],
};

/// Pieces in a list that is planned.
pub(crate) const MOST_PIECES: usize = 1_000_000;
