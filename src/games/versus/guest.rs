//! An outside program in a seat, which is spoken to in the Tetris Bot Protocol.
//!
//! The game's clock is simulated, but a bot thinks in real time. So it is told of its last move only
//! when its next is wanted, and is then left alone for as long as the frames between would take.

use std::time::Duration;

use serde_json::{Value, json};

use super::field::FRAMES_TO_SPAWN;
use super::game::{Answer, FIRST_FRAME};
use super::placement::Move;
use super::{COLUMNS, Placement, Position, ROWS, VersusGame, VersusSettings};
use crate::arena::{Bot, BotCommand, Fault, Forfeit, Player};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::games::tetris::Piece;
use crate::names::excerpt;
use crate::process::Stopwatch;
use crate::{json, limits};

/// The time that a bot has to say `info`, and then `ready`.
const START_UP: Duration = Duration::from_secs(10);

pub(super) struct Guest {
    bot: Bot,
    frame_time: Duration,
    timeout: Duration,
    /// Its last move as it wrote it, and how many pieces that left in its sight.
    last: Option<(Value, usize)>,
}

/// The outer error ends the match, and the inner one only this game.
type Heard<T> = Result<Result<T, Forfeit>>;

impl Guest {
    pub(super) fn start(command: &BotCommand, settings: &VersusSettings) -> Result<Self> {
        Ok(Self {
            bot: Bot::start(command, limits::REPLY_BYTES)?,
            frame_time: Duration::from_secs_f64(settings.frame_time),
            timeout: Duration::from_secs_f64(settings.timeout),
            last: None,
        })
    }

    fn tell(&mut self, message: Value) {
        self.bot.tell(&format!("{message}\n"));
    }

    fn let_think(&self, frames: u64) {
        std::thread::sleep(self.frame_time * frames as u32);
    }

    /// The next message of this `kind`, if it comes within the time `allowed` `since` then. The
    /// protocol has other lines ignored.
    fn hear(
        &mut self,
        kind: &str,
        (since, allowed): (Stopwatch, Duration),
        cancel: &Cancel,
    ) -> Heard<Value> {
        loop {
            let line = match self.bot.answer("", allowed.saturating_sub(since.elapsed()), cancel)? {
                Ok(line) => line,
                Err(Forfeit { fault: Fault::Late, .. }) => {
                    let reason = format!("gave no `{kind}` in {} s", allowed.as_secs_f64());
                    return Ok(Err(Forfeit::new(Fault::Late, reason)));
                }
                Err(forfeit) => return Ok(Err(forfeit)),
            };
            let message: Value = serde_json::from_str(&line).unwrap_or_default();
            if message["type"] == kind {
                return Ok(Ok(message));
            } else if message["type"] == "error" {
                let reason = format!("said `{}`", excerpt(&line));
                return Ok(Err(Forfeit::new(Fault::Crashed, reason)));
            }
        }
    }

    fn greet(&mut self, cancel: &Cancel) -> Heard<Value> {
        if let Err(forfeit) = self.hear("info", (Stopwatch::start(), START_UP), cancel)? {
            return Ok(Err(forfeit));
        }
        self.tell(json!({"type": "rules", "randomizer": "seven_bag"}));
        self.hear("ready", (Stopwatch::start(), START_UP), cancel)
    }

    /// Tells it what has happened since its `last` move.
    fn catch_up(&mut self, game: &VersusGame, seat: usize, (last, seen): (Value, usize)) {
        let (seat, position) = (&game.seats[seat], game.position(seat));
        self.tell(json!({"type": "play", "move": last}));
        for &piece in &position.hand.pieces[seen..] {
            self.tell(json!({"type": "new_piece", "piece": letter(piece)}));
        }
        let frames = seat.landing.map_or(0, |landing| landing.path_frames + landing.clear.frames());
        self.let_think(frames.into());
        if !seat.garbage.is_empty() {
            self.tell(start(position));
        }
        self.let_think(FRAMES_TO_SPAWN);
    }

    /// A bot that has no move yet is asked again, for as long as its time lasts.
    fn ask(&mut self, position: &Position, cancel: &Cancel) -> Heard<Answer> {
        let since = Stopwatch::start();
        let moves = loop {
            self.tell(json!({"type": "suggest"}));
            match self.hear("suggestion", (since, self.timeout), cancel)? {
                Ok(message) if message["moves"] == json!([]) => {
                    std::thread::sleep(self.frame_time / 4)
                }
                Ok(mut message) => break message["moves"].take(),
                Err(forfeit) => return Ok(Err(forfeit)),
            }
        };
        let delay = since.elapsed().div_duration_f64(self.frame_time) as u64;
        for written in moves.as_array().into_iter().flatten() {
            let placement = json::typed::<Move>(written.clone()).ok().and_then(Placement::of);
            if let Some(placement) = placement.filter(|&it| position.frames_to(it).is_some()) {
                self.last = Some((written.clone(), position.hand.pieces.len() - 1));
                return Ok(Ok(Answer { placement, delay }));
            }
        }
        let reason = format!("suggested no legal move in `{}`", excerpt(&moves.to_string()));
        Ok(Err(Forfeit::new(Fault::Illegal, reason)))
    }
}

impl Player<VersusGame> for Guest {
    fn choose(&mut self, game: &VersusGame, seat: usize, cancel: &Cancel) -> Heard<Answer> {
        if let Some(last) = self.last.take() {
            self.catch_up(game, seat, last);
        } else if let Err(forfeit) = self.greet(cancel)? {
            return Ok(Err(forfeit));
        } else {
            self.tell(start(game.position(seat)));
            self.let_think(FIRST_FRAME);
        }
        self.ask(game.position(seat), cancel)
    }
}

fn letter(piece: Piece) -> char {
    piece.letter().to_ascii_uppercase()
}

fn start(Position { board, hand, streak, bag }: &Position) -> Value {
    let letters = |pieces: &[Piece]| pieces.iter().copied().map(letter).collect::<Vec<_>>();
    let row = |y| (0..COLUMNS).map(|x| board.is_filled(x, y).then_some('G')).collect::<Vec<_>>();
    json!({
        "type": "start",
        "hold": hand.held().map(letter),
        "queue": letters(hand.queue()),
        "combo": streak.combo,
        "back_to_back": streak.back_to_back,
        "board": (0..ROWS).map(row).collect::<Vec<_>>(),
        "randomizer": {"type": "seven_bag", "bag_state": letters(&bag.left)},
    })
}
