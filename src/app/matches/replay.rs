//! Reading a match's record back, and its games as pictures.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use crate::app::config::Kind;
use crate::arena::{Frame, MatchRecord};
use crate::error::{At, Error, Result, refuse};
use crate::lines::Typed;
use crate::{games, json, limits};

/// Bytes in a record: room for the most games that a match may have.
const RECORD_BYTES: u64 = 4 << 30;

/// Reads what `match --record` or `match --json` wrote.
pub(crate) fn load(path: &Path) -> Result<MatchRecord> {
    File::open(path).map_err(Error::input).and_then(read).at(path.display())
}

fn read(file: File) -> Result<MatchRecord> {
    const WRONG: &str = "expected a record from `weightsmith match --record`";
    let text = BufReader::new(Typed::new(file.take(RECORD_BYTES)));
    let record: MatchRecord = serde_json::from_reader(text).map_err(json::plainly).at(WRONG)?;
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
