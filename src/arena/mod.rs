//! Matches between two players. Nothing here knows a game.
//!
//! Games come in pairs: one opening, played from both seats. The pair is also the unit of the
//! statistics, so an opening that favours one seat adds no noise.

mod bot;
mod contest;
mod pairs;
mod record;
mod sprt;
mod tally;

pub(crate) use bot::{Bot, BotCommand};
pub(crate) use contest::{Contest, Entrant, Frame, Matchable, Pairing, Player};
pub(crate) use pairs::{Plan, play_pairs, play_rounds};
pub(crate) use record::{Fault, Forfeit, GameRecord, MatchRecord, Played, Summary};
pub(crate) use sprt::{Sprt, Verdict};
pub(crate) use tally::Tally;
