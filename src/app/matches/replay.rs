//! Reading a match's record back, and its games as pictures.

use std::path::Path;

use serde_json::Value;

use crate::app::config::Kind;
use crate::arena::{Frame, MatchRecord};
use crate::error::{At, Error, Result, refuse};
use crate::{files, games, json, limits};

/// Bytes in a record. One of many long games is larger than any file that people type.
const RECORD_BYTES: usize = 256 << 20;

/// Reads what `match --record` or `match --json` wrote.
pub(crate) fn load(path: &Path) -> Result<MatchRecord> {
    parse(&files::read_text_up_to(path, RECORD_BYTES)?).at(path.display())
}

fn parse(text: &str) -> Result<MatchRecord> {
    const WRONG: &str = "expected a record from `weightsmith match --record`";
    let document: Value = serde_json::from_str(text).map_err(Error::input).at(WRONG)?;
    files::check_format(document["format"].as_u64().unwrap_or(0))?;
    let record: MatchRecord = json::typed(document).at(WRONG)?;
    if record.records.iter().any(|game| !matches!(game.seats, [0, 1] | [1, 0])) {
        refuse!("{WRONG}: seats must be [0, 1] or [1, 0]");
    }
    Ok(record)
}

/// The boards of game `number`, counted from 1.
pub(crate) fn frames(record: &MatchRecord, number: usize) -> Result<Vec<Frame>> {
    limits::within("the game's number", number, 1..=record.records.len())?;
    if record.game == Kind::Engine.table_name() {
        refuse!("to go through a game of chess, write the match as PGN: add --pgn FILE");
    }
    let Some(game) = games::named(&record.game).ok().and_then(|game| game.matches) else {
        refuse!("your own game's moves are not recorded; give its program the game's seed again");
    };
    (game.replay)(&record.records[number - 1].played).at(format_args!("game {number}"))
}
