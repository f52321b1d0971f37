//! Tron for the front ends: a bot that answers positions, and a game to play or watch.

mod bot;
mod round;

pub(crate) use bot::{Bot, BotOptions};
pub(crate) use round::{MapSource, Round};
