//! A short game by a run's best weights so far. It is kept cheap, because the run needs the cores.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::Visit;
use super::puzzle::MOST_NODES;
use super::tetris::with_boards;
use crate::app::puzzle::{self, Options};
use crate::app::tetris::Guide;
use crate::app::tetris::watch::Show;
use crate::arena::{Entrant, Matchable, Pairing, Player};
use crate::error::{Result, refuse};
use crate::games::puzzle::notation::Goal;
use crate::games::puzzle::{Dealer, Mix};
use crate::games::{connect4, tron};
use crate::json::{self, Table};
use crate::weights::Weights;

const PIECES: usize = 60;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Preview {
    weights: String,
    seed: u32,
}

/// The game's name and its frames, each as that game's own view draws it.
pub(crate) fn play(visit: &Visit<'_>, Preview { weights: name, seed }: Preview) -> Result<Value> {
    let (weights, seed) = (visit.bench.shelf.weights(&name)?, u64::from(seed));
    let budget = visit.budget().time(Duration::from_secs(1));
    let against = |game: &Matchable, rival: &str, settings: Value| {
        let settings = json::table(settings);
        let entrant = |name: &str, weights: Weights| Entrant {
            name: name.into(),
            player: Player::Weights(weights),
            settings: settings.clone(),
        };
        let rival_weights = visit.bench.shelf.weights(rival)?;
        let entrants = [entrant(&name, weights.clone()), entrant(rival, rival_weights)];
        let pairing = Pairing { index: 0, seed, cancel: &visit.cancel };
        let [played, _] = (game.contest)(&settings, &entrants)?.play(pairing)?;
        Ok(json!({"game": game.name, "rival": rival, "frames": (game.replay)(&played)?}))
    };
    match weights.game() {
        Some("tetris") => {
            let guide = Guide::new(&name, &weights)?;
            let play = || Show::play(&guide, Table::new(), PIECES, seed, &budget);
            let show = visit.bench.pool.install(play)?;
            let frames: Vec<_> = show.frames().map(with_boards).collect();
            Ok(json!({"game": "tetris", "rows": show.rules.rows, "frames": frames}))
        }
        Some("connect4") => against(&connect4::MATCH, "si2", json!({"depth": 4, "opening": 2})),
        Some("tron") => against(&tron::MATCH, "course", json!({"nodes": 300, "max_side": 15})),
        Some("puzzle") => {
            let pair = puzzle::generate(&Dealer::new(None, Goal::USUAL, None)?, 1, seed)?.remove(0);
            let options = Options { mix: Some(Mix::from_weights(&weights)?), ..Options::default() };
            let solution = puzzle::solve(&pair, &options, &budget.nodes(MOST_NODES))?;
            Ok(json!({"game": "puzzle", "frames": solution.boards}))
        }
        _ => refuse!("only a built-in game can be watched"),
    }
}
