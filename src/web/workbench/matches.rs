//! Recorded matches: their games, and each game's boards.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Context;
use crate::app::matches::{self, account};
use crate::error::Result;

/// Games in one answer.
const LISTED: usize = 100;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Place {
    record: String,
    /// From 1.
    game: usize,
}

/// What `match` printed, and how the games ended in the hundred that `game` is among.
pub(crate) fn games(context: &Context<'_>, Place { record, game }: Place) -> Result<Value> {
    let record = context.bench.store.record(&record)?;
    let count = record.records.len();
    let skipped = game.min(count).saturating_sub(1) / LISTED * LISTED;
    let listed = (1..).zip(&record.records).skip(skipped).take(LISTED).map(|(number, played)| {
        let [first, _] = account::seated(&record, played);
        json!({"game": number, "first": first, "ending": account::ending(&record, played)})
    });
    Ok(json!({
        "verdict": account::of_match(&record).lines().collect::<Value>(),
        "count": count,
        "page": LISTED,
        "games": listed.collect::<Value>(),
    }))
}

/// One game, and the figures of them all.
pub(crate) fn replay(context: &Context<'_>, request: Place) -> Result<Value> {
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
        "ending": account::ending(&record, game),
        "frames": frames,
    }))
}
