//! Matches between two players. Nothing here knows a game.
//!
//! Games come in pairs: one opening, played from both seats. The pair is also the unit of the
//! statistics, so an opening that favours one seat adds no noise.

mod bot;
mod contest;
mod harness;
mod pairs;
mod record;
mod sprt;
mod tally;

pub(crate) use bot::{Bot, BotCommand, Questions};
pub(crate) use contest::{Contest, Entrant, Frame, Mark, Matchable, Mover, Pairing};
pub(crate) use harness::{Duel, Game, Player, Rules, Side};
pub(crate) use pairs::{Schedule, play_pairs, play_rounds};
pub(crate) use record::{Fault, Forfeit, GameRecord, MatchRecord, Played, Summary};
pub(crate) use sprt::{Decision, Sprt};
pub(crate) use tally::Tally;
