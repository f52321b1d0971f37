//! Versus against a running clock. The page holds the clock and the moves, so nothing here lasts
//! between requests.

use std::time::Instant;

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Context, MOST_SECONDS};
use crate::error::{At, Result, refuse};
use crate::games::versus::{Contestant, Show, VersusSettings};
use crate::json;
use crate::limits::within;

const MOST_NODES: u64 = 20_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    seed: u64,
    /// Those of the last answer.
    moves: String,
    /// The frame to play up to.
    frame: u64,
    /// The first may be a person, whose `keys` are those since their last piece.
    bots: (Option<Bot>, Bot),
    #[serde(default)]
    keys: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Bot {
    weights: String,
    nodes: u64,
    /// The frames that it waits before each move.
    delay: u64,
}

/// The game in a frame, with the features of each bot's last move.
pub(crate) fn play(context: &Context<'_>, request: Request) -> Result<Value> {
    let seat = |Bot { weights, nodes, delay }| {
        let nodes = within("nodes", nodes, 1..=MOST_NODES)?;
        let settings =
            VersusSettings::read(&json::object(json!({"nodes": nodes, "delay": delay})))?;
        Contestant::new(&context.bench.store.weights(&weights)?, &settings).at(&weights)
    };
    let bots = [request.bots.0.map(seat).transpose()?, Some(seat(request.bots.1)?)];
    let mut show = Show::new(&VersusSettings::default(), request.seed, &request.moves, bots)?;
    let started = Instant::now();
    while show.advance(request.frame, &context.cancel)?.is_some() {
        if started.elapsed().as_secs_f64() > MOST_SECONDS {
            refuse!(
                "frame {} is too far beyond the moves to reach in {MOST_SECONDS} s",
                request.frame
            );
        }
    }
    let (frame, spent) = show.steer(&request.keys, request.frame)?;
    Ok(json!({
        "moves": show.moves(),
        "frame": frame,
        "spent": spent,
        "result": show.result,
        "features": [show.features(0), show.features(1)],
    }))
}
