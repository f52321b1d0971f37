//! The product as its users meet it. One binary holds every topic, to link once.

#![allow(unreachable_pub, reason = "a test binary has no public surface")]

mod bad_days;
mod common;
mod connect4;
mod fit;
mod matches;
mod ordinary_input;
mod programs;
mod promises;
mod puzzle;
mod tetris;
mod tron;
mod tuning;
#[cfg(unix)]
mod tutorials;
mod vectors;
mod versus;
#[cfg(feature = "web")]
mod web;
