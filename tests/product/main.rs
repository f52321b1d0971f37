//! The product as its users meet it. One binary holds every topic, to link once.

mod common;
mod connect4;
mod matches;
mod puzzle;
mod tetris;
mod tron;
mod tuning;
#[cfg(feature = "web")]
mod web;
