//! Tron: two players move at once and leave walls behind them, until one crashes.

mod duel;
mod features;
mod field;
mod fill;
mod generate;
mod heuristic;
mod kernel;
mod maps;
mod notation;
mod player;
mod position;
mod rules;
mod settings;
mod teacher;
#[cfg(test)]
mod tests;
pub(crate) mod wire;

use serde_json::json;

pub(crate) use generate::{MIN_SIDE, generate};
pub(crate) use heuristic::Heuristic;
pub(crate) use maps::read_map;
pub(crate) use notation::parse_turns;
pub(crate) use player::{Choice, SearchOptions, TronPlayer};
pub(crate) use position::{Direction, MAX_SIDE, Position};
use position::{Point, Tile};
pub(crate) use rules::TronGame;

use super::{BuiltIn, self_play, with_defaults};
use crate::arena::{Duel, Matchable};

const NAME: &str = "tron";

pub(crate) const GAME: BuiltIn = BuiltIn {
    name: NAME,
    summary: "Tron: self-play with alpha-beta on generated maps, scored as the share of the points",
    work_unit: "turns",
    score_unit: |_| self_play::SCORE_UNIT,
    features: || super::meanings(&features::FEATURES),
    formula_inputs: None,
    advice: super::Advice::NONE,
    settings: with_defaults::<settings::TronSettings>,
    objective: self_play::objective::<rules::Tron>,
    file_settings: &["maps"],
    matches: Some(&MATCH),
    teacher: Some(&teacher::TEACHER),
    preview: |weights, seed, budget| {
        MATCH.preview(weights, "course", json!({"nodes": 300, "max_side": 15}), seed, budget)
    },
    next_steps: &[],
};

const MATCH: Matchable = Matchable {
    players: &["random"],
    contest: Duel::<rules::Tron>::contest,
    replay: notation::replay,
};
